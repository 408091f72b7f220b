"""A plain referee for generated specs, which shares no code with the engine.

It also keeps what each seat would notice at a real table. `sights` are the cards that it sees or
sees moved. `told` is all else that the docs call public, and which statements ran.
"""

from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial

from generated import card_state, decks, in_play, secrets
from generated.declared import VARS, heading
from generated.expressions import distinct, flat
from generated.forms import Costly, Fault, Frame
from generated.pieces import SUITS, Card, Dice, Zone
from generated.specs import MAX_MOVES
from generated.statements import EndGame, EndTurn, deal

_MOST_WORK, _MOST_MOVES = 6000, 120


@dataclass
class Decision:
    """A move is a tuple of an action and its arguments. `refused` ones fail their `require`.

    `reorderings` only have the selected cards of an earlier move in another order. The engine may
    offer them or not.
    """

    seat: int
    moves: list = field(default_factory=list)
    refused: list = field(default_factory=list)
    reorderings: list = field(default_factory=list)
    # What else the mover can find out: whose `when` holds, and the numbers that a set is made of.
    besides: list = field(default_factory=list)
    # The options of each argument that leads to no move. A refusal names them, in no order.
    dead_ends: list = field(default_factory=list)


class Table:
    def __init__(self, spec, seed):
        self.spec, self.dice, self.work = spec, Dice(seed), 0
        self.seats = list(range(1, spec.fixed["players"] + 1))
        self.active, self.direction, self.moves_made = 1, 1, 0
        self.sights = {seat: [] for seat in self.seats}
        self.told, self.said, self.chosen = [], [], []
        self.zones = {
            (zone.name, zone.owner, zone.index): zone
            for name, declared in ({"box": {"visible": "everyone"}} | spec.fixed["zones"]).items()
            for zone in self._family(name, declared)
        }
        self.cards = list(self._deck(self.zone("box")))
        self.zone("box").cards += self.cards
        self.token, self.quarries = None, {}
        self.gem = next(card for card in self.cards if card.kind == "gem")
        self.values = {("next_player", None): 0, ("turns", None): 0}
        for seat in self.seats:
            self.values["out", seat], self.values["stash", secrets.owner(self, seat)] = False, 1
            for name, (_, per, _, start) in VARS.items():
                self.values[name, self.owner(per, seat)] = start

    def _family(self, name, declared):
        per, visible = declared.get("per"), declared["visible"]
        visible, top = ("top", visible["top"]) if isinstance(visible, dict) else (visible, 1)
        for owner in sorted({self.owner(per, seat) for seat in self.seats}):
            own = {seat for seat in self.seats if self.owner(per, seat) == owner}
            seers = {"everyone": set(self.seats), "owner": own, "others": set(self.seats) - own}
            for index in range(1, declared["count"] + 1) if "count" in declared else [None]:
                shape = top, declared.get("columns", 0)
                yield Zone(name, per, owner, index, visible, seers.get(visible, set()), *shape)

    def _deck(self, box):
        kinds = self.spec.fixed["cards"]
        faces = [
            (f"{word}{rank}", "pip", suit, rank, 1 + (rank == 1 and "copies" in kinds["pip"]))
            for suit, word in enumerate(SUITS, 1)
            for rank in (1, 2)
        ]
        faces += [("gem", "gem", 0, 4, 1)]
        every = [(sort, *face, box) for sort, (*face, n) in enumerate(faces) for _ in range(n)]
        for seat, count in decks.coins(self.spec).items():
            every += [(len(faces), "coin", "coin", 0, 0, box, seat)] * count
        return (Card(number, *face) for number, face in enumerate(every, 1))

    def spend(self):
        self.work += 1
        if self.work > _MOST_WORK:
            raise Costly

    # Seats and teams

    @property
    def next_player(self):
        return self.values["next_player", None]

    def team(self, seat):
        teams = self.spec.fixed.get("teams", 2)
        if isinstance(teams, int):
            return (seat - 1) % teams + 1
        return next(number for number, seats in enumerate(teams, 1) if seat in seats)

    def members(self, team):
        return [seat for seat in self.seats if self.team(seat) == team]

    def partner(self, seat):
        mates = self.members(self.team(seat))
        return mates[(mates.index(seat) + 1) % len(mates)]

    def owner(self, per, seat):
        return self.team(seat) if per == "team" else seat if per else None

    def beside(self, seat, steps):
        return (seat - 1 + steps) % len(self.seats) + 1

    def round(self, start):
        """Each seat from this one on, if it is not out when its time comes."""
        order = [self.beside(start, n * self.direction) for n in range(len(self.seats))]
        return (seat for seat in order if not self.values["out", seat])

    def around(self, start):
        return list(self.round(start))

    def neighbour(self, seat, sign):
        step = sign * self.direction
        start = self.beside(seat, step)
        if sign > 0 and seat == self.active:
            start = self.next_player or start
        order = (self.beside(start, n * step) for n in range(len(self.seats)))
        return next(x for x in order if not self.values["out", x])

    # What happens, and who notices

    def tell(self, fact):
        self.told.append(fact)

    def put(self, name, owner, value):
        self.values[name, owner] = value
        self.tell((name, owner, value))

    def say(self, number):
        self.said.append(f"={number}")
        self.tell(number)

    def zone(self, name, seat=None, index=None):
        per = self.spec.fixed["zones"].get(name, {}).get("per")
        return self.zones[name, self.owner(per, seat), index]

    def notice(self, what):
        for sights in self.sights.values():
            sights.append((what, None))

    def whisper(self, what, seats):
        for seat in set(seats) - {0}:
            self.sights[seat].append((what, None))

    def _sight(self, what, card, seen):
        """Who sees a card of the last move, before or as it moves, learns that it was named."""
        named = [at for at, other in enumerate(self.chosen) if other is card] if seen else None
        return what, repr(card.zone), named, card if seen else None

    def show(self, what, cards, audience=()):
        """All see where these cards lie. The audience sees their faces, as do those who could."""
        for seat, sights in self.sights.items():
            for card in dict.fromkeys(cards):
                seen = seat in audience or card.zone.shows(seat, card)
                sights.append(self._sight(what, card, seen))

    def look(self, zone):
        for seat, sights in self.sights.items():
            for card in zone.cards:
                seen = zone.shows(seat, card)
                marks = seen and card.played_by, card.flipped, card.values.get("laid_by")
                sights.append(self._sight(("lies", *marks), card, seen))

    def move(self, e, cards, zone, under=False):
        self.show(("leaves", under), cards)
        sources = {repr(card.zone): card.zone for card in cards}
        for card in reversed(cards) if under else cards:
            source = card.zone
            card_state.arriving(self, card, zone, cards == self.cards and not under)
            if zone.visible != "everyone":
                card.played_by = 0
            elif source.per == "player":
                card.played_by = source.owner
            elif source.visible != "everyone":
                card.played_by = e.player
            source.cards.remove(card)
            zone.cards.insert(0 if under else len(zone.cards), card)
            card.zone = zone
        for changed in (*sources.values(), zone) if cards else ():
            self.look(changed)
        self.chosen = [None if card in cards else card for card in self.chosen]

    def insert(self, e, card, zone, at):
        self.move(e, [card], zone)
        zone.cards.insert(max(at, 1) - 1, zone.cards.pop())
        self.look(zone)

    def swap(self, e, one, other):
        """Nobody sees how the piles lie in between."""
        self.show("swaps", [one, other])
        places = [(card.zone, card.zone.cards.index(card)) for card in (other, one)]
        sights, self.sights = self.sights, {}
        for card, (zone, at) in zip((one, other), places, strict=True):
            self.move(e, [card], zone)
            zone.cards.insert(at, zone.cards.pop())
        self.sights = sights
        for zone, _ in places:
            self.look(zone)

    def shuffle(self, zone):
        card_state.shuffling(self, zone)
        self.dice.shuffle(zone.cards)
        self.notice(("shuffle", repr(zone)))
        self.look(zone)

    def reveal(self, cards, audience=None):
        audience = sorted(set(self.seats if audience is None else audience) - {0})
        self.show("reveal", cards, audience)
        if cards:
            self.tell(audience)

    def hint(self, cards, test):
        for card in cards:
            self.show(("hint", test(card)), [card])

    # Decisions

    def choose(self, seat, actions, mode, by=None):
        """Gives whether an action other than `pass` ended it."""
        while True:
            decision = self._decision(seat, actions, by or seat)
            decision.moves += [("pass",)] * mode.endswith("pass")
            if not decision.moves and mode == "if possible":
                return False
            if not decision.moves:
                raise Fault("no legal move")
            action, *values = yield decision
            self.chosen = flat(x if isinstance(x, list) else [x] for x in values)
            if action == "pass":
                return False
            self.chosen *= not self.spec.fixed["actions"][action].get("secret")
            names = [name for name, *_ in self.spec.arguments(action)]
            frame = Frame(self, seat, dict(zip(names, values, strict=True)))
            body = self.spec.parts["actions", action, "do"]
            yield from in_play.event(frame, heading(action, names), body)
            if mode != "until pass":
                return True

    def pick(self, seat, name, items, may):
        """Gives a list of the item, which is empty if there is none or the seat passes."""
        moves = [(name, item) for item in distinct(items, partial(self._key, seat, True))]
        if not moves:
            return []
        _, *self.chosen = yield Decision(seat, moves + [("pass",)] * may)
        return self.chosen[:]

    def _decision(self, seat, actions, mover):
        decision = Decision(mover)
        try:
            for action in actions:
                when = self.spec.parts.get(("actions", action, "when"))
                if not when or when.read(Frame(self, seat)):
                    decision.besides.append(action)
                    self._complete(decision, action, Frame(self, seat))
        except Fault as fault:
            # The engine need not try every way to fill an action in.
            fault.sure = False
            raise
        if len(decision.moves) > _MOST_MOVES:
            raise Costly
        return decision

    def _complete(self, decision, action, e, reordered=False):
        arguments = self.spec.arguments(action)[len(e.names) :]
        if arguments:
            name, source, _ = arguments[0]
            options = distinct(every := source.read(e), partial(self._key, decision.seat, True))
            in_order = not source.selects
            if source.type == "[[card]]":
                in_order = not any(node.selects for node in source.walk())
            if source.selects and source.type == "[[number]]":
                decision.besides.append(every)
            firsts = distinct(options, partial(self._key, decision.seat, in_order))
            if optional := self.spec.parts.get(("actions", action, "choose", name, "optional")):
                nothing = [[] if source.type == "[[card]]" else 0] * bool(optional.read(e))
                options, firsts = (nothing + list(filter(None, x)) for x in (options, firsts))
            before = len(decision.moves)
            for option in firsts if source.selects else options:
                again = reordered or option not in firsts
                self._complete(decision, action, e.naming({name: option}), again)
            if len(decision.moves) == before:
                decision.dead_ends.append(options)
            return
        require = self.spec.parts.get(("actions", action, "require"))
        legal = decision.reorderings if reordered else decision.moves
        passes = not require or require.read(e)
        (legal if passes else decision.refused).append((action, *e.names.values()))

    def _key(self, seat, in_order, value):
        """Equal for two options that make one move."""
        if isinstance(value, list):
            keys = [self._key(seat, in_order, item) for item in value]
            return keys if in_order else sorted(keys)
        if isinstance(value, Card):
            if seat not in value.zone.seers or card_state.stands_alone(self, value):
                return f"{value.zone} {value.number}"
            return f"{value.zone} {value.face} {card_state.state_of(self, value)}"
        return value

    # The whole game

    def set_up(self):
        """The statements of `Spec.fixed["setup"]`."""
        e, deck = Frame(self, 1), self.zone("deck")
        dealing, drawing = (line.split() for line in self.spec.fixed["setup"][2:])
        self.move(e, self.cards, deck)
        self.shuffle(deck)
        deal(e, int(dealing[1]), lambda _: deck)
        self.move(e, deck.cards[-1:] * int(drawing[1]), self.zone(drawing[-1]))

    def arrange(self, given):
        """`given` names the cards of every zone. Of two copies, it places the later one first."""
        spare = [card for zone in self.zones.values() for card in zone.cards][::-1]
        for sights in self.sights.values():
            sights.clear()
        for zone in self.zones.values():
            zone.cards = []
            for name in given.get(repr(zone), ()):
                copies = (x for x in spare if x.name == name)
                card = min(copies, key=lambda x: (x.brought_by != zone.owner, x.brought_by))
                spare.remove(card)
                card.played_by *= card.zone is zone
                card.zone = zone
                zone.cards.append(card)
            self.look(zone)

    def play(self):
        """Yields each decision, and is sent the move. It stops at the end of the game."""
        parts = self.spec.parts
        with suppress(EndGame):
            while ("turn",) in parts:
                with suppress(EndTurn):
                    yield from in_play.event(Frame(self, self.active), "turn", parts["turn",])
                with suppress(EndTurn):
                    yield from in_play.triggers(Frame(self, self.active), "after turn")
                self.active = self.neighbour(self.active, 1)
                self.values["next_player", None] = 0
            yield from parts["play",].read(Frame(self, 1))

    def scores(self):
        return {seat: self.spec.parts["score",].read(Frame(self, seat)) for seat in self.seats}

    def winners(self):
        if node := self.spec.parts.get(("formulas", "verdict")):
            value = node.read(Frame(self, 1))
            named = {"flag": self.seats if value else [], "seat": [value]}.get(node.type, value)
            return sorted(set(named) - {0})
        scores = self.scores()
        best = (min if self.spec.fixed.get("winner") == "lowest" else max)(scores.values())
        return [seat for seat in self.seats if scores[seat] == best]

    @property
    def cut_short(self):
        return self.moves_made >= MAX_MOVES
