"""One tile as three rows of five characters. The twelve cells of its rim are its twelve sides."""

from __future__ import annotations

from typing import Any, NamedTuple, TypeAlias

from rich.cells import cell_len

SEAT_COLOURS = ("#d7263d", "#1b5fd1", "#f5c400", "#222222", "#8e3bb8", "#0a7d4f", "#f07f13")
SIDES = ("NNW", "N", "NNE", "ENE", "E", "ESE", "SSE", "S", "SSW", "WSW", "W", "WNW")
MARK = "*"

At: TypeAlias = tuple[int, int]

_RIM = (
    (0, 1), (0, 2), (0, 3), (0, 4), (1, 4), (2, 4), (2, 3), (2, 2), (2, 1), (2, 0), (1, 0), (0, 0),
)  # fmt: skip
_CENTRE, _INNER_EAST, _INNER_WEST = (1, 2), (1, 3), (1, 1)
# By the sides that a line reaches: 1 for north, 2 east, 4 south, 8 west.
_JOINTS = " ╹╺┗╻┃┏┣╸┛━┻┓┫┳╋"
_TWO_BENDS = {"┛": "╱", "┏": "╱", "┗": "╲", "┓": "╲"}
_BARE = "#d9d4c7"


class Cell(NamedTuple):
    """`plain` is what shows without colour. An area's cell is a `fill`."""

    char: str = " "
    plain: str = " "
    ink: str = ""
    paper: str = ""
    fill: bool = False

    @property
    def sign(self) -> bool:
        """Whether it is a piece, a building or a number, and so keeps its exact colours."""
        return self.char.isalnum() and not self.fill


def mix(colour: str, other: str, share: float) -> str:
    pairs = zip(bytes.fromhex(colour[1:]), bytes.fromhex(other[1:]), strict=True)
    return "#" + bytes(round(a + (b - a) * share) for a, b in pairs).hex()


def ink(paper: str) -> str:
    """Black or white, whichever reads better on this colour."""
    red, green, blue = bytes.fromhex(paper[1:])
    return "#000000" if 0.299 * red + 0.587 * green + 0.114 * blue > 140 else "#ffffff"


def letter(terrain: dict[str, Any]) -> str:
    """A character that would break the grid gives way to a question mark."""
    char: str = terrain["letter"]
    return char if char.isprintable() and cell_len(char) == 1 else "?"


def area_cell(terrain: dict[str, Any], first: bool) -> Cell:
    """All but the first terrain have a pattern too, for those who cannot tell the colours apart."""
    char, paper = letter(terrain), terrain["colour"]
    return Cell(" " if first else char, char, mix(paper, "#000000", 0.3), paper, fill=True)


def piece_cell(seat: int | None) -> Cell:
    paper = SEAT_COLOURS[(seat - 1) % len(SEAT_COLOURS)] if seat else "#ffffff"
    char = str(seat) if seat and seat < 10 else "o"
    return Cell(char, char, ink(paper), paper)


class TileCells:
    def __init__(self, board: dict[str, Any], card: str, rotation: int) -> None:
        face = board["faces"][card]
        self._terrains = {terrain["name"]: terrain for terrain in board["terrains"]}
        self._parts: list[dict[str, Any]] = face["parts"]
        self._ports = [
            sorted((SIDES.index(side) + rotation // 30) % 12 for side in part["sides"])
            for part in self._parts
        ]
        self._ground = self._fill(face["ground"]) if face["ground"] else Cell(paper=_BARE)
        self._cells = {(row, column): self._ground for row in range(3) for column in range(5)}
        # Where each part's pieces and marks may go, the best place first.
        self._room: list[list[At]] = [[] for _ in self._parts]
        self._signs: set[At] = set()
        for index in self._shaped("area"):
            self._area(index, self._parts[index]["terrain"] == face["ground"])
        self._part_corners()
        for index in self._shaped("line"):
            self._line(index, face["hub"])
        for index in self._shaped("spot"):
            self._spot(index)
        for part, room in zip(self._parts, self._room, strict=True):
            if part["marks"]:
                paper = self._cells[room[-1]].paper
                self._cells[room[-1]] = Cell(MARK, MARK, ink(paper), paper)
                self._signs.add(room[-1])

    def stand(self, part: int, seat: int | None) -> None:
        """Show a piece on a part. Where there is no room left, it covers what was there."""
        room = self._room[part]
        at = next((at for at in room if at not in self._signs), room[0])
        self._cells[at] = piece_cell(seat)
        self._signs.add(at)

    def rows(self, narrow: bool = False) -> list[list[Cell]]:
        """A narrow tile has three columns, and keeps its pieces and marks."""
        if not narrow:
            return [[self._cells[row, column] for column in range(5)] for row in range(3)]
        return [
            [
                self._either((row, 0), (row, 1)),
                self._cells[row, 2],
                self._either((row, 4), (row, 3)),
            ]
            for row in range(3)
        ]

    def _either(self, outer: At, inner: At) -> Cell:
        signs = [self._cells[at] for at in (outer, inner) if at in self._signs]
        if signs:
            return min(signs, key=lambda cell: cell.char == MARK)
        split = outer[0] != 1 and self._cells[outer] != self._cells[inner]
        return self._ground if split else self._cells[outer]

    def _shaped(self, shape: str) -> list[int]:
        return [index for index, part in enumerate(self._parts) if part["shape"] == shape]

    def _fill(self, terrain: str) -> Cell:
        return area_cell(self._terrains[terrain], terrain == next(iter(self._terrains)))

    def _area(self, index: int, is_ground: bool) -> None:
        ports = self._ports[index]
        cells = [_RIM[port] for port in sorted(ports, key=lambda port: port % 3 != 1)]
        inner = []
        if not is_ground and len({port // 3 for port in ports}) > 1:
            inner = [at for at, port in ((_INNER_EAST, 4), (_INNER_WEST, 10)) if port in ports]
            if {1, 7} <= set(ports) or len(ports) > 6:
                inner = [_INNER_WEST, _INNER_EAST]
            if inner:
                inner.append(_CENTRE)
        self._cells |= dict.fromkeys(cells + inner, self._fill(self._parts[index]["terrain"]))
        self._room[index] = cells

    def _part_corners(self) -> None:
        """Leave ground between two parts of one terrain that meet in a corner."""
        at_port = {port: index for index, ports in enumerate(self._ports) for port in ports}
        for corner, other in ((3, 2), (5, 6), (9, 8), (11, 0)):
            a, b = at_port[corner], at_port[other]
            if a != b and self._parts[a]["terrain"] == self._parts[b]["terrain"]:
                self._cells[_RIM[corner]] = self._ground
                self._room[a] = [at for at in self._room[a] if at != _RIM[corner]] or self._room[a]

    def _line(self, index: int, hub: bool) -> None:
        ports = self._ports[index]
        sides = {port // 3 for port in ports}
        strokes = {_RIM[port]: "━" if port // 3 % 2 else "┃" for port in ports}
        strokes |= {at: "━" for at, side in ((_INNER_EAST, 1), (_INNER_WEST, 3)) if side in sides}
        self._room[index] = list(strokes)
        if len(sides) > 1:
            self._room[index].insert(0, _CENTRE)
        # A line that runs into an area ends there.
        if len(sides) > 1 or self._cells[_CENTRE] == self._ground:
            joint = _JOINTS[sum(1 << side for side in sides)]
            if self._cells[_CENTRE].char in _JOINTS[1:]:
                joint = _TWO_BENDS.get(joint, "╋")
            strokes[_CENTRE] = "■" if hub else joint
        colour = self._terrains[self._parts[index]["terrain"]]["colour"]
        for at, char in strokes.items():
            under = self._cells[at] if len(sides) > 1 and at[0] != 1 else self._ground
            self._cells[at] = Cell(char, char, colour, under.paper)

    def _spot(self, index: int) -> None:
        terrain = self._terrains[self._parts[index]["terrain"]]
        middle = sorted((_INNER_EAST, _INNER_WEST), key=lambda at: self._cells[at] != self._ground)
        places = [_RIM[port] for port in self._ports[index]] or [_CENTRE, *middle]
        at = next((at for at in places if at not in self._signs), places[0])
        char = letter(terrain)
        self._cells[at] = Cell(char, char, ink(terrain["colour"]), terrain["colour"])
        self._signs.add(at)
        self._room[index] = [other for other in places if other != at] or [at]
