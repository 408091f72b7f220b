"""Build a world that a seat cannot tell from the true one, from what that seat knows alone."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass, field
from random import Random
from typing import Any, NamedTuple, assert_never

from playspec.errors import Problem, RuleFault, SpecError
from playspec.language.secret_flow import SecretFlow
from playspec.machine.meetings import meeting_of
from playspec.machine.naming import SPECTATOR
from playspec.machine.position import Compiled, Position
from playspec.program import pcg
from playspec.program.program import LUCK_BITS, Trap
from playspec.secrets.dealing import Dealer, Loose
from playspec.secrets.entries import LogEntry
from playspec.secrets.forks import run_on
from playspec.secrets.guessing import Guesser, glimpses, put_values, screens_in
from playspec.secrets.histories import History
from playspec.secrets.knowledge import Knowledge
from playspec.secrets.ledger import Values, unseen
from playspec.secrets.log import Log
from playspec.secrets.reruns import Glimpse
from playspec.secrets.screens import Screens
from playspec.secrets.sight import held_cards
from playspec.secrets.trails import StoredTrail, Trail, Trails
from playspec.secrets.witness import Witness

_MOST_TRIES = 5_000
# If so few deals lead from a fork to the same mover, a sample keeps the true `choose`.
_MOST_FROM_FORK = 1_000
_REFUSAL = "Until then, only people and the `random` bot can play this game."


def secret_flow(compiled: Compiled) -> SecretFlow:
    return compiled.once(_flow)


def _flow(compiled: Compiled) -> SecretFlow:
    return SecretFlow(compiled.rules)


def require_samples(compiled: Compiled) -> None:
    """Refuse a game in which a sample would keep a secret of the true world."""
    if problems := secret_flow(compiled).problems:
        raise SpecError(
            Problem(x.place, x.message, f"{x.hint}\n{_REFUSAL}", code=x.code) for x in problems
        )


@dataclass(eq=False, repr=False)
class Heard:
    """What the seats of a sample have been shown and told in private."""

    screens: Screens = field(default_factory=Screens)
    glimpses: list[Glimpse] = field(default_factory=list)


class _Found(NamedTuple):
    world: Position
    trails: Trails
    history: History | None
    deal: list[list[int]]


@dataclass(eq=False, repr=False)
class Guess:
    """How a sample began: a world that one seat thought possible. It holds nothing of the truth."""

    data: tuple[Any, ...]
    seat: int
    known: Knowledge
    log: Log[LogEntry]
    hints: dict[int, int]
    face_up: dict[int, int]
    trails: list[StoredTrail | None]
    heard: Heard = field(default_factory=Heard)
    # The secret values that the seat thinks possible.
    values: list[Values] = field(default_factory=list)

    def begin(self, compiled: Compiled, watched: bool) -> tuple[Position, Witness | None]:
        """What the seat knew stays. The others know what they see, and what they were told."""
        world = compiled.blank()
        world.numbers, world.lists, world.streams, world.data, world.offers = self.data
        world = world.copy()
        witness = world.observer = Witness(world) if watched else None
        if witness and witness.journal:
            witness.knowledge[self.seat] = self.known.copy()
            witness.journal.logs[self.seat] = self.log.copy()
            sight = witness.sight
            sight.hints, sight.face_up = dict(self.hints), dict(self.face_up)
            sight.trails = Trails.restored(held_cards(world), self.trails)
            self._pass_on(world, witness)
        return world, witness

    def _pass_on(self, world: Position, witness: Witness) -> None:
        witness.screens, type_of = self.heard.screens.copy(), world.compiled.rules.type_of
        for seats, zone, place in self.heard.glimpses:
            card, face_up = world.lists[zone][place], witness.sight.face_up
            for other in set(seats) - {0, self.seat}:
                if not world.sees(other, card):
                    # A card that lies face down in an open zone is known to all as it is.
                    if not world.compiled.naming.seers[zone] >> other & 1:
                        witness.knowledge[other].learn_at(zone, place, 1 << type_of[card])
                    face_up[card] = face_up.get(card, 0) | 1 << other
        if witness.ledger:
            rows = world.compiled.layout.secrets()
            cells = ((row, owner) for row in rows for owner in row.owners)
            shown = witness.screens.open
            covered = [x.address + n for x, n in cells if not shown.get((x.store.name, n), 0) & 1]
            witness.ledger.doubt(covered)
            witness.ledger.starts[self.seat] = self.values


class Sampler:
    """Of the true position it reads the public data, and the cards that the seat sees."""

    def __init__(self, position: Position, witness: Witness, seat: int) -> None:
        require_samples(position.compiled)
        self.compiled, self._seat = position.compiled, seat
        self._true = true = position.copy()
        true.tidy()
        # The mover sees what they are asked, so only the others go back to a fork.
        fork = witness.fork if true.mover not in (0, seat) else None
        self._fork = fork and true.rewound(fork)
        self._sight, self._log = witness.sight.copy(), witness.log(seat)
        self._known = witness.knowledge[seat].copy()
        self._type_of = type_of = self.compiled.rules.type_of
        self._seen = {
            zone: [type_of[card] for card in true.lists[zone]]
            for zone, seers in enumerate(self.compiled.naming.seers)
            if seers >> seat & 1
        }
        self._dealer = Dealer(type_of[1:], self._seen, self._known, self._marks())
        witness.settle()
        self._ledger, self._screens = (
            witness.ledger and witness.ledger.copy(),
            witness.screens.copy(),
        )
        self._on_cards = self._rows_that_go_with_cards()
        # How many deals its worlds have taken, those that were passed over included.
        self.deals = 0

    def _marks(self) -> dict[int, dict[int, int]]:
        """By hidden zone and place, the names that a face-up card or its hints leave."""
        true, names = self._true, dict(self._sight.hints)
        names |= {card: 1 << self._type_of[card] for card in self._face_up()}
        if true.compiled.has_card_state:
            shown = (x for x in range(1, len(self._type_of)) if true.sees(SPECTATOR, x))
            names |= {card: 1 << self._type_of[card] for card in shown}
        for zone, count in enumerate(true.compiled.naming.top_shown):
            tops = (x for x in true.lists[zone][-count:] if count and true.sees(SPECTATOR, x))
            names |= {card: 1 << self._type_of[card] for card in tops}
        marks: dict[int, dict[int, int]] = {}
        for card, mask in names.items():
            if (zone := true.zone_of(card)) not in self._seen:
                marks.setdefault(zone, {})[true.lists[zone].index(card)] = mask
        return marks

    def _face_up(self) -> list[int]:
        return [card for card, viewers in self._sight.face_up.items() if viewers >> self._seat & 1]

    def _rows_that_go_with_cards(self) -> list[int]:
        """A sample keeps each public row. If it is of cards, each number stays at its place."""
        addresses = []
        for row in self.compiled.layout.rows.values():
            match row.viewers:
                case "everyone":
                    addresses += [row.address] if row.indexed_by == "card" else []
                case "owner" | "nobody":
                    assert row.declared or row.store is self.compiled.rules.stores.zone
                case _:
                    assert_never(row.viewers)
        return addresses

    def ignore_fork(self) -> None:
        """Deal worlds too in which the rules would not have asked this player."""
        self._fork = None

    def world(self, seed: int, *, with_moves: bool = True) -> Position:
        """Without `with_moves`, the mover may have no legal move in it."""
        return self._world(seed, with_moves).world

    def deal(self, random: Random) -> list[list[int]]:
        """The name of the card at each place, from what the seat knows of the cards alone."""
        return self._dealer.deal(random)

    def loose(self, world: Position, random: Random) -> Loose | None:
        """Of one of its worlds. None if the others differ from it in more than where cards lie."""
        rules = self.compiled.rules
        if self._ledger or self._fork or rules.extensions or meeting_of(world):
            return None
        rows = self.compiled.layout.holders()
        pointed_at = [world.numbers[row.address + owner] for row in rows for owner in row.owners]
        pointed_at += (card for _, card in held_cards(world))
        if not all(world.sees(self._seat, card) for card in pointed_at if card):
            return None
        loose = self._dealer.loose(world.lists, self._type_of, random)
        cards = [place.card for place in loose.places] if loose else []
        alike = (len({world.numbers[row + card] for card in cards}) == 1 for row in self._on_cards)
        return loose if cards and all(alike) else None

    def world_and_heard(self, seed: int) -> tuple[Position, Heard]:
        found = self._world(seed, True)
        return found.world, self._heard(found.world, found.history)

    def _heard(self, world: Position, history: History | None) -> Heard:
        screens = screens_in(history, self._screens, self._seat, self.compiled.rules.players)
        # A branch that was run again may have left a zone shorter than the history did.
        return Heard(screens, [x for x in glimpses(history) if x.place < len(world.lists[x.zone])])

    def _world(self, seed: int, with_moves: bool) -> _Found:
        random, rules = Random(seed), self.compiled.rules
        guesser = self._ledger and Guesser(self._ledger, self._seat, random)
        for attempt in range(_MOST_TRIES):
            self.deals += 1
            types = guesser.next_deal(self._dealer) if guesser else self._dealer.deal(random)
            if not self._dealer.fits(types, random):
                continue
            history = guesser.history(types) if guesser else None
            if guesser and not history:
                continue
            fork = self._fork if attempt < _MOST_FROM_FORK else None
            world = self._build(fork or self._true, types, random)
            trails = self._fill_locals(world, random)
            values = self._values_for(world, history.values if history else ())
            put_values(world, self._seat, values)
            with suppress(Trap):
                if fork:
                    if not run_on(world):
                        continue
                    put_values(world, self._seat, values)
                    world.tidy()
                if world.mover and world.broken():
                    continue
                world.reoffer()
                if world.offers or not (world.mover and with_moves):
                    return _Found(world, trails, history, types)
        place = rules.always[0].place if rules.always else rules.document.place
        message = (
            f"none of {_MOST_TRIES:,} deals that seat {self._seat} thinks possible fits the rules"
        )
        hint = "`always` must hold in a fair share of random deals."
        if not rules.always:
            hint = "The player to move must have a legal move in a fair share of them."
        if rules.extensions:
            hint += " Cards on a board or a field must lie in a zone that everyone sees."
        raise RuleFault(Problem(place, message, hint))

    def _build(self, true: Position, types: list[list[int]], random: Random) -> Position:
        compiled = self.compiled
        rules, world = compiled.rules, true.copy()
        # Copies are numbered afresh, since which copy lies where could tell of the past.
        unused: dict[int, list[int]] = {}
        for card in range(rules.card_count, 0, -1):
            unused.setdefault(rules.type_of[card], []).append(card)
        for zone in sorted(range(len(types)), key=lambda zone: zone not in self._seen):
            world.lists[zone] = [unused[number].pop() for number in types[zone]]
            for old, new in zip(true.lists[zone], world.lists[zone], strict=True):
                world.numbers[compiled.zone_of + new] = zone
                for address in self._on_cards:
                    world.numbers[address + new] = true.numbers[address + old]
        for row in compiled.layout.holders():
            for at in (row.address + owner for owner in row.owners):
                if card := world.numbers[at]:
                    zone = true.zone_of(card)
                    world.numbers[at] = world.lists[zone][true.lists[zone].index(card)]
        world.streams = [pcg.seeded(stream, random.getrandbits(64)) for stream in range(3)]
        if meeting := meeting_of(world):
            world.put(rules.stores.luck, 1, random.getrandbits(LUCK_BITS) * meeting.by_chance)
        if rules.extensions:
            same = self._same_cards(world)
            world.data = {
                name: x.renumber(true.data[name], same) for name, x in rules.extensions.items()
            }
        return world

    def _same_cards(self, world: Position) -> list[int]:
        """For each true card, a copy of it in `world`: if the seat sees it, that in its place."""
        same = {
            old: new
            for zone in self._seen
            for old, new in zip(self._true.lists[zone], world.lists[zone], strict=True)
        }
        cards = set(range(len(self._type_of)))
        same |= zip(sorted(cards - set(same)), sorted(cards - set(same.values())), strict=True)
        return [same[card] for card in sorted(cards)]

    def _in_place_of(self, card: int, world: Position) -> int:
        zone = self._true.zone_of(card)
        return world.lists[zone][self._true.lists[zone].index(card)]

    def _values_for(self, world: Position, values: Values) -> Values:
        """A history holds cards by their true numbers, and `world` has numbered them afresh."""
        compiled = self.compiled
        if not compiled.rules.secret_holders:
            return values
        cells = {row.address + owner for row in compiled.layout.holders() for owner in row.owners}

        def counterpart(card: int) -> int:
            on_show = compiled.rules.zones[self._true.zone_of(card)].seers & 1
            return self._in_place_of(card, world) if card and on_show else 0

        pairs = zip(unseen(compiled, self._seat), values, strict=True)
        return tuple(counterpart(value) if at in cells else value for at, value in pairs)

    def _fill_locals(self, world: Position, random: Random) -> Trails:
        """Put cards of `world` in the waiting locals that hold cards. Gives their trails."""
        guesses: dict[tuple[int, Trail], int] = {}
        for array, index, kept in world.kept():
            if not (kept.var and kept.var.type.leaf.kind == "card"):
                continue
            cards: list[int] = []
            for card in array[index] if kept.is_list else [array[index]]:
                trail = self._sight.trails.find(card, {kept.var.item or kept.var})
                if trail is None:
                    cards.append(card and self._in_place_of(card, world))
                    continue
                if (card, trail) not in guesses:
                    guesses[card, trail] = self._counterpart(card, trail, cards, world, random)
                cards.append(guesses[card, trail])
            array[index] = cards if kept.is_list else cards[0]
        trails = Trails()
        for (_, trail), card in guesses.items():
            trails.add(card, trail)
        return trails

    def _counterpart(
        self, card: int, trail: Trail, taken: list[int], world: Position, random: Random
    ) -> int:
        """A card of `world` that the seat could take for this one, and if possible not `taken`."""
        type_of, seat = self._type_of, self._seat
        name = type_of[card] if trail.named >> seat & 1 else 0
        if trail.placed >> seat & 1:
            there = self._in_place_of(card, world)
            if name in (0, type_of[there]):
                return there
        every = range(1, len(type_of))
        unseen = (x for x in every if not world.sees(seat, x))
        for pool in world.lists[trail.lost_in(seat)], unseen, every:
            if fitting := [x for x in pool if name in (0, type_of[x]) and x not in taken]:
                return random.choice(fitting)
        return type_of.index(name) or 1

    def guess(self, seed: int, *, lasting: bool = True) -> Guess:
        """One that is not `lasting` gives the same world sooner, but cannot be sampled in turn."""
        world, trails, history, deal = self._world(seed, True)
        sight, seat, values = self._sight, self._seat, list[Values]()
        if self._ledger and history and lasting:
            values = Guesser(self._ledger, seat, Random(seed)).others_like(deal, history)
            values = [self._values_for(world, each) for each in values]
        return Guess(
            (world.numbers, world.lists, world.streams, world.data, world.offers),
            seat,
            self._known,
            self._log,
            {self._in_place_of(card, world): names for card, names in sight.hints.items()},
            {self._in_place_of(card, world): 1 << seat for card in self._face_up()},
            trails.stored(held_cards(world), seat),
            self._heard(world, history),
            values,
        )
