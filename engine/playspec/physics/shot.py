"""A shot's result in whole numbers: what records store, and what front ends animate."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import product
from math import hypot
from typing import TYPE_CHECKING, Any, TypedDict

from playspec.physics.field import Field, Piece, Placed, outline
from playspec.physics.geometry import Outline

if TYPE_CHECKING:
    from playspec.physics.motion import Moment, Mover

Scene = Sequence[tuple[Piece, Placed]]

_DRIFT = 3  # How far, in millimetres or degrees, an animation may stray from the true path.


class Track(TypedDict):
    """`keys` are [milliseconds, x, y, angle, upright], and the last is where the piece ends."""

    piece: int
    keys: list[list[int]]
    off: bool


def shoot(field: Field, scene: Scene, index: int, angle: float, speed: float) -> list[Track]:
    """A track for each piece that moved."""
    from playspec.physics.motion import Motion  # Pymunk loads at the first shot.

    motion = Motion(field, scene)
    motion.run(index, angle, speed)
    movers = {n: mover for n, mover in sorted(motion.movers.items()) if mover.path}
    ends = _settle(field, scene, movers)
    return [
        {"piece": n, "keys": _keys(scene[n][1], mover.path, ends[n]), "off": mover.off}
        for n, mover in movers.items()
        if n in ends and (n == index or mover.off or ends[n] != scene[n][1])
    ]


def _settle(field: Field, scene: Scene, movers: dict[int, Mover]) -> dict[int, Placed]:
    """Round every position, and shift any piece that would then cut into a wall or another."""
    ends = {}
    for n, mover in movers.items():
        _, x, y, angle, upright = mover.moment(0)
        if mover.falling is not None:
            angle, upright = mover.falling, False
        ends[n] = Placed(round(x), round(y), round(angle) % 360, upright, scene[n][1].seat)
    shapes = {
        n: outline(piece, ends.get(n, placed))
        for n, (piece, placed) in enumerate(scene)
        if piece.solid and not (n in movers and movers[n].off)
    }
    # Those that fell with no room go first, so that they give way and their neighbours stay.
    for n in sorted(movers.keys() & shapes.keys(), key=lambda n: (movers[n].falling is None, n)):
        del shapes[n]
        spot = next(_free_spots(field, scene[n][0], ends[n], list(shapes.values())), None)
        if spot is None:
            return {}  # The field is too full to hold the result, so the shot moves nothing.
        ends[n], shapes[n] = spot, outline(scene[n][0], spot)
    return ends


def _free_spots(field: Field, piece: Piece, at: Placed, others: list[Outline]) -> Iterator[Placed]:
    shape = outline(piece, at)
    if field.has_room(shape, others):
        yield at
    for pitch in (1, 4, 16, 64):
        limit = shape.reach + 9 * pitch
        near = [other for other in others if other.gap(at.x, at.y) < limit]
        for dx, dy in _outwards():
            x, y = at.x + dx * pitch, at.y + dy * pitch
            if field.has_room(shape._replace(x=x, y=y), near):
                yield at._replace(x=x, y=y)


@cache
def _outwards() -> list[tuple[int, int]]:
    steps = (step for step in product(range(-8, 9), range(-8, 9)) if 0 < hypot(*step) <= 8)
    return sorted(steps, key=lambda step: hypot(*step))


def _keys(start: Placed, path: list[Moment], end: Placed) -> list[list[int]]:
    time, _, _, angle, _ = path[-1]
    # The angle keeps its whole turns, so that a spin can be interpolated.
    turned = end.angle + 360 * round((angle - end.angle) / 360)
    first = (path[0][0], start.x, start.y, start.angle, start.upright)
    whole = [first, *path[1:-1], (time, end.x, end.y, turned, end.upright)]
    return [[round(1000 * time), *map(round, rest)] for time, *rest in [first, *_simplified(whole)]]


def _simplified(path: Sequence[Moment]) -> list[Moment]:
    """The moments after the first that straight lines between them cannot do without."""
    (start, x, y, angle, upright), last = path[0], path[-1]
    span = last[0] - start or 1
    vx, vy, spin = (last[1] - x) / span, (last[2] - y) / span, (last[3] - angle) / span
    errors = [
        max(
            abs(x + vx * (t - start) - px),
            abs(y + vy * (t - start) - py),
            abs(angle + spin * (t - start) - pa),
        )
        for t, px, py, pa, _ in path[1:-1]
    ]
    if not errors or (upright == last[4] and max(errors) <= _DRIFT):
        return [last]
    # A fall is a jump, so the moments on both sides of it are kept.
    fall = next((n for n, moment in enumerate(path) if moment[4] != upright), 0)
    worst = min(fall, len(errors)) or 1 + errors.index(max(errors))
    return _simplified(path[: worst + 1]) + _simplified(path[worst:])


def is_sound(field: Field, scene: Scene, tracks: Any) -> bool:
    """Whether a result that a record supplied could be one of this scene's."""
    match tracks:
        case list():
            return all(_is_track(field, scene, track) for track in tracks)
    return False


def _is_track(field: Field, scene: Scene, track: Any) -> bool:
    match track:
        case {"piece": int(index), "keys": [*_, [_, x, y, angle, upright]], "off": bool(off)}:
            return (
                0 <= index < len(scene)
                and all(_is_key(key) for key in track["keys"])
                and (off or field.walls.holds(scene[index][0].outline(x, y, angle, upright)))
            )
    return False


def _is_key(key: Any) -> bool:
    return (
        isinstance(key, list)
        and len(key) == 5
        and all(type(number) is int and abs(number) < 10**6 for number in key)
    )
