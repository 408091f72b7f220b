"""The driver with which `expert` plays moves out, with a policy in every seat."""

from __future__ import annotations

from collections.abc import Sequence

from playspec.bots.thinking import notes, redealing
from playspec.learning.arena import Arena, Numbers
from playspec.learning.inputs.encoding import Encoding
from playspec.learning.inputs.writing import SEAT, equal, minus, plus
from playspec.learning.selfplay import Drivers
from playspec.machine.position import Compiled
from playspec.program import ir
from playspec.program.coder import Coder, primitive
from playspec.program.drivers import refuel
from playspec.program.entries import Entry
from playspec.program.program import BOTS, GAME, Trap

_LONGEST_ROLLOUT = 400


class RolloutDrivers(Drivers):
    exports = ("loosen", "roll out")

    def __init__(self, encoding: Encoding) -> None:
        super().__init__(encoding)
        self._deal = self.take(self.parked_size)
        out = Coder(self.program)
        redealing.write(out)
        with out.function("loosen"):
            notes.note_inputs(out, notes.LOOSE, 1, primitive("input", 0))
        self._roll_out(out)

    def _roll_out(self, out: Coder) -> None:
        """In: a stored world, a seed, how many of the mover's decisions to look ahead, the number
        of moves, and each one's key. Each move that is legal there is played out as one game.
        """
        world, seed, ahead, count = (primitive("input", n) for n in range(4))
        candidates = self.encoding.candidates
        with out.function("roll out"):
            self._begin(out)
            out.call("enter afresh", world, 2, seed)
            for stream in (GAME, BOTS):
                out.do("seed", stream, 1, seed)
            out.do("park", self._deal)
            with out.counting(0, minus(count, 1)) as move:
                out.store(self.game, move)
                out.do("unpark", self._deal)
                refuel(out)
                out.call(Entry.REOFFER)
                out.call("list moves")
                found, seat = out.let(0), out.let(SEAT)
                with out.counting(0, minus(ir.Load(candidates.count), 1)) as number:
                    out.do("take", out.let(ir.Load(candidates.indexes, number)))
                    out.assign(found, equal(out.call(Entry.KEY), primitive("input", plus(move, 4))))
                    out.break_if(found)
                with out.when(found):
                    out.call("note row", seat, 0, 0)
                    self._look_ahead(out, seat, ahead)

    def _look_ahead(self, out: Coder, seat: ir.Reg, ahead: ir.Value) -> None:
        enough = out.let(plus(ir.Load(self.row_count), ahead))
        with out.counting(1, _LONGEST_ROLLOUT):
            out.call("policy apply")
            with out.when(equal(SEAT, 0)):
                out.call("note ending")
                out.emit(ir.Break())
            out.call("policy pick", equal(SEAT, seat))
            out.break_if(equal(ir.Load(self.row_count), enough))


class RolloutArena(Arena):
    def __init__(self, compiled: Compiled) -> None:
        super().__init__(compiled, RolloutDrivers)

    def loosen(self, laid_out: Sequence[int]) -> None:
        """From now on, each rollout first deals these cards of its world again."""
        self.call("loosen", len(laid_out), *laid_out)

    def roll_out(self, world: int, seed: int, ahead: int, keys: Sequence[int]) -> Numbers | None:
        """The rows of a game for each move. None if the rules fail in that world."""
        try:
            return self._run("roll out", world, seed, ahead, len(keys), *keys).rows
        except Trap:
            return None
