"""The `expert` bot against our other bots, and its levels against each other."""

from __future__ import annotations

from functools import partial
from statistics import fmean

import playspec
from benchmarks.learning.against_thumbs import chips_gained
from benchmarks.learning.matches import Player, alone, difference, match, shown, won
from benchmarks.learning.settings import Setting
from playspec.analysis.intervals import Interval, wilson

# In these, everybody has the same score.
_TOGETHER = ("blackjack", "freecell", "hanabi", "klondike", "last-lantern")
# In these, it matters how much is won, and not how often.
_FOR_CHIPS = ("holdem", "kuhn-poker", "leduc-poker")
# Moves without a new best standing.
_PATIENCE = 40


def player(name: str, game: playspec.Game, policy: playspec.Policy) -> Player:
    """`learned`, `search` at `normal`, or `expert` at the level that is named."""
    if name == "learned":
        return playspec.bot("learned", game, seed=2, policy=policy).choose
    if name == "search":
        return playspec.bot("search", game, seed=2, level="normal").choose
    return playspec.bot("expert", game, seed=1, policy=policy, level=name).choose


def duel(
    setting: Setting, policy: playspec.Policy, games: int, ours: str, theirs: str
) -> tuple[str, str]:
    """How one `player` does against another, and what the figure would be between equals."""
    game = setting.load()
    first, second = player(ours, game, policy), player(theirs, game, policy)
    if setting.spec in _TOGETHER:
        gap = difference(alone(game, first, games), alone(game, second, games))
        return f"{shown(gap, '+.2f')} in score", "0"
    if setting.spec in _FOR_CHIPS:
        return f"{shown(match(game, first, second, games, chips_gained), '+.2f')} chips", "0"
    share = match(game, first, second, games, partial(won, teams=setting.teams), setting.teams)
    return f"{shown(share)} of wins", f"{1 / (setting.teams or game.players):.1%}"


def _standing(state: playspec.State) -> int:
    """The spec's `estimate`."""
    return state.scores[1] - 2 * sum(len(state.cards("hidden", index=n)) for n in range(1, 8))


def _comes_out(state: playspec.State, choose: Player) -> bool:
    """With free passes a deal need never end, so it is lost once it has been stuck for a while."""
    best, idle = _standing(state), 0
    while state.to_move and idle < _PATIENCE:
        state.play(choose(state))
        standing = _standing(state)
        best, idle = (standing, 0) if standing > best else (best, idle + 1)
    return bool(state.winners)


def klondike(game: playspec.Game, policy: playspec.Policy, games: int) -> Interval:
    """The share of deals that `expert` at `normal` wins."""
    choose = player("normal", game, policy)
    return wilson(fmean(_comes_out(game.start(seed=x), choose) for x in range(games)), games)
