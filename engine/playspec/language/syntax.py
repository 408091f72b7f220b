"""Parsed sentences and expressions, before names and types are known."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from playspec.errors import Place


@dataclass(frozen=True, slots=True)
class Syntax:
    place: Place


@dataclass(frozen=True, slots=True)
class Number(Syntax):
    value: int


@dataclass(frozen=True, slots=True)
class Name(Syntax):
    name: str


@dataclass(frozen=True, slots=True)
class Quoted(Syntax):
    text: str


@dataclass(frozen=True, slots=True)
class Unary(Syntax):
    operator: str
    operand: Syntax


@dataclass(frozen=True, slots=True)
class Binary(Syntax):
    """Placed at its operator. `where`, `of` and `..` are operators too."""

    operator: str
    left: Syntax
    right: Syntax


@dataclass(frozen=True, slots=True)
class Conditional(Syntax):
    then: Syntax
    test: Syntax
    otherwise: Syntax


@dataclass(frozen=True, slots=True)
class Attribute(Syntax):
    owner: Syntax
    name: Name


@dataclass(frozen=True, slots=True)
class Index(Syntax):
    items: Syntax
    index: Syntax


@dataclass(frozen=True, slots=True)
class Call(Syntax):
    """`name(arguments)`, or `owner.name(arguments)` for another player's formula or step."""

    name: Name
    arguments: tuple[Syntax, ...]
    owner: Syntax | None = None


@dataclass(frozen=True, slots=True)
class ListOf(Syntax):
    items: tuple[Syntax, ...]


@dataclass(frozen=True, slots=True)
class Comprehension(Syntax):
    value: Syntax
    name: Name
    source: Syntax
    test: Syntax | None


@dataclass(frozen=True, slots=True)
class Sentence(Syntax):
    """A statement or a block's head. `parts` follow the grammar, with None for what is absent."""

    verb: str
    parts: tuple[Any, ...]
    text: str
