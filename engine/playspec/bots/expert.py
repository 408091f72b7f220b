"""Check a policy's likeliest moves by playing them out, with the policy in every seat.

All moves are tried in the same worlds with the same luck. In a playout each seat acts on what it
would know there. The policy's own choice stands unless another does better by more than luck
would explain, since a short search is noisy.
"""

from __future__ import annotations

from collections.abc import Iterator
from math import inf
from random import Random
from time import monotonic

import numpy as np

from playspec.api.playthrough import Playthrough
from playspec.bots.learned import Opinion
from playspec.bots.rollouts import RolloutArena
from playspec.bots.thinking.redealing import NOTHING_LOOSE, laid_out
from playspec.learning import selfplay as s
from playspec.learning.arena import Numbers
from playspec.learning.model import Model
from playspec.learning.network import chances
from playspec.learning.open_play import seldom_shows_cards
from playspec.learning.reading import Recollection
from playspec.learning.rewards import Goal, Reals, advantages
from playspec.machine.position import Position
from playspec.program.entries import Offer
from playspec.secrets.meetings import MeetingSampler

# A policy can be sure and wrong, so its second choice is always tried. Others need some chance.
_LEAST_MOVES, _MOST_MOVES, _LEAST_CHANCE = 2, 5, 1e-4
# A bluff must not count on rivals who believe whatever the policy would.
_WAYWARD = 0.4
_MOST_WORLDS, _FIRST_LOOK = 200, 24
# A playout covers so many of the mover's decisions, and each counts a little less than the last.
_AHEAD, _FADING = 14, 0.95
# A rival move must be better by so many standard errors, and is dropped once it is so much worse.
_CLEARLY, _HOPELESS = 0.7, 1.5


class Expert:
    def __init__(self, playthrough: Playthrough, model: Model) -> None:
        self.model, self.compiled = model, playthrough.compiled
        model.require_fit(self.compiled)
        self._arena = RolloutArena(self.compiled)
        network = model.network_for(self.compiled)
        self._arena.load(network, model.sharpness)
        self._arena.load(network, _WAYWARD, 1)

    def rank(
        self, playthrough: Playthrough, random: Random, playouts: int | None, seconds: float | None
    ) -> Iterator[tuple[Offer, float | None]]:
        """Every move that the policy weighs, best first, with a chance for those it played out."""
        deadline, model = monotonic() + (seconds or inf), self.model
        opinion, position = Opinion(playthrough, model), playthrough.position
        bluffing, sides = may_bluff(position, model.goal), model.goal.sides
        own = sides[position.mover - 1]
        self._arena.seat([int(bluffing and side != own) for side in sides])
        order = opinion.drawn(model.sharpness if model.goal.stakes else 1e6, random)
        likely = chances(opinion.scores, 1)
        tried = order[:_LEAST_MOVES]
        tried += (n for n in order[_LEAST_MOVES:_MOST_MOVES] if likely[n] > _LEAST_CHANCE)
        search = _Search(
            self._arena, model, playthrough, random, [opinion.offers[n] for n in tried]
        )
        search.run(playouts or inf, deadline)
        # Wayward rivals flatter every move, so then the policy says how the game stands.
        expected = opinion.to_come if bluffing else None
        for move in search.ranking(opinion.to_come):
            yield opinion.offers[tried[move]], search.chance(move, expected)
        yield from ((opinion.offers[n], None) for n in order if n not in tried)


def may_bluff(position: Position, goal: Goal) -> bool:
    """Whether the mover holds secret cards, in a game whose moves are mostly talk."""
    if goal.stakes or goal.together:
        return False
    rules = position.compiled.rules
    seats, cards = range(1, rules.players + 1), range(1, rules.card_count + 1)
    seen = (card for card in cards if position.sees(position.mover, card))
    secret = any(not position.sees(seat, card) for card in seen for seat in seats)
    return secret and seldom_shows_cards(position.compiled)


class _Search:
    """Move 0 is the policy's own choice."""

    def __init__(
        self,
        arena: RolloutArena,
        model: Model,
        playthrough: Playthrough,
        random: Random,
        offers: list[Offer],
    ) -> None:
        self._arena, self._model, self._random = arena, model, random
        position = playthrough.position
        self._seat, self._sampler = position.mover, playthrough.sampler(position.mover)
        if isinstance(self._sampler, MeetingSampler):
            # The policy then acts for all the others, and none sees what another did.
            self._sampler.done = ()
        self._recollection = Recollection(position, playthrough.witness())
        self._keys = list(map(position.key, offers))
        self._live, self._deals = list(range(len(offers))), 0
        self._worlds = _MOST_WORLDS
        # For each deal and move: the reward that followed, or NaN. Then the lead before it.
        self._rewards: Reals = np.empty((0, len(offers)))
        self._leads: list[float] = []

    def run(self, playouts: float, deadline: float) -> None:
        """In looks that double in size, after each of which hopeless moves are dropped."""
        while playouts > 0 and not (
            self._deals and (len(self._live) < 2 or monotonic() > deadline)
        ):
            rows, first = [], self._deals
            for _ in range(max(self._deals, _FIRST_LOOK)):
                if (found := self._deal()) is not None:
                    found[:, s.ROW_GAME] = np.array(self._live)[found[:, s.ROW_GAME]]
                    found[:, s.ROW_GAME] += (self._deals - first) * len(self._keys)
                    rows.append(found)
                self._deals, playouts = self._deals + 1, playouts - len(self._live)
                if playouts <= 0 or monotonic() > deadline:
                    break
            if not rows:
                return
            self._add(np.concatenate(rows), self._deals - first)
            self._live = [n for n in self._live if not n or self._gain(n, _HOPELESS) > 0]

    def _deal(self) -> Numbers | None:
        slot = self._deals % self._worlds + 1
        if self._deals < self._worlds:
            world, heard = self._sampler.world_and_heard(self._random.getrandbits(63))
            self._arena.store(slot, world, self._recollection.of(world, heard))
            if not self._deals:
                self._loosen(world)
        keys = [self._keys[n] for n in self._live]
        return self._arena.roll_out(slot, self._random.getrandbits(31), _AHEAD, keys)

    def _loosen(self, world: Position) -> None:
        """Where the module can deal all the other worlds from this one, it is much faster."""
        fixed = self._recollection.follows_cards
        loose = laid_out(None if fixed else self._sampler.loose(world, self._random))
        self._arena.loosen(loose)
        if loose is not NOTHING_LOOSE:
            self._worlds = 1

    def _add(self, rows: Numbers, deals: int) -> None:
        model, decisions = self._model, rows[rows[:, s.ROW_SEAT] > 0]
        values = decisions[:, s.ROW_VALUE].copy().view(np.float32) * np.float64(model.value_scale)
        gains, known = advantages(rows, values, model.goal, _FADING)
        firsts = (decisions[:, s.ROW_MOVES] == 0) & known
        rewards = np.full(deals * len(self._keys), np.nan)
        rewards[decisions[firsts, s.ROW_GAME]] = (gains + values)[firsts]
        self._rewards = np.concatenate([self._rewards, rewards.reshape(deals, -1)])
        self._leads += model.goal.leads(decisions[firsts])[:, self._seat - 1].tolist()

    def _mean(self, move: int, less: int | None = None) -> tuple[float, float]:
        """With its standard error. `less` is a move to take off, deal by deal."""
        rewards = self._rewards[:, move] - (0 if less is None else self._rewards[:, less])
        rewards = rewards[~np.isnan(rewards)]
        if len(rewards) < 4:
            return float(rewards.mean()) if len(rewards) else 0.0, inf
        return float(rewards.mean()), float(rewards.std(ddof=1)) / len(rewards) ** 0.5

    def _gain(self, move: int, errors: float) -> float:
        mean, error = self._mean(move, 0)
        return mean + errors * error

    def _doubt(self, expected: float) -> float:
        """What a rival move must gain, beyond luck, for the samples to be believed.

        They take no account of why others moved as they did, and the policy does. That matters
        where moves are bets, or signals between players who all win together. There the samples
        mislead by about as much as the two disagree on how the game stands.
        """
        goal = self._model.goal
        if not (goal.stakes or (goal.together and len(goal.sides) > 1)):
            return 0
        mean, error = self._mean(0)
        return max(abs(mean - expected) - error, 0) + goal.stakes * self._model.value_scale

    def ranking(self, expected: float) -> list[int]:
        """`expected` is the reward that the policy looks forward to."""
        doubt = self._doubt(expected)
        merits = [0.0, *(self._gain(n, -_CLEARLY) - doubt for n in range(1, len(self._keys)))]
        return sorted(range(len(merits)), key=lambda n: -merits[n])

    def chance(self, move: int, expected: float | None) -> float | None:
        if not self._leads:
            return None
        reward = (self._mean(0)[0] if expected is None else expected) + self._mean(move, 0)[0]
        return self._model.chance_of_winning(float(np.mean(self._leads)) + reward)
