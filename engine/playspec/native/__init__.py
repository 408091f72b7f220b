"""Run a Program's drivers at native speed, as WebAssembly, or else on the interpreter."""

from playspec.native.runners import MAX_SLOTS, Runner, check_backend, runner

__all__ = ["MAX_SLOTS", "Runner", "check_backend", "runner"]
