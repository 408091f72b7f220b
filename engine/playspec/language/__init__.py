"""Parse a Document's sentences, and settle every name and type: the result is Rules."""
