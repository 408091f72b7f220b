"""One network in several settings of a game, such as all the pairings of its decks."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from playspec.learning import selfplay as s
from playspec.learning.arena import Arena, Notes
from playspec.learning.inputs.encoding import Encoding
from playspec.learning.model import rows_of
from playspec.learning.network import Network
from playspec.machine.position import Compiled

# Each setting plays this many games in a row.
_RUN = 8
_MOST_MOVES_A_CALL = 20_000


class Inputs:
    """The names of the inputs of all the settings. Those of the first keep their places."""

    def __init__(self, settings: Sequence[Compiled]) -> None:
        each = [compiled.once(Encoding) for compiled in settings]
        self.position_names = list(dict.fromkeys(x for e in each for x in e.position_names))
        self.move_names = list(dict.fromkeys(x for e in each for x in e.move_names))


class MixedArena:
    """It acts as one Arena, whose games go round the settings and whose inputs are `Inputs`."""

    def __init__(self, settings: Sequence[Compiled]) -> None:
        self._arenas, inputs = list(map(Arena, settings)), Inputs(settings)
        self._rows = [
            (
                np.array(rows_of(inputs.position_names, encoding.position_names), np.int32),
                np.array(rows_of(inputs.move_names, encoding.move_names), np.int32),
            )
            for encoding in (compiled.once(Encoding) for compiled in settings)
        ]
        self.next_game = 0

    def load(self, network: Network, sharpness: float) -> None:
        for arena, rows in zip(self._arenas, self._rows, strict=True):
            arena.load(network.with_inputs(*rows), sharpness)

    def seat(self, policies: Sequence[int | None]) -> None:
        for arena in self._arenas:
            arena.seat(policies)

    def give_up_after(self, moves: int) -> None:
        for arena in self._arenas:
            arena.give_up_after(moves)

    def go_to(self, game: int) -> None:
        self.next_game = game
        for arena in self._arenas:
            arena.go_to(game)

    def play_on(self, series: int, last: int, most_rows: int, noting: int) -> Notes:
        parts, moves = list[Notes](), 0
        while True:
            run = self.next_game // _RUN
            arena, end = self._arenas[at := run % len(self._arenas)], min((run + 1) * _RUN, last)
            if arena.next_game != self.next_game:
                arena.go_to(self.next_game)
            notes = arena.play_on(series, end, most_rows, noting)
            parts.append(self._renumbered(notes, at) if noting == s.ROW_AND_INPUTS else notes)
            self.next_game, most_rows = arena.next_game, most_rows - len(notes.rows)
            moves += int(notes.rows[notes.rows[:, s.ROW_SEAT] == 0, s.ROW_LENGTH].sum())
            if not end <= self.next_game < last or most_rows <= 0 or moves > _MOST_MOVES_A_CALL:
                return _joined(parts)

    def _renumbered(self, notes: Notes, at: int) -> Notes:
        positions, moves = self._rows[at]
        counts = notes.rows[notes.rows[:, s.ROW_SEAT] > 0, s.ROW_MOVES]
        # Each decision has a stretch of pairs for each move, and then one for the position.
        offsets = np.zeros(len(notes.ends), np.int32)
        offsets[np.cumsum(counts + 1) - 1] = len(moves)
        pairs = notes.pairs.copy()
        shifted = pairs[:, 0] + np.repeat(offsets, np.diff(notes.ends, prepend=0))
        pairs[:, 0] = np.concatenate([moves, positions]).take(shifted)
        return Notes(notes.rows, notes.ends, pairs)


def _joined(parts: Sequence[Notes]) -> Notes:
    before = np.cumsum([0, *(len(x.pairs) for x in parts)], dtype=np.int32)
    return Notes(
        np.concatenate([x.rows for x in parts]),
        np.concatenate([x.ends + start for x, start in zip(parts, before, strict=False)]),
        np.concatenate([x.pairs for x in parts]),
    )
