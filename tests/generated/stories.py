"""Play one game on the plain referee, and write down how things stand at each decision."""

from dataclasses import dataclass, field

from generated.card_state import may_be_quarry
from generated.expressions import flat
from generated.forms import Costly, Fault
from generated.pieces import Card, Zone
from generated.referee import Table


@dataclass
class Moment:
    """`moves` and `refused` are plain data, with a card as its number and a zone as its key.

    `looks` has for each seat how the moves would look to it. `sights` has for each seat, and `told`
    for all, what was noticed since the moment before. `scores` may be a Fault.
    """

    zones: dict
    values: dict
    said: list
    scores: dict | Fault
    sights: dict
    told: list
    mover: int | None = None
    moves: list = field(default_factory=list)
    refused: list = field(default_factory=list)
    reorderings: list = field(default_factory=list)
    besides: list = field(default_factory=list)
    looks: dict = field(default_factory=dict)
    places: tuple = ()
    winners: list = field(default_factory=list)
    over: bool = False
    taken: int | None = None


@dataclass
class Story:
    """`fault` is what came after the last moment, if the game did not end there."""

    seed: int
    given: dict | None
    # For each seat, the places of `given` that it can see.
    shown: dict = field(default_factory=dict)
    moments: list = field(default_factory=list)
    fault: Fault | Costly | None = None


def dealt(spec, seed):
    """The names of the cards in each zone after `setup`, in the form of `given`."""
    table = Table(spec, seed)
    table.set_up()
    return {repr(zone): [card.name for card in zone.cards] for zone in table.zones.values()}


def tell(spec, seed, given, pick):
    """`pick` gets the moments so far, and gives the index of the move to make, or None to stop."""
    table, story = Table(spec, seed), Story(seed, given)
    table.set_up()
    if given:
        table.arrange(given)
        for seat in table.seats:
            story.shown[seat] = {
                (repr(x.zone), x.zone.cards.index(x)) for x in table.cards if x.zone.shows(seat, x)
            }
    game, move = table.play(), None
    try:
        while True:
            try:
                decision = game.send(move)
            except StopIteration:
                winners = table.winners()
                story.moments.append(_moment(table, winners=winners, over=True))
                break
            story.moments.append(moment := _moment(table))
            if table.cut_short:
                break
            _note_moves(table, decision, moment)
            moment.taken = pick(story.moments)
            if moment.taken is None:
                break
            move = decision.moves[moment.taken]
            table.moves_made += 1
    except (Fault, Costly) as fault:
        story.fault = fault
        if isinstance(fault, Costly) and story.moments:
            story.moments[-1].taken = None
    return story


def _moment(table, **more):
    try:
        scores = table.scores()
    except Fault as fault:
        scores = fault
    zones = {key: [card.name for card in zone.cards] for key, zone in table.zones.items()}
    moment = Moment(zones, dict(table.values), table.said[:], scores, table.sights, table.told)
    vars(moment).update(more)
    table.sights, table.told = {seat: [] for seat in table.seats}, []
    return moment


def _note_moves(table, decision, moment):
    moment.mover = mover = decision.seat
    dead_ends = _mapped(decision.dead_ends, _look(table, mover, mover))
    moment.besides = decision.besides, sorted(sorted(map(str, x)) for x in dead_ends)
    moment.places = _mapped(decision.moves, lambda x: f"{x.zone} {x.zone.cards.index(x)}")
    moment.moves = [_mapped(move, lambda card: card.number) for move in decision.moves]
    moment.reorderings = [_mapped(x, lambda card: card.number) for x in decision.reorderings]
    moment.refused = [_mapped(move, _look(table, mover, mover)) for move in decision.refused]
    for seat in table.seats:
        hushed = [name for name, x in table.spec.fixed["actions"].items() if x and seat != mover]
        moment.looks[seat] = [
            move[:1] if move[0] in hushed else _mapped(move, _look(table, mover, seat))
            for move in decision.moves
        ]


def _look(table, mover, seat):
    def look(card):
        if not card.zone.shows(mover, card):
            return f"{card.zone} #{card.zone.cards.index(card) + 1}"
        placed = card.zone.columns or card.flipped or card.values or may_be_quarry(table, card)
        if placed or _has_a_twin_on_top(card, mover):
            name = card.face if card.zone.shows(seat, card) else "?"
            return f"{card.zone} #{card.zone.cards.index(card) + 1} {name}"
        return f"{card.zone} {card.face}" if card.zone.shows(seat, card) else "?"

    return look


def _has_a_twin_on_top(card, mover):
    """Copies that show on a pile of hidden cards make different moves."""
    shown = [x for x in card.zone.cards if card.zone.shows(mover, x)]
    return card.zone.visible == "top" and sum(x.name == card.name for x in shown) > 1


def _mapped(value, of_card):
    if isinstance(value, list | tuple):
        return tuple(_mapped(item, of_card) for item in value)
    if isinstance(value, Card):
        return of_card(value)
    return (value.name, value.owner, value.index) if isinstance(value, Zone) else value


def seen_by(story, seat):
    """The names of the cards that a seat saw, in the order in which it first saw them."""
    sights = flat(moment.sights[seat] for moment in story.moments)
    return list(dict.fromkeys(card.name for *_, card in sights if card))
