"""The `playspec` command."""
