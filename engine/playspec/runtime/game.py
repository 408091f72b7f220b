"""A Game: a spec's rules, ready to play, for one player count and one set of options."""

from __future__ import annotations

import secrets
from collections.abc import Callable, Mapping, Sequence
from copy import deepcopy
from datetime import date
from importlib import import_module
from os import PathLike
from pathlib import Path
from typing import Any
from weakref import WeakValueDictionary

from playspec.errors import Problem, SettingError, SpecError
from playspec.language.check import check
from playspec.language.extension import Extension, Setting
from playspec.language.rules import Action
from playspec.language.types import RANK
from playspec.program.lower import lower
from playspec.runtime.machine import Engine
from playspec.runtime.naming import Card
from playspec.runtime.spelling import Move
from playspec.runtime.state import Deal, State
from playspec.spec import read_document, reread_document, resolve_options
from playspec.spec.document import Document, Example, OptionValue, Sources, counts_in_words
from playspec.spec.files import paths_of

# The package behind each of these sections loads only for a spec that has it.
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


def _compile(
    document: Document,
    players: int,
    options: Mapping[str, OptionValue],
    examples: Sequence[Example],
) -> Engine:
    builders = {section: _builder(package) for section, package in _EXTENSIONS.items()}
    try:
        rules = check(document, players, options, builders, examples)
        program = lower(rules)
    except RecursionError:
        raise SpecError([Problem(document.place, "the rules are nested too deeply")]) from None
    return Engine(program)


class Game:
    """Make one with `playspec.load`."""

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
        self.options: Mapping[str, OptionValue] = resolve_options(document, options or {})
        self._document = document
        self._engine = _compile(document, self.players, self._in_month(1), examples)
        actions = self._engine.actions
        self._all_closed = not any(action.open for action in actions)
        self._card_places = [None, *map(_card_places, actions)]
        self._moves: dict[Any, Move] = {}
        # What the back ends have compiled of it.
        self._builds: dict[Any, Any] = {}
        self._dated: dict[int, Game] = {}
        _GAMES[self._identity()] = self

    @property
    def cards(self) -> list[Card]:
        """One card of each name."""
        used = set(self._engine.rules.type_of)
        return [face for number, face in enumerate(self._engine.naming.faces, 1) if number in used]

    @property
    def files(self) -> list[Path]:
        return paths_of(self._document)

    def start(self, seed: int | None = None, given: Mapping[str, Any] | None = None) -> State:
        """Set up a game. An option that is `today` gets its value here, in `state.game`."""
        if seed is None:
            seed = secrets.randbelow(10**15)
        if not hasattr(seed, "__index__") or not isinstance(given or {}, Mapping):
            raise SettingError("`seed` is a whole number, and `given` a mapping")
        game = self
        if self._in_month(1) != self.options:
            month = date.today().month
            if month not in self._dated:
                self._dated[month] = Game(self._document, self.players, self._in_month(month))
            game = self._dated[month]
        plain = {
            key: list(map(str, x)) if isinstance(x, list | tuple) else x
            for key, x in (given or {}).items()
        }
        return State(game, Deal(int(seed), plain))

    def to_dict(self) -> dict[str, Any]:
        """What is public about the game, as JSON data: its cards, zones, options and actions."""
        document, rules = self._document, self._engine.rules
        cards = {
            face.name: {
                "kind": face.kind,
                "copies": rules.type_of.count(number),
                "properties": dict(card.properties),
                "about": face.about,
                "look": card.extras["look"].value if "look" in card.extras else {},
            }
            for number, (card, face) in enumerate(
                zip(document.cards, self._engine.naming.faces, strict=True), 1
            )
            if number in rules.type_of
        }
        zones = {
            name: {"visible": x.visible, "per": x.per, "about": x.about, "look": dict(x.look)}
            for name, x in ((name, family.declared) for name, family in rules.families.items())
        }
        options = {name: list(x) if isinstance(x, tuple) else x for name, x in self.options.items()}
        data = {
            "name": self.name,
            "about": self.about,
            "credit": self.credit,
            "players": self.players,
        }
        return deepcopy(
            data
            | {
                "teams": [
                    rules.members(team) for team in range(1, max(rules.team_of, default=0) + 1)
                ],
                "options": options,
                "ranks": dict(document.ranks),
                "cards": cards,
                "zones": zones,
                "variables": {
                    name: {"per": x.per, "about": x.about} for name, x in rules.variables.items()
                },
                "actions": {name: _action(action) for name, action in rules.actions.items()},
            }
        )

    def _in_month(self, month: int) -> dict[str, OptionValue]:
        declared = self._document.options
        return {
            name: declared[name].by_month[month - 1]
            if value == "today" and declared[name].by_month
            else value
            for name, value in self.options.items()
        }

    def _identity(self) -> tuple[Any, ...]:
        return _identity(self._document.sources, self.players, self.options)

    def __eq__(self, other: object) -> bool:
        return self is other or (isinstance(other, Game) and self._identity() == other._identity())

    def __hash__(self) -> int:
        return hash(self._identity())

    def __repr__(self) -> str:
        return f"<Game {self.name} for {self.players}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return rebuilt, (self._document.sources, self.players, dict(self.options))


_GAMES: WeakValueDictionary[tuple[Any, ...], Game] = WeakValueDictionary()


def _identity(sources: Sources, players: int, options: Mapping[str, Any]) -> tuple[Any, ...]:
    return sources.root, tuple(sources.files.items()), players, repr(sorted(options.items()))


def rebuilt(sources: Sources, players: int, options: Mapping[str, Any]) -> Game:
    """The game that these texts describe. No file is read."""
    known = _GAMES.get(_identity(sources, players, options))
    return known or Game(reread_document(sources), players, options)


def _card_places(action: Action) -> tuple[int, ...] | None:
    """Where an offer holds cards, or None if moves of this action are too varied to keep."""
    types = [argument.var.type for argument in action.arguments]
    if action.open or any(type_.of for type_ in types):
        return None
    return tuple(at for at, type_ in enumerate(types, 1) if type_.kind == "card")


def _action(action: Action) -> dict[str, Any]:
    arguments = [
        {
            "name": x.var.name,
            "type": "rank" if x.var.type.leaf == RANK else x.var.type.leaf.kind,
            "form": x.form,
            "many": bool(x.var.type.of),
        }
        for x in action.arguments
    ]
    return {"about": action.about, "arguments": arguments}
