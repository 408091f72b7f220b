"""Two worlds that a seat cannot tell apart must give it the same everything.

The plain referee alone decides what a seat can tell apart, so a leak in the engine cannot hide
itself. A warning excuses a difference only if the referee, too, finds that the rules gave
something away in these very two games.
"""

from functools import partial

import playspec
from generated import stories
from generated.agreement import Broken, check_knowledge, difference, follow, outcome
from generated.card_state import STARTS
from generated.inside import offered
from generated.pieces import SUITS
from playspec.api.game import playthrough_of
from recalling import real_inputs

_TRIES = 4
_WORDS = ("gem", "coin", "red1", "blue2", "green1", "#1", "#2", "1", "2", "3", *SUITS, "-")
# A `secret` error allows no samples, so `validate` looks for the other two once it is mended.
_WARNINGS = ("leak", "hidden-choice", "secret")


def check_twins(spec, game, path, random):
    """Gives a word for how it went, and the number of moments that were compared."""
    seat = random.choice(game.seats)
    given = stories.dealt(spec, spec.seed)
    story = stories.tell(spec, spec.seed, given, lambda x: random.randrange(len(x[-1].moves)))
    twins = [_twin(spec, story, seat, random) for _ in range(_TRIES)]
    twin = max(twins, key=lambda x: _alike(story, x, seat))
    length, authored, count = _alike(story, twin, seat), False, 0
    pairs = zip(range(length), follow(spec, game, story), follow(spec, game, twin), strict=False)
    for at, (one, state), (other, its_twin) in pairs:
        if _told(one, seat) != _told(other, seat):
            # The rules can tell copies of a card apart, which is no secret of hidden cards.
            if _copies(story, seat, at + 1) != _copies(twin, seat, at + 1):
                break
            authored = True
        check_knowledge(its_twin)
        for what, ask in _questions(spec, state, seat, random, at + 1 == length):
            found = outcome(ask, state), outcome(ask, its_twin)
            if found[0] == found[1]:
                continue
            details = difference(*found), f"seat {seat}", *map(_words, (story, twin))
            details += state.history, its_twin.history
            if not authored:
                raise Broken(f"the engine leaks through {what}", *details)
            if _public_by_rule(story, twin, at, seat):
                return "told apart by what is public by rule", count
            if not _warned(spec, path, state):
                raise Broken(f"no warning of a leak through {what}", *details)
            return "excused by a warning", count
        count += 1
    return "alike" if count else "none", count


def _public_by_rule(story, twin, at, seat):
    """What docs/validating.md lets a spec give away without a warning."""
    one, other = story.moments[at], twin.moments[at]
    shuffled = any(what[0] == "shuffle" for what, *_ in one.sights[seat])
    if shuffled or one.over or other.over or _marked(story, at) != _marked(twin, at):
        return True
    # Somebody's own cards decide whether they are asked, and they cannot decline.
    return any(
        not (len({move[0] for move in asked.moves}) > 1 and min(map(len, asked.moves)) == 1)
        and _copies(story, asked.mover, at + 1) != _copies(twin, asked.mover, at + 1)
        for asked in (one, other)
        if asked.mover and (one.mover, one.told) != (other.mover, other.told)
    )


def _marked(story, at):
    """The places of the cards that the last move chose and marked. All see where a mark is put."""
    if not at:
        return set()
    before = story.moments[at - 1]
    marks = (x for x in story.moments[at].told if isinstance(x, tuple) and x[0] in STARTS)
    chosen = str(before.places[before.taken])
    return {place for _, zone, index, _ in marks if repr(place := f"{zone} {index}") in chosen}


def _warned(spec, path, state):
    """`validate` follows no game past a fault. So the error counts too, if it comes before the
    first move, or if this very game has met one in a statement that only writes the log.
    """
    faulty = bool(playthrough_of(state).witness().problems)
    results = (playspec.validate(path, options=spec.settings, games=games) for games in (10, None))
    return any(
        x.code in _WARNINGS or (x.code == "fault" and (faulty or not result.failures[x].moves))
        for result in results
        for x in result.problems
    )


def _words(story):
    return f"seed {story.seed}, given { ({key: x for key, x in story.given.items() if x}) }"


def _twin(spec, story, seat, random):
    """A game with other hidden cards, whose moves look the same to the seat while they can."""
    seen = stories.seen_by(story, seat)
    at_first = seen[: len(seen) // 2]
    given = {key: names[:] for key, names in story.given.items()}
    places = [(key, at) for key, names in given.items() for at in range(len(names))]
    hidden = [x for x in places if x not in story.shown[seat]]
    if "top" in (spec.fixed["zones"][name]["visible"] for name in ("deck", "hand")):
        # Everybody saw each card of the hands as it was dealt.
        hidden = [x for x in hidden if x[0] == "deck"]
    unseen = [(key, at) for key, at in hidden if given[key][at] not in seen]
    late = [(key, at) for key, at in hidden if given[key][at] not in at_first]
    chosen = next(
        (x for x in (unseen, late, hidden) if len(x) > 1 and random.random() < 0.8), hidden
    )
    names = [given[key][at] for key, at in chosen]
    random.shuffle(names)
    for (key, at), name in zip(chosen, names, strict=True):
        given[key][at] = name

    def pick(moments):
        first = story.moments[len(moments) - 1 :][:1]
        if not first or first[0].taken is None or first[0].mover != moments[-1].mover:
            return None
        look = first[0].looks[seat][first[0].taken]
        fitting = [at for at, x in enumerate(moments[-1].looks[seat]) if x == look]
        same = [at for at in fitting if moments[-1].moves[at] == first[0].moves[first[0].taken]]
        return random.choice(same * 3 + fitting) if fitting else None

    return stories.tell(spec, story.seed + (random.random() < 0.25), given, pick)


def _alike(story, twin, seat):
    """For how many moments the seat sees the same cards, in two games that do differ."""
    count, differ = 0, False
    for one, other in zip(story.moments, twin.moments, strict=False):
        faces = [[(*x, card and card.face) for *x, card in m.sights[seat]] for m in (one, other)]
        if faces[0] != faces[1] or not (one.mover or other.mover or _same_end(one, other)):
            break
        count, differ = count + 1, differ or (one.zones, one.values) != (other.zones, other.values)
    return count * differ


def _same_end(one, other):
    return (one.scores, one.winners) == (other.scores, other.winners)


def _copies(story, seat, count):
    return [card.number for x in story.moments[:count] for *_, card in x.sights[seat] if card]


def _told(moment, seat):
    menu = (moment.looks[seat], moment.refused, moment.besides) if moment.mover == seat else None
    return moment.told, moment.mover, menu


def _questions(spec, state, seat, random, last):
    yield "views", lambda x: x.view(seat)
    if state.to_move == seat:
        yield "moves", lambda x: (x.moves(), [(x.choices(a), x.places(a)) for a in x.choices()])
        for action in state.game.to_dict()["actions"]:
            text = " ".join([action, *random.choices(_WORDS, k=random.choice((1, 1, 2)))])
            yield "errors", partial(offered, text=text)
        if spec.seed % 10 == 0:
            yield "a policy's inputs", real_inputs
    if not state.over:
        yield "samples", lambda x: x.sample(seat, 1)
    if state.to_move == seat and (last or random.random() < 0.2):
        strategy = random.choice(("search", "search", "greedy", "random"))
        yield "bot moves", partial(_advice, strategy, random.choice(("native", "interpreter")))


def _advice(strategy, backend, state):
    return playspec.bot(strategy, state.game, 1, playouts=4, backend=backend).advise(state)
