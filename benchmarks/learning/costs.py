"""What learning costs in time and memory, against bare random play on one core."""

from __future__ import annotations

import playspec
from benchmarks.learning.settings import Setting
from benchmarks.measure import Row, in_fresh_process, rates
from playspec.api.game import compiled_of
from playspec.learning.training import train_for_decisions


def _against(what: str, rate: float, bare: float) -> Row:
    return Row(what, f"{rate:,.0f} (1/{bare / rate:.1f})", f"{bare:,.0f}", rate / bare)


def speed(setting: Setting, policy: playspec.Policy, games: int) -> list[Row]:
    """Decisions a CPU second. Training is not credited with the moves that are forced."""
    game = setting.load()

    def moves(count: int, **bots: object) -> float:
        return count * playspec.simulate(game, games=count, seed=1, workers=1, **bots).mean_moves

    def train() -> float:
        train_for_decisions(compiled_of(game), decisions, None, None)
        return decisions

    decisions = int(moves(games, bots="learned", policy=policy))
    bare, played, trained = rates(
        lambda: moves(10 * games),
        lambda: moves(games, bots="learned", policy=policy),
        train,
        rounds=3,
    )
    what = f"{setting}: decisions a second"
    return [
        _against(f"{what} in training", trained, bare),
        _against(f"{what} between `learned` bots", played, bare),
    ]


def memory(setting: Setting, games: int) -> Row:
    trained, megabytes = in_fresh_process(
        "import playspec\n"
        f"game = playspec.load({setting.spec!r}, {setting.players}, {dict(setting.options)!r})\n"
        f"print(playspec.train(game, games={games}, seed=1, workers=1).games)"
    )
    return Row(f"{setting}: peak memory in training on {trained:,.0f} games", f"{megabytes:.0f} MB")
