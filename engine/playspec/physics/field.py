"""A field, its areas and its pieces, in millimetres, grams and seconds."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache
from math import cos, hypot, radians, sin
from typing import NamedTuple

from playspec.physics.geometry import Outline, box, disc

GRAVITY = 9810
MAX_STEPS = 20_000
# No step is longer than this, in seconds: the integrator overshoots by half a step.
LONGEST_STEP = 0.004


@dataclass(frozen=True, slots=True, eq=False)
class Piece:
    """What all copies of a card are on the field. Without `mass` it is a marker, which is paint."""

    name: str
    length: int
    width: int
    round: bool = False
    height: int | None = None
    mass: int | None = None
    friction: float = 0.0
    topples_at: int | None = None
    jumps_at: int | None = None
    mark: str = ""

    @property
    def solid(self) -> bool:
        return self.mass is not None

    def footprint(self, upright: bool) -> tuple[int, int]:
        return (self.height if upright and self.height else self.length), self.width

    def outline(self, x: float, y: float, angle: float, upright: bool) -> Outline:
        return disc(x, y, self.width) if self.round else box(x, y, *self.footprint(upright), angle)


class Placed(NamedTuple):
    """Where a piece is between shots."""

    x: int
    y: int
    angle: int
    upright: bool
    seat: int


@lru_cache(maxsize=1024)
def outline(piece: Piece, placed: Placed) -> Outline:
    return piece.outline(placed.x, placed.y, placed.angle, placed.upright)


def toppled(piece: Piece, placed: Placed, angle: int) -> Placed:
    """Where an upright piece lies after it has tipped over its edge, towards `angle`."""
    offset = (piece.length + piece.footprint(True)[0]) / 2
    x, y = placed.x + offset * cos(radians(angle)), placed.y + offset * sin(radians(angle))
    # The sine of 30 degrees must not round up on one machine and down on another.
    return Placed(round(round(x, 6)), round(round(y, 6)), angle % 360, False, placed.seat)


@dataclass(frozen=True, slots=True)
class Area:
    """`seat` is 0 for an area that is nobody's."""

    name: str
    seat: int
    outline: Outline
    colour: str | None = None

    def __str__(self) -> str:
        return f"seat {self.seat}'s {self.name}" if self.seat else f"the {self.name}"


@dataclass(frozen=True)
class Field:
    """`pieces` is by card number. Bounces are fractions, and `shake` is degrees and per cent."""

    length: int
    width: int
    bounce: float
    wall_bounce: float
    top_speed: int
    shake: int
    areas: tuple[Area, ...]
    pieces: Mapping[int, Piece]

    @cached_property
    def walls(self) -> Outline:
        return box(self.length / 2, self.width / 2, self.length, self.width)

    @cached_property
    def stride(self) -> float:
        """How far the fastest piece goes in a step: a quarter of the thinnest piece.

        That leaves room for a light piece to fly off a heavy one at twice its speed.
        """
        solids = (piece for piece in self.pieces.values() if piece.solid)
        sides = (min(piece.length, *piece.footprint(True)) for piece in solids)
        return min(4.0, min(sides, default=16) / 4)

    @cached_property
    def reach(self) -> float:
        """How far the largest piece extends from its centre."""
        return max((hypot(p.length, p.width) / 2 for p in self.pieces.values()), default=0)

    def has_room(self, shape: Outline, others: Iterable[Outline]) -> bool:
        return self.walls.holds(shape) and not any(map(shape.overlaps, others))
