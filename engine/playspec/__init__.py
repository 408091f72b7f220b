"""playspec: a rules engine for card and tabletop games. `docs/python.md` describes this API."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from playspec.bots.bot import Advice, Bot, bot
from playspec.errors import (
    IllegalMove,
    Place,
    PlayspecError,
    Problem,
    RecordError,
    RuleFault,
    SettingError,
    SpecError,
    TooManyMoves,
    printable,
)
from playspec.runtime.choices import Selection
from playspec.runtime.game import Game, load
from playspec.runtime.naming import Card
from playspec.runtime.record import Record
from playspec.runtime.spelling import Move
from playspec.runtime.state import State
from playspec.runtime.view import View
from playspec.spec import bundled_specs, json_schema

if TYPE_CHECKING:
    from playspec.analysis.explain import explain

# Names whose modules are heavy, and load on first use.
_LAZY: dict[str, str] = {
    "explain": "playspec.analysis.explain",
}


def __getattr__(name: str) -> Any:
    if name not in _LAZY:
        raise AttributeError(f"module 'playspec' has no attribute '{name}'")
    return getattr(import_module(_LAZY[name]), name)


__all__ = [
    "Advice",
    "Bot",
    "Card",
    "Game",
    "IllegalMove",
    "Move",
    "Place",
    "PlayspecError",
    "Problem",
    "Record",
    "RecordError",
    "RuleFault",
    "Selection",
    "SettingError",
    "SpecError",
    "State",
    "TooManyMoves",
    "View",
    "bot",
    "bundled_specs",
    "explain",
    "json_schema",
    "load",
    "printable",
]
