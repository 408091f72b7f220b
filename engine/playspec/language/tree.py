"""Checked expressions and statements: the few forms that all sentences come down to.

Nodes are never changed. They are not `frozen`, as that doubles the time to import this module.
"""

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
    shown: bool = True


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


@dataclass(eq=False, repr=False)
class Expr:
    type: Type


@dataclass(eq=False, repr=False)
class Const(Expr):
    value: int


@dataclass(eq=False, repr=False)
class Local(Expr):
    var: Var
    secrecy: Secrecy = Secrecy.PUBLIC


@dataclass(eq=False, repr=False)
class Read(Expr):
    store: Store
    index: Expr


@dataclass(eq=False, repr=False)
class Lookup(Expr):
    table: tuple[int, ...]
    index: Expr


@dataclass(eq=False, repr=False)
class Op(Expr):
    """Arithmetic or a comparison. With a `place`, overflow and division by zero are faults."""

    operator: str
    left: Expr
    right: Expr
    place: Place | None = None


@dataclass(eq=False, repr=False)
class Guard(Expr):
    value: Expr
    low: int
    high: int
    fault: Fault


@dataclass(eq=False, repr=False)
class Cond(Expr):
    test: Expr
    then: Expr
    otherwise: Expr


@dataclass(eq=False, repr=False)
class Let(Expr):
    var: Var
    value: Expr
    body: Expr


@dataclass(eq=False, repr=False)
class Contents(Expr):
    zone: Expr


@dataclass(eq=False, repr=False)
class Items(Expr):
    items: tuple[Expr, ...]


@dataclass(eq=False, repr=False)
class Range(Expr):
    """From `low` to `high`, both included."""

    low: Expr
    high: Expr
    place: Place


@dataclass(eq=False, repr=False)
class Each(Expr):
    """`value` for each `var` in `source` that passes `test`. No `value` means the item itself."""

    var: Var
    source: Expr
    test: Expr | None
    value: Expr | None


@dataclass(eq=False, repr=False)
class Keyed(Expr):
    """A list operation that looks at a key of each item."""

    operation: Literal["highest", "lowest", "sorted", "distinct"]
    var: Var
    source: Expr
    key: Expr
    place: Place


@dataclass(eq=False, repr=False)
class Reduce(Expr):
    operation: Literal["count", "any", "sum", "product", "first", "last"]
    source: Expr
    place: Place


@dataclass(eq=False, repr=False)
class At(Expr):
    items: Expr
    index: Expr
    place: Place


@dataclass(eq=False, repr=False)
class Fallback(Expr):
    first: Expr
    otherwise: Expr


@dataclass(eq=False, repr=False)
class Subsets(Expr):
    source: Expr
    low: Expr
    high: Expr
    place: Place


@dataclass(eq=False, repr=False)
class ListOp(Expr):
    """One of the list primitives that every back end supplies."""

    operation: Literal["flatten", "without", "slice", "reverse", "find", "compare"]
    arguments: tuple[Expr, ...]
    place: Place


@dataclass(eq=False, repr=False)
class Neighbour(Expr):
    """The next seat in play after (+1) or before (-1) this one."""

    seat: Expr
    sign: int


@dataclass(eq=False, repr=False)
class Apply(Expr):
    routine: Routine
    arguments: tuple[Expr, ...]
    secrecy: Secrecy
    place: Place


@dataclass(eq=False, repr=False)
class Words(Expr):
    """Text for people. In `words`, a type stands for the next argument."""

    words: tuple[str | Type, ...]
    arguments: tuple[Expr, ...]
    place: Place


@dataclass(eq=False, repr=False)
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


@dataclass(eq=False, repr=False)
class Stmt:
    place: Place


Body: TypeAlias = tuple[Stmt, ...]


@dataclass(eq=False, repr=False)
class Mark(Stmt):
    """Stands before each statement that the author wrote, so a playtest can tell which ran."""


@dataclass(eq=False, repr=False)
class Bind(Stmt):
    var: Var
    value: Expr


@dataclass(eq=False, repr=False)
class Write(Stmt):
    store: Store
    index: Expr
    value: Expr


@dataclass(eq=False, repr=False)
class If(Stmt):
    test: Expr
    then: Body
    otherwise: Body = ()


@dataclass(eq=False, repr=False)
class Loop(Stmt):
    body: Body


@dataclass(eq=False, repr=False)
class ForEach(Stmt):
    var: Var
    source: Expr
    body: Body


@dataclass(eq=False, repr=False)
class Round(Stmt):
    """Once for each seat that is in play, in the order of play."""

    var: Var
    start: Expr
    body: Body


@dataclass(eq=False, repr=False)
class Move(Stmt):
    """Move a card, or a list of them."""

    cards: Expr
    zone: Expr
    player: Expr
    to_bottom: bool = False


@dataclass(eq=False, repr=False)
class Shuffle(Stmt):
    zone: Expr


@dataclass(eq=False, repr=False)
class Notice(Stmt):
    """Something for the players to see, which changes nothing else.

    `kind` names a method of the runtime's witness, and `values` are its arguments.
    With `as_chosen`, its cards may be ones that a player pointed at, and no test has sifted them.
    """

    kind: str
    values: tuple[Expr, ...] = ()
    secrecy: Secrecy = Secrecy.PUBLIC
    as_chosen: bool = False


@dataclass(eq=False, repr=False)
class Watched(Stmt):
    """Work that only feeds notices, and is skipped when nobody is looking."""

    body: Body


@dataclass(eq=False, repr=False)
class Roll(Stmt):
    var: Var
    source: Expr


@dataclass(eq=False, repr=False)
class Choose(Stmt):
    player: Expr
    actions: tuple[str, ...]
    mode: Literal["must", "if possible", "until pass"]


@dataclass(eq=False, repr=False)
class Do(Stmt):
    routine: Routine
    arguments: tuple[Expr, ...]


@dataclass(eq=False, repr=False)
class Perform(Stmt):
    call: Host


@dataclass(eq=False, repr=False)
class Fail(Stmt):
    message: str
    hint: str = ""


@dataclass(eq=False, repr=False)
class Stop(Stmt):
    pass


@dataclass(eq=False, repr=False)
class Repeat(Stmt):
    times: Expr
    body: Body


@dataclass(eq=False, repr=False)
class EndTurn(Stmt):
    pass


@dataclass(eq=False, repr=False)
class EndGame(Stmt):
    """`words` fills in the braces of `reason`, if it has any."""

    reason: str
    words: Expr | None = None
