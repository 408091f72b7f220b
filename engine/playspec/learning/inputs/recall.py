"""What each seat remembers, in a form that is cheap enough to keep inside the module.

For each zone that a seat does not see, it counts the cards of each name that are surely there.
That is less than `Knowledge` holds. For all seats alike, it keeps what `reveal whether` has ruled
out for each card, the last few moves, and how often each seat made each move since the last deal.
It is fed by the notices that feed the logs.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from typing import assert_never

from playspec.language import notices
from playspec.language import tree as t
from playspec.language.rules import Action, Argument, Rules
from playspec.language.secrecy import POSITIONAL, secrecy
from playspec.learning.inputs.hearing import Hearing
from playspec.learning.inputs.traits import MOST_NAMES
from playspec.learning.inputs.writing import (
    SEAT,
    Room,
    bit,
    bits_and,
    bits_or,
    bump,
    clamped,
    differ,
    equal,
    minus,
    more,
    plus,
    sees,
    shows_top,
    table,
    times,
    zone_of,
)
from playspec.program import ir
from playspec.program.coder import Coder, binary, primitive
from playspec.program.program import Program

LAST_MOVES = 5
# A set of names is kept in words of this many bits. Name n is bit n - 1.
WORD = 30
_FULL = 2**WORD - 1
_MOST_COUNTS, _MOST_WORDS, _LARGEST_NUMBER = 40_000, 4, 15
_MOST_MOVE_WORDS = 300
# A move that may put its card below the top of a pile.
_UNSEEN_ARRIVAL = "cards slip in"


class MoveWords:
    """Numbers the public side of moves from 1: an action, and its last argument that all see."""

    def __init__(self, rules: Rules) -> None:
        self.labels = ["none"]
        self.starts: dict[str, int] = {}
        self.told: dict[str, tuple[int, list[str]]] = {}
        for name, action in rules.actions.items():
            self.starts[name] = len(self.labels)
            cases = [(n, x) for n, x in _public_arguments(rules, action) if x]
            if cases and len(self.labels) + len(cases[-1][1]) <= _MOST_MOVE_WORDS:
                self.told[name] = cases[-1]
                self.labels += [f"{name} {case}" for case in cases[-1][1]]
            else:
                self.labels.append(name)


def _public_arguments(rules: Rules, action: Action) -> Iterator[tuple[int, list[str]]]:
    for number, argument in enumerate(() if action.secret else action.arguments, 1):
        type_ = argument.var.type
        if type_.kind in ("number", "flag"):
            yield number, list(map(str, range(_LARGEST_NUMBER + 1 if type_.kind != "flag" else 2)))
        elif type_.kind == "symbol":
            yield number, ["none", *(type_.names or rules.symbols)]
        elif type_.kind == "card" and not secrecy(argument.source):
            names = [card.name.value for card in rules.document.cards]
            yield number, ["none", *names] * (len(names) <= MOST_NAMES)


class Recall:
    """Says where these numbers lie in the state, and writes the functions that keep them."""

    def __init__(self, program: Program, room: Room) -> None:
        self.rules = rules = program.rules
        self.names = names = len(rules.document.cards)
        # Of a seat and a zone: how many cards are known, and then how many of each name.
        self.row = names + 1
        size = rules.players * len(rules.zones) * self.row
        self.counted = names <= MOST_NAMES and size <= _MOST_COUNTS
        self.hearing = Hearing(program, room)
        self.counts = room.take(size * self.counted)
        tested = any(isinstance(notice, notices.RevealWhether) for notice in program.notices)
        self.words = -(-names // WORD) if tested and names <= WORD * _MOST_WORDS else 0
        self.ruled_out = room.take((rules.card_count + 1) * self.words)
        self.move_words = MoveWords(rules)
        # The seat and the word of each, newest first.
        self.last_moves = room.take(2 * LAST_MOVES)
        self.tallies = room.take(rules.players * len(self.move_words.labels))
        self._end = room.end

    def counts_of(self, seat: ir.Value, zone: ir.Value) -> ir.Value:
        """An index from `counts`."""
        return times(plus(times(minus(seat, 1), len(self.rules.zones)), zone), self.row)

    def name_of(self, card: ir.Value) -> ir.Value:
        return table(self.rules.type_of, card)

    def set_of(self, out: Coder, cards: ir.Value) -> list[ir.Reg]:
        """The names of these cards."""
        words = [out.let(0) for _ in range(self.words)]
        with out.each(cards) as card:
            for number, word in enumerate(words):
                out.assign(word, bits_or(word, table(self._bits(number), card)))
        return words

    def _bits(self, word: int) -> Iterator[int]:
        for name in self.rules.type_of:
            yield 1 << (name - 1) % WORD if (name - 1) // WORD == word else 0

    def has(self, words: list[ir.Reg], name: ir.Value) -> ir.Value:
        found: ir.Value = words[0]
        for number, word in enumerate(words[1:], 1):
            found = ir.Select(more(name, number * WORD), word, found)
        return bit(found, table(((n - 1) % WORD for n in range(self.row)), name))

    def ruled_out_for(self, out: Coder, card: ir.Value) -> list[ir.Reg]:
        at = times(card, self.words)
        return [out.let(ir.Load(self.ruled_out + n, at)) for n in range(self.words)]

    def after_test(
        self, out: Coder, card: ir.Value, passing: list[ir.Reg]
    ) -> tuple[ir.Reg, list[ir.Reg]]:
        """Whether a card passes a test, and what is ruled out once all have heard that."""
        passes = out.let(self.has(passing, self.name_of(card)))
        return passes, [
            out.let(bits_or(old, ir.Select(passes, minus(_FULL, word), word)))
            for old, word in zip(self.ruled_out_for(out, card), passing, strict=True)
        ]

    def write(self, out: Coder) -> None:
        """Make the Program's notices feed it. `remember move` is for drivers to call."""
        program = out.program
        for name, function in program.functions.items():
            program.functions[name] = replace(function, body=self._heeding(program, function.body))
        self._write_moves(out)
        self._write_counts(out)
        self._write_hints(out)
        self.hearing.write(out)
        # These two do nothing, unless a driver writes its own.
        with out.function("on move", out.reg(1), out.reg(), out.reg()):
            out.emit(ir.Return())
        with out.function("on turn"):
            out.emit(ir.Return())

    def _heeding(self, program: Program, code: ir.Code, observed: bool = False) -> ir.Code:
        result: ir.Code = []
        for instruction in code:
            match instruction:
                case ir.Observe(body=body):
                    if any(self._calls(program, x) for x in ir.walk(body)):
                        result += self._heeding(program, body, True)
                case ir.Assign(value=ir.Primitive(name="notify")):
                    result += [ir.Assign(None, x) for x in self._calls(program, instruction)]
                case ir.If(test=test, then=then, otherwise=otherwise):
                    arms = (self._heeding(program, arm, observed) for arm in (then, otherwise))
                    result.append(ir.If(test, *arms))
                case ir.Loop(body=body) | ir.For(body=body) | ir.Count(body=body):
                    result.append(replace(instruction, body=self._heeding(program, body, observed)))
                case ir.Burn() if observed:
                    pass
                case _ if isinstance(instruction, ir.Plain | ir.Suspend):
                    result.append(instruction)
                case _:
                    assert_never(instruction)
        return result

    def _calls(self, program: Program, instruction: ir.Instruction) -> list[ir.Call]:
        match instruction:
            case ir.Assign(value=ir.Primitive(name="notify", arguments=[int(number), *values])):
                notice = program.notices[number]
            case _:
                return []
        match notice:
            case notices.Swapping():
                calls = [ir.Call(_UNSEEN_ARRIVAL, (*values[:2], 0))]
                calls.append(ir.Call("on move", (*values[:2], 0)))
                return calls + [ir.Call("unmark", (values[0], 0))] * bool(self.words)
            case notices.Moving():
                calls = [ir.Call(_kind_of_move(notice), (*values[:2], (values[3:] or [0])[0]))]
                calls.append(ir.Call("on move", (*values[:2], int(_is_blind(notice)))))
                placed = ir.Call("unmark", (values[0], self._placed(notice.pick)))
                return calls + [placed] * bool(self.words)
            case notices.Reveal() if self.counted:
                return [ir.Call("remember shown", tuple(values[:2]))]
            case notices.RevealWhether() if self.words and notice.pick.secrecy == POSITIONAL:
                return [ir.Call("remember test", tuple(values[:2]))]
            case notices.Show() | notices.Tell():
                return self.hearing.call(notice, values)
            case notices.NewTurn():
                return [ir.Call("on turn")]
            case notices.Gather():
                return [ir.Call("meeting begins")]
            case notices.SeatActs():
                return [ir.Call("seat acts")]
            case notices.AllActed():
                return [ir.Call("meeting ends")]
            case t.Shuffle():
                return [ir.Call("forget zone", (values[0],))]
            case notices.Reveal() | notices.RevealWhether() | notices.Lacks() | notices.Holds():
                return []
            case notices.Say() | notices.Follow() | notices.Fork() | notices.GameOver() | t.Write():
                return []
            case _:
                assert_never(notice)

    def _placed(self, pick: notices.Pick) -> int:
        """2 if all can tell the places of these cards; 1 if they can when the mover pointed."""
        actions = (action for action in self.rules.actions.values() if not action.secret)
        chosen = {x.var for action in actions for x in action.arguments}
        return 2 if pick.secrecy == POSITIONAL else int(pick.by_place and pick.holders <= chosen)

    def _write_moves(self, out: Coder) -> None:
        words = self.move_words
        with out.function("remember move"):
            taken = out.let(primitive("taken", 0))
            word = out.let(table((0, *words.starts.values()), taken))
            for name in words.told:
                with out.when(equal(taken, out.program.action_number(name))):
                    out.assign(word, self._word(out, name))
            for at in reversed(range(2, 2 * LAST_MOVES)):
                out.store(self.last_moves + at, ir.Load(self.last_moves + at - 2))
            out.store(self.last_moves, SEAT)
            out.store(self.last_moves + 1, word)
            bump(out, self.tallies, self._tally(SEAT, word))

    def times_made(self, out: Coder, seat: ir.Value, action: str) -> ir.Value:
        """How often a seat has made a move with the word of the one that is taken."""
        return ir.Load(self.tallies, self._tally(seat, self._word(out, action)))

    def _tally(self, seat: ir.Value, word: ir.Value) -> ir.Value:
        """An index from `tallies`."""
        return plus(times(minus(seat, 1), len(self.move_words.labels)), word)

    def _word(self, out: Coder, action: str) -> ir.Value:
        number, cases = self.move_words.told[action]
        argument = self.rules.actions[action].arguments[number - 1]
        case = self._case(out, argument, primitive("taken", number), cases)
        return plus(case, self.move_words.starts[action])

    def _case(self, out: Coder, argument: Argument, value: ir.Value, cases: list[str]) -> ir.Value:
        if argument.var.type.kind == "card":
            return self.name_of(out.let(value))
        if argument.var.type.kind == "symbol":
            symbols = ("none", *self.rules.symbols)
            return table((cases.index(x) if x in cases else 0 for x in symbols), out.let(value))
        return clamped(out, value, 0, len(cases) - 1)

    def _wipe(self, out: Coder, start: int, end: int) -> None:
        if start < end:
            out.do("wipe", start, end - start)

    def _forget(self, out: Coder, at: ir.Value) -> None:
        with out.when(ir.Load(self.counts, at)):
            out.do("wipe", plus(at, self.counts), self.row)

    def _add(self, out: Coder, at: ir.Value, name: ir.Value, amount: ir.Value) -> None:
        bump(out, self.counts, at, amount)
        bump(out, self.counts, plus(at, name), amount)

    def _write_counts(self, out: Coder) -> None:
        rules, seats = self.rules, self.rules.players * self.counted
        with out.function("forget zone", zone := out.reg()):
            for seat in range(1, seats + 1):
                self._forget(out, out.let(self.counts_of(seat, zone)))
            self._unmark(out, ir.Zone(zone))
        for kind in ("zone moves", "top moves", "matches move", "cards move", _UNSEEN_ARRIVAL):
            cards, zone, passing = out.reg(1), out.reg(), out.reg(1)
            with out.function(kind, cards, zone, passing):
                out.return_if(equal(ir.Length(cards), 0))
                with out.when(equal(ir.Length(cards), rules.card_count)):
                    self._wipe(out, self.counts, self.last_moves)
                    self._wipe(out, self.tallies, self._end)
                    out.emit(ir.Return())
                with out.counting(1, seats) as viewer:
                    self._follow(out, kind, viewer, cards, zone, passing)
        with out.function("remember shown", cards := out.reg(1), audience := out.reg(1)):
            with out.each(audience) as viewer, out.when(viewer), out.each(cards) as card:
                at = out.let(self.counts_of(viewer, zone := out.let(zone_of(out, card))))
                known = ir.Load(self.counts, plus(at, self.name_of(card)))
                news = equal(bits_or(sees(rules, zone, viewer), known), 0)
                self._add(out, at, self.name_of(card), out.let(bits_and(news, differ(card, 0))))

    def _follow(
        self, out: Coder, kind: str, seat: ir.Reg, cards: ir.Reg, zone: ir.Reg, passing: ir.Reg
    ) -> None:
        rules = self.rules
        to, hidden = out.let(self.counts_of(seat, zone)), out.let(1)
        out.assign(hidden, equal(sees(rules, zone, seat), 0))
        if kind in ("zone moves", "matches move"):
            source = out.let(zone_of(out, ir.Item(cards, 0)))
            with out.when(sees(rules, source, seat)), out.when(hidden), out.each(cards) as card:
                self._add(out, to, self.name_of(card), 1)
            at = out.let(self.counts_of(seat, source))
            whole = kind == "zone moves"
            loop = out.counting(1, self.names) if whole else out.each(passing)
            with out.when(ir.Load(self.counts, at)), loop as item:
                name = item if whole else out.let(self.name_of(item))
                known = out.let(ir.Load(self.counts, plus(at, name)))
                self._add(out, at, name, minus(0, known))
                self._add(out, to, name, times(known, hidden))
            return
        # Of several cards that arrive together, nobody can tell which came from where.
        alone = out.let(equal(ir.Length(cards), 1))
        with out.each(cards) as card:
            source, name = out.let(zone_of(out, card)), out.let(self.name_of(card))
            seen = out.let(sees(rules, source, seat))
            with out.when(equal(seen, 0)):
                out.assign(seen, bits_and(alone, equal(hidden, 0)))
                if kind == "top moves":
                    out.assign(seen, bits_or(seen, shows_top(rules, source)))
                if kind != _UNSEEN_ARRIVAL:
                    out.assign(seen, bits_or(seen, bits_and(alone, shows_top(rules, zone))))
                at = out.let(self.counts_of(seat, source))
                with out.when(seen):
                    was_known = more(ir.Load(self.counts, plus(at, name)), 0)
                    self._add(out, at, name, out.let(minus(0, was_known)))
                with out.otherwise():
                    self._forget(out, at)
            with out.when(bits_and(seen, hidden)):
                self._add(out, to, name, 1)

    def _unmark(self, out: Coder, cards: ir.Value) -> None:
        if self.words:
            with out.each(cards) as card:
                for word in range(self.words):
                    out.emit(ir.Store(self.ruled_out + word, times(card, self.words), 0))

    def _write_hints(self, out: Coder) -> None:
        if not self.words:
            return
        with out.function("remember test", cards := out.reg(1), passing := out.reg(1)):
            names = self.set_of(out, passing)
            with out.each(cards) as card:
                for number, word in enumerate(self.after_test(out, card, names)[1]):
                    out.emit(ir.Store(self.ruled_out + number, times(card, self.words), word))
        with out.function("unmark", cards := out.reg(1), placed := out.reg()):
            self._unmark(out, cards)
            with out.each(cards) as card:
                zone = out.let(zone_of(out, card))
                with out.when(binary("<=", placed, sees(self.rules, zone))):
                    self._unmark(out, ir.Zone(zone))


def _is_blind(notice: notices.Moving) -> bool:
    """Whether the cards are some of a zone, picked by their places and not by their faces."""
    kind = _kind_of_move(notice)
    return kind == "top moves" or (kind == "cards move" and notice.pick.secrecy == POSITIONAL)


def _kind_of_move(notice: notices.Moving) -> str:
    match notice.cards:
        case t.Contents():
            return "zone moves"
        case t.Items(items=[t.Reduce(operation="last", source=t.Contents())]):
            return "cards move" if notice.to_bottom else "top moves"
    return "matches move" if notice.filter and notice.takes_all else "cards move"
