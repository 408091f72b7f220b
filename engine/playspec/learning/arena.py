"""An Arena: one instance of a game's module, in which policies play."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from playspec.api.playthrough import Deal, Playthrough
from playspec.errors import RuleFault, SettingError, printable
from playspec.learning import selfplay
from playspec.learning.inputs.encoding import Encoding
from playspec.learning.network import Network
from playspec.learning.selfplay import Drivers
from playspec.machine.position import Compiled, Position
from playspec.machine.runner import native_module
from playspec.native.limits import OutOfRoom, Unavailable
from playspec.program import pcg
from playspec.program.entries import Offer
from playspec.program.program import Trap

if TYPE_CHECKING:
    from playspec.native.module import Module

Numbers = NDArray[np.int32]


@dataclass
class Notes:
    """What a driver noted: its `rows`, and the ends of each decision's stretches of `pairs`."""

    rows: Numbers
    ends: Numbers
    pairs: Numbers


def _build(compiled: Compiled, kind: type[Drivers], *sizes: int) -> tuple[Drivers, Module]:
    drivers = kind(compiled.once(Encoding), *sizes)
    return drivers, native_module()(drivers.program, drivers.exports)


class Arena:
    """For one thread at a time. All seats play as `random` does until they are given weights."""

    def __init__(self, compiled: Compiled, kind: type[Drivers] = Drivers, *sizes: int) -> None:
        if compiled.rules.extensions:
            raise SettingError("bots learn card games only, and this one has a board or a field")
        self.compiled = compiled
        try:
            self.drivers, module = compiled.once(_build, kind, *sizes)
            self.instance = module.instance()
        except OutOfRoom:
            raise _too_large() from None
        except Unavailable as error:
            cause = printable(" ".join(str(error).split())[:300])
            raise SettingError(f"bots cannot learn on this computer: {cause}") from None
        self.numbers: Numbers = np.frombuffer(self.instance.memory, np.int32)
        self.store(0, compiled.blank(), [0] * self.drivers.program.extra)

    def store(self, slot: int, position: Position, recall: list[int]) -> None:
        try:
            self.instance.store(slot, position.numbers + recall, position.lists)
        except OutOfRoom:
            raise _too_large() from None

    def load(self, network: Network, sharpness: float, policy: int = 0) -> None:
        """There is room for policies 0 and 1."""
        start = self.drivers.weights[policy]
        network.pack(self.numbers[start:][: self.drivers.weights_size].view(np.float32), sharpness)

    def seat(self, policies: Sequence[int | None]) -> None:
        """Each seat's policy, or None for `random`."""
        addresses = [0 if x is None else self.drivers.weights[x] for x in policies]
        self.numbers[self.drivers.seated + 1 :][: len(addresses)] = addresses

    def give_up_after(self, moves: int) -> None:
        """From now on a game ends once seat 1's standing has reached no new height for so long."""
        self.numbers[self.drivers.patience] = moves

    @property
    def next_game(self) -> int:
        return int(self.numbers[self.drivers.game])

    def go_to(self, game: int) -> None:
        """Give up the game at hand, if any."""
        self.numbers[self.drivers.game], self.numbers[self.drivers.running] = game, 0

    def play_on(self, series: int, last: int, most_rows: int, noting: int) -> Notes:
        """Game n has the seed `series * 2**32 + n`. It stops before game `last`, or sooner."""
        try:
            return self._run("play on", series, last, min(most_rows, selfplay.MOST_ROWS), noting)
        except Trap as trap:
            raise self.fault(trap, pcg.whole(series, self.next_game)) from None

    def call(self, name: str, *inputs: int) -> Numbers:
        """The outputs of a driver. A fault of the rules raises Trap."""
        try:
            return np.frombuffer(self.instance.run(name, inputs), np.int32)
        except OutOfRoom:
            raise _too_large() from None

    def _run(self, name: str, *inputs: int) -> Notes:
        at, numbers, pairs = self.drivers, self.numbers, self.call(name, *inputs).reshape(-1, 2)
        rows = numbers[at.rows :][: numbers[at.row_count] * at.row_size].reshape(-1, at.row_size)
        return Notes(rows.copy(), numbers[at.ends :][: numbers[at.end_count]] // 2, pairs)

    def retrace(self, seed: int) -> Iterator[Offer]:
        """The moves of the game with this seed, up to and with one that fails."""
        with suppress(Trap):
            self._run("retrace", *pcg.halves(seed))
        at = self.drivers
        trail = iter(self.numbers[at.trail :][: self.numbers[at.trail_size]].tolist())
        for number in trail:
            values = (
                [next(trail) for _ in range(next(trail))] if x.var.type.of else next(trail)
                for x in self.compiled.actions[number - 1].arguments
            )
            yield (number, *values)

    def fault(self, trap: Trap, seed: int) -> RuleFault:
        """If the weights have changed within the game, its moves cannot be found again."""
        try:
            playthrough = Playthrough(self.compiled, Deal(seed))
            for offer in self.retrace(seed):
                playthrough.play(playthrough.move(offer))
        except RuleFault as fault:
            return fault
        return RuleFault(self.compiled.problem(trap), seed, ["(those of a bot in training)"])


def _too_large() -> SettingError:
    return SettingError("this game is too large or too slow for bots to learn; use `search`")
