"""Follow random games, and now and then compare a position with others that a seat finds alike."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Hashable, Iterator
from contextlib import suppress
from random import Random

from playspec.analysis.playtest.findings import Failure, warning
from playspec.analysis.playtest.leaks import find_leak, swaps_between
from playspec.analysis.playtest.refusals import refusals_differ
from playspec.analysis.playtest.suspects import markings, suspects
from playspec.analysis.playtest.trial import Bench, Trial
from playspec.analysis.playtest.value_leaks import find_value_leak
from playspec.api.game import compiled_of
from playspec.api.playthrough import Deal, Playthrough
from playspec.errors import IllegalMove, Place, Problem, RuleFault
from playspec.language.rules import Action
from playspec.language.secret_flow import reads_hidden_cards
from playspec.machine.position import Position
from playspec.moves.reading import read_move
from playspec.moves.spelling import spell_move
from playspec.program import program as p
from playspec.program.entries import Question
from playspec.program.program import Trap
from playspec.secrets.sampling import secret_flow

_SAMPLES = 3
# A game with few cards is cheap to sample, so it is tried more often.
_LEAST_DENSITY, _CARDS_SAMPLED = 5, 200
# What these cost in a Bench's units: for each seat of a move, and for each card of a sample.
_WATCHED_MOVE, _SAMPLED_CARD = 400, 60
# A sample that takes more deals than this is the last of its trial. So much of such work is not
# charged, or the first trial could use up what all the others need.
_MANY_DEALS, _CREDIT = 50, 12_000_000


class Schedule:
    """Says yes to the first few visits of each site, and then ever more rarely."""

    def __init__(self, density: int) -> None:
        """Of n visits, about `density` * ln(n) get a yes."""
        self._density = density
        self._visits: Counter[Hashable] = Counter()
        self._next: dict[Hashable, int] = {}

    def due(self, site: Hashable) -> bool:
        self._visits[site] += 1
        if (visits := self._visits[site]) < self._next.get(site, 0):
            return False
        self._next[site] = visits + 1 + visits // self._density
        return True


class Spy:
    """Looks for hidden choices and leaks in the games of one Bench."""

    def __init__(self, bench: Bench, found: Callable[[Problem, Failure | None], None]) -> None:
        self._bench, self._found = bench, found
        flow = secret_flow(compiled_of(bench.game))
        self._suspects, self._markings = suspects(bench.rules, flow), markings(flow)
        self._optional = {x.place for x in flow.questions if x.mode == "if possible"}
        self._choosy = {name for name, x in bench.rules.actions.items() if reads_hidden_cards(x)}
        density = max(_LEAST_DENSITY, _CARDS_SAMPLED // (bench.rules.card_count + 1))
        self._schedule, self._random = Schedule(density), Random(1)
        self._state: Playthrough | None = None
        self._tries, self._credit = 0, _CREDIT
        self._can_sample = not flow.problems
        for problem in flow.problems:
            found(problem, None)

    def follow(self, trial: Trial) -> None:
        """Call this after the setup, and after each move."""
        if not trial.steps:
            self._state = None
        if not (trial.running and self._can_sample):
            return
        decision = trial.position.decision
        sites = self._suspects & {decision.place, *trial.listener.places}
        try:
            if sum(map(self._schedule.due, sites)):
                self._report(trial, self._leaks(trial))
            if not self._choosy.isdisjoint(decision.actions) and self._schedule.due(decision):
                self._report(trial, self._hidden_choices(trial, decision))
        except RuleFault as fault:
            self._can_sample = False
            problem = fault.problems[0]
            found = warning("rare-deal", problem.place, problem.message, problem.hint)
            self._found(found, trial.failure())

    def _report(self, trial: Trial, problems: Iterator[Problem]) -> None:
        for problem in problems:
            self._found(problem, trial.failure())

    def _watched(self, trial: Trial, moves: int) -> Playthrough:
        """The same game after that many moves, with what each seat knows."""
        game = self._bench.game
        self._state = state = self._state or Playthrough(compiled_of(game), Deal(trial.seed))
        state.witness()
        for number in range(state.position.moves_made, moves):
            state.play(state.move(trial.offers[number]), trial.steps[number][2])
            self._bench.work += _WATCHED_MOVE * (game.players + 2)
        return state

    def _worlds(self, state: Playthrough, seat: int) -> Iterator[Position]:
        sampler = state.sampler(seat)
        sampler.ignore_fork()
        with_moves = state.position.decision.place not in self._optional
        for _ in range(_SAMPLES):
            before = sampler.deals
            world = sampler.world(self._random.getrandbits(32), with_moves=with_moves)
            # With secret values, each deal that is passed over has had its past run again.
            deals = sampler.deals - before if self._bench.rules.has_secret_values else 1
            work = deals * _SAMPLED_CARD * (self._bench.rules.card_count + 40)
            free = min(work, self._credit) * (deals > _MANY_DEALS)
            self._bench.work += work - free
            self._credit -= free
            yield world
            if deals > _MANY_DEALS:
                return

    def _leaks(self, trial: Trial) -> Iterator[Problem]:
        moves, game = len(trial.offers), self._bench.game
        before, offer = compiled_of(game).blank(trial.seed), None
        if moves:
            earlier, offer = self._watched(trial, moves - 1), trial.offers[-1]
            before = earlier.position.copy()
            if not self._markings.isdisjoint(trial.listener.places):
                # The move may go on to show the marked card, and then no later sample moves it.
                seat = self._random.choice(game.seats)
                tries = (swaps_between(before, x) for x in self._worlds(earlier, seat))
                yield from filter(None, (find_leak(before, offer, seat, x) for x in tries))
        state = self._watched(trial, moves)
        # The cards at stake are mostly those of the last mover or the next, who know them. But any
        # seat may be the only one that cannot see them, so each also has its turn.
        others = [x for x in game.seats if x != before.mover] or [1]
        seats = others + 2 * [x for x in others if x != state.position.mover]
        self._tries += 1
        for seat in (seats[self._random.randrange(len(seats))], self._tries % game.players + 1):
            for world in self._worlds(state, seat):
                if leak := find_leak(before, offer, seat, swaps_between(state.position, world)):
                    yield leak
            if leak := find_value_leak(state, seat, self._random):
                yield leak

    def _hidden_choices(self, trial: Trial, decision: p.Decision) -> Iterator[Problem]:
        state = self._watched(trial, len(trial.offers))
        true, seat = state.position, state.position.mover
        what = "secrets" if self._bench.rules.has_secret_values else "cards"
        for world in self._worlds(state, seat):
            for name in sorted(self._choosy.intersection(decision.actions)):
                action = self._bench.rules.actions[name]
                with suppress(Trap):
                    if move := _differing_move(true, world, action):
                        yield warning(
                            "hidden-choice",
                            _blame(true, world, action),
                            f"the choice of `{name}` depends on {what} that the mover cannot see",
                            f"Seat {seat} learns of those {what} from whether and where `{move}` "
                            "is on offer.",
                        )
                    elif refusals_differ(true, world, action):
                        yield warning(
                            "hidden-choice",
                            _blame(true, world, action),
                            f"the choice of `{name}` depends on {what} that the mover cannot see",
                            f"Seat {seat} learns of those {what} by trying illegal moves.",
                        )


def _blame(true: Position, world: Position, action: Action) -> Place:
    declared = true.compiled.rules.document.actions.get(action.name)
    if declared is None:
        # It is the action of a `pick`.
        return true.decision.place
    if declared.when and action.when:
        tests = [bool(position.ask(Question.WHEN, action)) for position in (true, world)]
        if tests[0] != tests[1]:
            return declared.when.place
    return declared.name.place


def _differing_move(true: Position, world: Position, action: Action) -> str | None:
    """A move that is legal in only one of the two, or stands elsewhere among the moves."""
    number = true.compiled.program.action_number(action.name)
    offers = [[x for x in position.offers if abs(x[0]) == number] for position in (true, world)]
    if not action.open:
        pairs = zip((true, world), offers, strict=True)
        one, two = ([spell_move(position, x) for x in its] for position, its in pairs)
        out_of_order = (x for x, y in zip(one, two, strict=False) if x != y)
        return min(set(one) ^ set(two), default=None) or next(out_of_order, None)
    if not all(offers):
        return action.name if any(offers) else None
    for source, target in ((true, world), (world, true)):
        for _ in range(3):
            text = _random_move(source, -number)
            try:
                read_move(target, text)
            except IllegalMove:
                return text
    return None


def _random_move(position: Position, number: int) -> str:
    twin = position.copy()
    offer = twin.fill((number,), p.BOTS)
    position.streams[p.BOTS] = twin.streams[p.BOTS]
    return spell_move(twin, offer)
