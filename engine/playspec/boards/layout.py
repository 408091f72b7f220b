"""The state of all boards: which tile lies where, the regions they form, and the pieces on them."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from playspec.boards.faces import STEPS, Edges, Face, facing, opposite, ports_of

FREE: Edges = (None, None, None, None)


class Laid(NamedTuple):
    """The parts of a laid tile have the numbers from `first_part` on."""

    board: int
    x: int
    y: int
    rotation: int
    first_part: int


class Standing(NamedTuple):
    part: int
    seat: int


@dataclass(slots=True)
class Layout:
    """Parts count from 1, and a region has the number of one of its parts.

    `gaps[board][x][y]` holds the edges that an empty cell beside a tile needs, so that listing
    placements never looks at the tiles. `ring` links the parts of each region in a circle, so
    that two regions join without either being copied.
    """

    gaps: list[dict[int, dict[int, Edges]]]
    laid: dict[int, Laid] = field(default_factory=dict)
    cells: dict[tuple[int, int, int], int] = field(default_factory=dict)
    pieces: dict[int, Standing] = field(default_factory=dict)
    # By part.
    tile: list[int] = field(default_factory=lambda: [0])
    region: list[int] = field(default_factory=lambda: [0])
    ring: list[int] = field(default_factory=lambda: [0])
    # By region.
    size: list[int] = field(default_factory=lambda: [0])
    openings: list[int] = field(default_factory=lambda: [0])
    held: dict[int, tuple[int, ...]] = field(default_factory=dict)

    @classmethod
    def empty(cls, boards: int) -> Layout:
        return cls([{0: {0: FREE}} for _ in range(boards)])

    def copy(self) -> Layout:
        return Layout(
            [{x: column.copy() for x, column in gaps.items()} for gaps in self.gaps],
            self.laid.copy(),
            self.cells.copy(),
            self.pieces.copy(),
            self.tile.copy(),
            self.region.copy(),
            self.ring.copy(),
            self.size.copy(),
            self.openings.copy(),
            self.held.copy(),
        )

    def renumbered(self, cards: Sequence[int]) -> Layout:
        other = self.copy()
        other.laid = {cards[card]: laid for card, laid in self.laid.items()}
        other.cells = {cell: cards[card] for cell, card in self.cells.items()}
        other.pieces = {cards[card]: standing for card, standing in self.pieces.items()}
        other.tile = [card and cards[card] for card in self.tile]
        other.held = {key: tuple(cards[card] for card in held) for key, held in self.held.items()}
        return other

    def needs(self, board: int, x: int, y: int) -> Edges | None:
        """None if no tile at all may be laid there."""
        column = self.gaps[board].get(x)
        return column.get(y) if column else None

    def parts(self, region: int) -> Iterator[int]:
        part = region
        while True:
            yield part
            part = self.ring[part]
            if part == region:
                return

    def lay(self, faces: Mapping[int, Face], card: int, x: int, y: int, rotation: int) -> None:
        """The caller has checked that the tile fits."""
        face = faces[card]
        board, turned, first = face.board, face.turned[rotation], len(self.tile)
        self.laid[card] = Laid(board.index, x, y, rotation, first)
        self.cells[board.index, x, y] = card
        numbers = range(first, first + len(face.parts))
        self.tile += [card] * len(numbers)
        self.region += numbers
        self.ring += numbers
        self.size += [1] * len(numbers)
        self.openings += face.openings

        gaps = self.gaps[board.index]
        del gaps[x][y]
        for side, (dx, dy) in enumerate(STEPS):
            beside = self.cells.get((board.index, x + dx, y + dy))
            if beside is None:
                column = gaps.setdefault(x + dx, {})
                needs = list(column.get(y + dy, FREE))
                needs[opposite(side)] = board.mates[turned.edges[side]]
                column[y + dy] = tuple(needs)
                continue
            there = self.laid[beside]
            their_parts = faces[beside].turned[there.rotation].part_at
            ours = [first + turned.part_at[port] for port in ports_of(side)]
            theirs = [there.first_part + their_parts[facing(port)] for port in ports_of(side)]
            for part in {*ours, *theirs}:
                self.openings[self.region[part]] -= 1
            for a, b in zip(theirs, ours, strict=True):
                self._join(self.region[a], self.region[b])

    def _join(self, kept: int, lost: int) -> None:
        if kept == lost:
            return
        if self.size[kept] < self.size[lost]:
            kept, lost = lost, kept
        for part in self.parts(lost):
            self.region[part] = kept
        self.ring[kept], self.ring[lost] = self.ring[lost], self.ring[kept]
        self.size[kept] += self.size[lost]
        self.openings[kept] += self.openings[lost]
        if lost in self.held:
            self.held[kept] = self.held.get(kept, ()) + self.held.pop(lost)

    def put(self, piece: int, part: int, seat: int) -> None:
        self.pieces[piece] = Standing(part, seat)
        region = self.region[part]
        self.held[region] = (*self.held.get(region, ()), piece)

    def lift(self, piece: int) -> None:
        region = self.region[self.pieces.pop(piece).part]
        self.held[region] = tuple(other for other in self.held[region] if other != piece)
        if not self.held[region]:
            del self.held[region]
