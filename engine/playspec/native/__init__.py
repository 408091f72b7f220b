"""Run a Program's drivers at native speed, as WebAssembly, or else on the interpreter."""

from playspec.native.runners import BACKENDS, MAX_SLOTS, Runner, runner

__all__ = ["BACKENDS", "MAX_SLOTS", "Runner", "runner"]
