"""A State: one game in progress, as the referee sees it."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal, TypeAlias

from playspec.errors import IllegalMove, RuleFault, SettingError
from playspec.program import program as p
from playspec.runtime import choices, view
from playspec.runtime.given import arrange, find_variable, find_zone
from playspec.runtime.machine import Engine, Machine, Offer
from playspec.runtime.naming import SPECTATOR, Card
from playspec.runtime.primitives import Trap, frozen
from playspec.runtime.sampling import Guess, Sampler
from playspec.runtime.spelling import Move, make_move
from playspec.runtime.witness import Witness

if TYPE_CHECKING:
    from playspec.runtime.game import Game

# The moves so far, newest outermost, each with its seat and what extensions worked out for it.
History: TypeAlias = "tuple[History, int, Move, tuple[Any, ...]] | None"
Played: TypeAlias = tuple[int, Move, tuple[Any, ...]]


@dataclass
class Deal:
    """How a game began. `at` names a step to run in place of the turns."""

    seed: int
    given: Mapping[str, Any] = field(default_factory=dict)
    at: str | None = None
    outcomes: tuple[Any, ...] = ()

    def begin(self, engine: Engine, watched: bool) -> Machine:
        machine = engine.blank(self.seed)
        machine.witness = Witness(machine) if watched else None
        machine.stored, machine.m[p.HOLD] = self.outcomes, 1
        machine.call("run", p.BEGIN)
        machine.m[p.HOLD] = 0
        if self.given:
            arrange(machine, self.given)
            machine.witness = machine.witness and Witness(machine)
            if broken := machine.call("broken"):
                fact = machine.engine.rules.always[broken - 1]
                raise SettingError(
                    f"`given` breaks `{fact.name}`, which should always hold ({fact.place})"
                )
        if self.at:
            machine.call("run", machine.engine.program.entries[f"at {self.at}"])
        elif not machine.m[p.MOVER] and not machine.m[p.ENDING]:
            machine.call("run", p.FIRST)
        machine.call("settle")
        self.outcomes = machine.outcomes
        return machine


class State:
    """Make one with `Game.start`. It sees every card: show players a `view` of it."""

    __slots__ = ("_history", "_machine", "_origin", "game")

    def __init__(self, game: Game, origin: Deal | Guess) -> None:
        self.game, self._origin = game, origin
        self._history: History = None
        with self._faults():
            self._machine = origin.begin(game._engine, False)

    @property
    def over(self) -> bool:
        return not self._machine.m[p.MOVER]

    @property
    def to_move(self) -> int | None:
        return self._machine.m[p.MOVER] or None

    @property
    def cut_short(self) -> bool:
        """Whether it stopped at the limit of moves. Then it has no winners, and is no draw."""
        return bool(self._machine.m[p.ENDING] == p.CUT_SHORT)

    @property
    def reason(self) -> str | None:
        """Why the game ended."""
        return view.reason(self._machine)

    @property
    def scores(self) -> dict[int, int]:
        with self._faults():
            return {seat: int(self._machine.call("score", seat)) for seat in self.game.seats}

    @property
    def winners(self) -> list[int]:
        return view.winners(self._machine)

    @property
    def seed(self) -> int | None:
        """None for a sample."""
        return self._origin.seed if isinstance(self._origin, Deal) else None

    @property
    def history(self) -> list[tuple[int, Move]]:
        """The moves so far, each with the seat that made it."""
        return [(seat, move) for seat, move, _ in self._played()]

    def moves(self) -> list[Move]:
        machine = self._machine
        if not self.game._all_closed or len(machine.offers) > choices.MAX_MOVES:
            with self._faults():
                return list(map(self._move, choices.all_offers(machine)))
        return list(map(self._move, machine.offers))

    def choices(self, action: str | None = None, *arguments: Any) -> Any:
        """The actions on offer; or, given one and its first arguments, the next one's options.

        Those are a list, a `range` or a `Selection`. A complete move has none: an empty list.
        """
        if action is None:
            return choices.actions_on_offer(self._machine)
        with self._faults():
            return choices.begin(self._machine, str(action)).next_choices([*map(_word, arguments)])

    def places(self, action: str, *arguments: Any) -> dict[str, str]:
        """Where the next argument's cards or zones lie: for the word of each, a zone's key."""
        with self._faults():
            return choices.begin(self._machine, action).places(list(map(_word, arguments)))

    def play(self, move: Move | str) -> Move:
        """Make a move, and give it back in its usual spelling."""
        return self._play(self._legal(move))

    def undo(self) -> Move:
        """Take back the last move."""
        if self._history is None:
            raise IllegalMove("there is no move to take back")
        self._history, _, move, _ = self._history
        self._replay(False)
        return move

    def cards(self, zone: str, *, seat: int | None = None, index: int | None = None) -> list[Card]:
        """From bottom to top. For a zone `per: team`, `seat` is any member of the team."""
        rules, naming = self.game._engine.rules, self.game._engine.naming
        per = zone in rules.families and rules.families[zone].declared.per
        found = find_zone(rules, str(zone), self._owner(per, seat), index)
        return list(map(naming.face, self._machine.z[found]))

    def value(self, name: str, *, seat: int | None = None) -> Any:
        engine = self.game._engine
        per = name in engine.rules.variables and engine.rules.variables[name].per
        store, index = find_variable(engine.rules, str(name), self._owner(per, seat))
        return engine.naming.plain(
            self._machine.m[engine.program.addresses[store] + index], store.type
        )

    def view(self, seat: int | Literal["referee"] | None) -> view.View:
        """What a seat sees. None gives a spectator's view, and `"referee"` shows every card."""
        naming = self.game._engine.naming
        viewer = (
            SPECTATOR if seat is None else naming.referee if seat == "referee" else self._seat(seat)
        )
        with self._faults():
            witness = self._witness()
            return view.look(self._machine, witness, viewer)

    def sample(self, seat: int, seed: int) -> State:
        """A world that this seat cannot tell from the true one, built from its knowledge alone."""
        return State(self.game, self._sampler(seat).guess(seed))

    def copy(self) -> State:
        twin = object.__new__(State)
        twin.game, twin._origin, twin._history = self.game, self._origin, self._history
        twin._machine = self._machine.copy()
        twin._machine.witness = self._machine.witness and self._machine.witness.copy()
        return twin

    __copy__ = copy

    def __deepcopy__(self, memo: object) -> State:
        return self.copy()

    def _key(self) -> Any:
        machine = self._machine
        machine.tidy()
        return frozen(machine.m), frozen(machine.z), machine.streams[p.GAME]

    def __eq__(self, other: object) -> bool:
        """Equal states have the same position and the same future, however they came about."""
        if not isinstance(other, State):
            return NotImplemented
        same_data = self._machine.data == other._machine.data
        return self.game == other.game and self._key() == other._key() and same_data

    def __hash__(self) -> int:
        return hash(self._key())

    def __repr__(self) -> str:
        status = self.reason if self.over else f"seat {self.to_move} to move"
        return f"<State of {self.game.name} after {self._machine.m[p.MOVES]} moves: {status}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpickled, (self.game, self._origin, self._played())

    def _seat(self, seat: Any) -> int:
        if seat not in self.game.seats:
            raise SettingError(f"there is no seat {seat!r}: they run from 1 to {self.game.players}")
        return int(seat)

    def _owner(self, per: object, seat: int | None) -> int | None:
        by_team = per == "team" and seat is not None
        return self.game._engine.rules.team_of[self._seat(seat)] if by_team else seat

    def _move(self, offer: Offer) -> Move:
        """Moves are made once and then reused, if their text cannot depend on the position."""
        machine, game = self._machine, self.game
        places = game._card_places[offer[0]]
        if places is None:
            return make_move(machine, offer)
        m, base = machine.m, machine.engine.zone_of
        key = (
            m[p.MOVER],
            offer,
            m[base + offer[places[0]]]
            if len(places) == 1
            else tuple(m[base + offer[at]] for at in places),
        )
        if (move := game._moves.get(key)) is None:
            move, seers = make_move(machine, offer), machine.engine.naming.seers
            if len(game._moves) < choices.MAX_MOVES and all(
                seers[m[base + offer[at]]] >> m[p.MOVER] & 1 for at in places
            ):
                game._moves[key] = move
        return move

    def _legal(self, move: Move | str) -> Move:
        if isinstance(move, Move):
            if move._offer in self._machine.offers and self._move(move._offer) is move:
                return move
        elif not isinstance(move, str):
            raise IllegalMove(f"a move is a Move or its text, not {type(move).__name__}")
        with self._faults():
            return self._move(choices.read_move(self._machine, str(move)))

    def _play(self, move: Move, outcomes: Sequence[Any] = ()) -> Move:
        machine = self._machine
        seat = machine.m[p.MOVER]
        try:
            _advance(machine, move._offer, outcomes)
        except BaseException as error:
            self._replay(False)
            if isinstance(error, Trap):
                raise self._fault(error, move) from None
            raise
        self._history = (self._history, seat, move, machine.outcomes)
        return move

    def _random_move(self, streams: list[int]) -> Move:
        """The move that the `random` bot makes, with its generator in `streams`."""
        machine = self._machine
        own, offers = machine.streams, len(machine.offers)
        machine.streams = streams
        try:
            with self._faults():
                machine.call("pick")
        finally:
            machine.streams = own
            del machine.offers[offers:]
        return self._move(machine.taken)

    def _played(self) -> list[Played]:
        played, history = [], self._history
        while history:
            history, seat, move, outcomes = history
            played.append((seat, move, outcomes))
        return played[::-1]

    def _replay(self, watched: bool) -> None:
        machine = self._origin.begin(self.game._engine, watched)
        for _, move, outcomes in self._played():
            _advance(machine, move._offer, outcomes)
        self._machine = machine

    def _witness(self) -> Witness:
        """Logs and knowledge cost time, so they are built only when first asked for."""
        if self._machine.witness is None:
            self._replay(True)
        assert self._machine.witness
        return self._machine.witness

    def _sampler(self, seat: int) -> Sampler:
        witness = self._witness()
        return Sampler(self._machine, witness, self._seat(seat))

    def _fault(self, trap: Trap, *last: Move) -> RuleFault:
        moves = [str(move) for move in (*(move for _, move, _ in self._played()), *last)]
        return RuleFault(self.game._engine.problem(trap), self.seed, moves)

    @contextmanager
    def _faults(self) -> Iterator[None]:
        try:
            yield
        except Trap as trap:
            raise self._fault(trap) from None


def _advance(machine: Machine, offer: Offer, outcomes: Sequence[Any]) -> None:
    if machine.witness:
        machine.witness.announce(machine, offer)
    machine.taken, machine.outcomes, machine.stored = offer, (), outcomes
    machine.engine.functions["apply"](machine.m, machine.z, machine)


def _word(value: Any) -> str:
    if isinstance(value, tuple | list):
        return ",".join(map(_word, value)) or "-"
    return str(value)


def _unpickled(game: Game, origin: Deal | Guess, played: list[Played]) -> State:
    state = State(game, origin)
    for _, move, outcomes in played:
        state._play(move, outcomes)
    return state
