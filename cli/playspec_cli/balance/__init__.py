"""What `simulate`, `compare` and `sweep` share: options, progress, and the ways to report."""
