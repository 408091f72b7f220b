"""`train`: rounds of self-play inside the module, each followed by an update in NumPy."""

from __future__ import annotations

import os
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from datetime import date
from math import inf
from numbers import Integral, Real
from typing import Literal

import numpy as np
from threadpoolctl import threadpool_limits  # type: ignore[import-untyped]

from playspec.api.game import Game, checked, compiled_of, in_month
from playspec.errors import PolicyError, SettingError
from playspec.learning import selfplay as s
from playspec.learning.arena import Arena, Notes
from playspec.learning.fingerprint import fingerprint
from playspec.learning.mixed import Inputs, MixedArena
from playspec.learning.model import Checkpoint, Model
from playspec.learning.network import Network
from playspec.learning.open_play import mostly_shows_cards
from playspec.learning.policy import Policy, model_of
from playspec.learning.ppo import Learner
from playspec.learning.recipes import recipe_for
from playspec.learning.rewards import Goal
from playspec.learning.trials import Trials
from playspec.machine.direction import score_direction
from playspec.machine.position import Compiled
from playspec.program import pcg

USUAL_SECONDS, MAX_GAMES, MAX_WORKERS = 60, 10**9, 64
# Training can go on from a policy that shares this much of its inputs with the game.
LEAST_OVERLAP = 0.5
_ROUND, _PILOT = 12_000, 6_000
# The shares of the budget after which it is tried against `random`, and the moves that takes.
_CHECKPOINTS = (0.02, 0.05, 0.1, 0.2, 0.35, 0.5, 0.75)
_QUICK_TRIAL, _LAST_TRIAL = 4_000, 30_000
# In standard errors.
_CLEARLY_BETTER = 1.5
_RATES = 0.002, 0.0001
# A policy that goes on from another starts this far into its schedules.
_HEAD_START = 0.3
_SMALL_GAME, _PATIENCE = 600, 40
# Each worker numbers its games from a multiple of this.
_GAMES_A_WORKER = 2**31 // MAX_WORKERS


def train(
    game: Game,
    seconds: float | None = None,
    seed: int = 1,
    workers: int | None = 1,
    *,
    games: int | None = None,
    start: Policy | None = None,
    progress: Callable[[Policy], object] | None = None,
) -> Policy:
    """Learn a card game by self-play, for `seconds` or `games`, whichever ends first.

    With `games` alone and one worker, a seed gives the same policy every time on one machine.
    `start` is a policy to go on from, and `progress` gets the policy so far now and then.
    """
    compiled = compiled_of(in_month(checked(game), date.today().month))
    if not (seconds is None or (isinstance(seconds, Real) and 0 < seconds < inf)):
        raise SettingError(f"`seconds` is a number above 0, not {seconds!r}")
    for name, number, most in (("games", games, MAX_GAMES), ("workers", workers, MAX_WORKERS)):
        if not (number is None or (isinstance(number, Integral) and 1 <= int(number) <= most)):
            raise SettingError(f"`{name}` is a whole number from 1 to {most:,}, not {number!r}")
    if not isinstance(seed, Integral):
        raise SettingError(f"`seed` is a whole number, not {seed!r}")
    began = time.monotonic()
    threads = min(os.cpu_count() or 1, 4) if workers is None else int(workers)
    # The matrices are small, and more threads would only get in each other's way.
    with threadpool_limits(1):
        training = _Training(
            [compiled], int(seed), threads, None if start is None else model_of(start)
        )
        return training.run(
            began, seconds or (inf if games else USUAL_SECONDS), games or MAX_GAMES, progress
        )


def train_for_decisions(
    compiled: Compiled,
    decisions: int,
    start: Policy | None,
    progress: Callable[[Policy], object] | None,
) -> Policy:
    """This budget repeats exactly, and takes a like time whether games are short or long."""
    with threadpool_limits(1):
        training = _Training([compiled], 1, 1, None if start is None else model_of(start))
        return training.run(
            time.monotonic(), inf, training.games_for(decisions), progress, decisions
        )


def train_together(
    settings: Sequence[Compiled],
    seed: int,
    budget: Literal["decisions", "games", "seconds"],
    size: float,
) -> Policy:
    """One policy for all these settings of a game. It bears the fingerprint of the first."""
    began = time.monotonic()
    with threadpool_limits(1):
        training = _Training(settings, seed, 1, None)
        if budget == "decisions":
            return training.run(began, inf, training.games_for(size), None, size)
        if budget == "games":
            return training.run(began, inf, int(size), None)
        # Compiling has used some of the time, but it must not take all.
        left = max(began + size - time.monotonic(), size / 2)
        return training.run(time.monotonic(), left, MAX_GAMES, None)


class _Training:
    def __init__(
        self, settings: Sequence[Compiled], seed: int, workers: int, start: Model | None
    ) -> None:
        def new_arena() -> Arena | MixedArena:
            return MixedArena(settings) if settings[1:] else Arena(compiled)

        compiled = settings[0]
        self._compiled, self._start = compiled, start
        self._arenas = [new_arena() for _ in range(max(workers - 1, 1))]
        self._overlapping, self._decisions = workers > 1, 0
        self._encoding = encoding = Inputs(settings)
        if start and start.overlap(compiled) < LEAST_OVERLAP:
            raise PolicyError(
                f"the policy for {start.game} has too little in common with this game to start from"
            )
        self._curve = list(start.curve) if start and start.rules == fingerprint(compiled) else []
        self._series = pcg.seeded(len(self._curve), seed) >> 34
        size = len(encoding.position_names), len(encoding.move_names)
        network = Network.blank(64 if size[0] < _SMALL_GAME else 96, *size)
        goal, self._length = self._pilot(network)
        if start:
            network = start.network_for(compiled).copy()
        scale, self._recipe = start.value_scale if start else 0.5, recipe_for(goal)
        self._learner = Learner(network, goal, scale, self._series, encoding)
        self._mean, self._spent = network.copy(), 0.0
        self._trials = Trials(new_arena(), goal, 2**30, self._length)
        # A patience that is stuck would else be played on to the limit, and teach nothing.
        endless = self._length > compiled.rules.document.max_moves / 2
        for number, arena in enumerate(self._arenas):
            arena.give_up_after(_PATIENCE * (endless and goal.together and goal.direction > 0))
            arena.go_to(number * _GAMES_A_WORKER)

    def _pilot(self, blank: Network) -> tuple[Goal, float]:
        """What random games show: what to reward, and how many moves a game takes."""
        rules, arena = self._compiled.rules, self._arenas[0]
        for each in self._arenas:
            each.load(blank, 1)
            each.seat([0] * rules.players)
        rows = arena.play_on(2**30 + 1, _PILOT, _PILOT, s.ROW).rows
        sides = rules.team_of[1:] or tuple(range(1, rules.players + 1))
        direction = 1 if "estimate" in rules.measures else score_direction(self._compiled)
        lengths = rows[rows[:, s.ROW_SEAT] == 0, s.ROW_LENGTH]
        length = float(lengths.mean()) if len(lengths) else len(rows)
        goal = Goal.from_games(rows, sides, direction)
        # The points of a game of tricks may also have a fixed sum, but they are not bet.
        if goal.stakes and mostly_shows_cards(self._compiled):
            goal = replace(goal, stakes=False)
        return goal, max(length, 1)

    def games_for(self, decisions: float) -> int:
        """At most. Forced moves are no decisions, and some games have little else."""
        return min(max(int(10 * decisions / self._length), 1), MAX_GAMES)

    @property
    def _games(self) -> int:
        return sum(x.next_game - n * _GAMES_A_WORKER for n, x in enumerate(self._arenas))

    def _play(self, arena: Arena | MixedArena, games: int, rows: int) -> list[Notes]:
        parts, last = list[Notes](), arena.next_game + games
        while rows > 0 and arena.next_game < last and len(parts) < 4:
            parts.append(arena.play_on(self._series, last, rows, s.ROW_AND_INPUTS))
            rows -= len(parts[-1].rows)
            self._decisions += len(parts[-1].rows)
        return parts

    def run(
        self,
        began: float,
        seconds: float,
        games: int,
        progress: Callable[[Policy], object] | None,
        decisions: float = inf,
    ) -> Policy:
        learner, count, rounds = self._learner, len(self._arenas), self._recipe.least_rounds
        before = self._curve[-1] if self._curve else Checkpoint(0, 0, 0, 0, 0, 0, 0, 0)
        due, waiting, size = list(_CHECKPOINTS), list[Notes](), _ROUND // 8

        def policy(moves: int) -> Policy:
            model, spent = self._model(), before.seconds + time.monotonic() - began
            tried = {
                x: self._trials.run(self._mean, x, moves, before.games + self._games, spent)
                for x in self._recipe.sharpnesses
            }
            for sharpness, point in tried.items():
                if point.edge > tried[model.sharpness].edge + _CLEARLY_BETTER:
                    model.sharpness = sharpness
            self._curve.append(tried[model.sharpness])
            model.curve = tuple(self._curve)
            model.odds = self._trials.odds(self._mean, model, moves // 2)
            return Policy(model)

        with ThreadPoolExecutor(count) as pool:
            while (
                spent := max(
                    (time.monotonic() - began) / seconds,
                    self._games / games,
                    self._decisions / decisions,
                )
            ) < 1 or not self._games:
                if due and spent >= due[0]:
                    due = [share for share in due if share > spent]
                    so_far = policy(_QUICK_TRIAL)
                    if progress:
                        progress(so_far)
                started = time.monotonic()
                each = max(min(games - self._games, games // rounds) // count, 1)
                for arena in self._arenas:
                    arena.load(learner.network, 1)
                if self._overlapping:
                    # The next round is played while the last one is learned from.
                    playing = [
                        pool.submit(self._play, x, each, size // count) for x in self._arenas
                    ]
                    self._learn(waiting, spent)
                    waiting = [notes for part in playing for notes in part.result()]
                else:
                    self._learn(self._play(self._arenas[0], each, size), spent)
                # A slow game gets shorter rounds, so that a short time still has many.
                wanted = size * seconds / rounds / max(time.monotonic() - started, 1e-6)
                size = int(min(max(wanted, 500), 2 * size, _ROUND))
                if spent >= 1:
                    break
        self._learn(waiting, 1)
        return policy(_LAST_TRIAL)

    def _learn(self, parts: list[Notes], spent: float) -> None:
        along = min(_HEAD_START + spent * (1 - _HEAD_START) if self._start else spent, 1)
        learner, recipe = self._learner, self._recipe
        high, low = recipe.entropies
        rate = _RATES[0] + along * (_RATES[1] - _RATES[0])
        anchor = self._mean if recipe.anchored else None
        learner.learn(parts, rate, high * (low / high) ** along, anchor)
        share = (spent - self._spent) / (recipe.memory * spent) if self._spent else 1
        self._mean, self._spent = self._mean.towards(learner.network, min(share, 1)), spent

    def _model(self) -> Model:
        """With only the inputs that have come up."""
        rules, learner, encoding = self._compiled.rules, self._learner, self._encoding
        network = self._mean
        positions = np.flatnonzero(network.first.any(axis=1))
        moves = np.flatnonzero(network.heads[:-1].any(axis=1) | (network.head_biases[:-1] != 0))
        return Model(
            rules.document.name,
            rules.players,
            fingerprint(self._compiled),
            [encoding.position_names[n] for n in positions],
            [encoding.move_names[n] for n in moves],
            network.with_inputs(positions, moves),
            learner.goal,
            learner.value_scale,
            (0, 0),
            (),
            self._recipe.sharpnesses[0],
        )
