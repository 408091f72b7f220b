"""Run one shot in Pymunk, from the strike until everything is at rest."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from math import atan2, cos, degrees, hypot, radians, sin, sqrt
from typing import Any

import pymunk

from playspec.physics.field import GRAVITY, LONGEST_STEP, MAX_STEPS, Field, Piece, Placed, outline
from playspec.physics.geometry import Outline

# Seconds, x, y, degrees, upright.
Moment = tuple[float, float, float, float, bool]

_BURST = 12  # Steps between looks at the pieces, unless something touches first.
_REST = 0.5  # mm/s
_WALL = 500  # Half a wall's thickness: nothing is squeezed through that.
_GRIP = 0.45  # Pymunk multiplies those of two pieces, which gives a friction of 0.2.


@dataclass(eq=False, slots=True)
class Mover:
    """A piece in the simulation. One that is `falling` was hit hard, and has had no room yet."""

    piece: Piece
    body: pymunk.Body
    upright: bool
    parts: tuple[Any, ...] = ()
    reach: float = 0.0
    path: list[Moment] = field(default_factory=list)
    moving: bool = False
    falling: float | None = None
    off: bool = False

    def moment(self, time: float) -> Moment:
        x, y = self.body.position
        return time, x, y, degrees(self.body.angle), self.upright

    def outline(self) -> Outline:
        return self.piece.outline(*self.moment(0)[1:])


class Motion:
    """Pieces join the space only when something comes near, since most shots touch few of them.

    Each shot has a space of its own: a reused one would make the result depend on earlier shots.
    """

    def __init__(self, table: Field, scene: Sequence[tuple[Piece, Placed]]) -> None:
        self.table = table
        self.scene = scene
        self.movers: dict[int, Mover] = {}
        self.steps = 0
        self._time = 0.0
        self._touched = False
        self._waiting = {n: outline(*item) for n, item in enumerate(scene) if item[0].solid}
        self._by_body: dict[pymunk.Body, Mover] = {}
        self._space = space = pymunk.Space()
        # Pymunk multiplies the two elasticities of a contact.
        self._elasticity = sqrt(max(table.bounce, 1e-6))
        right, top = table.length + _WALL, table.width + _WALL
        corners = [(-_WALL, -_WALL), (right, -_WALL), (right, top), (-_WALL, top)]
        for start, end in zip(corners, corners[1:] + corners[:1], strict=True):
            wall = pymunk.Segment(space.static_body, start, end, _WALL)
            wall.elasticity = table.wall_bounce / self._elasticity
            space.add(wall)
        space.on_collision(begin=self._touch)

    def run(self, index: int, angle: float, speed: float) -> None:
        stride, step, turn = self.table.stride, self._space.step, radians(angle)
        length = min(LONGEST_STEP, stride / max(speed, 1))
        # Pymunk moves a body and then slows it, so start half a step's friction slower.
        speed = max(0.0, speed - self.scene[index][0].friction * GRAVITY * length / 2)
        self._wake(index).body.velocity = speed * cos(turn), speed * sin(turn)
        while (fastest := self._look()) and self.steps < MAX_STEPS:
            # A change of step just after a contact would scale its impulse, and so its bounce.
            if not self._touched or fastest * length > 3 * stride:
                length = min(LONGEST_STEP, stride / fastest)
            self._wake_near(fastest * length * (_BURST + 1))
            self._touched = False
            taken = 0
            while taken < _BURST and not self._touched:
                step(length)
                taken += 1
            self.steps += taken
            self._time += taken * length

    def _look(self) -> float:
        """Note where everything is, and give the speed of the fastest point of any piece."""
        fastest = 0.0
        for mover in self.movers.values():
            if not mover.parts:
                continue
            vx, vy = mover.body.velocity
            slide = hypot(vx, vy)
            speed = slide + abs(mover.body.angular_velocity) * mover.reach
            was_moving, mover.moving = mover.moving, speed > _REST
            if mover.moving or was_moving:
                mover.path.append(mover.moment(self._time))
            if mover.off:
                self._space.remove(mover.body, *mover.parts)
                mover.parts, mover.moving = (), False
            elif mover.moving:
                if (
                    mover.upright
                    and mover.falling is None
                    and slide > (mover.piece.topples_at or 0)
                ):
                    mover.falling = degrees(atan2(vy, vx))
                if mover.falling is not None:
                    self._fall(mover, mover.falling)
                fastest = max(fastest, speed)
        return fastest

    def _wake_near(self, travel: float) -> None:
        for mover in [mover for mover in self.movers.values() if mover.moving]:
            _, x, y, _, _ = mover.path[-1]
            reach = mover.reach + travel
            near = [
                index
                for index, other in self._waiting.items()
                if hypot(other.x - x, other.y - y) < reach + other.reach and other.gap(x, y) < reach
            ]
            for index in near:
                self._wake(index)

    def _wake(self, index: int) -> Mover:
        del self._waiting[index]
        piece, placed = self.scene[index]
        body = pymunk.Body()
        body.position = placed.x, placed.y
        body.angle = radians(placed.angle)
        self._space.add(body)
        self.movers[index] = self._by_body[body] = mover = Mover(piece, body, placed.upright)
        self._dress(mover)
        return mover

    def _dress(self, mover: Mover) -> None:
        """Give a body its shape, and the table's friction as two joints of limited strength."""
        piece, body, ground = mover.piece, mover.body, self._space.static_body
        size = piece.footprint(mover.upright)
        body.mass = mass = piece.mass or 0
        shape: pymunk.Shape
        if piece.round:
            mover.reach = piece.width / 2
            shape = pymunk.Circle(body, mover.reach)
            body.moment = pymunk.moment_for_circle(mass, 0, mover.reach)
        else:
            mover.reach = hypot(*size) / 2
            shape = pymunk.Poly.create_box(body, size)
            body.moment = pymunk.moment_for_box(mass, size)
        shape.elasticity, shape.friction = self._elasticity, _GRIP
        slide = pymunk.PivotJoint(ground, body, (0, 0), (0, 0))
        slide.max_bias = 0
        slide.max_force = drag = piece.friction * mass * GRAVITY
        spin = pymunk.SimpleMotor(ground, body, 0)
        # The mean distance of a footprint from its centre: exact for a disc, within 8% for a box.
        spin.max_force = drag * mover.reach * (2 / 3 if piece.round else 0.53)
        mover.parts = shape, slide, spin
        self._space.add(*mover.parts)

    def _fall(self, mover: Mover, angle: float) -> None:
        """Lay a piece flat, away from the blow, as soon as there is room."""
        piece, body = mover.piece, mover.body
        offset = (piece.length - piece.footprint(True)[0]) / 2 + self.table.stride
        x, y = body.position + pymunk.Vec2d(offset, 0).rotated_degrees(angle)
        others = [
            other.outline() for other in self.movers.values() if other.parts and other != mover
        ]
        flat = piece.outline(x, y, angle, False)
        if self.table.has_room(flat, [*others, *self._waiting.values()]):
            self._space.remove(*mover.parts)
            body.position, body.angle, body.angular_velocity = (x, y), radians(angle), 0
            mover.upright, mover.falling = False, None
            self._dress(mover)
            mover.path.append(mover.moment(self._time))

    def _touch(self, arbiter: pymunk.Arbiter, space: pymunk.Space, data: Any) -> None:
        self._touched = True
        first, second = (self._by_body.get(body) for body in arbiter.bodies)
        mover = first or second
        if mover and not (first and second) and mover.piece.jumps_at is not None:
            into_wall = mover.body.velocity.dot(arbiter.normal) * (1 if first else -1)
            mover.off = mover.off or into_wall > mover.piece.jumps_at
