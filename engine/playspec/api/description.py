"""What is public about a game, as JSON data for front ends."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping
from copy import deepcopy
from typing import Any, NotRequired, TypedDict

from playspec.language import tree
from playspec.language.rules import Action, Rules
from playspec.machine.position import Compiled
from playspec.moves.choices import ArgumentData, argument_data
from playspec.spec.document import OptionValue, Visibility, Zone


class _Card(TypedDict):
    title: str
    kind: str
    copies: int
    properties: dict[str, Any]
    about: str
    look: dict[str, Any]


class _Zone(TypedDict):
    """Only a grid has `columns`."""

    visible: Visibility
    in_play: bool
    per: str | None
    about: str
    look: dict[str, Any]
    columns: NotRequired[int]


class _Variable(TypedDict):
    """Only a secret has `visible`."""

    per: str | None
    about: str
    is_score: bool
    visible: NotRequired[str]


class _Action(TypedDict):
    about: str
    arguments: list[ArgumentData]
    draws_from: list[str]
    secret: NotRequired[bool]


class GameData(TypedDict):
    name: str
    about: str
    credit: str
    players: int
    teams: list[list[int]]
    options: dict[str, int | bool | str | list[int | str]]
    ranks: dict[str, int]
    cards: dict[str, _Card]
    titles: dict[str, dict[str, str]]
    zones: dict[str, _Zone]
    variables: dict[str, _Variable]
    actions: dict[str, _Action]


def describe(compiled: Compiled, chosen: Mapping[str, OptionValue]) -> GameData:
    document, rules = compiled.rules.document, compiled.rules
    data: GameData = {
        "name": document.name,
        "about": document.about,
        "credit": document.credit,
        "players": rules.players,
        "teams": [rules.members(team) for team in range(1, max(rules.team_of, default=0) + 1)],
        "options": {name: list(x) if isinstance(x, tuple) else x for name, x in chosen.items()},
        "ranks": dict(document.ranks),
        "cards": _cards(compiled),
        "titles": _titles(compiled),
        "zones": {name: _zone(family.declared) for name, family in rules.families.items()},
        "variables": {name: _variable(rules, store) for name, store in rules.variables.items()},
        "actions": {name: _action(rules, action) for name, action in rules.actions.items()},
    }
    return deepcopy(data)


def _cards(compiled: Compiled) -> dict[str, _Card]:
    naming = compiled.naming
    copies = Counter(naming.card_names[1:])
    return {
        face.name: {
            "title": naming.titles.card(face.name),
            "kind": face.kind,
            "copies": copies[face.name],
            "properties": {**card.properties, **{name: list(x) for name, x in card.lists.items()}},
            "about": face.about,
            "look": card.extras["look"].value if "look" in card.extras else {},
        }
        for card, face in zip(compiled.rules.document.cards, naming.faces, strict=True)
        if copies[face.name]
    }


def _zone(zone: Zone) -> _Zone:
    data: _Zone = {
        "visible": zone.visible,
        "in_play": zone.in_play,
        "per": zone.per,
        "about": zone.about,
        "look": dict(zone.look),
    }
    if zone.columns:
        data["columns"] = zone.columns
    return data


def _variable(rules: Rules, store: tree.Store) -> _Variable:
    data = _Variable(per=store.per, about=store.about, is_score=_is_score(rules, store))
    if store.visible != "everyone":
        data["visible"] = store.visible
    return data


def _titles(compiled: Compiled) -> dict[str, dict[str, str]]:
    """What people call each thing, as it would stand within a sentence."""
    rules, titles = compiled.rules, compiled.naming.titles
    arguments = (x.var.name for action in rules.actions.values() for x in action.arguments)
    properties = (name for face in compiled.naming.faces[:1] for name in face.properties)
    return {
        "zones": {name: titles.zone(name) for name in rules.families},
        "variables": {name: titles.variable(name) for name in rules.variables},
        "symbols": {name: titles.symbol(name) for name in rules.symbols},
        "names": {name: titles.of(name) for name in (*rules.actions, *arguments, *properties)},
    }


def _action(rules: Rules, action: Action) -> _Action:
    sources = {rules.zones[zone].family.name for zone in _drawn_from(action.routine.body)}
    data: _Action = {
        "about": action.about,
        "arguments": list(map(argument_data, action.arguments)),
        "draws_from": sorted(sources),
    }
    if action.secret:
        data["secret"] = True
    return data


def _drawn_from(body: tree.Body) -> Iterator[int]:
    """The fixed zones whose top card these statements take. Steps are not followed."""
    for statement in body:
        if isinstance(statement, tree.If):
            yield from _drawn_from((*statement.then, *statement.otherwise))
        elif isinstance(statement, tree.Repeat):
            yield from _drawn_from(statement.body)
        elif isinstance(statement, tree.Move) and isinstance(statement.cards, tree.Reduce):
            source = statement.cards.source
            if isinstance(source, tree.Contents) and isinstance(source.zone, tree.Const):
                yield source.zone.value


def _is_score(rules: Rules, store: tree.Store) -> bool:
    """Whether `score` is just this variable, or parts that add up to it."""
    score = rules.measures.get("score")
    terms: Counter[object] = Counter()
    pending = [(score.result, 1)] if score else []
    while pending:
        match pending.pop():
            case tree.Op(operator="+" | "-" as sign, left=left, right=right), times:
                pending += [(left, times), (right, times if sign == "+" else -times)]
            case tree.Read(store=read, index=tree.Local() | tree.Lookup() | tree.Const()), times:
                terms[read] += times
            case _:
                return False
    return {read: times for read, times in terms.items() if times} == {store: 1}
