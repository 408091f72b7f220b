"""A Machine: one position's plain data, and the Program's functions running on it."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from playspec.errors import Problem
from playspec.language.extension import Refusal
from playspec.language.tree import Fault, Host
from playspec.language.types import Type
from playspec.program.program import (
    BUDGET,
    DEPTH,
    FUEL,
    GAME,
    MOVER,
    NESTING,
    RESUME,
    Kept,
    Program,
)
from playspec.runtime import pcg
from playspec.runtime.interpreter import compile_program
from playspec.runtime.naming import Naming
from playspec.runtime.primitives import Trap

if TYPE_CHECKING:
    from playspec.runtime.witness import Witness

Offer = tuple[Any, ...]


class Engine:
    """What all positions of one game share."""

    def __init__(self, program: Program) -> None:
        self.program = program
        self.rules = program.rules
        self.naming = Naming(program.rules)
        self.functions = compile_program(program)
        self.zone_of = program.addresses[program.rules.stores.zone]
        self.hosts = [_bridge(call, self.naming) for call in program.hosts]
        self.actions = list(program.rules.actions.values())

    def blank(self, seed: int = 0) -> Machine:
        """The position before `setup`."""
        cards, box = self.rules.card_count, self.rules.families["box"].first
        machine = Machine(
            self, [0] * self.program.size, [[] for _ in range(self.program.list_count)]
        )
        machine.z[box] = list(range(1, cards + 1))
        machine.m[self.zone_of + 1 : self.zone_of + cards + 1] = [box] * cards
        machine.streams = [pcg.seeded(stream, seed) for stream in range(3)]
        machine.data = {name: part.start() for name, part in self.rules.extensions.items()}
        return machine

    def problem(self, trap: Trap) -> Problem:
        fault, value = trap.args
        fault = self.program.faults[fault] if isinstance(fault, int) else fault
        return Problem(
            fault.place, fault.message.replace("{}", str(value)), fault.hint, code="fault"
        )


class Machine:
    """`m` holds the numbers and `z` the lists, as the Program lays them out."""

    __slots__ = (
        *("data", "engine", "inputs", "m", "marks", "offers", "outcomes", "outputs", "reader"),
        *("slots", "stored", "streams", "taken", "witness", "z"),
    )
    # For the drivers that run batches and searches.
    slots: Mapping[int, Machine]
    inputs: Sequence[int]
    outputs: list[int]
    marks: set[int]

    def __init__(self, engine: Engine, m: list[Any], z: list[list[int]]) -> None:
        self.engine, self.m, self.z = engine, m, z
        self.streams: list[int] = []
        self.data: dict[str, Any] = {}
        self.offers: list[Offer] = []
        self.taken: Offer = (0,)
        self.witness: Witness | None = None
        # What extensions worked out during this move, and what a record says that they did.
        self.outcomes: tuple[Any, ...] = ()
        self.stored: Sequence[Any] = ()
        # The seat that text is being made for, if it is not for everybody.
        self.reader = 0

    def copy(self) -> Machine:
        """A copy that nobody watches."""
        twin = Machine(self.engine, [], [])
        twin.restore(self)
        return twin

    def restore(self, other: Machine) -> None:
        zones, extensions = len(self.engine.rules.zones), self.engine.rules.extensions
        self.m[:] = other.m
        self.z[:] = [*map(list.copy, other.z[:zones]), *other.z[zones:]]
        self.streams, self.offers, self.outcomes = other.streams[:], other.offers[:], ()
        self.data = {name: extensions[name].copy(data) for name, data in other.data.items()}

    def call(self, name: str, *arguments: Any) -> Any:
        self.m[FUEL], self.m[NESTING] = BUDGET, 0
        return self.engine.functions[name](self.m, self.z, self, *arguments)

    def zone_of(self, card: int) -> int:
        zone: int = self.m[self.engine.zone_of + card]
        return zone

    def sees(self, viewer: int, card: int) -> bool:
        naming, zone = self.engine.naming, self.zone_of(card)
        if naming.seers[zone] >> viewer & 1:
            return True
        return naming.top_shown[zone] and self.z[zone][-1] == card

    def kept(self) -> list[tuple[list[Any], int, Kept]]:
        """The locals that wait for the next move: the array that holds each, and where."""
        program, found = self.engine.program, []
        block = self.m[RESUME]
        for depth in range(self.m[DEPTH], -1, -1) if self.m[MOVER] else ():
            frame = program.stack + depth * program.frame_size
            shelves = len(program.rules.zones) + depth * program.shelf_count
            for kept in program.kept[block]:
                array: list[Any] = self.z if kept.is_list else self.m
                found.append((array, kept.slot + (shelves if kept.is_list else frame), kept))
            block = self.m[frame]
        return found

    def tidy(self) -> None:
        """Wipe what finished routines left behind, so that equal positions hold equal data."""
        program, zones = self.engine.program, len(self.engine.rules.zones)
        live = [(array, index, array[index]) for array, index, _ in self.kept()]
        frames = (program.stack + depth * program.frame_size for depth in range(self.m[DEPTH] + 1))
        live += [(self.m, frame, self.m[frame]) for frame in frames]
        self.m[program.stack :] = [0] * (program.size - program.stack)
        self.z[zones:] = [[] for _ in range(program.list_count - zones)]
        self.m[FUEL] = self.m[NESTING] = 0
        for array, index, value in live:
            array[index] = value

    def text(self, number: int, *values: Any) -> str:
        naming, rest = self.engine.naming, iter(values)
        cards = range(1, self.engine.rules.card_count + 1) if self.reader else ()
        hidden = frozenset(card for card in cards if not self.sees(self.reader, card))
        return "".join(
            word if isinstance(word, str) else naming.phrase(next(rest), word, hidden)
            for word in self.engine.program.texts[number].words
        )

    def host(self, number: int, *values: Any) -> Any:
        return self.engine.hosts[number](self, values)


def _converter(
    type_: Type, convert: Mapping[str, Callable[[Any], Any]]
) -> Callable[[Any], Any] | None:
    """None where values cross as they are."""
    if not type_.of:
        return convert.get(type_.kind)
    inner = _converter(type_.of, convert)
    return list if inner is None else lambda items: list(map(inner, items))


def _bridge(call: Host, naming: Naming) -> Callable[[Machine, Sequence[Any]], Any]:
    """Call an extension's function, converting values as `language.extension` promises."""
    function, section = call.function, call.section
    numbers = {name: number for number, name in enumerate(naming.symbols)}
    outward: dict[str, Callable[[Any], Any]] = {"symbol": naming.symbols.__getitem__, "flag": bool}
    converters = [_converter(type_, outward) for type_ in function.parameters.values()]
    converting, run = any(converters), function.run
    inward = (
        _converter(function.result, {"symbol": numbers.__getitem__}) if function.result else None
    )

    def bridge(machine: Machine, values: Sequence[Any]) -> Any:
        if converting:
            values = [x if f is None else f(x) for f, x in zip(converters, values, strict=True)]
        try:
            result = run(_Table(machine, section), *values)
        except Refusal as refusal:
            raise Trap(Fault(call.place, "{}"), str(refusal)) from None
        return inward(result) if inward else result or 0

    return bridge


class _Table:
    """What an extension may use of a Machine."""

    __slots__ = ("_machine", "data")

    def __init__(self, machine: Machine, section: str) -> None:
        self._machine = machine
        self.data = machine.data[section]

    @property
    def watched(self) -> bool:
        return self._machine.witness is not None

    def random(self, bound: int) -> int:
        return pcg.below(self._machine.streams, GAME, bound)

    def outcome(self, compute: Callable[[], Any]) -> Any:
        machine = self._machine
        done = len(machine.outcomes)
        result = machine.stored[done] if done < len(machine.stored) else compute()
        machine.outcomes += (result,)
        return result

    def note(self, text: str, data: Mapping[str, Any] | None = None) -> None:
        if self._machine.witness:
            self._machine.witness.note(text, data)
