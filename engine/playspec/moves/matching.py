"""Find the value that a typed word stands for.

A word that is spelled exactly as an option always means that option, so every move plays as itself.
Only then is it read loosely: in any case, with a zone more or less, or by another name.
"""

from __future__ import annotations

import unicodedata
from collections.abc import Sequence
from contextlib import suppress
from typing import TypeAlias

from playspec.errors import IllegalMove, printable
from playspec.language.build import LARGEST
from playspec.language.types import RANK
from playspec.machine.card_state import places_alike
from playspec.machine.naming import in_words
from playspec.moves.choices import Option
from playspec.moves.questions import Options, Pool, Questions, first_of
from playspec.moves.spelling import Value, options_of
from playspec.moves.words import EMPTY, NONE, Words, joined
from playspec.program.program import Trap

# One argument as it was given: a word, the words of a list's items, or None if it was left out.
Typed: TypeAlias = str | tuple[str, ...] | None

_RANK_NAMES = {"t": "10", "jack": "j", "queen": "q", "king": "k", "ace": "a"}
_FLAG_NAMES = {"yes": "true", "no": "false"}


def fold(word: str) -> str:
    return unicodedata.normalize("NFC", word).casefold()


def quoted(word: str) -> str:
    return f"`{printable(word[:40])}`"


def as_word(typed: Typed) -> str:
    return joined(list(typed)) if isinstance(typed, tuple) else NONE if typed is None else typed


def parts_of(typed: Typed) -> list[str]:
    """The words of a list's items."""
    if isinstance(typed, tuple):
        return list(typed)
    return [] if typed in (None, EMPTY) else list(filter(None, as_word(typed).split(",")))


class Matcher:
    """For the argument that follows `values`."""

    def __init__(self, questions: Questions, values: Sequence[Value]) -> None:
        self._questions, self._values = questions, values
        self._position, self._compiled = questions.position, questions.position.compiled
        self._argument = questions.action.arguments[len(values)]
        self._type = self._argument.var.type.leaf

    def match(self, typed: Typed, options: Options) -> Value | None:
        """One of the options, or None."""
        if self._argument.var.type.of:
            found = self._several(parts_of(typed), options)
            return self._several([], options) if found is None and typed == NONE else found
        if isinstance(options, range):
            if (number := _whole_number(as_word(typed))) is not None and number in options:
                return number
        elif isinstance(options, list):
            items = [x for x in options if isinstance(x, int)]
            if (item := self._one(as_word(typed), items, loosely=typed is not None)) is not None:
                return item
        if isinstance(options, Pool) or (typed is None and not self._argument.means):
            return None
        value = self.meant(typed)
        return value if value is not None and value in options else None

    def meant(self, typed: Typed) -> int | None:
        """What a word stands for, whether or not that is on offer."""
        if self._argument.var.type.of:
            return None
        word = as_word(typed)
        counted = self._type.kind in ("number", "seat", "team")
        value = self._number(word) if counted else self._named(word)
        if value is not None and self._argument.means:
            with suppress(Trap):
                return self._questions.means(self._values, value)
        return value

    def card_types(self, word: str) -> list[tuple[int, str]]:
        """The ways to read it as a card: its number among the names, and the word for a zone."""
        name, at, where = word.rpartition("@")
        readings = [(word, ""), *[(name, where)] * bool(at and where)]
        numbers = [(self._compiled.naming.type_number(name), where) for name, where in readings]
        return [(number, where) for number, where in numbers if number]

    def _spelled(self, values: Sequence[Value]) -> list[Option]:
        return options_of(self._position, self._argument, values)

    def _one(self, word: str, items: Sequence[int], loosely: bool = True) -> int | None:
        pairs = list(zip(items, self._spelled(items), strict=True))
        for item, option in pairs:
            if word in (option.word, option.value):
                return item
        if not loosely or (self._type.kind == "symbol" and word in self._type.names):
            return None
        wanted = self._readings(word)
        # Zones that share their usual word have a `:` in their own. The usual one means the first.
        found: dict[str, tuple[int, str]] = {}
        for item, option in pairs:
            if not wanted.isdisjoint(self._spellings(item, option)):
                usual = option.word.replace(":", "") if option.zone else option.word
                found.setdefault(usual, (item, option.word))
        if len(found) > 1:
            # The order of the options may follow the faces of hidden cards.
            words = sorted(word for _, word in found.values())
            raise IllegalMove(f"{quoted(word)} could be {in_words(words, 'or')}")
        return next((item for item, _ in found.values()), None)

    def _readings(self, word: str) -> set[object]:
        word = fold(word)
        if self._type.kind == "card":
            return {word, *self.card_types(word)}
        if self._type == RANK:
            return {_RANK_NAMES.get(word, word)}
        if self._type.kind == "number" and (value := _whole_number(word)) is not None:
            return {str(value)}
        return {_FLAG_NAMES.get(word, word) if self._type.kind == "flag" else word}

    def _spellings(self, item: int, option: Option) -> set[object]:
        """All that `_readings` may give for a word that means this item."""
        kind, naming = self._type.kind, self._compiled.naming
        if not option.zone:
            return {fold(option.word), fold(str(option.value))}
        zone = item if kind == "zone" else self._position.zone_of(item)
        zones = {fold(naming.zone_word(zone)), fold(self._compiled.once(Words).zones[zone])}
        if kind == "zone":
            return {fold(option.word), *zones}
        if not option.card:
            return {f"{where}#{option.place}" for where in ("", *zones)}
        found: set[object] = {(naming.type_number(option.card), where) for where in ("", *zones)}
        if self._compiled.has_card_state:
            name, places = fold(option.card), places_alike(self._position, item)
            heads = ("", name, *zones, *(f"{name}@{where}" for where in zones))
            found |= {f"{head}#{place}" for head in heads for place in places}
        return found

    def _some(self, words: Sequence[str], items: Sequence[int]) -> list[int] | None:
        left, picked = list(items), []
        for word in words:
            if (item := self._one(word, left)) is None:
                return None
            left.remove(item)
            picked.append(item)
        return picked

    def _several(self, words: list[str], options: Options) -> list[int] | None:
        if isinstance(options, Pool):
            fits = options.least <= len(words) <= options.most
            picked = self._some(words, options.items) if fits else None
            return None if picked is None else first_of(options.items, options.items, picked)
        lists = [x for x in options if isinstance(x, list) and len(x) == len(words)]
        spelled = [[option.word for option in self._spelled(items)] for items in lists]
        if words in spelled:
            return lists[spelled.index(words)]
        # The items may come in any order. A list that has them in the typed order goes first.
        same = [x for x, its in zip(lists, spelled, strict=True) if sorted(its) == sorted(words)]
        if same:
            return same[0]
        found = [(x, picked) for x in lists if (picked := self._some(words, x)) is not None]
        return min(found, key=lambda pair: pair[0] != pair[1])[0] if found else None

    def _number(self, word: str) -> int | None:
        rules, value = self._compiled.rules, None
        if self._type == RANK:
            ranks = {fold(name): rank for name, rank in rules.document.ranks.items()}
            value = ranks.get(_RANK_NAMES.get(fold(word), fold(word)))
        value = _whole_number(word) if value is None else value
        limit = {"seat": rules.players, "team": max(rules.team_of, default=0)}.get(self._type.kind)
        return None if limit and value not in range(1, limit + 1) else value

    def _named(self, word: str) -> int | None:
        position, rules, kind = self._position, self._compiled.rules, self._type.kind
        size = {"card": rules.card_count, "zone": len(rules.zones) - 1, "flag": 1}
        known = list(range(size.get(kind, len(rules.symbols)) + 1))
        if kind == "card":
            known = [card for card in known[1:] if position.sees(position.mover, card)]
        wanted, names = self._readings(word), self._type.names
        found = [
            (option.word not in names, option.word != word, item)
            for item, option in zip(known, self._spelled(known), strict=True)
            if not wanted.isdisjoint(self._spellings(item, option))
        ]
        return min(found)[-1] if found else None


def _whole_number(word: str) -> int | None:
    with suppress(ValueError):
        if len(word) < 20 and abs(value := int(word.replace("−", "-"))) <= LARGEST:
            return value
    return None
