"""What a policy is rewarded for, and how much better than expected each decision turned out."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from playspec.learning import selfplay as s
from playspec.learning.arena import Numbers
from playspec.learning.network import Whole

Reals: TypeAlias = NDArray[np.float64]

# Past this many decisions a seat, a game is a match, whose far future says little of a move.
_LONG_GAME, _DISCOUNT = 60, 0.99


@dataclass(frozen=True)
class Goal:
    """A seat's reward is its win, and its lead over the other sides in units of `scale`.

    `sides` has a number for each seat. In a game with `side`, each row's own count instead.
    With `together` all are on one side, and the lead is the
    standing itself. With `stakes` the standings always sum to the same, and are bet, as chips are.
    Then winning is not what players play for, and being hard to read matters.
    """

    sides: tuple[int, ...]
    direction: int
    together: bool
    stakes: bool
    scale: float
    discount: float

    @classmethod
    def from_games(cls, rows: Numbers, sides: tuple[int, ...], direction: int) -> Goal:
        """The rows are those of some random games."""
        ends = rows[rows[:, s.ROW_SEAT] == 0]
        games = max(len(ends), 1)
        last = ends if len(ends) > 1 else rows
        standings = last[:, s.ROW_STANDINGS :][:, : len(sides)].astype(float)
        everybody = 2 ** (len(sides) + 1) - 2
        alike = bool((standings == standings[:, :1]).all())
        together = len(set(sides)) == 1 or (
            alike
            and bool(np.isin(ends[:, s.ROW_WINNERS], (0, everybody)).all())
            and bool(standings.any() or ends[:, s.ROW_WINNERS].any())
        )
        stakes = not (together or alike) and len(ends) > 1 and np.ptp(standings.sum(axis=1)) == 0
        long = len(rows) / games / len(sides) > _LONG_GAME
        goal = cls(sides, direction, together, bool(stakes), 1.0, _DISCOUNT if long else 1.0)
        spread = float(goal.leads(last).std(axis=0).mean()) if len(last) else 0.0
        return cls(sides, direction, together, bool(stakes), 2 * spread or 1.0, goal.discount)

    def leads(self, rows: Numbers) -> Reals:
        """For each row and seat."""
        standings: Reals = rows[:, s.ROW_STANDINGS :][:, : len(self.sides)].astype(np.float64)
        standings *= self.direction / self.scale
        if self.together:
            return standings
        if (allied := self._allied(rows)) is not None:
            size, own = allied.sum(axis=2), (allied * standings[:, None, :]).sum(axis=2)
            rest = standings.sum(axis=1, keepdims=True) - own
            by_side: Reals = own / size - rest / np.maximum(len(self.sides) - size, 1)
            return by_side
        sides = np.array(self.sides)
        same = sides[:, None] == sides
        leads: Reals = standings @ (same / same.sum(axis=0) - ~same / (~same).sum(axis=0))
        return leads

    def _allied(self, rows: Numbers) -> NDArray[np.bool_] | None:
        """For each row and pair of seats, whether they are on one `side`. None without `side`."""
        sides = rows[:, s.ROW_STANDINGS + len(self.sides) :]
        return np.equal(sides[:, :, None], sides[:, None, :]) if sides.shape[1] else None

    def wins(self, ends: Numbers) -> Reals:
        """For each last row and seat. Sides that share a win split it."""
        sides = np.array(self.sides)
        won = ends[:, s.ROW_WINNERS, None] >> np.arange(1, len(sides) + 1) & 1
        if self.together:
            return won.astype(float)
        if (allied := self._allied(ends)) is not None:
            won, parts = (allied * won[:, None, :]).max(axis=2), 1 / allied.sum(axis=2)
            winning, count = (won * parts).sum(axis=1)[:, None], parts.sum(axis=1)[:, None]
            drawn = (count > 1.5) / count
            return np.asarray(np.where(winning > 0, won / np.maximum(winning, 1), drawn))
        winning = (won / (sides[:, None] == sides).sum(axis=0)).sum(axis=1, keepdims=True)
        return np.where(winning > 0, won / np.maximum(winning, 1), 1 / len(set(self.sides)))

    def share_drawn(self, ends: Numbers) -> float:
        """Of these last rows, the share in which no side has done better than another."""
        if self.together or not len(ends):
            return 0.0
        return float((np.ptp(self.outcomes(ends), axis=1) < 1e-9).mean())

    def outcomes(self, ends: Numbers) -> Reals:
        counted = not self.stakes and not (self.together and self.direction)
        return self.leads(ends) + counted * self.wins(ends)


def advantages(
    rows: Numbers, values: Reals, goal: Goal, fading: float
) -> tuple[Reals, NDArray[np.bool_]]:
    """For each decision: its advantage, and whether anything followed that can give it one.

    `values` are the rewards that were expected to be still to come. Each later surprise of the same
    seat counts `fading` times as much as the one before: generalised advantage estimation.
    """
    deciding = rows[:, s.ROW_SEAT] > 0
    decisions, ends = rows[deciding], rows[~deciding]
    game, seat = decisions[:, s.ROW_GAME].astype(np.int64), decisions[:, s.ROW_SEAT] - 1
    order = np.argsort(game * len(goal.sides) + seat, kind="stable")
    lead = goal.leads(decisions)[np.arange(len(seat)), seat][order]
    game, seat, value = game[order], seat[order], values[order]
    goes_on = np.append((game[1:] == game[:-1]) & (seat[1:] == seat[:-1]), False)[: len(seat)]
    ending, ended = _endings(ends, game)
    final = goal.outcomes(ends)[ending, seat] if len(ends) else 0.0
    later = np.roll(lead + goal.discount * value, -1)
    known = goes_on | ended
    advantage = np.where(known, np.where(goes_on, later, final) - lead - value, 0.0)
    # Each pass doubles how far ahead the sum reaches.
    carry, reach = goes_on * goal.discount * fading, 1
    while carry.max(initial=0) > 1e-3:
        advantage += carry * np.roll(advantage, -reach)
        carry, reach = carry * np.roll(carry, -reach), 2 * reach
    back = np.argsort(order)
    return advantage[back], known[back]


def _endings(ends: Numbers, games: Whole) -> tuple[Whole, NDArray[np.bool_]]:
    if not len(ends):
        return games * 0, np.zeros(len(games), bool)
    order = np.argsort(ends[:, s.ROW_GAME])
    at = order[np.searchsorted(ends[order, s.ROW_GAME], games).clip(max=len(ends) - 1)]
    return at, ends[at, s.ROW_GAME] == games
