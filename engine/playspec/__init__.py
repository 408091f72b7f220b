"""playspec: a rules engine for card and tabletop games. `docs/python.md` describes this API."""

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

__all__ = [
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
    "bundled_specs",
    "json_schema",
    "load",
    "printable",
]
