"""Read the inputs of a real game, from a copy that holds nothing but what its mover knows."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import numpy as np

from playspec.api import waiting
from playspec.api.playthrough import Playthrough
from playspec.language import notices
from playspec.language import tree as t
from playspec.learning.inputs.encoding import Encoding
from playspec.learning.inputs.recall import LAST_MOVES, WORD, Recall
from playspec.learning.network import Whole
from playspec.machine.position import Compiled, Position
from playspec.program.entries import Offer
from playspec.secrets.entries import LogEntry, MoveEntry
from playspec.secrets.guessing import put_values
from playspec.secrets.ledger import unseen
from playspec.secrets.sampling import Heard
from playspec.secrets.witness import Witness

# Moves since the last deal are counted this far back in the log.
_MOST_ENTRIES = 3_000


@dataclass
class Inputs:
    """`stretches` has the pairs of each offer, and then those of the position."""

    offers: list[Offer]
    stretches: list[Whole]


def interpreted(compiled: Compiled) -> Compiled:
    return Compiled(compiled.once(Encoding).program)


def read_inputs(playthrough: Playthrough) -> Inputs:
    playthrough = waiting.to_think_in(playthrough, waiting.to_move(playthrough))
    witness, true = playthrough.witness(), playthrough.position
    twins = _twins(true)
    blind = _renumbered(true, twins)
    put_values(blind, true.mover, (0,) * len(unseen(true.compiled, true.mover)))
    recall = Recollection(true, witness).of(blind)
    with playthrough.faults():
        offers, stretches = _encode(blind, recall, true, twins)
    return Inputs(offers, stretches)


def _encode(
    blind: Position, recall: list[int], true: Position, twins: list[int]
) -> tuple[list[Offer], list[Whole]]:
    """The moves are listed in the true position, since they must be legal there."""
    encoding, compiled = true.compiled.once(Encoding), true.compiled.once(interpreted)
    lister = Position(compiled, true.numbers + recall + [0] * encoding.program.spare, true.lists)
    lister.offers, lister.streams = true.offers[:], true.streams[:]
    lister.call("list moves")
    numbers, at = lister.numbers, encoding.candidates
    offers = [lister.offers[index] for index in numbers[at.indexes :][: numbers[at.count]]]
    numbers[: len(blind.numbers)] = blind.numbers
    numbers[at.indexes : at.indexes + len(offers)] = range(len(offers))
    teller = Position(compiled, numbers, blind.lists)
    teller.offers, teller.outputs = [_with_cards(compiled, x, twins) for x in offers], []
    teller.call("tell inputs")
    pairs = np.array(teller.outputs, np.int64).reshape(-1, 2)
    ends = numbers[encoding.ends :][: len(offers) + 2]
    return offers, [pairs[start // 2 : end // 2] for start, end in pairwise(ends)]


def _twins(position: Position) -> list[int]:
    """For each card, another: of its name if the mover sees it, and else any that is left over."""
    rules, seat = position.compiled.rules, position.mover
    cards = [card for zone in position.lists[: len(rules.zones)] for card in zone]
    free: dict[int, list[int]] = {}
    for card in range(1, rules.card_count + 1):
        free.setdefault(rules.type_of[card], []).append(card)
    twins = [0] * (rules.card_count + 1)
    for card in cards:
        if position.sees(seat, card) or position.is_flipped(card):
            twins[card] = free[rules.type_of[card]].pop()
    left = (card for copies in free.values() for card in copies)
    for card in cards:
        twins[card] = twins[card] or next(left)
    return twins


def _renumbered(position: Position, twins: list[int]) -> Position:
    """Inputs read no waiting locals, so those are left as they are."""
    compiled, twin = position.compiled, position.copy()
    for zone in range(len(compiled.rules.zones)):
        twin.lists[zone] = [twins[card] for card in position.lists[zone]]
    for row in compiled.layout.rows.values():
        for owner in row.owners:
            value = position.numbers[row.address + owner]
            at = twins[owner] if row.indexed_by == "card" else owner
            twin.numbers[row.address + at] = (
                twins[value] if row.store.type.kind == "card" else value
            )
    return twin


def _with_cards(compiled: Compiled, offer: Offer, twins: list[int]) -> Offer:
    def changed(value: Any) -> Any:
        return list(map(changed, value)) if isinstance(value, list) else twins[value]

    pairs = zip(compiled.action_of(offer).arguments, offer[1:], strict=True)
    return (offer[0], *(changed(x) if a.var.type.leaf.kind == "card" else x for a, x in pairs))


class Recollection:
    """The mover's recall in a real game, from its knowledge and its log.

    The other seats are taken to know the same of each zone that neither they nor it can see,
    unless its cards may be shown in secret. Of secrets they know what a sample says they heard.
    """

    def __init__(self, position: Position, witness: Witness) -> None:
        encoding = position.compiled.once(Encoding)
        self._recall, self._start = encoding.recall, len(position.numbers)
        self._numbers = [0] * encoding.program.size
        self._hints = [
            (zone := position.zone_of(card), position.lists[zone].index(card), possible)
            for card, possible in witness.sight.hints.items()
        ]
        self._seat, self._screens = position.mover, witness.screens.copy(position.mover)
        self._private = position.compiled.once(_shown_in_secret)
        if self._recall.counted:
            self._count(witness.knowledge[position.mover].masks)
        self._note_moves(_past(self._recall, witness, position.mover))

    def _count(self, masks: list[list[int]]) -> None:
        recall, numbers, zones = self._recall, self._numbers, self._recall.rules.zones
        hinted = {(zone, place) for zone, place, _ in self._hints}
        for zone, slot in enumerate(zones):
            # What tests have shown of a card is kept with that card, and not counted here.
            sure = (x for at, x in enumerate(masks[zone]) if (zone, at) not in hinted)
            names = [mask.bit_length() - 1 for mask in sure if mask.bit_count() == 1]
            for seat in range(1, recall.rules.players + 1) if names else ():
                shares = seat == self._seat or slot.family.name not in self._private
                if shares and not slot.seers >> seat & 1:
                    at = recall.counts + ((seat - 1) * len(zones) + zone) * recall.row
                    numbers[at] = len(names)
                    for name in names:
                        numbers[at + name] += 1

    def _note_moves(self, past: Iterator[tuple[int, int, bool]]) -> None:
        recall, numbers = self._recall, self._numbers
        for age, (seat, word, this_deal) in enumerate(past):
            if age < LAST_MOVES:
                at = recall.last_moves + 2 * age
                numbers[at : at + 2] = seat, word
            elif not this_deal:
                break
            numbers[recall.tallies + (seat - 1) * len(recall.move_words.labels) + word] += this_deal

    @property
    def follows_cards(self) -> bool:
        """Whether some of it is kept with hidden cards, so that it fits no other deal of them."""
        return bool(self._hints)

    def of(self, world: Position, heard: Heard | None = None) -> list[int]:
        """The numbers to add to a position that the mover cannot tell from the true one."""
        recall, numbers = self._recall, self._numbers[self._start :]
        for zone, place, possible in self._hints:
            at = recall.ruled_out - self._start + world.lists[zone][place] * recall.words
            for word in range(recall.words):
                numbers[at + word] = ~possible >> 1 + word * WORD & 2**WORD - 1
        for address, value in recall.hearing.numbers(heard.screens if heard else self._screens):
            numbers[address - self._start] = value
        if heard and recall.counted:
            self._count_glimpses(numbers, world, heard)
        return numbers

    def _count_glimpses(self, numbers: list[int], world: Position, heard: Heard) -> None:
        recall, zones = self._recall, self._recall.rules.zones
        for seat, zone, place in {(x, *g[1:]) for g in heard.glimpses for x in g.seats}:
            private = zones[zone].family.name in self._private
            if private and seat not in (0, self._seat) and not zones[zone].seers >> seat & 1:
                at = recall.counts - self._start + ((seat - 1) * len(zones) + zone) * recall.row
                numbers[at] += 1
                numbers[at + recall.rules.type_of[world.lists[zone][place]]] += 1


def _shown_in_secret(compiled: Compiled) -> set[str]:
    """The zones whose cards some rule may reveal secretly."""
    names: set[str] = set()
    for notice in compiled.program.notices:
        if isinstance(notice, notices.Reveal) and notice.secretly:
            zones = [x.zone for x in t.walk(notice.cards) if isinstance(x, t.Contents)]
            found = {name for zone in zones for name in zone.type.leaf.names}
            names |= found if found and not notice.pick.holders else set(compiled.rules.families)
    return names


def _past(recall: Recall, witness: Witness, seat: int) -> Iterator[tuple[int, int, bool]]:
    """Newest first: each move's seat and word, and whether no deal has begun since."""
    this_deal = True
    for entry in reversed(_as_made(witness.log(seat).since(-_MOST_ENTRIES))):
        if entry["kind"] == "move":
            yield entry["seat"], _word(recall, entry), this_deal
        elif entry["kind"] == "cards" and len(entry["cards"]) == recall.rules.card_count:
            this_deal = False


def _as_made(log: list[LogEntry]) -> list[LogEntry]:
    """A seat's log has its own part of a meeting first. Put those moves in the order of play."""
    numbered = [
        (x["number"], at) for at, x in enumerate(log) if x["kind"] == "move" and "number" in x
    ]
    moves = [log[at] for _, at in sorted(numbered)]
    for (_, at), move in zip(numbered, moves, strict=True):
        log[at] = move
    return log


def _word(recall: Recall, entry: MoveEntry) -> int:
    words, name = recall.move_words, entry["action"]
    if name not in words.told:
        return words.starts[name]
    number, cases = words.told[name]
    option = entry["args"].get(recall.rules.actions[name].arguments[number - 1].var.name)
    value = option.get("card", option.get("value", 0)) if option else 0
    if isinstance(value, str):
        return words.starts[name] + (cases.index(value) if value in cases else 0)
    return words.starts[name] + min(max(int(value), 0), len(cases) - 1)
