"""Check a spec by reading it, running its examples, and playing it at random with fixed seeds."""

from playspec.analysis.playtest.findings import Failure, Validation
from playspec.analysis.playtest.passes import validate

__all__ = ["Failure", "Validation", "validate"]
