"""Simple shapes for a tile, made from its parts, so that every front end draws the same picture.

A tile is 100 units wide, with the origin in its north-west corner and y growing south, as in SVG.
"""

from __future__ import annotations

from math import dist
from statistics import fmean
from typing import Any, TypeAlias

from playspec.boards.faces import PORTS, Face, Part

Point: TypeAlias = tuple[int, int]

_CENTRE = (50, 50)
# How near the rim a piece may stand.
_MARGIN = 15


def picture(face: Face) -> dict[str, Any]:
    """The unturned face as JSON data."""
    terrains = face.board.terrains
    on_rim = {part.terrain for part in face.parts if part.ports}
    areas = [name for name, terrain in terrains.items() if terrain.shape == "area"]
    ground = next((name for name in areas if name in on_rim), next(iter(areas), None))
    return {
        "edges": list(face.edges),
        "rotations": sorted(set(face.usual.values())),
        "ground": ground,
        "hub": sum(_shape(face, p) == "line" and len(_runs(p)) != 2 for p in face.parts) > 1,
        "parts": [_part(face, part, ground) for part in face.parts],
    }


def _shape(face: Face, part: Part) -> str:
    return face.board.terrains[part.terrain].shape if part.ports else "spot"


def _part(face: Face, part: Part, ground: str | None) -> dict[str, Any]:
    shape = _shape(face, part)
    path = outline = ""
    if shape == "spot":
        anchor = _site(face, part)
    elif shape == "line":
        path, anchor = _line(part)
    else:
        anchor = _clearing(face, part)
        if part.terrain != ground:
            path, outline = _area(face, part)
    return {
        "terrain": part.terrain,
        "sides": [PORTS[port] for port in sorted(part.ports)],
        "marks": list(part.marks),
        "shape": shape,
        "path": path,
        "outline": outline,
        "anchor": list(anchor),
        "mark_anchor": list(_aside(part, anchor)),
    }


def _on_rim(side: int, along: int) -> Point:
    return ((along, 0), (100, along), (100 - along, 100), (0, 100 - along))[side]


def _port(port: int) -> Point:
    return _on_rim(port // 3, (28, 50, 72)[port % 3])


def _inset(x: float, y: float, margin: int = _MARGIN) -> Point:
    return round(min(max(x, margin), 100 - margin)), round(min(max(y, margin), 100 - margin))


def _runs(part: Part) -> list[list[int]]:
    """The unbroken stretches of rim that a part holds, each clockwise."""
    starts = [port for port in sorted(part.ports) if (port - 1) % 12 not in part.ports] or [0]
    runs = [[start] for start in starts]
    for run in runs:
        while len(run) < 12 and (run[-1] + 1) % 12 in part.ports:
            run.append((run[-1] + 1) % 12)
    return runs


def _site(face: Face, part: Part) -> Point:
    """Buildings stand in a row across the middle, except those that reach the rim."""
    if part.ports:
        return _inset(*_port(min(part.ports, key=lambda port: (port % 3 != 1, port))), 22)
    inner = [other for other in face.parts if not other.ports]
    return round(100 * (inner.index(part) + 1) / (len(inner) + 1)), 50


def _aside(part: Part, anchor: Point) -> Point:
    """A point of the part that a piece at its anchor leaves in sight."""
    points = [
        _inset(*_port(port), 13) for port in sorted(part.ports, key=lambda p: (p % 3 != 1, p))
    ]
    points = points or [(anchor[0] + 18, anchor[1] - 18)]
    return max(points, key=lambda point: min(dist(point, anchor), 24))


def _line(part: Part) -> tuple[str, Point]:
    ends = [_port(run[len(run) // 2]) for run in _runs(part)]
    if len(ends) == 2:
        (ax, ay), (bx, by) = ends
        return f"M{ax} {ay}Q50 50 {bx} {by}", ((ax + bx + 100) // 4, (ay + by + 100) // 4)
    path = "".join(f"M{x} {y}L50 50" for x, y in ends)
    return path, _CENTRE if len(ends) > 2 else _inset(*ends[0], 17)


def _area(face: Face, part: Part) -> tuple[str, str]:
    """Its shape, which follows the rim or bends towards the middle, and those bends alone."""
    runs = _runs(part)
    if len(runs[0]) == 12:
        return "M0 0H100V100H0Z", ""
    stretches = [
        ["{} {}".format(*point) for port in run for point in _stretch(face, port)] for run in runs
    ]
    path, outline = f"M{stretches[0][0]}", ""
    for points, following in zip(stretches, stretches[1:] + stretches[:1], strict=True):
        bend = f"Q50 50 {following[0]}"
        path += "".join(f"L{point}" for point in list(dict.fromkeys(points))[1:]) + bend
        outline += f"M{points[-1]}{bend}"
    return path + "Z", outline


def _stretch(face: Face, port: int) -> tuple[Point, Point]:
    """The piece of rim that a port covers. Areas meet under a line, which has no width here."""
    side, strip = divmod(port, 3)
    middle = face.board.terrains[face.board.edges[face.edges[side]][1]]
    cuts = (0, 35, 65, 100) if middle.shape == "area" else (0, 50, 50, 100)
    return _on_rim(side, cuts[strip]), _on_rim(side, cuts[strip + 1])


def _clearing(face: Face, part: Part) -> Point:
    """A point well inside an area."""
    run = max(_runs(part), key=len)
    xs, ys = zip(*map(_port, run), strict=True)
    mean = fmean(xs), fmean(ys)
    crowded = any(_shape(face, other) != "area" for other in face.parts)
    if crowded and dist(mean, _CENTRE) < 28:
        return _inset(*_port(run[len(run) // 2]))
    return _inset(*mean)
