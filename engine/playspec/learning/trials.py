"""Try a Network against `random`, to see how far it has come."""

from __future__ import annotations

from math import inf

import numpy as np

from playspec.learning import selfplay as s
from playspec.learning.arena import Arena, Numbers
from playspec.learning.mixed import MixedArena
from playspec.learning.model import Checkpoint, Model
from playspec.learning.network import Network
from playspec.learning.rewards import Goal

_MOST_GAMES, _LEAST_GAMES = 4_000, 4
# A policy's games may be far longer than random ones, so a trial stops at this many times its plan.
_OVERRUN = 10


class Trials:
    """Every trial uses the same deals, and no training does."""

    def __init__(self, arena: Arena | MixedArena, goal: Goal, series: int, length: float) -> None:
        self._arena, self._goal, self._series, self._length = arena, goal, series, length
        self._at_random: dict[int, Numbers] = {}

    def _endings(
        self, policies: list[int | None], first: int, games: int, moves: float = inf
    ) -> Numbers:
        arena, rows = self._arena, []
        arena.seat(policies)
        arena.go_to(first)
        while arena.next_game < first + (games if moves > 0 else min(games, _LEAST_GAMES)):
            rows.append(arena.play_on(self._series, first + games, s.MOST_ROWS, s.NOTHING).rows)
            moves -= int(rows[-1][:, s.ROW_LENGTH].sum())
        return np.concatenate(rows)

    def run(
        self, network: Network, sharpness: float, moves: int, games: int, seconds: float
    ) -> Checkpoint:
        """It plays about so many `moves`. `games` and `seconds` say how long it has trained."""
        goal = self._goal
        sides = [0] * len(goal.sides) if goal.together else goal.sides
        each = int(min(max(moves / self._length, _LEAST_GAMES), _MOST_GAMES) / len(set(sides))) + 1
        if each not in self._at_random:
            self._at_random[each] = self._endings([None] * len(sides), 0, each * len(set(sides)))
        self._arena.load(network, sharpness)
        figures = []
        for number, side in enumerate(dict.fromkeys(sides)):
            seated = [0 if x == side else None for x in sides]
            own = self._endings(seated, number * each, each, _OVERRUN * each * self._length)
            ends = own, self._at_random[each][number * each :][: len(own)]
            seat = sides.index(side)
            figures.append(
                [goal.wins(x)[:, seat] for x in ends]
                + [x[:, s.ROW_STANDINGS + seat] for x in ends]
                + [goal.outcomes(ends[0])[:, seat] - goal.outcomes(ends[1])[:, seat]]
            )
        wins, random_wins, standing, random_standing, gains = np.concatenate(figures, axis=1)
        edge = gains.mean() / (max(gains.std(), 1e-3) / len(gains) ** 0.5)
        means = (float(x.mean()) for x in (wins, random_wins, standing, random_standing))
        return Checkpoint._make((games, seconds, len(gains), *means, float(edge)))

    def odds(self, network: Network, model: Model, moves: int) -> tuple[float, float]:
        """Fit the chance of winning to the expected outcome, with the Network in all seats."""
        arena, goal = self._arena, self._goal
        arena.load(network, model.sharpness)
        arena.seat([0] * len(goal.sides))
        arena.go_to(0)
        rows = arena.play_on(self._series, _MOST_GAMES, moves, s.ROW).rows
        ends = rows[rows[:, s.ROW_SEAT] == 0]
        decisions = rows[(rows[:, s.ROW_SEAT] > 0) & (rows[:, s.ROW_GAME] < len(ends))]
        seats = decisions[:, s.ROW_SEAT] - 1
        values = decisions[:, s.ROW_VALUE].copy().view(np.float32) * model.value_scale
        outcomes = goal.leads(decisions)[np.arange(len(seats)), seats] + values
        won = goal.wins(ends)[decisions[:, s.ROW_GAME], seats]
        terms, fit = np.stack([outcomes, np.ones(len(won))], axis=1), np.zeros(2)
        # Newton's method, with a slight pull to zero for when all games go one way.
        for _ in range(12):
            guess = (1 + np.tanh(terms @ fit / 2)) / 2
            curvature = terms.T * (guess * (1 - guess)) @ terms + np.eye(2)
            fit += np.linalg.solve(curvature, terms.T @ (won - guess) - fit)
        return max(float(fit[0]), 0), float(fit[1])
