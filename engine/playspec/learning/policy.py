"""A Policy: how to play one game, as `playspec.train` learned it."""

from __future__ import annotations

from os import PathLike
from pathlib import Path
from typing import Any

from playspec.api import waiting
from playspec.api.game import State, playthrough_of
from playspec.errors import IllegalMove, SettingError
from playspec.learning import policy_file
from playspec.learning.model import Checkpoint, Model
from playspec.learning.network import chances
from playspec.learning.reading import read_inputs
from playspec.moves.spelling import Move

# An edge over `random` of fewer standard errors than this may be luck.
_LEAST_EDGE, _PLAIN_EDGE = 2, 4


class Policy:
    """Make one with `playspec.train`. It is for one spec, player count and set of options."""

    def __init__(self, model: Model) -> None:
        self._model = model

    @classmethod
    def open(cls, path: str | PathLike[str]) -> Policy:
        return cls(policy_file.read(Path(path)))

    def save(self, path: str | PathLike[str]) -> None:
        policy_file.write(self._model, Path(path))

    @property
    def curve(self) -> tuple[Checkpoint, ...]:
        """How it did against `random` as it learned. The last point is how it does now."""
        return self._model.curve

    @property
    def games(self) -> int:
        """How many games it learned from."""
        return self.curve[-1].games

    @property
    def learned(self) -> bool:
        """False if it cannot be told from `random`."""
        edges = [point.edge for point in self.curve]
        # A careful player folds to wild bets, and wins less from `random` than it did at first.
        if self._model.goal.stakes and max(edges) >= _PLAIN_EDGE:
            return edges[-1] > -_LEAST_EDGE
        return edges[-1] >= _LEAST_EDGE

    def probabilities(self, state: State) -> dict[Move, float]:
        """For the mover, from what that seat knows. Of a range or a set it gives a spread."""
        if not isinstance(state, State):
            raise SettingError(f"a policy reads a State, not a {type(state).__name__}")
        playthrough, model = playthrough_of(state), self._model
        model.require_fit(playthrough.compiled)
        if state.over:
            raise IllegalMove("the game is over")
        playthrough = waiting.to_think_in(playthrough, waiting.to_move(playthrough))
        inputs, found = read_inputs(playthrough), dict[Move, float]()
        scores, _ = model.network_for(playthrough.compiled).judge(inputs.stretches)
        for offer, chance in zip(inputs.offers, chances(scores, model.sharpness), strict=True):
            move = playthrough.move(offer)
            found[move] = found.get(move, 0.0) + float(chance)
        return found

    def __repr__(self) -> str:
        return f"<Policy for {self._model.game}, from {self.games:,} games>"

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpickled, (policy_file.to_bytes(self._model),)


def _unpickled(data: bytes) -> Policy:
    return Policy(policy_file.from_bytes(data))


def model_of(policy: Policy) -> Model:
    """For the engine's own packages."""
    if not isinstance(policy, Policy):
        raise SettingError(f"a policy is what `playspec.train` gives, not {type(policy).__name__}")
    return policy._model  # noqa: SLF001
