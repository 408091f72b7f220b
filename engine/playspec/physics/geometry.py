"""Boxes and discs at rest. Placing pieces and replaying records need these, and not Pymunk."""

from __future__ import annotations

from math import cos, hypot, radians, sin
from typing import NamedTuple

# Edges that merely meet do not overlap, whatever a platform's sine rounds to.
_SLACK = 1e-6


class Outline(NamedTuple):
    """A box about its centre, with its length along (`cos`, `sin`), or a disc of radius `reach`."""

    x: float
    y: float
    reach: float
    half_length: float
    half_width: float
    cos: float = 1.0
    sin: float = 0.0
    round: bool = False

    def extent(self, dx: float, dy: float) -> float:
        """How far it reaches from its centre, measured along a unit vector."""
        if self.round:
            return self.reach
        along, across = dx * self.cos + dy * self.sin, dy * self.cos - dx * self.sin
        return self.half_length * abs(along) + self.half_width * abs(across)

    def gap(self, x: float, y: float) -> float:
        """The distance to a point, which is 0 on the edge and inside."""
        dx, dy = x - self.x, y - self.y
        if self.round:
            return max(0.0, hypot(dx, dy) - self.reach)
        along = abs(dx * self.cos + dy * self.sin) - self.half_length
        across = abs(dy * self.cos - dx * self.sin) - self.half_width
        return hypot(max(along, 0.0), max(across, 0.0))

    def covers(self, x: float, y: float) -> bool:
        return self.gap(x, y) < _SLACK

    def overlaps(self, other: Outline) -> bool:
        dx, dy = other.x - self.x, other.y - self.y
        if hypot(dx, dy) >= self.reach + other.reach - _SLACK:
            return False
        if self.round or other.round:
            ring, rest = (self, other) if self.round else (other, self)
            return rest.gap(ring.x, ring.y) < ring.reach - _SLACK
        for one, two in ((self, other), (other, self)):
            ux, uy = one.cos, one.sin
            if (
                abs(dx * ux + dy * uy) >= one.half_length + two.extent(ux, uy) - _SLACK
                or abs(dy * ux - dx * uy) >= one.half_width + two.extent(-uy, ux) - _SLACK
            ):
                return False
        return True

    def holds(self, other: Outline) -> bool:
        """Whether all of `other` is inside. A box that is asked must not be turned."""
        dx, dy = other.x - self.x, other.y - self.y
        if not self.round:
            return (
                abs(dx) + other.extent(1, 0) < self.half_length + _SLACK
                and abs(dy) + other.extent(0, 1) < self.half_width + _SLACK
            )
        if other.round:
            return hypot(dx, dy) + other.reach < self.reach + _SLACK
        along = abs(dx * other.cos + dy * other.sin) + other.half_length
        across = abs(dy * other.cos - dx * other.sin) + other.half_width
        return hypot(along, across) < self.reach + _SLACK


def box(x: float, y: float, length: float, width: float, degrees: float = 0) -> Outline:
    turn = radians(degrees)
    return Outline(x, y, hypot(length, width) / 2, length / 2, width / 2, cos(turn), sin(turn))


def disc(x: float, y: float, diameter: float) -> Outline:
    radius = diameter / 2
    return Outline(x, y, radius, radius, radius, round=True)
