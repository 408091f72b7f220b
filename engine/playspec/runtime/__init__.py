"""The reference interpreter, and all that is built on it: states, moves, views and records."""
