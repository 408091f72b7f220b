"""A key that changes with a game's rules, players and options, but not its words or looks."""

from __future__ import annotations

import hashlib
import re
from collections.abc import Mapping, Sequence, Set
from dataclasses import MISSING, fields, is_dataclass

from playspec.machine.position import Compiled
from playspec.spec.document import Block, Document, Say, Scope, Text

# Fields of a Document that no game's course depends on. Those of the first set may use formulas.
_WORDING = frozenset({"ask", "label", "score_parts", "shown_while", "figures"})
_PRESENTATION = frozenset(
    {"place", "sources", "about", "credit", "look", "extras", "examples", "reason", "means"}
    | {"shown", "players", "estimate_after", "written", "counted", "rulebook", "titles", "family"}
)
_WORD = re.compile(r"\w+")
_ONLY_LEADS = re.compile(r"(if|else|each)\b(?!.*\bat\s+once)")


def fingerprint(compiled: Compiled) -> str:
    return compiled.once(_fingerprint)


def _fingerprint(compiled: Compiled) -> str:
    rules = compiled.rules
    parts = {
        **_Essence(rules.document).parts,
        "name": None,
        "options": sorted(rules.options.items()),
    }
    return hashlib.sha256(ascii((rules.players, parts)).encode()).hexdigest()[:32]


def formulas_for_words(document: Document) -> set[str]:
    """Those that only the wording uses. A policy neither reads them nor depends on them."""
    return _Essence(document).for_words


class _Essence:
    """A Document as plain data, without its wording."""

    def __init__(self, document: Document) -> None:
        self._wording: list[object] = []
        self.parts = self._fields(document)
        self.parts.pop("formulas", None)
        formulas = {name: self._plain(formula) for name, formula in document.formulas.items()}
        worded = _reached(formulas, self._wording)
        others = [formula for name, formula in formulas.items() if name not in worded]
        self.for_words = worded - _reached(formulas, [self.parts, others])
        self.parts["formulas"] = [x for name, x in formulas.items() if name not in self.for_words]

    def _fields(self, part: object) -> dict[str, object]:
        """A field at its default is left out, so that a later release may add fields."""
        assert is_dataclass(part)
        found = {}
        for field in (x for x in fields(part) if x.name not in _PRESENTATION):
            value, factory = getattr(part, field.name), field.default_factory
            if value == (field.default if factory is MISSING else factory()):
                continue
            plain = self._plain(value)
            if field.name in _WORDING:
                self._wording.append(plain)
            elif plain or not isinstance(value, tuple):
                found[field.name] = plain
        return found

    def _plain(self, value: object) -> object:
        if isinstance(value, Text):
            return " ".join(value.value.split())
        if is_dataclass(value):
            return sorted(self._fields(value).items())
        if isinstance(value, Mapping):
            return [(self._plain(key), self._plain(item)) for key, item in value.items()]
        if isinstance(value, Set):
            return sorted(map(self._plain, value), key=ascii)
        return self._items(value) if isinstance(value, tuple | list) else value

    def _items(self, items: Sequence[object]) -> list[object]:
        kept: list[object] = []
        before_else = False
        for item in reversed(items):
            if _is_wording(item) and not before_else:
                self._wording.append(self._plain(item))
            else:
                kept.append(self._plain(item))
                before_else = isinstance(item, Block) and item.is_else
        return kept[::-1]


def _is_wording(statement: object) -> bool:
    """A line for everybody, or a test or a loop that only leads to such lines."""
    if isinstance(statement, Scope):
        return all(map(_is_wording, statement.body))
    if isinstance(statement, Block) and _ONLY_LEADS.match(statement.head.value):
        lets = (x for x in statement.body if isinstance(x, Text) and x.value.startswith("let "))
        return all(map(_is_wording, set(statement.body) - set(lets)))
    return isinstance(statement, Say) and not statement.listeners


def _reached(formulas: Mapping[str, object], start: object) -> set[str]:
    """The formulas whose names stand in `start`, or in those formulas, and so on."""
    found, pending = set[str](), [start]
    while pending:
        names = formulas.keys() & set(_WORD.findall(repr(pending.pop())))
        pending += [formulas[name] for name in names - found]
        found |= names
    return found
