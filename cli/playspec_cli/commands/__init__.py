"""One module for each command: `playspec NAME` runs the object `command` of `NAME.py`."""
