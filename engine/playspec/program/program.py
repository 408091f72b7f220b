"""A Program: functions, the layout of the state, and the tables that its instructions refer to."""

from __future__ import annotations

from dataclasses import dataclass, field

from playspec.errors import Place
from playspec.language import tree as t
from playspec.language.rules import Rules
from playspec.program import ir

# The first numbers of a state. FUEL and NESTING mean nothing between moves.
# REASON is the text of the ending, where a back end makes text.
FUEL, NESTING, RESUME, DECISION, DEPTH, MOVES, HOLD, REASON, MOVER, ENDING = range(10)
# Blocks with fixed numbers. Block 0 means "wait".
BEGIN, FIRST, TURN, END_TURN, END_GAME = range(1, 6)
# An ENDING above 0 numbers a reason. These two stop a game without ending it.
CUT_SHORT, STEP_DONE = -1, -2
# Random streams: the game's own, the bots', and one that is seeded afresh for each use.
GAME, BOTS, SCRATCH = range(3)

BUDGET = 5_000_000
MAX_LIST = 100_000
MAX_NESTING = 64


@dataclass(repr=False, unsafe_hash=True)
class Decision:
    place: Place
    actions: tuple[str, ...]


@dataclass(repr=False, unsafe_hash=True)
class Kept:
    """A local that waits in a frame: in a slot, or if it is a list on a shelf."""

    slot: int
    is_list: bool
    var: t.Var | None


@dataclass(eq=False, repr=False)
class Program:
    """Frames of `frame_size` numbers start at `stack`, each with its return block first.

    Each frame also has `shelf_count` lists, which follow the zones.
    """

    rules: Rules
    addresses: dict[t.Store, int]
    stack: int
    frame_size: int = 1
    shelf_count: int = 0
    frame_count: int = 1
    functions: dict[str, ir.Function] = field(default_factory=dict)
    # The function of each block, by number.
    blocks: list[str] = field(default_factory=list)
    # By the number of the block that offers its moves.
    decisions: dict[int, Decision] = field(default_factory=dict)
    # For each block that a wait ends in, the locals that it still needs.
    kept: dict[int, tuple[Kept, ...]] = field(default_factory=dict)
    # The first block of each `at STEP`.
    entries: dict[str, int] = field(default_factory=dict)
    faults: list[t.Fault] = field(default_factory=list)
    notices: list[t.Notice | t.Write] = field(default_factory=list)
    texts: list[t.Words] = field(default_factory=list)
    hosts: list[t.Host] = field(default_factory=list)
    endings: list[str] = field(default_factory=lambda: [""])
    marks: list[Place] = field(default_factory=list)

    @property
    def size(self) -> int:
        return self.stack + self.frame_size * self.frame_count

    @property
    def list_count(self) -> int:
        return len(self.rules.zones) + self.shelf_count * self.frame_count

    def action_number(self, name: str) -> int:
        """From 1. An offer holds its negative while the arguments are still to be filled in."""
        return list(self.rules.actions).index(name) + 1

    def __str__(self) -> str:
        from playspec.program.printer import listing

        return listing(self)
