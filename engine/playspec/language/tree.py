"""Checked expressions and statements: the few forms that all sentences come down to."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from enum import IntEnum
from typing import TYPE_CHECKING, Literal, TypeAlias

from playspec.errors import Place
from playspec.language.types import Type

if TYPE_CHECKING:
    from playspec.language.extension import HostFunction


class Secrecy(IntEnum):
    """What all players know of a value."""

    PUBLIC = 0
    POSITIONAL = 1  # Cards whose places are known, though their faces may not be.
    SECRET = 2


@dataclass(eq=False, slots=True)
class Var:
    """A local. `chosen` marks the cards of a move, which may outlive a later decision."""

    name: str
    type: Type
    place: Place
    secrecy: Secrecy = Secrecy.PUBLIC
    chosen: bool = False


@dataclass(eq=False, slots=True)
class Store:
    """Part of the state: `size` numbers, indexed from 1."""

    name: str
    type: Type
    size: int = 1
    per: str | None = None
    about: str = ""


@dataclass(frozen=True, slots=True)
class Fault:
    """What to report if a check fails during a game."""

    place: Place
    message: str
    hint: str = ""


@dataclass(eq=False, slots=True)
class Routine:
    """A step, an action's body or a large formula, checked for one set of argument types."""

    name: str
    place: Place
    parameters: tuple[Var, ...]
    body: Body = ()
    result: Expr | None = None


# Expressions change nothing, so they may be moved, shared or skipped.


@dataclass(frozen=True, eq=False, slots=True)
class Expr:
    type: Type


@dataclass(frozen=True, eq=False, slots=True)
class Const(Expr):
    value: int


@dataclass(frozen=True, eq=False, slots=True)
class Local(Expr):
    var: Var
    secrecy: Secrecy = Secrecy.PUBLIC


@dataclass(frozen=True, eq=False, slots=True)
class Read(Expr):
    store: Store
    index: Expr


@dataclass(frozen=True, eq=False, slots=True)
class Lookup(Expr):
    table: tuple[int, ...]
    index: Expr


@dataclass(frozen=True, eq=False, slots=True)
class Op(Expr):
    """Arithmetic or a comparison. With a `place`, overflow and division by zero are faults."""

    operator: str
    left: Expr
    right: Expr
    place: Place | None = None


@dataclass(frozen=True, eq=False, slots=True)
class Guard(Expr):
    value: Expr
    low: int
    high: int
    fault: Fault


@dataclass(frozen=True, eq=False, slots=True)
class Cond(Expr):
    test: Expr
    then: Expr
    otherwise: Expr


@dataclass(frozen=True, eq=False, slots=True)
class Let(Expr):
    var: Var
    value: Expr
    body: Expr


@dataclass(frozen=True, eq=False, slots=True)
class Contents(Expr):
    zone: Expr


@dataclass(frozen=True, eq=False, slots=True)
class Items(Expr):
    items: tuple[Expr, ...]


@dataclass(frozen=True, eq=False, slots=True)
class Range(Expr):
    """From `low` to `high`, both included."""

    low: Expr
    high: Expr
    place: Place


@dataclass(frozen=True, eq=False, slots=True)
class Each(Expr):
    """`value` for each `var` in `source` that passes `test`. No `value` means the item itself."""

    var: Var
    source: Expr
    test: Expr | None
    value: Expr | None


@dataclass(frozen=True, eq=False, slots=True)
class Keyed(Expr):
    """A list operation that looks at a key of each item."""

    operation: Literal["highest", "lowest", "sorted", "distinct"]
    var: Var
    source: Expr
    key: Expr
    place: Place


@dataclass(frozen=True, eq=False, slots=True)
class Reduce(Expr):
    operation: Literal["count", "any", "sum", "product", "first", "last"]
    source: Expr
    place: Place


@dataclass(frozen=True, eq=False, slots=True)
class At(Expr):
    items: Expr
    index: Expr
    place: Place


@dataclass(frozen=True, eq=False, slots=True)
class Fallback(Expr):
    first: Expr
    otherwise: Expr


@dataclass(frozen=True, eq=False, slots=True)
class Subsets(Expr):
    source: Expr
    low: Expr
    high: Expr
    place: Place


@dataclass(frozen=True, eq=False, slots=True)
class ListOp(Expr):
    """One of the list primitives that every back end supplies."""

    operation: Literal["flatten", "without", "slice", "reverse", "find", "compare"]
    arguments: tuple[Expr, ...]
    place: Place


@dataclass(frozen=True, eq=False, slots=True)
class Neighbour(Expr):
    """The next seat in play after (+1) or before (-1) this one."""

    seat: Expr
    sign: int


@dataclass(frozen=True, eq=False, slots=True)
class Apply(Expr):
    routine: Routine
    arguments: tuple[Expr, ...]
    secrecy: Secrecy
    place: Place


@dataclass(frozen=True, eq=False, slots=True)
class Words(Expr):
    """Text for people. In `words`, a type stands for the next argument."""

    words: tuple[str | Type, ...]
    arguments: tuple[Expr, ...]
    place: Place


@dataclass(frozen=True, eq=False, slots=True)
class Host(Expr):
    """A call into an extension, which only the interpreter can make."""

    section: str
    function: HostFunction
    arguments: tuple[Expr, ...]
    place: Place


def children(expr: Expr) -> Iterator[Expr]:
    for name in expr.__match_args__:
        value = getattr(expr, name)
        if isinstance(value, Expr):
            yield value
        elif name in ("items", "arguments"):
            yield from value


def walk(expr: Expr) -> Iterator[Expr]:
    pending = [expr]
    while pending:
        yield (node := pending.pop())
        pending.extend(children(node))


def mentions(expr: Expr, var: Var) -> bool:
    return any(isinstance(node, Local) and node.var is var for node in walk(expr))


@dataclass(frozen=True, eq=False, slots=True)
class Stmt:
    place: Place


Body: TypeAlias = tuple[Stmt, ...]


@dataclass(frozen=True, eq=False, slots=True)
class Mark(Stmt):
    """Stands before each statement that the author wrote, so a playtest can tell which ran."""


@dataclass(frozen=True, eq=False, slots=True)
class Bind(Stmt):
    var: Var
    value: Expr


@dataclass(frozen=True, eq=False, slots=True)
class Write(Stmt):
    store: Store
    index: Expr
    value: Expr


@dataclass(frozen=True, eq=False, slots=True)
class If(Stmt):
    test: Expr
    then: Body
    otherwise: Body = ()


@dataclass(frozen=True, eq=False, slots=True)
class Loop(Stmt):
    body: Body


@dataclass(frozen=True, eq=False, slots=True)
class ForEach(Stmt):
    var: Var
    source: Expr
    body: Body


@dataclass(frozen=True, eq=False, slots=True)
class Round(Stmt):
    """Once for each seat that is in play, in the order of play."""

    var: Var
    start: Expr
    body: Body


@dataclass(frozen=True, eq=False, slots=True)
class Move(Stmt):
    """Move a card, or a list of them."""

    cards: Expr
    zone: Expr
    player: Expr
    to_bottom: bool = False


@dataclass(frozen=True, eq=False, slots=True)
class Shuffle(Stmt):
    zone: Expr


@dataclass(frozen=True, eq=False, slots=True)
class Notice(Stmt):
    """Something for the players to see, which changes nothing else.

    `kind` names a method of the runtime's witness, and `values` are its arguments.
    """

    kind: str
    values: tuple[Expr, ...] = ()
    secrecy: Secrecy = Secrecy.PUBLIC


@dataclass(frozen=True, eq=False, slots=True)
class Watched(Stmt):
    """Work that only feeds notices, and is skipped when nobody is looking."""

    body: Body


@dataclass(frozen=True, eq=False, slots=True)
class Roll(Stmt):
    var: Var
    source: Expr


@dataclass(frozen=True, eq=False, slots=True)
class Choose(Stmt):
    player: Expr
    actions: tuple[str, ...]
    mode: Literal["must", "if possible", "until pass"]


@dataclass(frozen=True, eq=False, slots=True)
class Do(Stmt):
    routine: Routine
    arguments: tuple[Expr, ...]


@dataclass(frozen=True, eq=False, slots=True)
class Perform(Stmt):
    call: Host


@dataclass(frozen=True, eq=False, slots=True)
class Fail(Stmt):
    message: str
    hint: str = ""


@dataclass(frozen=True, eq=False, slots=True)
class Stop(Stmt):
    pass


@dataclass(frozen=True, eq=False, slots=True)
class Repeat(Stmt):
    times: Expr
    body: Body


@dataclass(frozen=True, eq=False, slots=True)
class EndTurn(Stmt):
    pass


@dataclass(frozen=True, eq=False, slots=True)
class EndGame(Stmt):
    reason: str
