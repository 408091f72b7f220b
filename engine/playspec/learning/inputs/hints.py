"""Inputs about cards that `reveal whether` has narrowed down: how likely each is to pass a test."""

from __future__ import annotations

from playspec.language.rules import Action
from playspec.learning.inputs.measures import Measure, tests_told
from playspec.learning.inputs.position import PositionInputs
from playspec.learning.inputs.recall import WORD
from playspec.learning.inputs.writing import (
    Room,
    Sink,
    bits_and,
    bits_or,
    clamped,
    differ,
    equal,
    less,
    minus,
    more,
    plus,
    put,
    put_one_of,
    representatives,
    sees,
    table,
    times,
    zone_of,
)
from playspec.program import ir
from playspec.program.coder import binary

_MOST_TESTS, _PLACES, _WHOLE = 6, 6, 8
_SIGNS = {"below": less, "at": equal, "above": more}
_Set = list[ir.Reg]


class HintInputs:
    """A *test* is a case of one of the spec's measures of a card, and stands for a set of names."""

    def __init__(self, position: PositionInputs, room: Room) -> None:
        self.position, self.out, self.recall = position, position.out, position.recall
        self.active = bool(self.recall.words and self.recall.counted)
        tests = [
            (measure, case)
            for measure in position.measures.of_card
            if measure.difference or measure.value.type.kind == "flag"
            for case in (_SIGNS if measure.difference else ("above",))
        ]
        self._tests = {
            test: room.take(self.recall.words) for test in tests[: _MOST_TESTS * self.active]
        }
        held = {self.out.rules.type_of[card] for card in self.out.rules.first_copies[1:]}
        self._every = self._constant_set(held)

    def _constant_set(self, names: set[int]) -> list[int]:
        bits = sum(1 << name - 1 for name in names)
        return [bits >> WORD * word & 2**WORD - 1 for word in range(self.recall.words)]

    def _passing(self, test: tuple[Measure, str]) -> _Set:
        return [self.out.let(ir.Load(self._tests[test] + n)) for n in range(self.recall.words)]

    def _within(self, ruled_out: _Set, names: list[ir.Value] | list[int] | _Set) -> ir.Value:
        """Whether every name that is not ruled out is one of these."""
        sure: ir.Value = 1
        for out_word, word, every in zip(ruled_out, names, self._every, strict=True):
            sure = bits_and(sure, equal(bits_and(bits_or(out_word, word), every), every))
        return sure

    def write(self) -> None:
        """After the zones have been counted."""
        if not self.active:
            return
        out, recall, rules = self.out, self.recall, self.out.rules
        for address in self._tests.values():
            out.do("wipe", address, recall.words)
        for measure in dict.fromkeys(measure for measure, _ in self._tests):
            with out.counting(1, recall.names) as name:
                card = out.let(table(representatives(rules), name))
                word = out.let(table(((n - 1) // WORD for n in range(recall.row)), name))
                mask = out.let(table((1 << (n - 1) % WORD for n in range(recall.row)), name))
                with out.when(card), out.measured(measure, [card]) as value:
                    for (tested, case), address in self._tests.items():
                        if tested is measure:
                            found = times(mask, _SIGNS[case](value, 0))
                            out.emit(
                                ir.Store(address, word, bits_or(ir.Load(address, word), found))
                            )
        for zone, slot in enumerate(rules.zones):
            if slot.family.declared.visible == "others":
                self._hand(zone)

    def _hand(self, turned: int) -> None:
        """Each of the top places of the zone that stands for `turned`."""
        out, rules, sums = self.out, self.out.rules, self.position.sums
        zone = out.let(self.position.true_zone(turned))
        name = self.position.zone_names[turned]
        for place in range(_PLACES):
            with out.when(more(ir.Length(ir.Zone(zone)), place)):
                at = minus(ir.Length(ir.Zone(zone)), place + 1)
                card, label = out.let(ir.Item(ir.Zone(zone), at)), f"{name} top {place}"
                if rules.zones[turned].seers >> 1 & 1:
                    self._seen(sums, label, card)
                else:
                    self.unseen(sums, label, card, traits=False)

    def _narrowed(self, sink: Sink, name: str, ruled_out: _Set, traits: bool) -> None:
        """Which properties everybody knows."""
        out, type_of = self.out, self.out.rules.type_of
        for trait in self.position.traits.all:
            if trait.is_amount or trait is self.position.traits.name:
                continue
            known = out.let(0)
            for case, label in enumerate(trait.labels):
                names = {type_of[x] for x in out.rules.first_copies[1:] if trait.by_card[x] == case}
                sure = out.let(self._within(ruled_out, self._constant_set(names)))
                out.assign(known, bits_or(known, sure))
                if traits:
                    put(sink, f"{name} is surely {trait.name} {label}", sure)
            put(sink, f"{name} has a known {trait.name}", known)

    def _seen(self, sink: Sink, name: str, card: ir.Value) -> None:
        ruled_out = self.recall.ruled_out_for(self.out, card)
        self._narrowed(sink, name, ruled_out, traits=False)
        for measure, case in self._tests:
            passing = self._passing((measure, case))
            put(sink, f"{name} is {case} {measure.name}", self._has(passing, card))
            put(sink, f"{name} is surely {case} {measure.name}", self._within(ruled_out, passing))

    def _has(self, names: _Set, card: ir.Value) -> ir.Value:
        return self.recall.has(names, self.recall.name_of(card))

    def unseen(self, sink: Sink, name: str, card: ir.Value, traits: bool = True) -> None:
        """Of the copies that the card could be: the share that passes each test."""
        if not self.active:
            return
        out, recall = self.out, self.recall
        ruled_out = recall.ruled_out_for(out, card)
        self._narrowed(sink, name, ruled_out, traits)
        passing = {test: self._passing(test) for test in self._tests}
        total, lone, sums = out.let(0), out.let(0), {test: out.let(0) for test in passing}
        with out.counting(1, recall.names) as other:
            copies = self._copies_left(ruled_out, other)
            out.assign(total, plus(total, copies))
            out.assign(lone, plus(lone, equal(copies, 1)))
            for test, names in passing.items():
                out.assign(sums[test], plus(sums[test], times(copies, recall.has(names, other))))
        with out.when(more(total, 0)):
            put(sink, f"{name} is the last copy", binary("//", times(lone, _WHOLE), total))
            for (measure, case), passes in sums.items():
                label = f"{name} is {case} {measure.name}"
                put(sink, f"share that {label}", binary("//", times(passes, _WHOLE), total))
                put(sink, f"surely {label}", equal(passes, total))
                put(sink, f"surely not {label}", equal(passes, 0))

    def told(self, sink: Sink, action: Action, arguments: list[ir.Value]) -> None:
        """What a move's `reveal whether` would tell others, or is likely to tell the mover."""
        if not (self.active and (parts := tests_told(action))):
            return
        out, name = self.out, action.name
        with out.measured(parts["passing"], arguments) as listed:
            names = self.recall.set_of(out, listed)
            if "zone" in parts:
                with out.measured(parts["zone"], arguments) as zone, out.when(zone):
                    with out.when(equal(sees(out.rules, zone), 0)):
                        self._answer(sink, name, zone, names)
            with out.measured(parts["cards"], arguments) as cards:
                newest, after = out.let(0), out.let(ir.Length(cards))
                with out.each(cards) as card:
                    out.assign(after, minus(after, 1))
                    with out.when(sees(out.rules, zone_of(out, card))):
                        self._told_of(sink, name, card, names, newest, after)
                put(sink, f"{name} points at nothing new", equal(newest, 0))
                for measure, case in self._tests:
                    with out.when(newest):
                        passes = self._has(self._passing((measure, case)), newest)
                        put(sink, f"{name} last points at {case} {measure.name}", passes)

    def _answer(self, sink: Sink, name: str, zone: ir.Value, names: _Set) -> None:
        """Of the copies that a hidden zone's cards could be: the share that would pass."""
        out, recall = self.out, self.recall
        total, passes = out.let(0), out.let(0)
        with out.each(ir.Zone(zone)) as card:
            ruled_out = recall.ruled_out_for(out, card)
            with out.counting(1, recall.names) as other:
                copies = self._copies_left(ruled_out, other)
                out.assign(total, plus(total, copies))
                out.assign(passes, plus(passes, times(copies, recall.has(names, other))))
        with out.when(more(total, 0)):
            share = out.let(binary("//", times(passes, _WHOLE), total))
            put_one_of(sink, f"eighths that pass {name}", range(_WHOLE + 1), share)
            put(sink, f"share that passes {name}", share)
            put(sink, f"surely none passes {name}", equal(passes, 0))

    def _copies_left(self, ruled_out: _Set, name: ir.Value) -> ir.Reg:
        possible = equal(self.recall.has(ruled_out, name), 0)
        return self.out.let(times(ir.Load(self.position.unplaced, name), possible))

    def _told_of(
        self, sink: Sink, name: str, card: ir.Reg, names: _Set, newest: ir.Reg, place: ir.Reg
    ) -> None:
        out = self.out
        before = self.recall.ruled_out_for(out, card)
        passes, ruled_out = self.recall.after_test(out, card, names)
        new = out.let(bits_and(passes, equal(self._within(before, names), 0)))
        out.assign(newest, ir.Select(new, card, newest))
        put_one_of(sink, f"{name} points at top", range(_PLACES), clamped(out, place, 0, 5), new)
        unplaced = ir.Load(self.position.unplaced, self.recall.name_of(card))
        put(sink, f"{name} points at a last copy", bits_and(new, equal(unplaced, 0)))
        for measure, case in self._tests:
            passing = self._passing((measure, case))
            label = f"{case} {measure.name}"
            put(sink, f"{name} points at {label}", bits_and(new, self._has(passing, card)))
            settled = differ(self._within(ruled_out, passing), self._within(before, passing))
            put(sink, f"{name} settles {label}", settled)
