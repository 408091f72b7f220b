"""The rows of this section by name, each with the number of games that it plays by default."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import playspec
from benchmarks import thumbs
from benchmarks.learning import against_open_spiel, against_thumbs, costs, experts
from benchmarks.learning.exploitability import exploitability, uniform
from benchmarks.learning.matches import alone, learned, mean, shown
from benchmarks.learning.settings import HEARTS_WITHOUT_PASSING, SETTINGS, Policies, Setting
from benchmarks.measure import Row
from playspec.analysis.intervals import Interval
from playspec.api.game import compiled_of

_HEARTS_SECONDS = 0.1


class Job(NamedTuple):
    measure: Callable[[Policies, int], Iterator[Row]]
    games: int


def _trained(setting: Setting, policies: Policies) -> tuple[playspec.Game, playspec.Policy, str]:
    policy = policies.get(setting)
    return setting.load(), policy, f"{setting}, trained on {policy.games:,} games"


def _figure(
    spec: str,
    measure: Callable[[playspec.Game, playspec.Policy, int], Interval],
    what: str,
    games: int,
    form: str = ".1%",
) -> Job:
    def rows(policies: Policies, games: int) -> Iterator[Row]:
        game, policy, title = _trained(SETTINGS[spec], policies)
        yield Row(f"{title}: {what}, {games:,} games", shown(measure(game, policy, games), form))

    return Job(rows, games)


def _simple_gin(game: playspec.Game, policy: playspec.Policy, games: int) -> Interval:
    return against_open_spiel.gin_rummy(game, learned(policy), games)


def _hanabi(policies: Policies, games: int) -> Iterator[Row]:
    game, policy, title = _trained(SETTINGS["hanabi"], policies)
    ours, theirs = (
        against_thumbs.hanabi(game, policy, games),
        mean(alone(game, thumbs.hanabi, games)),
    )
    what = f"{title}: mean score, and the rule of thumb's, {games:,} games"
    yield Row(what, shown(ours, ".2f"), shown(theirs, ".2f"), ours.value / theirs.value)


def _exploitability(spec: str, policies: Policies, _games: int) -> Iterator[Row]:
    game, policy, title = _trained(SETTINGS[spec], policies)
    ours, theirs = exploitability(game, policy.probabilities), exploitability(game, uniform)
    yield Row(f"{title}: exploitability, and `random`'s", f"{ours:.3f}", f"{theirs:.3f}")


def _bidding(spec: str, policies: Policies, games: int) -> Iterator[Row]:
    """The spec's own figures, with `learned` in every seat, and with `random` beside it."""
    game, policy, title = _trained(SETTINGS[spec], policies)
    ours = playspec.simulate(game, games=games, seed=1, workers=1, bots="learned", policy=policy)
    theirs = playspec.simulate(game, games=games, seed=1, workers=1)
    for name in compiled_of(game).rules.document.figures:
        figures = (result.figures[name] for result in (ours, theirs))
        trained, blind = (shown(Interval(x.value, x.low, x.high)) if x else "" for x in figures)
        yield Row(f"{title}: `{name}`, and `random`'s, {games:,} deals", trained, blind)


def _duels(
    spec: str, pairs: list[tuple[str, str]], policies: Policies, games: int
) -> Iterator[Row]:
    """With the standard training, which is what people meet at the table."""
    _, policy, title = _trained(replace(SETTINGS[spec], training=None), policies)
    for ours, theirs in pairs:
        figure, even = experts.duel(SETTINGS[spec], policy, games, ours, theirs)
        what = f"{title}: `expert` at `{ours}` against `{theirs}`, {games:,} games"
        yield Row(what, figure, f"{even} if equal")


def _hearts(policies: Policies, games: int) -> Iterator[Row]:
    game, policy, title = _trained(HEARTS_WITHOUT_PASSING, policies)
    bot = playspec.bot("expert", game, seed=1, policy=policy, seconds=_HEARTS_SECONDS)
    result = against_open_spiel.hearts(game, bot.choose, games, _HEARTS_SECONDS)
    yield Row(
        f"{title}: points a deal of `expert` and of OpenSpiel's ISMCTS, {games:,} games",
        f"{result.ours:.2f} at {result.our_seconds:.3f} s a move",
        f"{result.theirs:.2f} at {result.their_seconds:.3f} s a move",
    )
    yield Row("the difference in those points", shown(result.gap, "+.2f"))


def _speed(policies: Policies, games: int) -> Iterator[Row]:
    yield from costs.speed(SETTINGS["lunte"], policies.get(SETTINGS["lunte"]), games)


def _memory(_policies: Policies, games: int) -> Iterator[Row]:
    yield costs.memory(SETTINGS["lunte"], games)


_WINS = "wins against the rule of thumb"
_OTHER_BOTS = [("normal", "learned"), ("normal", "search")]
_LEVELS = [("normal", "easy"), ("hard", "normal")]
JOBS = {
    "lunte": _figure("lunte", against_thumbs.lunte, "wins against three rules of thumb", 2_000),
    "tidewater": _figure("tidewater", against_thumbs.tidewater, _WINS, 1_000),
    "spades": _figure("spades", against_thumbs.spades, _WINS, 4_000),
    "gin-rummy": _figure("gin-rummy", against_thumbs.gin_rummy, _WINS, 1_000),
    "simple-gin": _figure("gin-rummy", _simple_gin, "wins against `SimpleGinRummyBot`", 1_000),
    "holdem": _figure(
        "holdem", against_thumbs.holdem, "chips won from the rule of thumb", 20_000, "+.2f"
    ),
    "hanabi": Job(_hanabi, 500),
    "kuhn-poker": Job(partial(_exploitability, "kuhn-poker"), 0),
    "leduc-poker": Job(partial(_exploitability, "leduc-poker"), 0),
    "blackjack": _figure(
        "blackjack",
        against_thumbs.blackjack,
        "gain over basic strategy, as a share of the stake",
        100_000,
        "+.2%",
    ),
    **{f"expert:{spec}": Job(partial(_duels, spec, _OTHER_BOTS), 48) for spec in SETTINGS},
    **{f"bidding:{spec}": Job(partial(_bidding, spec), 4_000) for spec in ("bridge", "skat")},
    "hearts": Job(_hearts, 200),
    "klondike": _figure("klondike", experts.klondike, "wins of `expert` at `normal`", 100),
    **{f"levels:{spec}": Job(partial(_duels, spec, _LEVELS), 48) for spec in ("lunte", "spades")},
    "speed": Job(_speed, 20_000),
    "memory": Job(_memory, 100_000),
}


def measure(names: list[str], policies: Policies, games: int | None = None) -> Iterator[Row]:
    for name in names:
        yield from JOBS[name].measure(policies, games or JOBS[name].games)
