"""Read the `field` section and the cards' `piece` entries, whose form the schema has checked."""

from __future__ import annotations

from collections.abc import Container
from dataclasses import dataclass
from typing import Any

from playspec.errors import Problem, SpecError
from playspec.language.extension import Setting
from playspec.physics.field import GRAVITY, LONGEST_STEP, MAX_STEPS, Area, Field, Piece
from playspec.physics.geometry import Outline, box, disc
from playspec.spec.document import Data

MAX_SIDE = 50_000
MAX_MASS = 100_000
MAX_SPEED = 20_000


@dataclass(frozen=True, slots=True)
class _Node:
    """A value in a section, which reports its own faults and then stands in a usable value."""

    setting: Setting
    problems: list[Problem]
    data: Data
    value: Any
    path: tuple[str | int, ...] = ()

    def __getitem__(self, key: str | int) -> _Node:
        value = self.value.get(key) if isinstance(self.value, dict) else self.value[key]
        return _Node(self.setting, self.problems, self.data, value, (*self.path, key))

    @property
    def given(self) -> bool:
        return self.value is not None

    def fault(self, message: str, hint: str = "") -> None:
        self.problems.append(Problem(self.data.place(*self.path), message, hint))

    def figure(self, what: str, low: int, high: int, unit: str, part: str | None = None) -> int:
        number = self.value if part is None else part
        if isinstance(number, str):
            try:
                number = self.setting.constant(number.strip(), self.data.place(*self.path))
            except SpecError as error:
                self.problems.extend(error.problems)
                return high
        if not low <= number <= high:
            self.fault(f"{what} is {number}, but must be from {low} to {high} {unit}")
            return high
        return int(number)

    def optional(self, what: str, low: int, high: int, unit: str, default: int) -> int:
        return self.figure(what, low, high, unit) if self.given else default


def read_field(setting: Setting, taken: Container[str]) -> Field:
    """An area may not have one of the `taken` names."""
    problems: list[Problem] = []

    def root(data: Data) -> _Node:
        return _Node(setting, problems, data, data.value)

    node = root(setting.section)
    length = node["size"][0].figure("the field's length", 10, MAX_SIDE, "mm")
    width = node["size"][1].figure("the field's width", 10, MAX_SIDE, "mm")
    friction = node["friction"].optional("`friction`", 1, 200, "per cent", 30)
    bounce = node["bounce"].optional("`bounce`", 0, 100, "per cent", 50)
    wall_bounce = node["wall_bounce"].optional("`wall_bounce`", 0, 100, "per cent", bounce)
    kinds = {card.name.value: card for card in setting.cards.values() if "piece" in card.extras}
    pieces = {
        name: _piece(name, root(card.extras["piece"]), friction, length, width)
        for name, card in kinds.items()
    }
    field = Field(
        length,
        width,
        bounce / 100,
        wall_bounce / 100,
        node["top_speed"].optional("`top_speed`", 1, MAX_SPEED, "mm/s", 2500),
        node["shake"].optional("`shake`", 0, 45, "degrees", 0),
        tuple(_areas(node["areas"], taken, length, width)),
        {n: pieces[card.name.value] for n, card in setting.cards.items() if "piece" in card.extras},
    )
    if not problems:
        _check_rest(node["top_speed"], field)
    if problems:
        raise SpecError(problems)
    return field


def _piece(name: str, node: _Node, friction: int, length: int, width: int) -> Piece:
    if node["size"].given == node["diameter"].given:
        node.fault(
            f"the piece `{name}` needs either `size` or `diameter`",
            "Write `size: [75, 25]` for a box, or `diameter: 50` for a disc.",
        )
        return Piece(name, 1, 1)
    short, long = sorted((length, width))
    height = None
    if node["diameter"].given:
        sides = [node["diameter"].figure(f"the diameter of `{name}`", 2, short, "mm")] * 2
    else:
        size = node["size"]
        sides = [size[0].figure(f"the length of `{name}`", 2, long, "mm")]
        room = long if sides[0] <= short else short
        sides.append(size[1].figure(f"the width of `{name}`", 2, room, "mm"))
        if len(size.value) == 3:
            height = size[2].figure(f"the thickness of `{name}`", 2, sides[0], "mm")

    if node["marker"].value:
        for key in ("mass", "friction", "topples_at", "jumps_at"):
            if node[key].given:
                node[key].fault(f"`{name}` is a marker, which never moves, so it has no `{key}`")
        height = None
    elif not node["mass"].given:
        node.fault(
            f"the piece `{name}` needs a `mass`",
            "Give it in grams, or write `marker: true` for something painted on the field.",
        )
    elif node["topples_at"].given and height is None:
        node["topples_at"].fault(
            f"`{name}` cannot stand upright, so it cannot topple",
            "Give `size` a third figure, the thickness: `size: [75, 25, 15]`.",
        )

    def figure(key: str, low: int, high: int, unit: str) -> int | None:
        what = f"the `{key}` of `{name}`"
        return node[key].figure(what, low, high, unit) if node[key].given else None

    topples_at = figure("topples_at", 0, MAX_SPEED, "mm/s")
    return Piece(
        name,
        sides[0],
        sides[1],
        round=node["diameter"].given,
        height=height,
        mass=figure("mass", 1, MAX_MASS, "grams"),
        friction=(figure("friction", 1, 200, "per cent") or friction) / 100,
        topples_at=300 if height and topples_at is None else topples_at,
        jumps_at=figure("jumps_at", 0, 2 * MAX_SPEED, "mm/s"),
        mark=node["mark"].value or "",
    )


def _areas(node: _Node, taken: Container[str], length: int, width: int) -> list[Area]:
    areas = []
    players = node.setting.players
    for name in node.value or ():
        entry = node[name]
        if name in taken:
            entry.fault(f"`{name}` is a word of the language, so it cannot name an area")
        elif not name.isidentifier():
            entry.fault(f"`{name}` cannot name an area: use letters, digits and `_`")
        if isinstance(entry.value, dict):
            seats = {0: entry}
        else:
            seats = {index + 1: entry[index] for index in range(min(len(entry.value), players))}
            if len(seats) < players:
                entry.fault(
                    f"`{name}` is a list, so it needs an area for each of {players} seats, "
                    f"but has {len(seats)}"
                )
        for seat, one in seats.items():
            areas.append(Area(name, seat, _ground(name, one, length, width), one["colour"].value))
    return areas


def _ground(name: str, node: _Node, length: int, width: int) -> Outline:
    if node["centre"].given or node["diameter"].given:
        if node["x"].given or node["y"].given or node["centre"].given != node["diameter"].given:
            node.fault(f"the area `{name}` needs either `x` and `y`, or `centre` and `diameter`")
            return disc(0, 0, 1)
        return disc(
            node["centre"][0].figure(f"the x of `{name}`", 0, length, "mm"),
            node["centre"][1].figure(f"the y of `{name}`", 0, width, "mm"),
            node["diameter"].figure(f"the diameter of `{name}`", 1, 2 * max(length, width), "mm"),
        )
    left, right = _span(name, node["x"], length)
    near, far = _span(name, node["y"], width)
    return box((left + right) / 2, (near + far) / 2, right - left, far - near)


def _span(name: str, node: _Node, side: int) -> tuple[int, int]:
    if not node.given:
        return 0, side
    ends = str(node.value).split("..")
    if len(ends) != 2 or not all(end.strip() for end in ends):
        node.fault(f"the {node.path[-1]} of `{name}` must be a range, such as `0..100`")
        return 0, side
    known = len(node.problems)
    low = node.figure(f"the start of `{name}`", 0, side, "mm", ends[0])
    high = node.figure(f"the end of `{name}`", 0, side, "mm", ends[1])
    if low >= high and len(node.problems) == known:
        node.fault(f"the area `{name}` is empty: it runs from {low} to {high}")
    return low, high


def _check_rest(node: _Node, field: Field) -> None:
    for piece in dict.fromkeys(field.pieces.values()):
        if not piece.solid:
            continue
        seconds = field.top_speed / (piece.friction * GRAVITY)
        slide = field.top_speed * seconds / 2
        if max(slide / field.stride, seconds / LONGEST_STEP) > MAX_STEPS / 2:
            node.fault(
                f"at {field.top_speed} mm/s `{piece.name}` would slide for {slide / 1000:.0f} m, "
                "which is too far to simulate",
                "Lower `top_speed`, raise `friction`, or make the thinnest piece thicker.",
            )
            return
