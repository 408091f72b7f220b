"""Boards as an extension of the language: their state, their functions and their public view."""

from __future__ import annotations

import json
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Any

from playspec.boards.art import picture
from playspec.boards.faces import PORTS, Board
from playspec.boards.functions import Functions
from playspec.boards.layout import Layout
from playspec.boards.reading import read
from playspec.boards.wording import WORDING, facts
from playspec.language.extension import Setting


class Boards:
    wording = WORDING

    def __init__(self, setting: Setting) -> None:
        self._boards, self._faces = read(setting.document, setting.section)
        self._names = {card: kind.name.value for card, kind in setting.cards.items()}
        functions = Functions(self._boards, self._names, self._faces)
        self.functions = functions.declared()
        self.symbols = [g for g in (functions.terrain_names, functions.mark_names, PORTS) if g]

    def facts(self) -> Iterable[tuple[str, str]]:
        return facts(self._boards, self._faces)

    def start(self) -> Layout:
        return Layout.empty(len(self._boards))

    def copy(self, data: Layout) -> Layout:
        return data.copy()

    def renumber(self, data: Layout, cards: Sequence[int]) -> Layout:
        return data.renumbered(cards)

    def view(self, data: Layout) -> dict[str, Any]:
        shown: dict[str, Any] = json.loads(self._unchanging)
        boards = list(shown.values())
        for card, (board, x, y, rotation, _) in data.laid.items():
            tile = {"card": self._names[card], "x": x, "y": y, "rotation": rotation}
            boards[board]["tiles"].append(tile)
        for card, (part, seat) in data.pieces.items():
            tile_card = data.tile[part]
            board, x, y, rotation, first = data.laid[tile_card]
            turned = self._faces[self._names[tile_card]].turned[rotation]
            boards[board]["pieces"].append(
                {
                    "card": self._names[card],
                    "seat": seat or None,
                    "x": x,
                    "y": y,
                    "part": part - first,
                    "terrain": turned.parts[part - first].terrain,
                    "side": turned.names[part - first],
                }
            )
        return shown

    @cached_property
    def _unchanging(self) -> str:
        """Kept as text, since parsing it is the quickest way to give each view its own copy."""
        return json.dumps({board.name: self._empty(board) for board in self._boards})

    def _empty(self, board: Board) -> dict[str, Any]:
        return {
            "terrains": [
                {"name": name, "shape": look.shape, "colour": look.colour, "letter": look.letter}
                for name, look in board.terrains.items()
            ],
            "marks": board.marks,
            "faces": {name: picture(f) for name, f in self._faces.items() if f.board is board},
            "hand": board.hand,
            "zones": board.zones,
            "tiles": [],
            "pieces": [],
        }
