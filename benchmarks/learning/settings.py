"""The exact game behind each row, and the policies trained for them."""

from __future__ import annotations

import hashlib
import sys
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import playspec
from playspec.api.game import compiled_of
from playspec.learning.cache_files import standard_decisions
from playspec.learning.training import train_for_decisions


@dataclass(frozen=True)
class Setting:
    """Options that are not named keep their defaults. `teams` is 0 if each plays alone."""

    spec: str
    players: int
    options: Mapping[str, Any] = field(default_factory=dict)
    training: int | None = None
    teams: int = 0

    def load(self) -> playspec.Game:
        return playspec.load(self.spec, self.players, self.options)

    def __str__(self) -> str:
        options = (f"{name}={value}" for name, value in self.options.items())
        return ", ".join([f"{self.spec} for {self.players}", *options])


_ONE_DEAL = {"deals": 1}
# Every bundled card game, in a short version.
SETTINGS = {
    setting.spec: setting
    for setting in (
        Setting("agram", 3, _ONE_DEAL),
        Setting("allotment", 3, _ONE_DEAL),
        Setting("blackjack", 1, {"deals": 1, "bets": [10]}, 1_000_000),
        Setting("bridge", 4, _ONE_DEAL, 100_000, teams=2),
        Setting("briscola", 2),
        Setting("canasta", 4, _ONE_DEAL, teams=2),
        Setting("cheat", 3),
        Setting("crazy-eights", 4, _ONE_DEAL),
        Setting("cribbage", 2, _ONE_DEAL),
        Setting("cuckoo", 6, _ONE_DEAL),
        Setting("dou-dizhu", 3),
        Setting("duel", 2),
        Setting("durak", 2),
        Setting("estate-sale", 3),
        Setting("euchre", 4, _ONE_DEAL, teams=2),
        Setting("false-colours", 3),
        Setting("freecell", 1),
        Setting("gin-rummy", 2, _ONE_DEAL, 100_000),
        Setting("go-fish", 4),
        Setting("golf", 2, _ONE_DEAL),
        Setting("goofspiel", 2),
        Setting("hanabi", 2, {}, 200_000),
        Setting("hearts", 4, _ONE_DEAL),
        Setting("holdem", 2, _ONE_DEAL, 100_000),
        Setting("klaverjassen", 4, _ONE_DEAL, teams=2),
        Setting("klondike", 1, {"passes": 1000}),
        Setting("kuhn-poker", 2, {}, 1_000_000),
        Setting("last-lantern", 2),
        Setting("leduc-poker", 2, {}, 1_000_000),
        Setting("lunte", 4, {}, 100_000),
        Setting("millrace", 2),
        Setting("night-train", 3),
        Setting("oh-hell", 4, _ONE_DEAL),
        Setting("pitch", 4, _ONE_DEAL, teams=2),
        Setting("president", 4, _ONE_DEAL),
        Setting("rockpool", 2),
        Setting("rummy", 2, _ONE_DEAL),
        Setting("scarto", 3, _ONE_DEAL),
        Setting("schwimmen", 3, _ONE_DEAL),
        Setting("scopa", 2, _ONE_DEAL),
        Setting("skat", 3, _ONE_DEAL, 60_000),
        Setting("skitgubbe", 3),
        Setting("spades", 4, _ONE_DEAL, 250_000, teams=2),
        Setting("sueca", 4, _ONE_DEAL, teams=2),
        Setting("tidewater", 2, {}, 50_000),
        Setting("whist", 4, _ONE_DEAL, teams=2),
        Setting("wreckers", 5),
    )
}
# OpenSpiel's ISMCTS crashes if it is asked for a card to pass.
HEARTS_WITHOUT_PASSING = Setting("hearts", 4, {"deals": 1, "first_pass": "hold"}, 250_000)


def _train(game: playspec.Game, games: int | None) -> playspec.Policy:
    """Without a count of games, it is the training that a game gets unasked."""
    if games:
        return playspec.train(game, seed=1, games=games)
    return train_for_decisions(compiled_of(game), standard_decisions(), None, None)


class Policies:
    """Trains each setting once, with seed 1 and one worker.

    A `folder` keeps the policies for later runs. `training` replaces every count of games.
    """

    def __init__(self, folder: Path | None = None, training: int | None = None) -> None:
        self._folder, self.training = folder, training
        self._trained: dict[str, playspec.Policy] = {}

    def get(self, setting: Setting) -> playspec.Policy:
        games = self.training or setting.training
        digest = hashlib.sha256(str(setting).encode()).hexdigest()[:6]
        name = f"{setting.spec}-{digest}-{games or 'standard'}.policy"
        if name not in self._trained:
            path = self._folder and self._folder / name
            if path and path.exists():
                self._trained[name] = playspec.Policy.open(path)
            else:
                print(f"training {setting}", file=sys.stderr)
                self._trained[name] = _train(setting.load(), games)
                if path:
                    path.parent.mkdir(parents=True, exist_ok=True)
                    self._trained[name].save(path)
        return self._trained[name]
