"""The inputs that tell a position to its mover. Seats, teams and zones count from the mover's."""

from __future__ import annotations

import re
from collections.abc import Sequence
from math import log2

from playspec.language.types import CARD, NUMBER, SEATS, Type
from playspec.learning.inputs.belief import Belief
from playspec.learning.inputs.card_state import StateInputs
from playspec.learning.inputs.hearing import Topic
from playspec.learning.inputs.measures import Measure, Measures
from playspec.learning.inputs.recall import LAST_MOVES
from playspec.learning.inputs.traits import Traits
from playspec.learning.inputs.writing import (
    SEAT,
    Names,
    Room,
    Sink,
    bits_or,
    bump,
    clamped,
    equal,
    from_mover,
    minus,
    more,
    owner_at,
    plus,
    put,
    put_count,
    put_one_of,
    representatives,
    seat_at,
    sees,
    shows_top,
    table,
    team_from_mover,
    times,
)
from playspec.program import ir
from playspec.program.layout import DECISION, MOVES

# In the block of a zone: its size, how many of its cards are known, their traits, then the top's.
SIZE, KNOWN, TRAITS = range(3)
MOST_OF_ZONES = 12_000
_LARGEST_CASE, _LARGEST_MEASURE, _FIRST_ITEMS, _MOST_SYMBOLS = 13, 22, 2, 64
_MOST_DECISIONS = 64
# With logarithms, the first layer can tell what share one number is of another.
_MAGNITUDES = [round(4 * log2(1 + number)) for number in range(1024)]


def is_detail(name: str) -> bool:
    """Whether this input tells of one card, or of one kind of past move."""
    return bool(re.search(r": name = |^move \d ago = |^times that ", name))


class Sums(Names):
    """Adds inputs up in the module's memory from `start` on, where those of moves can read them."""

    start = 0

    def __init__(self, out: Belief) -> None:
        super().__init__()
        self._out = out

    def put(self, index: ir.Value, value: ir.Value = 1) -> None:
        bump(self._out, self.start, index, value)

    def read(self, index: ir.Value) -> ir.Value:
        return ir.Load(self.start, index)


class PositionInputs:
    def __init__(self, out: Belief, measures: Measures, traits: Traits, room: Room) -> None:
        self.out, self.rules, self.recall = out, out.rules, out.recall
        self.measures, self.traits, self.sums = measures, traits, Sums(out)
        self.states = StateInputs(out, measures, traits)
        # For each name, the copies whose place the mover does not know.
        self.unplaced = room.take(self.recall.row)
        # For each measure of the position that is a number or a card, its value or 0.
        self.values = {measure: room.take(1) for measure in measures.of_position}
        named = traits.name is not None and traits.suit is not None
        self._top_traits = traits.all[:-1] if named else traits.all
        tops = [
            x
            for trait in self._top_traits
            for x in traits.labels[trait.start :][: len(trait.labels)]
        ]
        self._top = TRAITS + len(traits.labels)
        block = ["size", "known", *traits.labels, *(f"top {label}" for label in tops)]
        self.block = len(block)
        self.zone_names = [self._zone_name(zone) for zone in range(len(self.rules.zones))]
        self.sums.reserve([f"{zone}: {label}" for zone in self.zone_names for label in block])

    def _zone_name(self, zone: int) -> str:
        slot = self.rules.zones[zone]
        owner = f" +{slot.owner - 1}" if slot.owner else ""
        return f"{slot.family.name}{owner}{f' {slot.index}' if slot.index else ''}" * bool(zone)

    def _turned(self, seat: int, zone: int) -> int:
        slot = self.rules.zones[zone]
        if not slot.owner or not seat:
            return zone
        own = self.rules.team_of[seat] if slot.family.declared.per == "team" else seat
        owner = (slot.owner - own) % slot.family.owners + 1
        return zone + (owner - slot.owner) * slot.family.count

    def from_mover(self, zone: ir.Value, scale: int = 1) -> ir.Value:
        """The zone that would stand for this one if the mover sat in seat 1."""
        zones, seats = range(len(self.rules.zones)), range(self.rules.players + 1)
        turned = (self._turned(seat, x) * scale for seat in seats for x in zones)
        return table(turned, plus(times(SEAT, len(zones)), zone))

    def true_zone(self, turned: int) -> ir.Value:
        """The zone that `from_mover` turns into this one."""
        zones, seats = range(len(self.rules.zones)), range(self.rules.players + 1)
        return table((next(x for x in zones if self._turned(n, x) == turned) for n in seats), SEAT)

    def write(self) -> None:
        out = self.out
        self._zones()
        self._variables()
        self._heard()
        self._past()
        self.states.zones(self.sums, self.zone_names, self.true_zone)
        self.states.holders(self.sums)
        for measure in self.measures.of_position:
            out.store(self.values[measure], 0)
            with out.measured(measure) as value:
                self.put_value(self.sums, measure.name, measure.value.type, value, _LARGEST_MEASURE)
                if not measure.value.type.of:
                    out.store(self.values[measure], value)
            if measure.name == "score":
                self._other_scores(measure)

    def _other_scores(self, score: Measure) -> None:
        with self.out.counting(1, self.rules.players) as seat, self.out.when(minus(seat, SEAT)):
            with self.out.measured(score, seat=seat) as value:
                seats = range(self.rules.players + 1)
                put_one_of(self.sums, "score of seat", seats, from_mover(self.out, seat), value)

    @property
    def counts_unplaced(self) -> bool:
        return self.recall.counted and bool(self.recall.words or self.traits.suit)

    def _zones(self) -> None:
        out, rules, recall, sums = self.out, self.rules, self.recall, self.sums
        if self.counts_unplaced:
            with out.counting(1, recall.names) as name:
                copies = (rules.type_of.count(number) for number in range(recall.row))
                out.emit(ir.Store(self.unplaced, name, table(copies, name)))

        def count(start: ir.Value, card: ir.Value, copies: ir.Value = 1) -> None:
            self.traits.count(sums, plus(start, TRAITS), card, copies)
            if self.counts_unplaced:
                bump(out, self.unplaced, recall.name_of(card), minus(0, copies))

        with out.counting(1, len(rules.zones) - 1) as zone:
            cards = out.let(ir.Zone(zone), 1)
            with out.when(size := out.let(ir.Length(cards))):
                start = out.let(self.from_mover(zone, self.block))
                sums.put(start, size)
                top = out.let(ir.Item(cards, minus(size, 1)))
                with out.when(sees(rules, zone)), out.each(cards) as card:
                    count(start, card)
                with out.otherwise():
                    missing = out.let(shows_top(rules, zone))
                    if recall.counted:
                        at = out.let(recall.counts_of(SEAT, zone))
                        with out.when(missing):
                            known = ir.Load(recall.counts, plus(at, recall.name_of(top)))
                            out.assign(missing, equal(known, 0))
                        sums.put(plus(start, KNOWN), plus(ir.Load(recall.counts, at), missing))
                        with out.when(ir.Load(recall.counts, at)):
                            with out.counting(1, recall.names) as name:
                                with out.when(
                                    held := out.let(ir.Load(recall.counts, plus(at, name)))
                                ):
                                    count(start, out.let(table(representatives(rules), name)), held)
                    with out.when(missing):
                        count(start, top)
                public = table((slot.seers & 1 for slot in rules.zones), zone)
                with out.when(bits_or(public, shows_top(rules, zone))):
                    for trait in self._top_traits:
                        place = plus(start, trait.place(top), self._top)
                        sums.put(place, trait.of(top) if trait.is_amount else 1)

    def _variables(self) -> None:
        out, rules, sums = self.out, self.rules, self.sums
        stores, layout = rules.stores, out.program.layout
        put_one_of(sums, "seat", range(rules.players + 1), SEAT)
        put(sums, "moves made", ir.Load(MOVES))
        built_in = [x for x in (stores.out, stores.reversed) if x in rules.touched]
        built_in += [stores.active] * ("turn" in rules.entries)
        for row in (*(layout.rows[store] for store in built_in), *layout.variables()):
            seen = {"everyone": row.store.size, "owner": 1, "nobody": 0}[row.viewers]
            for distance in range(seen):
                owner = owner_at(rules, row.indexed_by, distance)
                name = row.store.name + f" +{distance}" * (row.indexed_by != "game")
                self.put_value(sums, name, row.store.type, out.let(ir.Load(row.address, owner)))
        asking = {n: ", ".join(x.actions[:8]) for n, x in out.program.decisions.items()}
        labels = ["other", *list(asking.values())[:_MOST_DECISIONS]]
        labels = [f"{label} #{labels[:n].count(label)}" for n, label in enumerate(labels)]
        cases = dict(zip(asking, range(1, len(labels)), strict=False))
        by_block = (cases.get(block, 0) for block in range(len(out.program.blocks)))
        put_one_of(sums, "choose", labels, table(by_block, ir.Load(DECISION)))

    def _heard(self) -> None:
        """What the mover was last shown of each secret value, and last told by each `tell`."""
        for topic in self.recall.hearing.topics.values():
            for distance in range(topic.owners):
                name = topic.label + f" +{distance}" * bool(topic.per)
                at = self.out.let(topic.memo(SEAT, owner_at(self.rules, topic.per, distance)))
                with self.out.when(ir.Load(topic.start, at)):
                    put(self.sums, f"was {name}")
                    self._memo(name, topic, at)

    def _memo(self, label: str, topic: Topic, at: ir.Value) -> None:
        out, address = self.out, topic.start + 1
        for number, type_ in enumerate(topic.types, 1):
            name, value = f"{label} #{number}", out.let(ir.Load(address, at))
            if type_ == SEATS:
                for distance in range(self.rules.players):
                    among = ir.Load(address, plus(at, seat_at(self.rules, distance)))
                    put(self.sums, f"{name} has +{distance}", among)
            elif type_ == CARD:
                with out.when(value):
                    self.traits.describe(self.sums, name, value)
            elif type_.of or type_.kind != "card":
                self.put_value(self.sums, name, NUMBER if type_.of else type_, value)
            address += self.recall.hearing.width(type_)

    def _past(self) -> None:
        out, recall, players = self.out, self.recall, self.rules.players
        words = recall.move_words.labels
        for age in range(LAST_MOVES):
            with out.when(seat := out.let(ir.Load(recall.last_moves + 2 * age))):
                put_one_of(self.sums, f"mover {age} ago", range(players + 1), from_mover(out, seat))
                word = ir.Load(recall.last_moves + 2 * age + 1)
                put_one_of(self.sums, f"move {age} ago", words, word)
        for distance in range(players):
            start = self.sums.reserve([f"times that +{distance} made {word}" for word in words])
            tallies = plus(
                times(minus(seat_at(self.rules, distance), 1), len(words)), recall.tallies
            )
            out.do("copy_numbers", start + self.sums.start, tallies, len(words))

    def put_value(
        self, sink: Sink, name: str, type_: Type, value: ir.Value, most: int = _LARGEST_CASE
    ) -> None:
        """A value of any type. A card must be one that the mover knows."""
        out, rules = self.out, self.rules
        if type_.of:
            put(sink, f"count of {name}", ir.Length(value))
            for at in range(_FIRST_ITEMS if type_.of.kind in ("number", "flag") else 0):
                with out.when(more(ir.Length(value), at)):
                    put_count(out, sink, f"{name}[{at + 1}]", ir.Item(value, at), most)
        elif type_.kind == "number":
            put_count(out, sink, name, value := out.hold(value), most, -1)
            size = clamped(out, value, 0, len(_MAGNITUDES) - 1)
            put(sink, f"magnitude of {name}", table(_MAGNITUDES, size))
        elif type_.kind == "flag":
            put(sink, name, value)
        elif type_.kind == "seat":
            put_one_of(sink, name, range(rules.players + 1), from_mover(out, value))
        elif type_.kind == "team":
            put_one_of(sink, name, range(max(rules.team_of) + 1), team_from_mover(rules, value))
        elif type_.kind == "symbol":
            cases: Sequence[str] = ("none", *(type_.names or rules.symbols))[:_MOST_SYMBOLS]
            by_symbol = (cases.index(x) if x in cases else 0 for x in ("none", *rules.symbols))
            put_one_of(sink, name, cases, table(by_symbol, value))
        elif type_.kind == "zone" and len(rules.zones) <= _MOST_SYMBOLS:
            put_one_of(sink, name, self.zone_names, self.from_mover(value))
        elif type_.kind == "card":
            with out.when(value):
                self.traits.describe(sink, name, value, named=False)
                for row in out.program.layout.on_cards():
                    about = out.let(ir.Load(row.address, value))
                    # This may be any copy of the name, so nothing else of it counts.
                    if row.store.face_up_only:
                        self.put_value(sink, f"{name}.{row.store.name}", row.store.type, about)
