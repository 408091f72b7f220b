"""What is printed on a tile, in each of its four rotations.

The rim of a tile has twelve ports, three a side, numbered clockwise from the north-west corner.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TypeAlias

PORTS = ("NNW", "N", "NNE", "ENE", "E", "ESE", "SSE", "S", "SSW", "WSW", "W", "WNW")
SIDES = ("north", "east", "south", "west")
STEPS = ((0, 1), (1, 0), (0, -1), (-1, 0))
ROTATIONS = (0, 90, 180, 270)

# For each side of a cell or a tile, the name of an edge. An empty cell has None where any will do.
Edges: TypeAlias = tuple[str | None, ...]


def ports_of(side: int) -> range:
    return range(3 * side, 3 * side + 3)


def opposite(side: int) -> int:
    return (side + 2) % 4


def facing(port: int) -> int:
    """The port of the neighbouring tile that this one meets."""
    return 3 * opposite(port // 3) + 2 - port % 3


@dataclass(frozen=True, slots=True)
class Terrain:
    name: str
    shape: str
    colour: str
    letter: str


@dataclass(frozen=True, slots=True)
class Board:
    """`edges` gives each edge's terrains, clockwise. `mates` gives the edge that it must meet."""

    name: str
    index: int
    terrains: Mapping[str, Terrain]
    edges: Mapping[str, tuple[str, ...]]
    mates: Mapping[str, str]
    marks: tuple[str, ...]
    hand: str | None
    zones: tuple[str, ...]

    def flanks(self, terrain: str) -> bool:
        """Whether this terrain ever takes just half of an edge."""
        return any(
            len(set(edge)) > 1 and terrain in (edge[0], edge[2]) for edge in self.edges.values()
        )


@dataclass(frozen=True, slots=True)
class Part:
    terrain: str
    ports: frozenset[int]
    marks: tuple[str, ...] = ()

    @property
    def sides(self) -> set[int]:
        return {port // 3 for port in self.ports}


class Turned:
    """A face as it lies on the table. Its parts keep their order in every rotation."""

    def __init__(self, face: Face, quarters: int) -> None:
        self.edges = tuple(face.edges[(side - quarters) % 4] for side in range(4))
        self.parts = tuple(
            Part(part.terrain, frozenset((p + 3 * quarters) % 12 for p in part.ports), part.marks)
            for part in face.parts
        )
        at = {port: index for index, part in enumerate(self.parts) for port in part.ports}
        self.part_at = tuple(at[port] for port in range(12))
        self.names = tuple(_name(part, face.board) for part in self.parts)

    def find(self, terrain: str | None, side: str | None) -> int | None:
        """The one part of this terrain that `side` points at. No side means the only such part."""
        found = [index for index, part in enumerate(self.parts) if part.terrain == terrain]
        for index in found:
            if self.names[index] == side:
                return index
        if side is not None:
            if side not in PORTS:
                return None
            port = PORTS.index(side)
            wanted = ports_of(port // 3) if len(side) == 1 else (port,)
            found = [index for index in found if not self.parts[index].ports.isdisjoint(wanted)]
        return found[0] if len(found) == 1 else None


class Face:
    def __init__(self, board: Board, edges: Sequence[str], parts: Sequence[Part]) -> None:
        self.board = board
        self.edges = tuple(edges)
        self.parts = tuple(parts)
        self.openings = tuple(len(part.sides) for part in parts)
        self.turned = {angle: Turned(self, angle // 90) for angle in ROTATIONS}
        first: dict[object, int] = {}
        self.usual = {
            angle: first.setdefault((turned.edges, frozenset(turned.parts)), angle)
            for angle, turned in self.turned.items()
        }
        self.fitting = _Fitting({angle: self.turned[angle].edges for angle in first.values()})

    @cached_property
    def touches(self) -> tuple[tuple[int, ...], ...]:
        """For each part, those next to it along the rim. A part with no side touches all."""
        rim = self.turned[0].part_at
        pairs = {(rim[port - 1], rim[port]) for port in range(12)}
        return tuple(
            tuple(
                b
                for b, other in enumerate(self.parts)
                if a != b
                and ((a, b) in pairs or (b, a) in pairs or not (part.ports and other.ports))
            )
            for a, part in enumerate(self.parts)
        )


class _Fitting(dict[Edges, tuple[int, ...]]):
    """The distinct rotations that suit what a cell needs, worked out when first asked for."""

    def __init__(self, edges: Mapping[int, Edges]) -> None:
        super().__init__()
        self.edges = edges

    def __missing__(self, needs: Edges) -> tuple[int, ...]:
        self[needs] = tuple(
            angle
            for angle, edges in self.edges.items()
            if all(need in (None, edge) for need, edge in zip(needs, edges, strict=True))
        )
        return self[needs]


def _name(part: Part, board: Board) -> str | None:
    """The side by which moves list a part: a half-edge where a whole side could mean two parts."""
    halves = board.flanks(part.terrain)
    ports = sorted(part.ports, key=lambda port: ((port % 3 == 1) == halves, port))
    return PORTS[ports[0]] if ports else None
