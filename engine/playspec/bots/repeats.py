"""Notice when a bot is back where it has been, so that it tries something else there."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Iterator
from typing import NamedTuple

from playspec.machine.card_state import public_change
from playspec.machine.position import Position
from playspec.program.program import GAME
from playspec.secrets.screens import value_seers

# Where chance has had a say in between, the same move may well be right again.
_TIMES_WITH_CHANCE = 6
# A patience may count its moves or passes, so that only the cards come back to where they were.
_TIMES_WITH_COUNTERS = 2


class _Place(NamedTuple):
    """The cards and the variables are hashes."""

    moves_made: int
    cards: int
    variables: int
    luck: int


class Repeats:
    """Positions are told apart only by what their mover sees."""

    def __init__(self) -> None:
        # For each move so far: where it was made, and its keys.
        self._past: list[tuple[_Place, tuple[Hashable, ...]]] = []
        self._times: Counter[Hashable] = Counter()
        self._now, self._cards_count = _Place(0, 0, 0, 0), False

    def arrive(self, position: Position) -> None:
        """What lies ahead of this position belongs to another game, or was taken back."""
        while self._past and self._past[-1][0].moves_made >= position.moves_made:
            self._times.subtract(self._past.pop()[1])
        cards, luck = _cards_seen(position), position.streams[GAME]
        self._now = _Place(position.moves_made, cards, _variables_seen(position), luck)
        moved = not self._past or self._past[-1][0].cards != cards
        self._cards_count = moved and position.compiled.rules.players == 1

    def _keys(self, move: str) -> tuple[Hashable, ...]:
        _, cards, variables, luck = self._now
        keys = (cards, variables, luck, move), (cards, variables, None, move)
        return (*keys, (cards, None, luck, move)) if self._cards_count else keys

    def staleness(self, move: str) -> int:
        """0 for a move that may be made freely."""
        pairs = zip(self._keys(move), (1, _TIMES_WITH_CHANCE, _TIMES_WITH_COUNTERS), strict=False)
        return sum(self._times[key] // allowed for key, allowed in pairs)

    def note(self, move: str) -> None:
        self._past.append((self._now, self._keys(move)))
        self._times.update(self._past[-1][1])


def _cards_seen(position: Position) -> int:
    compiled, seat = position.compiled, position.mover
    type_of = compiled.rules.type_of
    zones = tuple(
        tuple(sorted(type_of[card] * position.sees(seat, card) for card in cards))
        + ((type_of[cards[-1]],) if cards and compiled.naming.seers[zone] & 1 else ())
        for zone, cards in enumerate(position.lists[: len(compiled.rules.zones)])
    )
    return hash((seat, id(position.decision), zones, *_card_states(position)))


def _variables_seen(position: Position) -> int:
    compiled = position.compiled
    return hash(
        tuple(
            position.get(row.store, owner)
            for row in compiled.layout.variables()
            for owner in row.owners
            if value_seers(compiled, row.store, owner) >> position.mover & 1
        )
    )


def _card_states(position: Position) -> Iterator[object]:
    """Place by place, since a swap or a flip changes no more than that."""
    compiled, seat = position.compiled, position.mover
    if not compiled.has_card_state:
        return
    rules, stores = compiled.rules, [row.store for row in compiled.layout.on_cards()]
    for zone, slot in enumerate(rules.zones[2:], 2):
        for card in position.lists[zone]:
            yield slot.is_grid and rules.type_of[card] * position.sees(seat, card)
            yield from (public_change(position, x, card, position.get(x, card))[1] for x in stores)
