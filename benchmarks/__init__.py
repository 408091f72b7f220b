"""Speed and strength, each measured against a peer in the same run."""
