"""The drivers that let policies play inside the module, and note what training needs of it."""

from __future__ import annotations

from dataclasses import replace

from playspec.learning.inputs.candidates import MOST_MOVES
from playspec.learning.inputs.encoding import Encoding
from playspec.learning.inputs.writing import (
    SEAT,
    Room,
    bits_or,
    bump,
    equal,
    less,
    more,
    plus,
    times,
)
from playspec.learning.network import MOST_UNITS, Network
from playspec.native.layout import MemoryMap
from playspec.program import ir
from playspec.program.coder import Coder, binary, primitive
from playspec.program.drivers import refuel
from playspec.program.entries import Entry
from playspec.program.layout import ENDING, MOVES
from playspec.program.program import BOTS

# A row for each decision that has a choice: these, each seat's standing, and any `side`s.
# After a game comes a row whose seat is 0, with the ending, the winners' bits and the length.
ROW_GAME, ROW_SEAT, ROW_MOVES, ROW_CHOSEN, ROW_CHANCE, ROW_VALUE, ROW_STANDINGS = range(7)
ROW_ENDING, ROW_WINNERS, ROW_LENGTH = ROW_MOVES, ROW_CHOSEN, ROW_CHANCE
# What a driver notes of a decision.
NOTHING, ROW, ROW_AND_INPUTS = range(3)

MOST_ROWS, POLICIES = 40_000, 2
MOST_ENDS, _MOST_OUTPUTS, _MOST_TRAIL = 400_000, 3_000_000, 1_000_000
# The work area of `decide`: the chance of the move, the value, a stamp, two layers, the scores.
_WORK = 16 + 2 * MOST_UNITS + MOST_MOVES
# Three streams of chance, of two numbers each.
_STREAMS = 6
# A call hands back after this many moves, so that Ctrl-C and deadlines are heard.
_MOST_MOVES_A_CALL = 20_000


class Drivers:
    """`seated` has, for each seat, the address of its weights, or 0 to play as `random` does."""

    exports: tuple[str, ...] = ("play on", "retrace")

    def __init__(self, encoding: Encoding) -> None:
        self.encoding, plain = encoding, encoding.program
        self.program = replace(plain, functions=dict(plain.functions), faults=plain.faults[:])
        self.players = players = plain.rules.players
        positions, moves = len(encoding.position_names), len(encoding.move_names)
        room = Room(plain.size + plain.spare)

        def aligned(size: int) -> int:
            room.take(-room.end % 16)
            return room.take(size)

        self.weights_size = Network.packed_size(positions, moves)
        self.weights = [aligned(self.weights_size) for _ in range(POLICIES)]
        self._work = aligned(_WORK + 2 * (moves + max(positions, MOST_UNITS) + 1))
        self.seated = room.take(players + 1)
        # The number of the game at hand, and whether it is under way.
        self.game, self.running = room.take(1), room.take(1)
        # After so many moves without a better standing for seat 1, a game is given up. 0 is never.
        self.patience, self._best, self._idle = (room.take(1) for _ in range(3))
        self.row_size = ROW_STANDINGS + players * (1 + ("side" in plain.rules.measures))
        self.row_count, self.rows = room.take(1), room.take((MOST_ROWS + 2) * self.row_size)
        self.end_count, self.ends = room.take(1), room.take(MOST_ENDS + MOST_MOVES + 1)
        self.trail_size, self.trail = room.take(1), room.take(_MOST_TRAIL)
        self.program.spare = room.end - plain.size
        out = Coder(self.program)
        self._choosing(out)
        self._play_on(out)
        self._retrace(out)

    @property
    def parked_size(self) -> int:
        """The room that `park` needs for a game."""
        return MemoryMap(self.program).slot_size // 4 + _STREAMS

    def take(self, size: int) -> int:
        """The address of more room, for drivers that are added to these."""
        self.program.spare += size
        return self.program.size + self.program.spare - size

    def _choosing(self, out: Coder) -> None:
        encoding, count = self.encoding, ir.Load(self.encoding.candidates.count)
        with out.function("note row", seat := out.reg(), moves := out.reg(), chosen := out.reg()):
            at = out.let(times(ir.Load(self.row_count), self.row_size))
            chance = ir.Select(seat, ir.Load(self._work), ir.Load(MOVES))
            values: tuple[ir.Value, ...] = (
                ir.Load(self.game),
                seat,
                moves,
                chosen,
                chance,
                ir.Load(self._work + 1),
            )
            for field, value in enumerate(values):
                out.emit(ir.Store(self.rows + field, at, value))
            with out.counting(1, self.players) as other:
                standing = out.call("standing", other)
                out.emit(ir.Store(self.rows + ROW_STANDINGS - 1, plus(at, other), standing))
                if "side" in out.program.rules.measures:
                    sides = self.rows + ROW_STANDINGS + self.players - 1
                    out.emit(ir.Store(sides, plus(at, other), out.call("true side", other)))
            bump(out, self.row_count, 0)
        with out.function("note ending"):
            winners = out.let(0)
            won = out.program.layout.address(out.program.rules.stores.won)
            with out.counting(1, self.players) as seat:
                out.assign(winners, bits_or(winners, binary("<<", ir.Load(won, seat), seat)))
            out.call("note row", 0, ir.Load(ENDING), winners)
        # It leaves the mover's move taken, as `pick` does.
        with out.function("policy pick", noting := out.reg()):
            with out.when(equal(weights := out.let(ir.Load(self.seated, SEAT)), 0)):
                out.emit(ir.Return(ir.Call(Entry.PICK)))
            out.call("list moves")
            chosen = out.let(0)
            with out.when(more(count, 1)):
                start = out.let(primitive("output_count"))
                out.call("tell inputs")
                roll = out.let(primitive("random", BOTS, 2**24))
                out.assign(
                    chosen, primitive("decide", encoding.ends, count, weights, self._work, roll)
                )
                with out.when(noting):
                    out.call("note row", SEAT, count, chosen)
                with out.when(equal(noting, ROW_AND_INPUTS)):
                    to = plus(ir.Load(self.end_count), self.ends)
                    out.do("copy_numbers", to, encoding.ends + 1, plus(count, 1))
                    bump(out, self.end_count, 0, plus(count, 1))
                with out.otherwise():
                    out.do("rewind", start)
            out.do("take", out.let(ir.Load(encoding.candidates.indexes, chosen)))
        with out.function("policy apply"):
            out.call("remember move")
            out.call(Entry.APPLY)

    def _begin(self, out: Coder) -> None:
        out.store(self.row_count, 0)
        out.store(self.end_count, 0)

    def _play_on(self, out: Coder) -> None:
        """In: the high half of the seeds, the game to stop before, the most rows, what to note.

        It may stop within a game, and the next call goes on from there.
        """
        high, last, most, noting = (primitive("input", n) for n in range(4))
        with out.function("play on"):
            self._begin(out)
            with out.when(ir.Load(self.running)):
                refuel(out)
                out.call(Entry.REOFFER)
            with out.counting(1, _MOST_MOVES_A_CALL):
                full = bits_or(
                    more(primitive("output_count"), _MOST_OUTPUTS),
                    more(ir.Load(self.end_count), MOST_ENDS),
                )
                out.break_if(bits_or(full, equal(less(ir.Load(self.row_count), most), 0)))
                with out.when(equal(ir.Load(self.running), 0)):
                    out.break_if(equal(less(ir.Load(self.game), last), 0))
                    out.call("deal", high, ir.Load(self.game))
                    out.store(self.running, 1)
                    out.store(self._best, -(2**31) + 1)
                with out.when(SEAT):
                    out.call("policy pick", noting)
                    out.call("policy apply")
                with out.when(bits_or(equal(SEAT, 0), self._stalled(out))):
                    out.call("note ending")
                    out.store(self.running, 0)
                    bump(out, self.game, 0)

    def _stalled(self, out: Coder) -> ir.Value:
        with out.when(ir.Load(self.patience)):
            bump(out, self._idle, 0)
            with out.when(more(standing := out.call("standing", 1), ir.Load(self._best))):
                out.store(self._best, standing)
                out.store(self._idle, 0)
        return more(ir.Load(self._idle), ir.Load(self.patience))

    def _retrace(self, out: Coder) -> None:
        """In: the halves of a seed. `trail` gets the offers, with a length before each list."""
        actions = out.program.rules.actions.values()
        with out.function("add to trail", value := out.reg()):
            with out.when(less(ir.Load(self.trail_size), _MOST_TRAIL)):
                out.emit(ir.Store(self.trail, ir.Load(self.trail_size), value))
                bump(out, self.trail_size, 0)
        with out.function("retrace"):
            out.store(self.trail_size, 0)
            out.call("deal", primitive("input", 0), primitive("input", 1))
            with out.loop():
                out.break_if(equal(SEAT, 0))
                out.call("policy pick", NOTHING)
                out.call("add to trail", taken := out.let(primitive("taken", 0)))
                for number, action in enumerate(actions, 1):
                    with out.when(equal(taken, number)):
                        for n, argument in enumerate(action.arguments, 1):
                            value = out.let(primitive("taken", n), argument.var.type.depth)
                            out.call("add to trail", ir.Length(value) if value.depth else value)
                            if value.depth:
                                with out.each(value) as item:
                                    out.call("add to trail", item)
                out.call("policy apply")
