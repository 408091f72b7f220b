"""Find the spec's own formulas and tests that a policy can use: of positions, cards and moves."""

from __future__ import annotations

import zlib
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, fields, replace
from itertools import product
from typing import Any

from playspec.errors import SpecError
from playspec.language import build as b
from playspec.language import notices
from playspec.language import tree as t
from playspec.language.rules import Action, Rules
from playspec.language.secrecy import PUBLIC, secrecy
from playspec.language.types import CARD, CARDS, NUMBER, SEAT
from playspec.learning.fingerprint import formulas_for_words
from playspec.learning.inputs.traits import Column

_MOST_OF_POSITIONS, _MOST_OF_CARDS, _MOST_OF_A_MOVE, _MOST_ROUTINES = 40, 8, 6, 200
_COMPARISONS = ("==", "!=", "<", "<=", ">", ">=")


@dataclass(frozen=True)
class Measure:
    """An expression of `parameters`. Any other local in it stands for the seat that asks.

    A `difference` is one side of a comparison less the other, so its sign matters most.
    """

    name: str
    value: t.Expr
    parameters: tuple[t.Var, ...] = ()
    difference: bool = False


def rewritten(expr: t.Expr, change: Callable[[t.Expr], t.Expr | None]) -> t.Expr:
    """A copy in which each outermost part that `change` gives something for is replaced."""
    if (changed := change(expr)) is not None:
        return changed
    parts: dict[str, Any] = {}
    for name in expr.__match_args__:
        value = getattr(expr, name)
        if name in ("items", "arguments") and isinstance(value, tuple):
            parts[name] = tuple(rewritten(item, change) for item in value)
        elif isinstance(value, t.Expr):
            parts[name] = rewritten(value, change)
    return replace(expr, **parts)


def free_locals(expr: t.Expr) -> set[t.Var]:
    nodes = list(t.walk(expr))
    inner = {x.var for x in nodes if isinstance(x, t.Let | t.Each | t.Keyed)}
    return {x.var for x in nodes if isinstance(x, t.Local)} - inner


def _is_player(var: t.Var) -> bool:
    return var.name == "player" and var.type == SEAT


def _needs(expr: t.Expr) -> set[t.Var]:
    return {var for var in free_locals(expr) if not _is_player(var)}


def shape(value: Any) -> Any:
    """Equal for expressions that were written alike, wherever they stand."""
    if isinstance(value, t.Expr):
        skipped = ("type", "place", "secrecy", "fault", "var")
        parts = (shape(getattr(value, x.name)) for x in fields(value) if x.name not in skipped)
        return type(value).__name__, isinstance(value, t.Local) and value.type.kind, *parts
    if isinstance(value, t.Store | t.Routine):
        return value.name
    return tuple(map(shape, value)) if isinstance(value, tuple) else value


def _deep_walk(expr: t.Expr) -> Iterator[t.Expr]:
    """Also through the formulas that it calls."""
    pending, called = [expr], set()
    while pending:
        for node in t.walk(pending.pop()):
            yield node
            if isinstance(node, t.Apply) and node.routine.result and node.routine not in called:
                called.add(node.routine)
                pending.append(node.routine.result)


def reads_card_state(expr: t.Expr) -> bool:
    """Such a measure needs the very cards, and not the copies that stand in for known ones."""
    return any(
        (isinstance(x, t.Read) and "card" in (x.store.per, x.store.type.kind))
        or (isinstance(x, t.Apply) and x.routine.by_place)
        for x in _deep_walk(expr)
    )


def _costs(expr: t.Expr) -> set[object]:
    """The searches through selections and the recursive formulas in it, by their places."""
    nodes = list(_deep_walk(expr))
    called = [x.routine for x in nodes if isinstance(x, t.Apply)]
    costs: set[object] = {x.place for x in called if called.count(x) > 1}
    costs |= {x.place for x in nodes if isinstance(x, t.Combinations)}
    return costs | {x.place for x in nodes if isinstance(x, t.Subsets) and not _pairs(x)}


def _pairs(subsets: t.Subsets) -> bool:
    return isinstance(subsets.high, t.Const) and subsets.high.value <= 2


def statements_of(body: t.Body) -> Iterator[t.Stmt]:
    for statement in body:
        yield statement
        if isinstance(statement, t.If):
            yield from statements_of(statement.then + statement.otherwise)
        elif isinstance(statement, t.Loop | t.Repeat | t.ForEach | t.Round | t.Watched):
            yield from statements_of(statement.body)


def _expressions(body: t.Body) -> Iterator[t.Expr]:
    for statement in statements_of(body):
        if isinstance(statement, t.If):
            yield statement.test
        elif isinstance(statement, t.Write | t.Bind):
            yield statement.value


def _tests_in(expr: t.Expr) -> Iterator[t.Expr]:
    """The parts that `and` and `or` join."""
    if isinstance(expr, t.Cond) and expr.type.kind == "flag":
        for part in t.children(expr):
            yield from _tests_in(part)
    elif not isinstance(expr, t.Const):
        yield expr


def _mined(expr: t.Expr, parameters: tuple[t.Var, ...] = ()) -> Measure:
    name = f"test {zlib.crc32(repr(shape(expr)).encode()):08x}"
    if isinstance(expr, t.Op) and expr.operator in _COMPARISONS and expr.left.type.kind == "number":
        place = parameters[0].place if parameters else None
        if place:
            return Measure(name, t.Op(NUMBER, "-", expr.left, expr.right, place), parameters, True)
        return Measure(name, expr.left)
    return Measure(name, expr, parameters)


class Measures:
    """`columns` are properties, and the formulas that read nothing but a card's face."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.columns: dict[str, Column] = {}
        self.of_position: list[Measure] = []
        self.of_card: list[Measure] = []
        # Those of a card that read its state, and so mean nothing for a name alone.
        self.of_state: list[Measure] = []
        self.of_move: dict[str, list[Measure]] = {name: [] for name in rules.actions}
        self._shapes: set[object] = set()
        self._costs: set[object] = set()
        self._card = b.local("card", CARD, rules.document.place, t.Secrecy.SECRET)
        self._properties()
        self._formulas()
        for action in rules.actions.values():
            self._action(action)
        for routine in self._routines():
            for node in (x for expr in _expressions(routine.body) for x in t.walk(expr)):
                if isinstance(node, t.Keyed) and node.type == CARD and not _needs(node):
                    self._add(self.of_position, _mined(node))
        del self.of_position[_MOST_OF_POSITIONS:], self.of_card[_MOST_OF_CARDS:]
        del self.of_state[_MOST_OF_CARDS:]

    def _express(self, text: str, **parameters: t.Expr) -> t.Expr | None:
        with suppress(SpecError):
            return self.rules.express(text, parameters)
        return None

    def _properties(self) -> None:
        names = dict.fromkeys(
            name for card in self.rules.document.cards for name in card.properties
        )
        for name, symbol in list(self._listed())[:_MOST_OF_CARDS]:
            test = self._express(f"card_ is {symbol}", card_=self._card)
            self._of_card(f"{name} has {symbol}", test, self._card.var)
        for name in ("kind", *names):
            self._of_card(name, self._express(f"card_.{name}", card_=self._card), self._card.var)

    def _listed(self) -> dict[tuple[str, str], None]:
        """Each symbol that some card lists, with its property."""
        lists = (pair for card in self.rules.document.cards for pair in card.lists.items())
        return dict.fromkeys((name, symbol) for name, symbols in lists for symbol in symbols)

    def _of_card(self, name: str, value: t.Expr | None, card: t.Var) -> None:
        match value:
            case t.Lookup(table=table, index=t.Local(var=var)) if var is card:
                if value.type.kind in ("number", "flag", "symbol"):
                    self.columns[name] = (value.type, table)
            case t.Const() | None:
                pass
            case _ if value.type.kind in ("number", "flag") and card in free_locals(value):
                self._add(self.of_card, Measure(name, value, (card,)))

    def _formulas(self) -> None:
        document, for_words = self.rules.document, formulas_for_words(self.rules.document)
        formulas = {name: x for name, x in document.formulas.items() if name not in for_words}
        plain = [name for name, formula in formulas.items() if not formula.parameters]
        values = {name: self._express(name) for name in plain}
        own, shared = self._zones("owner"), self._zones("everyone")
        piles = [*own, *(name for name, x in values.items() if x and x.type.kind == "zone")]
        for name in (name for name, x in formulas.items() if len(x.parameters) == 1):
            if of_card := self._express(f"{name}(card_)", card_=self._card):
                self._of_card(name, of_card, self._card.var)
                continue
            joined = (f"{one} + {other}" for one in own[:1] for other in shared[:2])
            for cards in (*piles, *joined, *shared[:2]):
                self._of_position(f"{name}({cards})", self._of_cards(name, cards))
        for name in ("score", "estimate", "side"):
            routine = self.rules.measures.get(name)
            self._of_position(name, routine.result if routine else None)
        laid_open = self._laid_open()
        for name, value in values.items():
            self._of_position(name, value and rewritten(value, laid_open))

    def _of_cards(self, formula: str, cards: str) -> t.Expr | None:
        """A called formula gets a zone's cards if it can, so that `after` can give it others."""
        value = self._express(f"{formula}({cards})")
        if isinstance(value, t.Apply) and value.arguments[-1].type.kind == "zone":
            listed = b.contents(value.arguments[-1])
            return self._express(f"{formula}(cards_)", cards_=listed) or value
        return value

    def _showdowns(self) -> Iterator[tuple[str, str]]:
        """Each open zone of a player's to which the rules move a whole private one, with that."""
        own, families = self._zones("owner"), self.rules.families
        for move in (x for routine in self._routines() for x in statements_of(routine.body)):
            if isinstance(move, t.Move) and isinstance(move.cards, t.Contents):
                for source, target in product(move.cards.zone.type.names, move.zone.type.names):
                    declared = families[target].declared
                    if source in own and (declared.per, declared.visible) == ("player", "everyone"):
                        yield target, source

    def _laid_open(self) -> Callable[[t.Expr], t.Expr | None]:
        """Has a formula of the cards that the mover has shown count those still to be shown too."""
        held = {shape(self._express(x)): self._express(y) for x, y in self._showdowns()}

        def joined(node: t.Expr) -> t.Expr | None:
            zone = held.get(shape(node.zone)) if isinstance(node, t.Contents) else None
            if not zone or _needs(node):
                return None
            both = t.Items(b.single(node).type, (node, b.contents(zone)))
            return b.flatten(both, self.rules.document.place)

        return joined

    def _zones(self, visible: str) -> list[str]:
        families = self.rules.families.items()
        return [
            name
            for name, x in families
            if x.declared.visible == visible and not x.numbered and name != "box"
            if visible == "owner" or not x.declared.per
        ]

    def _of_position(self, name: str, value: t.Expr | None) -> None:
        if value and not isinstance(value, t.Const | t.Read) and value.type.depth <= 1:
            self._add(self.of_position, Measure(name, value))

    def _action(self, action: Action) -> None:
        arguments = tuple(argument.var for argument in action.arguments)
        for node in (node for x in action.arguments for node in t.walk(x.source)):
            if isinstance(node, t.Each) and node.test and node.var.type == CARD:
                for test in _tests_in(node.test):
                    if _needs(test) == {node.var} and not isinstance(test, t.Lookup):
                        self._add(self.of_card, _mined(test, (node.var,)))
        for test in (x for expr in _expressions(action.routine.body) for x in _tests_in(expr)):
            needs = _needs(test)
            if not needs or not needs <= set(arguments) or isinstance(test, t.Lookup | t.Local):
                continue
            if test.type.kind in ("number", "flag"):
                if [var.type for var in needs] == [CARD]:
                    self._add(self.of_card, _mined(test, tuple(needs)))
                elif len(self.of_move[action.name]) < _MOST_OF_A_MOVE:
                    self._add(self.of_move[action.name], _mined(test, arguments))

    def _add(self, measures: list[Measure], measure: Measure) -> None:
        """What is costly is measured in one place only."""
        nodes, costs = list(_deep_walk(measure.value)), _costs(measure.value)
        if any(isinstance(node, t.Words | t.Host) for node in nodes):
            return
        if reads_card_state(measure.value):
            if secrecy(measure.value, dict.fromkeys(measure.parameters, PUBLIC)):
                return
            measures = self.of_state if measures is self.of_card else measures
        elif any(map(self._locates, nodes)):
            return
        if (key := shape(measure.value)) not in self._shapes and self._costs.isdisjoint(costs):
            self._shapes.add(key)
            self._costs |= costs
            measures.append(measure)

    def _locates(self, node: t.Expr) -> bool:
        """`CARD.zone` could tell where an unseen card lies."""
        is_zone = isinstance(node, t.Read) and node.store is self.rules.stores.zone
        return is_zone and node.type.visible != {"everyone"}

    def _routines(self) -> list[t.Routine]:
        found = list(self.rules.entries.values())
        for routine in found:
            for statement in statements_of(routine.body):
                called = isinstance(statement, t.Do) and statement.routine
                if called and called not in found and len(found) < _MOST_ROUTINES:
                    found.append(called)
        return found

    def after(self, action: Action) -> Iterator[tuple[Measure, Measure]]:
        """Measures of the position, each with what it will be once the action has moved its cards.

        Only the first move of cards counts, and only if nothing that can branch comes before it.
        """
        arguments = tuple(argument.var for argument in action.arguments)
        steps = (x for x in action.routine.body if not isinstance(x, t.Mark | t.Watched | t.Write))
        move = next(steps, None)
        if not isinstance(move, t.Move) or not _needs(move.cards) | _needs(move.zone) <= {
            *arguments
        }:
            return
        if move.swapped:
            return
        sources = (x.source for x in action.arguments if t.mentions(move.cards, x.var))
        origins = _families((move.cards, *sources))
        cards = move.cards if move.cards.type.of else b.single(move.cards)

        def moved(node: t.Expr) -> t.Expr | None:
            if not isinstance(node, t.Contents):
                return None
            rest: t.Expr = node
            if not origins.isdisjoint(node.zone.type.names):
                rest = t.ListOp(CARDS, "without", (node, cards, b.number(0)), move.place)
            if set(move.zone.type.names).isdisjoint(node.zone.type.names):
                return rest
            joined = b.flatten(t.Items(b.single(cards).type, (rest, cards)), move.place)
            return t.Cond(CARDS, b.op("==", node.zone, move.zone), joined, rest)

        changed = origins | set(move.zone.type.names)
        for measure in self.of_position:
            scalar = measure.value.type.kind in ("number", "flag", "card")
            if scalar and measure.name != "score" and changed & _families([measure.value]):
                yield measure, Measure(measure.name, rewritten(measure.value, moved), arguments)


def _families(expressions: Iterable[t.Expr]) -> set[str]:
    contents = (x for expr in expressions for x in t.walk(expr) if isinstance(x, t.Contents))
    return {name for node in contents for name in node.zone.type.names}


def tests_told(action: Action) -> Mapping[str, Measure]:
    """Of the action's first `reveal whether`: its `cards`, and a card of each name `passing`.

    If the cards are all those of a zone, there is that `zone` too.
    """
    arguments = tuple(argument.var for argument in action.arguments)
    for statement in statements_of(action.routine.body):
        if isinstance(statement, notices.RevealWhether):
            parts = {"cards": statement.cards, "passing": statement.passing}
            if isinstance(statement.cards, t.Contents):
                parts["zone"] = statement.cards.zone
            if all(_needs(part) <= set(arguments) for part in parts.values()):
                return {name: Measure(name, part, arguments) for name, part in parts.items()}
    return {}
