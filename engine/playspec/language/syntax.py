"""Parsed sentences and expressions, before names and types are known."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from playspec.errors import Place


@dataclass(eq=False, repr=False)
class Syntax:
    place: Place


@dataclass(eq=False, repr=False)
class Number(Syntax):
    value: int


@dataclass(eq=False, repr=False)
class Name(Syntax):
    name: str


@dataclass(eq=False, repr=False)
class Quoted(Syntax):
    text: str


@dataclass(eq=False, repr=False)
class Unary(Syntax):
    operator: str
    operand: Syntax


@dataclass(eq=False, repr=False)
class Binary(Syntax):
    """Placed at its operator. `where`, `of` and `..` are operators too."""

    operator: str
    left: Syntax
    right: Syntax


@dataclass(eq=False, repr=False)
class Conditional(Syntax):
    then: Syntax
    test: Syntax
    otherwise: Syntax


@dataclass(eq=False, repr=False)
class Attribute(Syntax):
    owner: Syntax
    name: Name


@dataclass(eq=False, repr=False)
class Index(Syntax):
    items: Syntax
    index: Syntax


@dataclass(eq=False, repr=False)
class Call(Syntax):
    """`name(arguments)`, or `owner.name(arguments)` for another player's formula or step."""

    name: Name
    arguments: tuple[Syntax, ...]
    owner: Syntax | None = None


@dataclass(eq=False, repr=False)
class ListOf(Syntax):
    items: tuple[Syntax, ...]


@dataclass(eq=False, repr=False)
class Comprehension(Syntax):
    value: Syntax
    name: Name
    source: Syntax
    test: Syntax | None


@dataclass(eq=False, repr=False)
class Sentence(Syntax):
    """A statement or a block's head. `parts` follow the grammar, with None for what is absent."""

    verb: str
    parts: tuple[Any, ...]
    text: str
