"""A Model: all that training has found out about a game."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from math import tanh
from typing import NamedTuple
from weakref import WeakKeyDictionary

from playspec.errors import PolicyError, printable
from playspec.learning.fingerprint import fingerprint
from playspec.learning.inputs.encoding import Encoding
from playspec.learning.network import Network
from playspec.learning.rewards import Goal
from playspec.machine.position import Compiled


class Checkpoint(NamedTuple):
    """How a policy did against `random` after so many games and seconds of training.

    `wins` is its share of wins and `standing` its mean estimate or score, over `trials` games with
    seats rotated. The two beside them are what `random` gets in its place. `edge` is by how many
    standard errors it did better.
    """

    games: int
    seconds: float
    trials: int
    wins: float
    random_wins: float
    standing: float
    random_standing: float
    edge: float


@dataclass(eq=False)
class Model:
    """`network` has a row for each of the named inputs. `rules` is a fingerprint."""

    game: str
    players: int
    rules: str
    position_names: Sequence[str]
    move_names: Sequence[str]
    network: Network
    goal: Goal
    value_scale: float
    odds: tuple[float, float]
    curve: tuple[Checkpoint, ...]
    # In play, the scores of moves are multiplied by this, which favours the best ones.
    sharpness: float
    _fitted: WeakKeyDictionary[Compiled, Network] = field(
        default_factory=WeakKeyDictionary, init=False, repr=False
    )

    def chance_of_winning(self, outcome: float) -> float:
        """For a seat that expects this outcome. `odds` are a logistic curve's slope and offset."""
        return (1 + tanh((self.odds[0] * outcome + self.odds[1]) / 2)) / 2

    def require_fit(self, compiled: Compiled) -> None:
        rules = compiled.rules
        if self.rules == fingerprint(compiled):
            return
        if self.game != rules.document.name:
            cause = f"is for {printable(self.game)}, not for {printable(rules.document.name)}"
        elif self.players != rules.players:
            cause = f"is for {self.players} players, not for {rules.players}"
        else:
            cause = f"is outdated: the rules or options of {printable(self.game)} have changed"
        raise PolicyError(f"this policy {cause}; train again")

    def overlap(self, compiled: Compiled) -> float:
        """The share of its inputs that this game has too. Training can go on from a large one."""
        encoding = compiled.once(Encoding)
        pairs = (
            (self.position_names, encoding.position_names),
            (self.move_names, encoding.move_names),
        )
        return min(len(set(own) & set(other)) / max(len(own), 1) for own, other in pairs)

    def network_for(self, compiled: Compiled) -> Network:
        """With a row for each of this game's inputs. Those that it never met count for nothing."""
        if compiled not in self._fitted:
            encoding = compiled.once(Encoding)
            self._fitted[compiled] = self.network.with_inputs(
                rows_of(self.position_names, encoding.position_names),
                rows_of(self.move_names, encoding.move_names),
            )
        return self._fitted[compiled]


def rows_of(known: Sequence[str], wanted: Sequence[str]) -> list[int]:
    rows = {name: row for row, name in enumerate(known)}
    return [rows.get(name, -1) for name in wanted]
