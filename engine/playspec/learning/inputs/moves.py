"""The inputs that tell one move: its action, its arguments, and what it would change."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import pairwise

from playspec.language import tree as t
from playspec.language.rules import Action, Argument
from playspec.language.types import CARD
from playspec.learning.inputs.hints import HintInputs
from playspec.learning.inputs.measures import Measure
from playspec.learning.inputs.position import KNOWN, SIZE, TRAITS, PositionInputs
from playspec.learning.inputs.traits import Trait
from playspec.learning.inputs.writing import (
    SEAT,
    Names,
    bits_and,
    bits_or,
    clamped,
    equal,
    less,
    minus,
    more,
    plus,
    put,
    put_count,
    put_one_of,
    sees,
    shows_top,
    table,
    times,
    zone_of,
)
from playspec.program import ir
from playspec.program.coder import Coder, binary, primitive
from playspec.program.entries import Question

_PLACES, _LARGEST_NUMBER, _MOST_RIVALS, _MOST_OF_A_SEAT = 7, 20, 3, 8
_AMOUNT = " above the least"
# Actions past this many are told apart by their names alone.
_MOST_DESCRIBED = 48


def is_amount(name: str) -> bool:
    """Whether this input grows with a number that the move picks from a range."""
    return name.endswith(_AMOUNT)


class Pairs(Names):
    """Outputs each input that is not 0, as its index and its value."""

    def __init__(self, out: Coder) -> None:
        super().__init__()
        self._out = out

    def put(self, index: ir.Value, value: ir.Value = 1) -> None:
        self._out.do("pair", self._out.hold(index), self._out.hold(value))


class MoveInputs:
    """It reads the sums of the position, so it runs after those are made."""

    def __init__(self, position: PositionInputs, hints: HintInputs) -> None:
        self.position, self.hints, self.out = position, hints, position.out
        self.rules, self.traits, self.measures = position.rules, position.traits, position.measures
        self.pairs = Pairs(self.out)

    def write(self) -> None:
        """For the offer that is taken."""
        out, actions = self.out, self.rules.actions
        taken = out.let(primitive("taken", 0))
        put_one_of(self.pairs, "action", ("none", *actions), taken)
        for number, action in enumerate(list(actions.values())[:_MOST_DESCRIBED], 1):
            with out.when(equal(taken, number)):
                self._action(action)

    def _action(self, action: Action) -> None:
        out = self.out
        values: list[ir.Value] = [
            out.let(primitive("taken", n), argument.var.type.depth)
            for n, argument in enumerate(action.arguments, 1)
        ]
        all_seen = out.let(1)
        for number in range(1, len(values) + 1):
            self._argument(action, number, values, all_seen)
        self.hints.told(self.pairs, action, values)
        self._target(action, values)
        with out.when(all_seen):
            for measure in self.measures.of_move[action.name]:
                self._measure(action.name, measure, values)
            for before, after in self.measures.after(action):
                self._change(action, before, after, values)
            self._onto(action, values)

    def _argument(
        self, action: Action, number: int, values: list[ir.Value], all_seen: ir.Reg
    ) -> None:
        out, pairs = self.out, self.pairs
        argument, value = action.arguments[number - 1], values[number - 1]
        name, type_ = f"{action.name} {argument.var.name}", argument.var.type
        if type_.of:
            put_count(out, pairs, f"size of {name}", ir.Length(value), _PLACES)
            with out.each(value) as item:
                if type_.of == CARD:
                    self._card(name, argument, item, all_seen)
                else:
                    self.position.put_value(pairs, name, type_.of, item)
        elif type_ == CARD:
            self._card(name, argument, value, all_seen)
        elif type_.kind == "number":
            put_count(out, pairs, name, value, _LARGEST_NUMBER)
            if argument.form == "range":
                self._within_range(name, action, number, values)
            self._own_cards_with(name, argument, value)
        else:
            self.position.put_value(pairs, name, type_, value)
            if type_.kind == "symbol":
                self._own_cards_with(name, argument, value)
            elif type_.kind == "zone":
                with out.when(value):
                    self._zone(name, value)
            elif type_.kind == "seat":
                with out.when(value):
                    self._seat(name, value)

    def _within_range(self, name: str, action: Action, number: int, values: list[ir.Value]) -> None:
        out, value = self.out, values[number - 1]
        low, high = (
            out.call(question.of(action, number), SEAT, *values[: number - 1])
            for question in (Question.LEAST, Question.MOST)
        )
        put(self.pairs, f"{name} is the least", equal(value, low))
        put(self.pairs, f"{name} is the most", equal(value, high))
        # Halves cannot overflow.
        above = out.let(minus(binary("//", value, 2), binary("//", low, 2)))
        size = out.let(0)
        with out.loop():
            out.break_if(equal(above, 0))
            out.assign(above, binary("//", above, 2))
            out.assign(size, plus(size, 1))
        put_count(out, self.pairs, f"digits of {name}{_AMOUNT}", size, _PLACES)

    def _own_zones(self) -> Iterator[int]:
        for zone, slot in enumerate(self.rules.zones):
            if slot.owner == 1 and slot.family.declared.visible == "owner":
                yield zone

    def _own_cards_with(self, name: str, argument: Argument, value: ir.Value) -> None:
        """How many of the mover's cards have this value as a property."""
        out = self.out
        for zone, column, by_card in self._properties_like(argument):
            count, ranks = out.let(0), out.let(0)
            with out.each(ir.Zone(self.position.true_zone(zone))) as card:
                has = out.let(equal(table(by_card, card), value))
                out.assign(count, plus(count, has))
                if self.traits.rank:
                    out.assign(ranks, plus(ranks, times(has, self.traits.rank.of(card))))
            put_count(out, self.pairs, f"own cards with {column} {name}", count, 4)
            put(self.pairs, f"ranks of own cards with {column} {name}", ranks)

    def _properties_like(self, argument: Argument) -> Iterator[tuple[int, str, tuple[int, ...]]]:
        """Seat 1's first private zone, with each property that the argument may be a value of."""
        type_ = argument.var.type
        for zone in list(self._own_zones())[:1]:
            for column, (kind, by_card) in self.measures.columns.items():
                if kind.kind == type_.kind and set(kind.names) & set(type_.names):
                    yield zone, column, by_card

    def _target(self, action: Action, values: list[ir.Value]) -> None:
        """Where a move names a seat and a value: what that seat has shown of that value."""
        out, recall = self.out, self.out.recall
        seats = [n for n, x in enumerate(action.arguments) if x.var.type.kind == "seat"]
        if not seats or action.name not in recall.move_words.told:
            return
        number, _ = recall.move_words.told[action.name]
        argument, seat = action.arguments[number - 1], values[seats[0]]
        name = f"{action.name} {argument.var.name}"
        with out.when(seat):
            for who, maker in (("the target", seat), ("the mover", SEAT)):
                made = out.let(recall.times_made(out, maker, action.name))
                put_count(out, self.pairs, f"times that {who} made {name}", made, 2)
            for first, column, by_card in self._properties_like(argument):
                family, count = self.rules.zones[first].family, out.let(0)
                owner = table(self.rules.team_of, seat) if family.declared.per == "team" else seat
                zone = plus(times(minus(owner, 1), family.count), first)
                with out.each(out.known_cards(zone)) as card:
                    out.assign(count, plus(count, equal(table(by_card, card), values[number - 1])))
                put_count(out, self.pairs, f"target's cards with {column} {name}", count, 2)

    def _zone(self, name: str, zone: ir.Value) -> None:
        out, traits, sums = self.out, self.traits, self.position.sums
        start = out.let(self.position.from_mover(zone, self.position.block))
        put_count(out, self.pairs, f"size of {name}", sums.read(plus(start, SIZE)), 2)
        for trait in traits.all:
            if trait.is_amount or len(trait.labels) <= 4:
                for at, label in enumerate(traits.labels[trait.start :][: len(trait.labels)]):
                    held = sums.read(plus(start, TRAITS + trait.start + at))
                    put(self.pairs, f"{name} holds {label}", held)

    def _seat(self, name: str, seat: ir.Value) -> None:
        out, rules = self.out, self.rules
        families = [x for x in rules.families.values() if x.declared.per == "player" and x.count]
        for family in families[:_MOST_OF_A_SEAT]:
            zone = out.let(plus(times(minus(seat, 1), family.count), family.first))
            put(self.pairs, f"size of {name}.{family.name}", ir.Length(ir.Zone(zone)))
            start = self.position.from_mover(zone, self.position.block)
            put(
                self.pairs,
                f"known of {name}.{family.name}",
                self.position.sums.read(plus(start, KNOWN)),
            )
        rows = [x for x in out.program.layout.variables() if x.indexed_by == "player"]
        for row in rows[:_MOST_OF_A_SEAT]:
            if row.viewers == "everyone" and row.store.type.kind in ("number", "flag"):
                put(self.pairs, f"{name}.{row.store.name}", ir.Load(row.address, seat))

    def _sight(self, card: ir.Value, zone: ir.Value) -> ir.Value:
        if self.rules.has_card_state:
            return self.position.states.shows(card, zone)
        cards = ir.Zone(zone)
        on_top = equal(ir.Item(cards, minus(ir.Length(cards), 1)), card)
        return bits_or(sees(self.rules, zone), bits_and(shows_top(self.rules, zone), on_top))

    def _card(self, name: str, argument: Argument, card: ir.Value, all_seen: ir.Reg) -> None:
        out, pairs = self.out, self.pairs
        with out.when(card):
            zone = out.let(zone_of(out, card))
            if not argument.one_zone:
                self.position.put_value(pairs, f"zone of {name}", self.rules.stores.zone.type, zone)
                self._depth(name, card, zone)
            self.position.states.describe(pairs, name, card, zone)
            with out.when(self._sight(card, zone)):
                self.traits.describe(pairs, name, card)
                for measure in self.measures.of_card:
                    self._measure(name, measure, [card])
                self._company(name, card, zone)
            with out.otherwise():
                out.assign(all_seen, 0)
                if argument.one_zone:
                    self._depth(name, card, zone)
                self.hints.unseen(pairs, name, card)

    def _depth(self, name: str, card: ir.Value, zone: ir.Value) -> None:
        """Where it lies, unless the zone is the mover's own to order."""
        out = self.out
        private = (x.family.declared.visible == "owner" for x in self.rules.zones)
        with out.when(equal(bits_and(table(private, zone), sees(self.rules, zone)), 0)):
            place = out.let(primitive("find", ir.Zone(zone), card, 0))
            above = clamped(out, minus(ir.Length(ir.Zone(zone)), place), 0, _PLACES)
            put_one_of(self.pairs, f"cards above {name}", range(_PLACES + 1), above)
            put(self.pairs, f"{name} is at the bottom", equal(place, 1))
            with out.when(equal(place, 1)):
                self._beside(name, zone)

    def _beside(self, name: str, zone: ir.Value) -> None:
        """What lies in the zones that have its number in other rows of the same length."""
        rows = [x for x in self.rules.families.values() if x.count > 1 and x.owners == 1]
        for row in rows[:_MOST_OF_A_SEAT]:
            if not (alike := [x for x in rows if x is not row and x.count == row.count]):
                continue
            others = [
                row.first + (x.index or 1) - 1 if x.family in alike else 0 for x in self.rules.zones
            ]
            with self.out.when(other := self.out.let(table(others, zone))):
                size = ir.Length(ir.Zone(other))
                put_count(self.out, self.pairs, f"size of {row.name} by {name}", size, 1)

    def _measure(self, name: str, measure: Measure, values: list[ir.Value]) -> None:
        with self.out.measured(measure, values) as value:
            label = f"{name}: {measure.name}"
            if measure.value.type.kind == "flag":
                put(self.pairs, label, value)
            else:
                put_count(self.out, self.pairs, label, value, 1, -1)

    def _change(
        self, action: Action, before: Measure, after: Measure, values: list[ir.Value]
    ) -> None:
        out, label = self.out, f"after {action.name}: {after.name}"
        with out.measured(after, values) as value:
            if after.value.type == CARD:
                for argument, chosen in zip(action.arguments, values, strict=True):
                    if argument.var.type == CARD:
                        put(self.pairs, f"{label} is {argument.var.name}", equal(value, chosen))
                return
            old = clamped(out, ir.Load(self.position.values[before]), -(2**29), 2**29)
            change = minus(clamped(out, value, -(2**29), 2**29), old)
            put_count(out, self.pairs, f"change {label}", change, 1, -1)

    def _company(self, name: str, card: ir.Value, zone: ir.Value) -> None:
        """How a card stands among those beside it, those not yet seen, and those that count."""
        out, suit, rank, sums = self.out, self.traits.suit, self.traits.rank, self.position.sums
        start = out.let(plus(self.position.from_mover(zone, self.position.block), TRAITS))
        for trait in filter(None, (suit, rank) if suit else (self.traits.name,)):
            alike = sums.read(plus(start, trait.place(card)))
            put_count(out, self.pairs, f"beside {name}, same {trait.name}", alike, 4, 1)
        if not (suit and rank):
            return
        if self.traits.name and self.position.counts_unplaced:
            for side, sign in (("above", 1), ("below", -1)):
                self._run(f"{side} {name}", card, plus(start, self.traits.name.start), sign)
        rivals = [x for x in self.measures.of_position if x.value.type == CARD]
        for measure in rivals[:_MOST_RIVALS]:
            with out.when(other := out.let(ir.Load(self.position.values[measure]))):
                self._against(f"{name} against {measure.name}", card, other, suit, rank)

    def _run(self, name: str, card: ir.Value, held: ir.Value, sign: int) -> None:
        """Go through the names of the same suit on one side of a card."""
        out, rules, suit, rank = self.out, self.rules, self.traits.suit, self.traits.rank
        assert suit and rank
        order = sorted(
            rules.first_copies[1:], key=lambda x: (suit.by_card[x], sign * rank.by_card[x])
        )
        following = [0] * self.position.recall.row
        for one, other in pairwise(order):
            if suit.by_card[one] == suit.by_card[other]:
                following[rules.type_of[one]] = rules.type_of[other]
        at = out.let(table(following, table(rules.type_of, card)))
        beside, unseen = out.let(0), out.let(0)
        with out.when(at):
            put(self.pairs, f"held next {name}", self.position.sums.read(plus(held, at, -1)))
        with out.loop():
            out.break_if(equal(at, 0))
            out.assign(beside, plus(beside, self.position.sums.read(plus(held, at, -1))))
            out.assign(unseen, plus(unseen, ir.Load(self.position.unplaced, at)))
            out.assign(at, table(following, at))
        put_count(out, self.pairs, f"held {name}", beside, 1)
        put_count(out, self.pairs, f"unseen {name}", unseen, 2)

    def _against(
        self, name: str, card: ir.Value, other: ir.Value, suit: Trait, rank: Trait
    ) -> None:
        gap = self.out.let(minus(rank.of(card), rank.of(other)))
        order = plus(more(gap, 0), equal(less(gap, 0), 0))
        case = plus(times(equal(suit.of(card), suit.of(other)), 3), order)
        labels = (f"{a} suit, {b}" for a in ("other", "same") for b in ("lower", "level", "higher"))
        put_one_of(self.pairs, name, labels, case)

    def _onto(self, action: Action, values: list[ir.Value]) -> None:
        """A card against the top of the zone that it is moved to."""
        out, suit, rank = self.out, self.traits.suit, self.traits.rank
        move = next((x for x in action.routine.body if isinstance(x, t.Move)), None)
        if not (suit and rank and move):
            return
        chosen = dict(zip((x.var for x in action.arguments), values, strict=True))
        card = (
            isinstance(move.cards, t.Local)
            and move.cards.type == CARD
            and chosen.get(move.cards.var)
        )
        to = move.zone.value if isinstance(move.zone, t.Guard) else move.zone
        zone: ir.Value | None = to.value if isinstance(to, t.Const) else None
        zone = chosen.get(to.var) if isinstance(to, t.Local) else zone
        if card and zone:
            with out.when(card), out.when(zone):
                shown = bits_or(sees(self.rules, zone), shows_top(self.rules, zone))
                with out.when(bits_and(shown, more(size := ir.Length(ir.Zone(zone)), 0))):
                    top = out.let(ir.Item(ir.Zone(zone), minus(size, 1)))
                    self._against(f"{action.name} against the top", card, top, suit, rank)
