"""playspec: a rules engine for card and tabletop games. `docs/python.md` describes this API."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from playspec.api.catalogue import catalogue
from playspec.api.components import components
from playspec.api.description import GameData
from playspec.api.game import Game, State, load
from playspec.api.record import Record
from playspec.api.view import View, ViewData, ZoneData
from playspec.bots.bot import Advice, Bot, bot
from playspec.errors import (
    IllegalMove,
    Place,
    PlayspecError,
    PolicyError,
    Problem,
    RecordError,
    RuleFault,
    SettingError,
    SpecError,
    TooManyMoves,
    printable,
)
from playspec.machine.naming import Card
from playspec.moves.builder import MoveBuilder
from playspec.moves.choices import OneOf, Option, Selection, SomeOf
from playspec.moves.spelling import Move
from playspec.secrets.entries import LogEntry
from playspec.spec import bundled_specs, json_schema

if TYPE_CHECKING:
    # Not in `__all__`, since `import *` must work without PettingZoo.
    from playspec.adapters.aec import aec_env as aec_env
    from playspec.adapters.vector import vector_env
    from playspec.analysis.asking.inquiry import Inquiry
    from playspec.analysis.asking.parts import Answer
    from playspec.analysis.comparison import Comparison, compare
    from playspec.analysis.explain import explain, rulebook
    from playspec.analysis.figures import Figure
    from playspec.analysis.playtest import Failure, Validation, validate
    from playspec.analysis.simulation import Simulation, simulate, simulated_game
    from playspec.analysis.study.running import Study, study
    from playspec.analysis.trained import train_each
    from playspec.analysis.tuning.results import Tuning
    from playspec.analysis.tuning.running import tune
    from playspec.editing.spec import EditedSpec
    from playspec.learning.cache import PolicyCache
    from playspec.learning.policy import Policy
    from playspec.learning.trainer import Trainer
    from playspec.learning.training import train
    from playspec.spec.tables.survey import TableColumn, TableDescription, describe_table

# Names whose modules are heavy, and load on first use.
_LAZY: dict[str, str] = {
    "Answer": "playspec.analysis.asking.parts",
    "Inquiry": "playspec.analysis.asking.inquiry",
    "Failure": "playspec.analysis.playtest",
    "Validation": "playspec.analysis.playtest",
    "validate": "playspec.analysis.playtest",
    "aec_env": "playspec.adapters.aec",
    "vector_env": "playspec.adapters.vector",
    "Comparison": "playspec.analysis.comparison",
    "compare": "playspec.analysis.comparison",
    "Figure": "playspec.analysis.figures",
    "Simulation": "playspec.analysis.simulation",
    "simulate": "playspec.analysis.simulation",
    "simulated_game": "playspec.analysis.simulation",
    "Study": "playspec.analysis.study.running",
    "study": "playspec.analysis.study.running",
    "train_each": "playspec.analysis.trained",
    "Tuning": "playspec.analysis.tuning.results",
    "tune": "playspec.analysis.tuning.running",
    "explain": "playspec.analysis.explain",
    "rulebook": "playspec.analysis.explain",
    "EditedSpec": "playspec.editing.spec",
    "Policy": "playspec.learning.policy",
    "PolicyCache": "playspec.learning.cache",
    "Trainer": "playspec.learning.trainer",
    "train": "playspec.learning.training",
    "TableColumn": "playspec.spec.tables.survey",
    "TableDescription": "playspec.spec.tables.survey",
    "describe_table": "playspec.spec.tables.survey",
}


def __getattr__(name: str) -> Any:
    if name not in _LAZY:
        raise AttributeError(f"module 'playspec' has no attribute '{name}'")
    return getattr(import_module(_LAZY[name]), name)


__all__ = [
    "Advice",
    "Answer",
    "Bot",
    "Card",
    "Comparison",
    "EditedSpec",
    "Failure",
    "Figure",
    "Game",
    "GameData",
    "IllegalMove",
    "Inquiry",
    "LogEntry",
    "Move",
    "MoveBuilder",
    "OneOf",
    "Option",
    "Place",
    "PlayspecError",
    "Policy",
    "PolicyCache",
    "PolicyError",
    "Problem",
    "Record",
    "RecordError",
    "RuleFault",
    "Selection",
    "SettingError",
    "Simulation",
    "SomeOf",
    "SpecError",
    "State",
    "Study",
    "TableColumn",
    "TableDescription",
    "TooManyMoves",
    "Trainer",
    "Tuning",
    "Validation",
    "View",
    "ViewData",
    "ZoneData",
    "bot",
    "bundled_specs",
    "catalogue",
    "compare",
    "components",
    "describe_table",
    "explain",
    "json_schema",
    "load",
    "printable",
    "rulebook",
    "simulate",
    "simulated_game",
    "study",
    "train",
    "train_each",
    "tune",
    "validate",
    "vector_env",
]
