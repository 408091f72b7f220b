"""One interface to both back ends, for batches and searches."""

from __future__ import annotations

from array import array
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING

from playspec.errors import SettingError
from playspec.native.layout import MAX_SLOTS
from playspec.program.coder import Coder
from playspec.program.lower import lower
from playspec.runtime.game import Game
from playspec.runtime.machine import Engine, Machine

if TYPE_CHECKING:
    from playspec.native.module import Instance, Module

__all__ = ["MAX_SLOTS", "Runner", "check_backend", "runner"]

BACKENDS = ("native", "interpreter")
Extra = Callable[[Coder], None]


class _Build:
    """A Program with its drivers, compiled for each back end when that is first needed."""

    def __init__(self, engine: Engine, extra: Extra | None, coverage: bool) -> None:
        program = lower(engine.rules, coverage=True) if coverage else engine.program
        self.exports = ["batch"] if coverage else ["batch", "probe"]
        if extra:
            known = set(program.functions)
            program = replace(program, functions=dict(program.functions), faults=program.faults[:])
            extra(Coder(program))
            added = [x for name, x in program.functions.items() if name not in known]
            self.exports = ["batch", *(x.name for x in added if not x.parameters)]
        self.engine = Engine(program) if extra or coverage else engine
        self.module: Module | None = None


def check_backend(game: Game, backend: str | None) -> None:
    if backend not in (None, *BACKENDS):
        raise SettingError(f"no back end `{backend}`; there are: {', '.join(BACKENDS)}")
    if backend == "native" and game._engine.rules.extensions:
        raise SettingError("games with boards or a field run on the interpreter only")


def runner(
    game: Game, backend: str | None = None, *, extra: Extra | None = None, coverage: bool = False
) -> Runner:
    """`extra` adds drivers to the Program. With `coverage`, `marks` tells which statements ran."""
    check_backend(game, backend)
    builds = game._builds
    if (extra, coverage) not in builds:
        builds[extra, coverage] = _Build(game._engine, extra, coverage)
    return Runner(builds[extra, coverage], backend != "interpreter")


class Runner:
    """Slot 0 holds the position before `setup`. A fault of the rules raises `Trap`."""

    def __init__(self, build: _Build, native: bool) -> None:
        self.engine = build.engine
        self._machine = machine = build.engine.blank()
        self._slots: dict[int, Machine] = {}
        machine.slots, machine.marks = self._slots, set()
        self._instance: Instance | None = None
        # Stored positions that are too large for the module.
        self._unfit: set[int] = set()
        if native and not build.engine.rules.extensions:
            from playspec.native import module

            self._out_of_room = module.OutOfRoom
            with suppress(module.OutOfRoom):
                build.module = build.module or module.Module(build.engine.program, build.exports)
                self._instance = module.Instance(build.module)
        self.store(0, build.engine.blank())

    @property
    def backend(self) -> str:
        return "native" if self._instance else "interpreter"

    def store(self, slot: int, machine: Machine) -> None:
        """Keep a position in a slot from 1 to MAX_SLOTS. It must not be changed afterwards."""
        self._slots[slot] = machine
        self._unfit.discard(slot)
        if self._instance:
            try:
                self._instance.store(slot, machine)
            except self._out_of_room:
                self._unfit.add(slot)

    def run(self, name: str, inputs: Sequence[int]) -> array[int]:
        if self._instance and not self._unfit:
            try:
                return self._instance.run(name, inputs)
            except self._out_of_room:
                pass
        machine = self._machine
        machine.inputs, machine.outputs = inputs, []
        machine.call(name)
        return array("i", machine.outputs)

    def marks(self) -> set[int]:
        """Indexes into the Program's `marks`."""
        return self._machine.marks | (self._instance.marks() if self._instance else set())
