"""Improve a Network on a round of its own games, by proximal policy optimisation."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from playspec.learning import selfplay as s
from playspec.learning.arena import Notes
from playspec.learning.inputs.moves import is_amount
from playspec.learning.inputs.position import is_detail
from playspec.learning.mixed import Inputs
from playspec.learning.network import Floats, Network, Whole
from playspec.learning.recipes import recipe_for
from playspec.learning.rewards import Goal, advantages

_BATCH, _PASSES, _CLIP, _VALUE_WEIGHT = 1_024, 2, 0.2, 0.5
_ANCHOR_WEIGHT, _USUAL_MEDIAN, _EVENING = 0.3, 0.55, 0.6
_MANY_DETAILS = 300
# A short round is cut finer, or a short training would have too few steps.
_LEAST_BATCH, _LEAST_BATCHES = 32, 6
# If this share of a round's games is drawn, every move is pulled towards an even chance.
_STAND_OFF, _STIRRING = 0.8, 0.05
_MOMENTUM, _MEMORY, _EPSILON = 0.9, 0.999, 1e-5
_F = np.float32


@dataclass
class _Batch:
    """Decisions, each with its moves, each with its pairs. `*_starts` index the firsts."""

    position_rows: Whole
    position_inputs: Whole
    position_values: Floats
    move_counts: Whole
    move_starts: Whole
    pair_counts: Whole
    pair_starts: Whole
    pair_rows: Whole
    pair_inputs: Whole
    pair_values: Floats
    decisions: slice
    # With an anchor, logarithms for each move: of its chance there, and of how rare it should be.
    anchored: Floats | None = None
    rarities: Floats | None = None


def _starts(counts: Whole) -> Whole:
    starts: Whole = np.cumsum(counts) - counts
    return starts


def _batches(parts: Sequence[Notes]) -> list[_Batch]:
    batches, done = [], 0
    for notes in parts:
        moves = notes.rows[notes.rows[:, s.ROW_SEAT] > 0, s.ROW_MOVES].astype(np.intp)
        count = max(round(len(moves) / _BATCH), min(len(moves) // _LEAST_BATCH, _LEAST_BATCHES), 1)
        bounds = np.linspace(0, len(moves), count + 1).astype(int)
        firsts, ends = np.append(0, np.cumsum(moves + 1)), np.append(0, notes.ends)
        for low, high in zip(bounds, bounds[1:] if len(moves) else (), strict=False):
            stretches = ends[firsts[low] : firsts[high] + 1]
            sizes, pairs = np.diff(stretches), notes.pairs[stretches[0] : stretches[-1]]
            of_move = np.ones(len(sizes), bool)
            of_move[firsts[low + 1 : high + 1] - firsts[low] - 1] = False
            # A pair is copied faster as one number.
            whole, in_move = pairs.view(np.int64).ravel(), np.repeat(of_move, sizes)
            own, other = (whole[x].view(np.int32).reshape(-1, 2) for x in (~in_move, in_move))
            counts, rows = moves[low:high], np.arange(high - low)
            pair_counts, move_starts = sizes[of_move], _starts(counts)
            batches.append(
                _Batch(
                    np.repeat(rows, sizes[~of_move]),
                    own[:, 0].astype(np.intp),
                    own[:, 1].astype(_F),
                    counts,
                    move_starts,
                    pair_counts,
                    _starts(pair_counts),
                    np.repeat(rows, np.add.reduceat(pair_counts, move_starts)),
                    other[:, 0].astype(np.intp),
                    other[:, 1].astype(_F),
                    slice(done + low, done + high),
                )
            )
        done += len(moves)
    return batches


class _Scaling:
    """The inputs that a round has, with a factor for each that gives it a spread of about 1."""

    def __init__(
        self, size: int, indexes: Sequence[Whole], values: Sequence[Floats], rows: int = 0
    ) -> None:
        counts = sum(np.bincount(x, minlength=size) for x in indexes)
        self.inputs = np.flatnonzero(counts)
        self.columns = np.zeros(size, np.intp)
        self.columns[self.inputs] = np.arange(len(self.inputs))
        pairs, counts = list(zip(indexes, values, strict=True)), np.asarray(counts)[self.inputs]
        squares = np.asarray(sum(np.bincount(x, y * y, size) for x, y in pairs))[self.inputs]
        typical = np.sqrt(squares / counts)
        self.means = np.zeros(len(counts), _F)
        if rows:
            self.means[:] = (
                np.asarray(sum(np.bincount(x, y, size) for x, y in pairs))[self.inputs] / rows
            )
            spread = np.sqrt(np.maximum(squares / rows - self.means.astype(float) ** 2, 0))
            # A rare input has a small spread, but must not be blown up when it comes.
            typical = np.maximum(np.maximum(spread, typical * (1 - counts / rows) / 2), 0.5)
        self.factors: Floats = (1 / typical).astype(_F)


class Learner:
    """`value_scale` turns the Network's value into rewards."""

    def __init__(
        self, network: Network, goal: Goal, value_scale: float, seed: int, inputs: Inputs
    ) -> None:
        self.network, self.goal, self.value_scale = network, goal, value_scale
        self._recipe = recipe = recipe_for(goal)
        self._amounts = np.array(list(map(is_amount, inputs.move_names)), _F)
        details = np.array(list(map(is_detail, inputs.position_names)))
        self._emphasis = np.where(details & (details.sum() > _MANY_DETAILS), recipe.details, 1)
        self._random = np.random.default_rng(seed % 2**64)
        shape = network.units, len(network.first), len(network.heads) - 1
        self._moments = Network.blank(*shape), Network.blank(*shape)
        self._steps = 0

    def learn(
        self, parts: Sequence[Notes], rate: float, entropy: float, anchor: Network | None = None
    ) -> None:
        """`entropy` is the bonus for keeping its moves varied, in spreads of the advantage.

        With an `anchor`, straying from that network's choices has a cost too.
        """
        if not (batches := _batches(parts)):
            return
        rows = np.concatenate([notes.rows for notes in parts])
        if not self._weigh(rows):
            return
        network, count = self.network, batches[-1].decisions.stop
        seen = _Scaling(
            len(network.first),
            [x.position_inputs for x in batches],
            [x.position_values for x in batches],
            count,
        )
        seen.factors *= self._emphasis[seen.inputs]
        moves = _Scaling(
            len(network.heads) - 1,
            [x.pair_inputs for x in batches],
            [x.pair_values for x in batches],
        )
        flats, parts_of = zip(
            *(_gathered(x, seen, moves) for x in (network, *self._moments)), strict=True
        )
        live, head_factors = _scaled(parts_of[0], seen, moves), np.append(moves.factors, _F(1))
        if not live.second.any():
            self._randomise(live)
        gradient, gradients = _gathered(network, seen, moves)
        for batch in batches if anchor else ():
            batch.rarities = _rarities(batch, self._amounts)
        dense = [_densified(batch, seen, moves) for batch in batches]
        if anchor:
            anchor = _scaled(anchor.with_inputs(seen.inputs, moves.inputs), seen, moves)
            layers = []
            for batch, inputs in zip(batches, dense, strict=True):
                _, layer, _, batch.anchored = _forward(anchor, batch, inputs)
                layers.append(layer)
            self._even_out(np.concatenate(layers))
        for _ in range(_PASSES):
            for n in self._random.permutation(len(batches)):
                self._differentiate(live, gradients, batches[n], dense[n], entropy)
                self._adam(flats, gradient, rate)
        live.first *= seen.factors[:, None]
        live.first_biases -= seen.means @ live.first
        live.heads *= head_factors[:, None]
        live.head_biases *= head_factors
        for whole, part in zip((network, *self._moments), parts_of, strict=True):
            _scatter(part, whole, seen, moves)

    def _weigh(self, rows: Whole) -> bool:
        """Work out each decision's advantage and target. False if there is nothing to learn."""
        decisions = rows[rows[:, s.ROW_SEAT] > 0]
        chances, values = decisions[:, [s.ROW_CHANCE, s.ROW_VALUE]].copy().view(_F).T
        expected = values.astype(float) * self.value_scale
        advantage, known = advantages(
            rows.astype(np.int32), expected, self.goal, self._recipe.fading
        )
        if not known.any():
            return False
        targets = advantage + expected
        scale = 0.8 * self.value_scale + 0.2 * max(float(targets[known].std()), 0.05)
        self.network.heads[-1] *= self.value_scale / scale
        self.network.head_biases[-1] *= self.value_scale / scale
        self.value_scale = scale
        spread = max(float(advantage[known].std()), 0.02 * scale)
        self._advantages = ((advantage - advantage[known].mean()) / spread).astype(_F)
        self._stand_off = self.goal.share_drawn(rows[rows[:, s.ROW_SEAT] == 0]) > _STAND_OFF
        self._targets, self._known = (targets / scale).astype(_F), known.astype(_F)
        self._chosen, self._chances = decisions[:, s.ROW_CHOSEN], np.maximum(chances, _F(1e-20))
        return True

    def _even_out(self, layer: Floats) -> None:
        """Where stakes differ widely, a few great pots must not drown the rest, nor set its costs.

        A decision weighs less if the last layer shows that much hangs on it. That goes by the
        position alone, so the best move there stays the best.
        """
        sizes = abs(self._advantages)
        usual = min(float(np.median(sizes)) / _USUAL_MEDIAN, 1)
        logs, layer = np.log(sizes + _F(0.3 * usual + _EPSILON)), layer - layer.mean(axis=0)
        logs -= logs.mean()
        fit = np.linalg.solve(layer.T @ layer + 10 * np.eye(layer.shape[1]), layer.T @ logs)
        weights = np.exp(-_EVENING * np.clip(layer @ fit, logs.min(), logs.max()))
        weights /= max(float(np.sqrt(np.mean((sizes * weights) ** 2))), 0.1)
        self._known, self._cost = (self._known * weights).astype(_F), _F(usual**1.5)

    def _randomise(self, live: Network) -> None:
        for array in (live.first, live.second):
            array[:] = self._random.normal(0, (1.5 / max(len(array), 1)) ** 0.5, array.shape)
        # Or a position that never varies would leave every unit at 0, with nothing to learn from.
        live.first_biases[:] = self._random.normal(0, 0.5, live.units)

    def _differentiate(
        self, live: Network, into: Network, batch: _Batch, inputs: Floats, entropy: float
    ) -> None:
        at, counts, starts = batch.decisions, batch.move_counts, batch.move_starts
        one, two, worths, scores = _forward(live, batch, inputs)
        chances, chosen = np.exp(scores), starts + self._chosen[at]

        weight, advantage = self._known[at] / _F(len(counts)), self._advantages[at]
        ratio = np.minimum(chances[chosen] / self._chances[at], _F(4))
        free = np.where(advantage > 0, ratio < 1 + _CLIP, ratio > 1 - _CLIP)
        pull = advantage * ratio * free * weight
        costs = _F(entropy) * scores
        if batch.anchored is not None and batch.rarities is not None:
            costs += _F(_ANCHOR_WEIGHT) * (scores - batch.anchored) + _F(entropy) * batch.rarities
            costs *= self._cost
        costs -= np.repeat(np.add.reduceat(chances * costs, starts), counts)
        slopes = chances * (np.repeat(pull, counts) + np.repeat(weight, counts) * costs)
        slopes[chosen] -= pull
        if self._stand_off:
            # Entropy cannot bring back a move that has died out, since its pull dies with the move.
            evenly = np.repeat(1 / counts, counts).astype(_F)
            slopes += _F(_STIRRING) * np.repeat(weight, counts) * (chances - evenly)

        terms = np.repeat(slopes, batch.pair_counts)
        terms *= batch.pair_values
        errors = (worths[:, -1] - self._targets[at]) * weight * _F(_VALUE_WEIGHT)
        worths[:] = 0
        np.add.at(worths.reshape(-1), batch.pair_inputs, terms)
        worths[:, -1] = errors
        ones = np.ones(len(counts), _F)
        np.matmul(worths.T, two, out=into.heads)
        np.matmul(ones, worths, out=into.head_biases)
        back = worths @ live.heads
        back *= two > 0
        np.matmul(one.T, back, out=into.second)
        np.matmul(ones, back, out=into.second_biases)
        back = back @ live.second.T
        back *= one > 0
        np.matmul(inputs.T, back, out=into.first)
        np.matmul(ones, back, out=into.first_biases)

    def _adam(self, flats: Sequence[Floats], gradient: Floats, rate: float) -> None:
        weights, mean, square = flats
        self._steps += 1
        mean += _F(1 - _MOMENTUM) * (gradient - mean)
        gradient *= gradient
        square += _F(1 - _MEMORY) * (gradient - square)
        rate *= (1 - _MEMORY**self._steps) ** 0.5 / (1 - _MOMENTUM**self._steps)
        np.sqrt(square, out=gradient)
        gradient += _F(_EPSILON)
        np.divide(mean, gradient, out=gradient)
        gradient *= _F(rate)
        weights -= gradient
        if self._recipe.decay:
            weights *= _F(1 - self._recipe.decay * rate)


def _forward(live: Network, batch: _Batch, inputs: Floats) -> tuple[Floats, Floats, Floats, Floats]:
    """Both layers, the worths, and the logarithm of each move's chance."""
    counts, starts = batch.move_counts, batch.move_starts
    one = inputs @ live.first
    one += live.first_biases
    np.maximum(one, 0, out=one)
    two = one @ live.second
    two += live.second_biases
    np.maximum(two, 0, out=two)
    worths = two @ live.heads.T
    worths += live.head_biases
    terms = worths.take(batch.pair_inputs, mode="clip")
    terms *= batch.pair_values
    scores = np.add.reduceat(terms, batch.pair_starts)
    scores -= np.repeat(np.maximum.reduceat(scores, starts), counts)
    scores -= np.repeat(np.log(np.add.reduceat(np.exp(scores), starts)), counts)
    return one, two, worths, scores


def _rarities(batch: _Batch, amounts: Floats) -> Floats:
    """Variety counts by action first, or twenty sizes of bet would outweigh one way to give up.

    Within an action it leans to small amounts, since a great stake on a whim is a great loss.
    """
    starts = batch.pair_starts
    sizes = np.add.reduceat(amounts[batch.pair_inputs] * batch.pair_values, starts)
    # A move's first input is its action.
    actions = batch.pair_rows[starts] * len(amounts) + batch.pair_inputs[starts]
    which = np.unique(actions, return_inverse=True)[1]
    totals = np.bincount(which, np.exp(-sizes.astype(float)))
    rarities: Floats = (sizes + np.log(totals)[which]).astype(_F)
    return rarities


def _scaled(part: Network, seen: _Scaling, moves: _Scaling) -> Network:
    """Change it in place, to give the same results from scaled inputs."""
    head_factors = np.append(moves.factors, _F(1))
    part.first_biases += seen.means @ part.first
    part.first /= seen.factors[:, None]
    part.heads /= head_factors[:, None]
    part.head_biases /= head_factors
    return part


def _densified(batch: _Batch, seen: _Scaling, moves: _Scaling) -> Floats:
    """The scaled inputs of the positions. The batch's pairs become places in a table of worths."""
    inputs = np.empty((len(batch.move_counts), len(seen.inputs)), _F)
    inputs[:] = -seen.means * seen.factors
    columns = seen.columns[batch.position_inputs]
    scaled = batch.position_values * seen.factors[columns]
    np.add.at(inputs.reshape(-1), batch.position_rows * len(seen.inputs) + columns, scaled)
    columns = moves.columns[batch.pair_inputs]
    batch.pair_values *= moves.factors[columns]
    batch.pair_inputs = batch.pair_rows * (len(moves.inputs) + 1) + columns
    return inputs


def _gathered(network: Network, seen: _Scaling, moves: _Scaling) -> tuple[Floats, Network]:
    """The rows that a round needs, as one flat array and as a Network of views into it."""
    arrays = list(network.with_inputs(seen.inputs, moves.inputs).arrays().values())
    flat = np.concatenate([array.ravel() for array in arrays])
    views = np.split(flat, np.cumsum([array.size for array in arrays])[:-1])
    return flat, Network(*(x.reshape(y.shape) for x, y in zip(views, arrays, strict=True)))


def _scatter(part: Network, whole: Network, seen: _Scaling, moves: _Scaling) -> None:
    heads = np.append(moves.inputs, -1)
    whole.first[seen.inputs], whole.first_biases[:] = part.first, part.first_biases
    whole.second[:], whole.second_biases[:] = part.second, part.second_biases
    whole.heads[heads], whole.head_biases[heads] = part.heads, part.head_biases
