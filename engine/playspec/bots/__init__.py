"""Opponents for any spec. They decide from sampled worlds, so they cannot use hidden cards."""
