"""The driver of the vector environment: many games at once, each making one move a call."""

from __future__ import annotations

from playspec.learning.inputs.candidates import MOST_MOVES
from playspec.learning.inputs.encoding import Encoding
from playspec.learning.inputs.writing import SEAT, equal, less, minus, more, plus, times
from playspec.learning.selfplay import MOST_ENDS, Drivers
from playspec.program import ir, layout
from playspec.program.coder import Coder, binary, primitive
from playspec.program.drivers import refuel
from playspec.program.entries import Entry

# A row for each game: these, then whether each seat won the game that just ended, then its score.
ACTION, SEED, MADE, MOVER, COUNT, ENDED, ENDING, WON = range(8)
# The ACTION that begins a game.
DEAL = -1
# The MOVER of a game that could not begin.
NOBODY = -1
MOST_DEALS = 1_000
_MOST_OUTPUTS = 2_000_000


class SteppingDrivers(Drivers):
    """A call starts at game `self.game`, and stops early if its outputs grow long.

    It outputs the pairs of each legal move, and `ends` gets the number of pairs of each.
    `observations` has a row for each game, which the caller clears.
    """

    exports = ("step games",)

    def __init__(self, encoding: Encoding, games: int) -> None:
        super().__init__(encoding)
        self.games, self.width = games, len(encoding.position_names)
        self.field_count = WON + 2 * self.players
        self.fields = self.take(games * self.field_count)
        self.observations = self.take(games * self.width)
        # For each game, the offer that each of its actions stands for.
        self._offers = self.take(games * MOST_MOVES)
        self._parks = self.take(games * self.parked_size)
        out = Coder(self.program)
        self._observe(out)
        self._finish(out)
        self._step(out)

    def _get(self, row: ir.Value, field: int) -> ir.Value:
        return ir.Load(self.fields + field, row)

    def _set(self, out: Coder, row: ir.Value, field: int, value: ir.Value) -> None:
        out.emit(ir.Store(self.fields + field, row, value))

    def _observe(self, out: Coder) -> None:
        ends, count = self.encoding.ends, ir.Load(self.encoding.candidates.count)
        with out.function("observe", row := out.reg()):
            out.call("list moves")
            out.call("tell inputs")
            offers = plus(times(ir.Load(self.game), MOST_MOVES), self._offers)
            out.do("copy_numbers", offers, self.encoding.candidates.indexes, count)
            self._set(out, row, MOVER, SEAT)
            self._set(out, row, COUNT, count)
            noted = out.let(ir.Load(self.end_count))
            with out.counting(0, minus(count, 1)) as move:
                size = minus(ir.Load(ends + 1, move), ir.Load(ends, move))
                out.emit(ir.Store(self.ends, plus(noted, move), binary(">>", size, 1)))
            out.store(self.end_count, plus(noted, count))
            start, at = out.let(ir.Load(ends, count)), out.let(ir.Load(ends, count))
            target = out.let(times(ir.Load(self.game), self.width))
            with out.loop():
                out.break_if(equal(at, ir.Load(ends + 1, count)))
                index, value = primitive("written", at), primitive("written", plus(at, 1))
                out.emit(ir.Store(self.observations, plus(target, index), value))
                out.assign(at, plus(at, 2))
            out.do("rewind", start)

    def _finish(self, out: Coder) -> None:
        won = self.program.layout.address(self.program.rules.stores.won)
        with out.function("finish game", row := out.reg()):
            self._set(out, row, ENDED, 1)
            self._set(out, row, ENDING, ir.Load(layout.ENDING))
            with out.counting(1, self.players) as seat:
                refuel(out)
                self._set(out, plus(row, seat), WON - 1, ir.Load(won, seat))
                self._set(out, plus(row, seat), WON - 1 + self.players, out.call("score", seat))

    def _step(self, out: Coder) -> None:
        """In: the high half of the seeds. A game that ends is followed by the next at once."""
        game = ir.Load(self.game)
        with out.function("step games"):
            self._begin(out)
            with out.loop():
                out.break_if(equal(less(game, self.games), 0))
                out.break_if(more(primitive("output_count"), _MOST_OUTPUTS))
                out.break_if(more(ir.Load(self.end_count), MOST_ENDS))
                row = out.let(times(game, self.field_count))
                park = out.let(plus(times(game, self.parked_size), self._parks))
                self._set(out, row, ENDED, 0)
                out.store(layout.MOVER, 0)
                with out.when(more(action := out.let(self._get(row, ACTION)), DEAL)):
                    self._move(out, row, park, action)
                # A game may be over before anybody has moved.
                with out.counting(1, MOST_DEALS):
                    out.break_if(SEAT)
                    self._set(out, row, SEED, plus(self._get(row, SEED), self.games))
                    self._set(out, row, MADE, 0)
                    out.call("deal", primitive("input", 0), self._get(row, SEED))
                with out.when(equal(SEAT, 0)):
                    self._set(out, row, MOVER, NOBODY)
                    out.emit(ir.Return())
                out.do("park", park)
                out.call("observe", row)
                out.store(self.game, plus(game, 1))

    def _move(self, out: Coder, row: ir.Reg, park: ir.Reg, action: ir.Reg) -> None:
        out.do("unpark", park)
        refuel(out)
        out.call(Entry.REOFFER)
        offer = out.let(ir.Load(self._offers, plus(times(ir.Load(self.game), MOST_MOVES), action)))
        # The fillings of ranges and sets come after the plain offers, and are dear to list.
        with out.when(equal(less(offer, primitive("offered")), 0)):
            out.call("list moves")
        out.do("take", offer)
        self._set(out, row, MADE, plus(self._get(row, MADE), 1))
        out.call("policy apply")
        with out.when(equal(SEAT, 0)):
            out.call("finish game", row)
