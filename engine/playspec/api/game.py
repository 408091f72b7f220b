"""A Game, which is a spec's rules made ready to play, and a State, which is one game of it."""

from __future__ import annotations

import gc
import secrets
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import date
from importlib import import_module
from os import PathLike
from pathlib import Path
from typing import Any, Literal
from weakref import WeakValueDictionary

from playspec.api import waiting
from playspec.api.description import GameData, describe
from playspec.api.playthrough import Deal, Origin, Playthrough
from playspec.api.view import View, look
from playspec.errors import Problem, SettingError, SpecError
from playspec.language.check import check
from playspec.language.extension import Extension, Setting
from playspec.machine.given import find_variable, find_zone
from playspec.machine.naming import SPECTATOR, Card
from playspec.machine.position import Compiled
from playspec.moves.builder import MoveBuilder
from playspec.moves.plain import places, plain_choice
from playspec.moves.questions import actions_on_offer
from playspec.moves.reading import begin
from playspec.moves.spelling import Move
from playspec.program.lower import lower
from playspec.program.program import GAME
from playspec.spec import read_document, reread_document, resolve_options
from playspec.spec.document import Document, Example, OptionValue, Sources, counts_in_words
from playspec.spec.files import paths_of

# The package behind each of these sections loads only for a spec that has it.
_NEVER = 2**30
_EXTENSIONS = {"boards": "playspec.boards", "field": "playspec.physics"}


def load(
    spec: str | PathLike[str], players: int | None = None, options: Mapping[str, Any] | None = None
) -> Game:
    """Read a spec, given a path or a bundled name. `players` is by default the least allowed."""
    return Game(read_document(spec), players, options)


def checked(game: Game) -> Game:
    if not isinstance(game, Game):
        raise SettingError(f"`game` is what `playspec.load` gives, not {type(game).__name__}")
    return game


def _builder(package: str) -> Callable[[Setting], Extension]:
    return lambda setting: import_module(package).build(setting)


BUILDERS = {section: _builder(package) for section, package in _EXTENSIONS.items()}


@contextmanager
def no_full_collections() -> Iterator[None]:
    """They would go through all the rules built so far again and again, and free nothing."""
    young, middle, old = gc.get_threshold()
    if old == _NEVER:
        yield  # Another thread is loading, and will put the setting back.
        return
    gc.set_threshold(young, middle, _NEVER)
    try:
        yield
    finally:
        gc.set_threshold(young, middle, old)


def _compile(
    document: Document,
    players: int,
    options: Mapping[str, OptionValue],
    examples: Sequence[Example],
) -> Compiled:
    try:
        with no_full_collections():
            rules = check(document, players, options, BUILDERS, examples)
            program = lower(rules)
    except RecursionError:
        raise SpecError([Problem(document.place, "the rules are nested too deeply")]) from None
    return Compiled(program)


class Game:
    """Make one with `playspec.load`. It is for one player count and one set of options."""

    def __init__(
        self,
        document: Document,
        players: int | None = None,
        options: Mapping[str, Any] | None = None,
        examples: Sequence[Example] = (),
    ) -> None:
        self.name, self.about, self.credit = document.name, document.about, document.credit
        self.player_counts = counts = document.players
        self.players = counts[0] if players is None else players
        if not hasattr(self.players, "__index__") or self.players not in counts:
            allowed = counts_in_words(counts)
            raise SettingError(f"{self.name} is for {allowed} players, not {self.players!r}")
        if not isinstance(options or {}, Mapping):
            raise SettingError(f"`options` is a mapping of names to values, not {options!r}")
        self.players = int(self.players)
        self.seats = range(1, self.players + 1)
        self.options: Mapping[str, OptionValue] = resolve_options(document, options, self.players)
        self._compiled = _compile(
            document, self.players, options_in_month(document, self.options, 1), examples
        )
        _GAMES[identity(self)] = self

    @property
    def cards(self) -> list[Card]:
        """One card of each name."""
        used = set(self._compiled.rules.type_of)
        faces = enumerate(self._compiled.naming.faces, 1)
        return list(dict.fromkeys(face for number, face in faces if number in used))

    @property
    def files(self) -> list[Path]:
        return list(dict.fromkeys(paths_of(self._compiled.rules.document)))

    @property
    def warnings(self) -> list[Problem]:
        """Where a card table is probably misread, with the line that mends it."""
        tables = self._compiled.rules.document.tables
        return list(tables.warnings) if tables else []

    def start(self, seed: int | None = None, given: Mapping[str, Any] | None = None) -> State:
        """Set up a game. An option that is `today` gets its value here, in `state.game`."""
        if seed is None:
            seed = secrets.randbelow(10**15)
        if not hasattr(seed, "__index__") or not isinstance(given or {}, Mapping):
            raise SettingError("`seed` is a whole number, and `given` a mapping")
        game = in_month(self, date.today().month)
        plain = {
            key: list(map(str, x)) if isinstance(x, list | tuple) else x
            for key, x in (given or {}).items()
        }
        return started(game, Deal(int(seed), plain))

    def to_dict(self) -> GameData:
        """What is public about the game, as JSON data: its cards, zones, options and actions."""
        return describe(self._compiled, self.options)

    def __eq__(self, other: object) -> bool:
        return self is other or (isinstance(other, Game) and identity(self) == identity(other))

    def __hash__(self) -> int:
        return hash(identity(self))

    def __repr__(self) -> str:
        return f"<Game {self.name} for {self.players}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return rebuilt, (self._compiled.rules.document.sources, self.players, dict(self.options))


class State:
    """Make one with `Game.start`. It sees every card: show players a `view` of it."""

    __slots__ = ("_playthrough", "game")

    def __init__(self, game: Game, playthrough: Playthrough) -> None:
        self.game, self._playthrough = game, playthrough

    @property
    def over(self) -> bool:
        return not self._playthrough.position.mover

    @property
    def to_move(self) -> int | None:
        """The first of `waiting`."""
        return waiting.to_move(self._playthrough) or None

    @property
    def waiting(self) -> list[int]:
        """The seats that owe a move. Only in `at once` and `offer` are there several."""
        return waiting.waiting(self._playthrough)

    @property
    def cut_short(self) -> bool:
        """Whether it stopped at the limit of moves. Then it has no winners, and is no draw."""
        return self._playthrough.position.cut_short

    @property
    def reason(self) -> str | None:
        """Why the game ended."""
        return self._playthrough.position.reason

    @property
    def scores(self) -> dict[int, int]:
        with self._playthrough.faults():
            return {seat: self._playthrough.position.score(seat) for seat in self.game.seats}

    @property
    def winners(self) -> list[int]:
        return self._playthrough.position.winners

    @property
    def seed(self) -> int | None:
        """None for a sample."""
        return self._playthrough.seed

    @property
    def history(self) -> list[tuple[int, Move]]:
        """The moves so far, each with its seat. Moves made at once are in the order of play."""
        playthrough = self._playthrough
        return [(x.seat, x.move) for x in playthrough.played()] + self._held()

    def moves(self, *, seat: int | None = None) -> list[Move]:
        """The legal moves of `to_move`, or of another seat. One that owes no move has none."""
        if seat is not None and self._seat(seat) not in self.waiting:
            return []
        return self._asked(seat).moves()

    def builder(self, action: str, *arguments: object, seat: int | None = None) -> MoveBuilder:
        """Begin a move, to be built one argument at a time. IllegalMove says why it cannot be."""
        playthrough = self._asked(seat)
        with playthrough.faults():
            questions = begin(playthrough.position, str(action))
        return MoveBuilder(questions, playthrough.fault).then(*arguments)

    def choices(self, action: str | None = None, *arguments: Any, seat: int | None = None) -> Any:
        """The actions on offer; or, given one and its first arguments, the next one's options.

        Those are a list, a `range` or a `Selection`. A complete move has none: an empty list.
        """
        if action is not None:
            return plain_choice(self.builder(action, *arguments, seat=seat))
        if seat is not None and self._seat(seat) not in self.waiting:
            return []
        return actions_on_offer(self._asked(seat).position)

    def places(self, action: str, *arguments: Any, seat: int | None = None) -> dict[str, str]:
        """Where the next argument's cards or zones lie: for the word of each, a zone's key."""
        playthrough = self._asked(seat)
        with playthrough.faults():
            return places(playthrough.position, action, arguments)

    def play(self, move: Move | str, *, seat: int | None = None) -> Move:
        """Make a move for `to_move` or another waiting seat. Gives it in its usual spelling."""
        playthrough = self._playthrough
        if seat is None and not playthrough.held and type(playthrough.origin) is Deal:
            return playthrough.play(playthrough.legal(move))
        mover = waiting.to_move(playthrough) if seat is None else self._seat(seat)
        return waiting.play(playthrough, mover, move)

    def undo(self) -> Move:
        """Take back the move that was played last."""
        return self._playthrough.undo()

    def cards(self, zone: str, *, seat: int | None = None, index: int | None = None) -> list[Card]:
        """From bottom to top. For a zone `per: team`, `seat` is any member of the team."""
        compiled, position = self._playthrough.compiled, self._playthrough.position
        families = compiled.rules.families
        per = zone in families and families[zone].declared.per
        found = find_zone(compiled.rules, str(zone), self._owner(per, seat), index)
        return list(map(compiled.naming.face, position.lists[found]))

    def value(self, name: str, *, seat: int | None = None) -> Any:
        compiled, position = self._playthrough.compiled, self._playthrough.position
        per = name in compiled.rules.variables and compiled.rules.variables[name].per
        store, owner = find_variable(compiled.rules, str(name), self._owner(per, seat))
        return compiled.naming.plain(position.get(store, owner), store.type)

    def view(self, seat: int | Literal["referee"] | None) -> View:
        """What a seat sees. None gives a spectator's view, and `"referee"` shows every card."""
        playthrough = self._playthrough
        referee = playthrough.compiled.naming.referee
        viewer = SPECTATOR if seat is None else referee if seat == "referee" else self._seat(seat)
        with playthrough.faults():
            seen = playthrough if viewer == referee else waiting.seen_by(playthrough, viewer)
            witness, owing = seen.witness(), self.waiting
            asked = waiting.to_think_in(playthrough, viewer).position if viewer in owing else None
            return look(seen.position, witness, viewer, owing, asked)

    def sample(self, seat: int, seed: int) -> State:
        """A world that this seat cannot tell from the true one, built from its knowledge alone."""
        return State(self.game, waiting.sample(self._playthrough, self._seat(seat), seed))

    def copy(self) -> State:
        return State(self.game, self._playthrough.copy())

    __copy__ = copy

    def __deepcopy__(self, memo: object) -> State:
        return self.copy()

    def _key(self) -> tuple[Any, ...]:
        position = self._playthrough.position
        return position.fingerprint(), position.moves_made, position.streams[GAME], *self._held()

    def _held(self) -> list[tuple[int, Move]]:
        return [(x.seat, x.move) for x in waiting.held_in_order(self._playthrough)]

    def _asked(self, seat: int | None) -> Playthrough:
        playthrough = self._playthrough
        if seat is None and type(playthrough.origin) is Deal:
            return playthrough
        mover = waiting.to_move(playthrough) if seat is None else self._seat(seat)
        return waiting.asked(playthrough, mover)

    def __eq__(self, other: object) -> bool:
        """Equal states have the same position and the same future, however they came about."""
        if not isinstance(other, State):
            return NotImplemented
        same_data = self._playthrough.position.data == other._playthrough.position.data
        return self.game == other.game and self._key() == other._key() and same_data

    def __hash__(self) -> int:
        return hash(self._key())

    def __repr__(self) -> str:
        status = self.reason if self.over else f"seat {self.to_move} to move"
        made = self._playthrough.position.moves_made
        return f"<State of {self.game.name} after {made} moves: {status}>"

    def __reduce__(self) -> tuple[Any, ...]:
        played = [(step.move, step.outcomes) for step in self._playthrough.played()]
        return _unpickled, (self.game, self._playthrough.origin, played, self._held())

    def _seat(self, seat: Any) -> int:
        if seat not in self.game.seats:
            raise SettingError(f"there is no seat {seat!r}: they run from 1 to {self.game.players}")
        return int(seat)

    def _owner(self, per: object, seat: int | None) -> int | None:
        by_team = per == "team" and seat is not None
        return self._playthrough.compiled.rules.team_of[self._seat(seat)] if by_team else seat


# The engine's own packages go behind a Game and a State through these two. Programs do not.


def compiled_of(game: Game) -> Compiled:
    return game._compiled  # noqa: SLF001


def playthrough_of(state: State) -> Playthrough:
    return state._playthrough  # noqa: SLF001


def started(game: Game, origin: Origin) -> State:
    return State(game, Playthrough(compiled_of(game), origin))


def _unpickled(
    game: Game,
    origin: Origin,
    played: list[tuple[Move, tuple[Any, ...]]],
    held: Sequence[tuple[int, Move]] = (),
) -> State:
    state = started(game, origin)
    for move, outcomes in played:
        playthrough_of(state).play(move, outcomes)
    for seat, move in held:
        state.play(move, seat=seat)
    return state


def in_month(game: Game, month: int) -> Game:
    """The same game, with a value for each option that is `today`."""
    compiled = compiled_of(game)
    if compiled.rules.options == game.options:
        return game
    options = options_in_month(compiled.rules.document, game.options, month)
    return compiled.once(_with_options, *options.items())


def _with_options(compiled: Compiled, *options: tuple[str, OptionValue]) -> Game:
    return Game(compiled.rules.document, compiled.rules.players, dict(options))


def options_in_month(
    document: Document, options: Mapping[str, OptionValue], month: int
) -> dict[str, OptionValue]:
    declared = document.options
    return {
        name: declared[name].by_month[month - 1]
        if value == "today" and name in declared and declared[name].by_month
        else value
        for name, value in options.items()
    }


_GAMES: WeakValueDictionary[tuple[Any, ...], Game] = WeakValueDictionary()


def identity(game: Game) -> tuple[Any, ...]:
    """Equal for games with the same texts, players and options."""
    return _identity(compiled_of(game).rules.document.sources, game.players, game.options)


def _identity(sources: Sources, players: int, options: Mapping[str, Any]) -> tuple[Any, ...]:
    texts = (*sources.files.items(), *["local flags"] * sources.local_flags)
    return sources.root, texts, players, repr(sorted(options.items()))


def rebuilt(sources: Sources, players: int, options: Mapping[str, Any]) -> Game:
    """The game that these texts describe. No file is read."""
    known = _GAMES.get(_identity(sources, players, options))
    return known or Game(reread_document(sources), players, options)
