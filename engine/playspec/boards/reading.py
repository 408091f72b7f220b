"""Read the `boards` section and each card's `tile`, once the schema has checked their shape."""

from __future__ import annotations

import re
from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from playspec.boards.faces import PORTS, SIDES, Board, Face, Part, Terrain, ports_of
from playspec.errors import Place, Problem, SpecError, did_you_mean
from playspec.spec.document import Data, Document

_COLOURS = ("#8fbc62", "#c98a4b", "#5b9bd5", "#f2ead3", "#b5483a", "#8e7cc3", "#7f8c8d")
_LETTERS = "·#~%&=+"


class _Word(NamedTuple):
    text: str
    place: Place


def read(document: Document, section: Data) -> tuple[list[Board], dict[str, Face]]:
    """The boards, and the face of each tile by its card's name."""
    boards: dict[str, Board] = {}
    problems: list[Problem] = []
    for name in section.value:
        try:
            boards[name] = _board(document, section, name, len(boards))
        except SpecError as error:
            problems += error.problems
    if problems:
        raise SpecError(problems)

    tiles = {
        card.name.value: card.extras["tile"] for card in document.cards if "tile" in card.extras
    }
    drawn = {name: tile for name, tile in tiles.items() if not isinstance(tile.value, str)}
    faces: dict[str, Face] = {}
    for name, tile in drawn.items():
        try:
            faces[name] = _face(name, tile, boards)
        except SpecError as error:
            problems += error.problems
    for name, tile in tiles.items():
        if name in drawn:
            continue
        if tile.value in faces:
            faces[name] = faces[tile.value]
        elif tile.value not in drawn:
            message = f"no card `{tile.value}` has edges and parts of its own to copy"
            problems.append(Problem(tile.place(), message + did_you_mean(tile.value, drawn)))
    if problems:
        raise SpecError(problems)
    return list(boards.values()), faces


def _fault(place: Place, message: str, hint: str = "") -> SpecError:
    return SpecError([Problem(place, message, hint)])


def _known(word: _Word, what: str, names: Collection[str]) -> str:
    if word.text not in names:
        hint = f"There are: {', '.join(names)}." if names else f"The board declares no {what}s."
        raise _fault(word.place, f"no {what} `{word.text}`{did_you_mean(word.text, names)}", hint)
    return word.text


def _words(data: Data, *path: str | int) -> list[_Word]:
    """The words of a text or of a list, each with its own column where the line shows it."""
    value = data.value
    for key in path:
        value = value[key]
    if isinstance(value, list):
        return [_Word(str(word), data.place(*path, index)) for index, word in enumerate(value)]
    place = data.place(*path)
    start = place.source.find(value, place.column - 1)
    return [
        _Word(word[0], place if start < 0 else replace(place, column=start + word.start() + 1))
        for word in re.finditer(r"[^\s,]+", value)
    ]


def _board(document: Document, section: Data, name: str, index: int) -> Board:
    declared = section.value[name]
    terrains = {
        terrain: _terrain(terrain, look or {}, order)
        for order, (terrain, look) in enumerate(declared["terrains"].items())
    }
    edges: dict[str, tuple[str, ...]] = {}
    named: dict[tuple[str, ...], str] = {}
    for edge in declared["edges"]:
        place = section.place(name, "edges", edge)
        strips = tuple(_known(w, "terrain", terrains) for w in _words(section, name, "edges", edge))
        if len(strips) not in (1, 3):
            raise _fault(
                place,
                f"the edge `{edge}` has {len(strips)} terrains, and needs one or three",
                "Give one for the whole edge, or three: first half, middle and second half.",
            )
        edges[edge] = strips * (3 // len(strips))
        if named.setdefault(edges[edge], edge) != edge:
            raise _fault(place, f"the edge `{edge}` is the same as `{named[edges[edge]]}`")
    for edge, strips in edges.items():
        if strips[::-1] not in named:
            raise _fault(
                section.place(name, "edges", edge),
                f"nothing can lie beside the edge `{edge}`",
                f"Declare its mirror image too: `{' '.join(strips[::-1])}`.",
            )

    def zones(key: str) -> list[str]:
        words = _words(section, name, key) if key in declared else []
        for word in words:
            zone = document.zones[_known(word, "zone", document.zones)]
            if key == "zones" and zone.visible != "everyone":
                message = f"all on a board is public, but not everyone sees the zone `{word.text}`"
                raise _fault(word.place, message, "Give that zone `visible: everyone`.")
        return [word.text for word in words]

    return Board(
        name,
        index,
        terrains,
        edges,
        mates={edge: named[strips[::-1]] for edge, strips in edges.items()},
        marks=tuple(declared.get("marks", ())),
        hand=next(iter(zones("hand")), None),
        zones=tuple(zones("zones")),
    )


def _terrain(name: str, look: Mapping[str, Any], order: int) -> Terrain:
    shape = look.get("shape", "area")
    letter = name[0].upper() if shape == "spot" else _LETTERS[order % len(_LETTERS)]
    colour = look.get("colour", _COLOURS[order % len(_COLOURS)])
    return Terrain(name, shape, colour.lower(), look.get("letter", letter))


def _face(name: str, tile: Data, boards: Mapping[str, Board]) -> Face:
    board = next(iter(boards.values()))
    if "board" in tile.value:
        board = boards[_known(_Word(tile.value["board"], tile.place("board")), "board", boards)]
    edges = [_known(word, "edge", board.edges) for word in _words(tile, "edges")]
    if len(edges) != 4:
        raise _fault(
            tile.place("edges"),
            f"tile `{name}` needs four edges, and has {len(edges)}",
            "List them in the order north, east, south, west.",
        )
    rim = _Rim(name, board, edges)
    parts = [rim.part(tile, index) for index in range(len(tile.value["parts"]))]
    for port, terrain in enumerate(rim.terrains):
        if port not in rim.taken:
            whole = rim.taken.keys().isdisjoint(ports_of(port // 3))
            whole = whole and len(set(board.edges[edges[port // 3]])) == 1
            side = PORTS[port // 3 * 3 + 1 if whole else port]
            raise _fault(
                tile.place("parts"),
                f"tile `{name}` has no part for the {terrain} at {side}",
                f"Its {SIDES[port // 3]} edge is `{edges[port // 3]}`. "
                f"Add {side} to a part, or add the part `{terrain} {side}`.",
            )
    return Face(board, edges, parts)


class _Rim:
    """Hands the ports of one tile to its parts, each port once."""

    def __init__(self, name: str, board: Board, edges: list[str]) -> None:
        self.name = name
        self.board = board
        self.edges = edges
        self.terrains = [terrain for edge in edges for terrain in board.edges[edge]]
        self.taken: dict[int, int] = {}
        self.inner: set[str] = set()

    def part(self, tile: Data, index: int) -> Part:
        """Read `TERRAIN SIDE… [with MARK…]`."""
        words = _words(tile, "parts", index)
        if not words:
            raise _fault(tile.place("parts", index), "a part needs a terrain, such as `road N S`")
        terrain = _known(words[0], "terrain", self.board.terrains)
        cut = next((n for n, word in enumerate(words) if n and word.text == "with"), len(words))
        if cut == len(words) - 1:
            raise _fault(words[cut].place, "`with` needs a mark after it")
        marks = sorted(_known(word, "mark", self.board.marks) for word in words[cut + 1 :])
        ports: set[int] = set()
        for word in words[1:cut]:
            ports |= self._take(word, terrain, index)
        for middle in range(1, 12, 3):
            both_halves = {middle - 1, middle + 1} <= ports and self.terrains[middle] == terrain
            if both_halves and self.taken.setdefault(middle, index) == index:
                ports.add(middle)
        if not ports:
            if terrain in self.inner:
                message = f"tile `{self.name}` has a second {terrain} with no side"
                raise _fault(words[0].place, message, "No move could tell the two apart.")
            self.inner.add(terrain)
        return Part(terrain, frozenset(ports), tuple(marks))

    def _take(self, word: _Word, terrain: str, index: int) -> set[int]:
        named = PORTS.index(_known(word, "side", PORTS))
        side = named // 3
        meant = ports_of(side) if len(word.text) == 1 else (named,)
        ports = {port for port in meant if self.terrains[port] == terrain}
        if not ports:
            raise _fault(
                word.place,
                f"tile `{self.name}` has a {terrain} part at {word.text}, "
                f"but its {SIDES[side]} edge is `{self.edges[side]}`",
                f"That edge has {self.terrains[named]} at {word.text}. Change one or the other.",
            )
        for port in sorted(ports):
            if self.taken.setdefault(port, index) != index:
                raise _fault(word.place, f"tile `{self.name}` has two parts at {PORTS[port]}")
        return ports
