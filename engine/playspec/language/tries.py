"""`try`: statements whose result is tested at their end, and taken back if it will not do.

Taking back is made of ordinary moves and writes, so nobody forgets what they saw. It needs only
what everybody knows, since cards may go nowhere but to zones that everyone sees.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from typing import assert_never

from playspec.errors import Place, Problem, SpecError
from playspec.language import build as b
from playspec.language import formulas, movement, notices, operators
from playspec.language import tree as t
from playspec.language.bodies import Routines, within
from playspec.language.expressions import condition
from playspec.language.parser import Mistake, parse_expression
from playspec.language.rules import Rules
from playspec.language.scope import Scope
from playspec.language.secrecy import secrecy, visibilities
from playspec.language.types import CARD, CARDS, NUMBER, Type, list_of
from playspec.spec import document as d


def trying(scope: Scope, block: d.Block, otherwise: d.Statements) -> t.Body:
    place = block.head.place
    if not block.requirements:
        hint = "Give it a second key, `require`, lined up with the word `try`."
        raise Mistake(place, "this `try` has no test for its end", hint)
    body = replace(scope, in_loop=False).body(block.body)
    scope.rules.tries.append((place, body))
    failed: t.Expr = b.number(0)
    reasons: list[t.Expr] = []
    tests = [condition(scope, parse_expression(x.test)) for x in block.requirements]
    for number, requirement in reversed(list(enumerate(block.requirements, 1))):
        failed = b.cond(NUMBER, tests[number - 1], failed, b.number(number))
        reason: str | t.Expr = f"it needs `{' '.join(requirement.test.value.split())}`"
        if requirement.reason:
            reason = formulas.template(scope, requirement.reason)
        reasons.insert(0, formulas.words(["That is taken back: ", reason], place))
    which = b.local("", NUMBER, place, secrecy(failed))
    told = tuple(
        t.If(place, b.op("==", which, b.number(number)), (_announce(text, place),))
        for number, text in enumerate(reasons, 1)
    )
    memo = _Memo(scope, place)
    undo = (*told, *memo.restore_cards(), *memo.restore_variables(), *scope.body(otherwise))
    ending = t.If(place, b.op("!=", which, b.number(0)), undo)
    return (*memo.notes, *body, t.Bind(place, which.var, failed), ending)


def _announce(text: t.Expr, place: Place) -> t.Stmt:
    return t.Watched(place, (notices.Announce(place, text, t.Items(CARDS, ())),))


def _can_restore(store: t.Store) -> bool:
    return store.visible == "everyone" and store.type.kind != "card"


class _Memo:
    """`notes` must run before the `try`. Each way to restore adds to them what it needs."""

    def __init__(self, scope: Scope, place: Place) -> None:
        self._scope, self._place, rules = scope, place, scope.rules
        self.notes: list[t.Stmt] = []
        shown = [x for x in rules.families.values() if x.declared.visible == "everyone"]
        self._open = Type("zone", tuple(x.name for x in shown), visible=frozenset({"everyone"}))
        zones = (n for family in shown for n in range(family.first, family.last + 1))
        parts = t.Items(list_of(self._open), tuple(t.Const(self._open, n) for n in zones))
        self._on_show = b.flatten(b.mapped(parts, place, b.contents), place)
        self._cards = self._noted(self._on_show)

    def _noted(self, value: t.Expr) -> t.Expr:
        local = b.local("", value.type, self._place)
        self.notes.append(t.Bind(self._place, local.var, value))
        return local

    def _zone_of(self, card: t.Expr) -> t.Expr:
        return t.Read(self._open, self._scope.rules.stores.zone, card)

    def restore_cards(self) -> t.Body:
        """Newcomers go back first. Then the others do, each zone's from the bottom up."""
        scope, place, rules = self._scope, self._place, self._scope.rules
        rules.touched.add(rules.stores.came_from)
        visible = frozenset(family.declared.visible for family in rules.families.values())
        anywhere = Type("zone", tuple(rules.families), visible=visible)
        new = t.ListOp(CARDS, "without", (self._on_show, self._cards, b.number(0)), place)
        comer = b.local("", CARD, place)
        home = movement.move(
            scope, comer, t.Read(anywhere, rules.stores.came_from, comer), place, False
        )
        zones = self._noted(b.mapped(self._cards, place, self._zone_of))
        number, card = b.local("", NUMBER, place), b.local("", CARD, place)
        zone, at = b.local("", self._open, place), b.local("", NUMBER, place)
        below = t.ListOp(zones.type, "slice", (zones, b.number(1), number), place)
        height = b.count(b.where(below, place, lambda it: b.op("==", it, zone)), place)
        astray = b.op("!=", operators.position(b.contents(zone), card, place), at)
        back: list[t.Stmt] = [
            t.Bind(place, card.var, t.At(CARD, self._cards, number, place)),
            t.Bind(place, zone.var, t.At(self._open, zones, number, place)),
            t.Bind(place, at.var, height),
            t.If(place, astray, movement.move(scope, card, zone, place, False, at)),
        ]
        for store in filter(_can_restore, rules.card_variables):
            values = b.mapped(self._cards, place, lambda it, x=store: t.Read(x.type, x, it))  # type: ignore[misc]
            back.append(
                self._put(store, card, t.At(store.type, self._noted(values), number, place))
            )
        numbers = t.Range(list_of(NUMBER), b.number(1), b.count(self._cards, place), place)
        return (
            t.ForEach(place, comer.var, t.ListOp(CARDS, "reverse", (new,), place), home),
            t.ForEach(place, number.var, numbers, tuple(back)),
        )

    def restore_variables(self) -> Iterator[t.Stmt]:
        for store in self._scope.rules.variables.values():
            if store.per != "card" and _can_restore(store):
                for owner in map(b.number, range(1, store.size + 1)):
                    yield self._put(store, owner, self._noted(t.Read(store.type, store, owner)))

    def _put(self, store: t.Store, owner: t.Expr, old: t.Expr) -> t.Stmt:
        changed = b.op("!=", t.Read(store.type, store, owner), old)
        return t.If(self._place, changed, (t.Write(self._place, store, owner, old),))


def check_tries(rules: Rules) -> None:
    """Refuse whatever a `try` could come to and not take back."""
    if not rules.tries:
        return
    routines = Routines(rules)
    reached = {x.place for routine in routines.all for x in within(routine.body)}
    problems: dict[Place, Problem] = {}
    for place, body in (pair for pair in rules.tries if pair[0] in reached):
        for inner in (body, *(x.body for x in routines.run_by(body))):
            for statement in within(inner):
                if what := _lasting(rules, statement):
                    message = f"the `try` in line {place.line} could not take this back: {what}"
                    hint = "Do it after the `try`. Within it, set a variable that says it is due."
                    problems.setdefault(statement.place, Problem(statement.place, message, hint))
    if problems:
        raise SpecError(list(problems.values()))


def _lasting(rules: Rules, statement: t.Stmt) -> str:
    match statement:
        case t.Mark(place=place) if any(place == start for start, _ in rules.tries):
            return "it is another `try`"
        case t.Move(swapped=other) if other:
            return "it swaps cards" * bool(secrecy(statement.cards) or secrecy(other))
        case t.Move(zone=zone) if visibilities(zone) != {"everyone"}:
            return "it moves cards to a zone that not everyone sees"
        case t.Write(store=store) if store is rules.stores.flipped:
            return "it turns cards over"
        case t.Write(store=store) if store not in rules.variables.values():
            return "it changes the order of play"
        case t.Write(store=store, index=index) if not _can_restore(store) or secrecy(index):
            return f"`{store.name}` is secret, holds a card, or belongs to a hidden one"
        case t.Shuffle() | t.Roll():
            return "it is left to chance"
        case t.Perform():
            return "it changes a board or a field"
        case t.EndTurn() | t.EndGame():
            return "it leaves before the test"
        case t.Mark() | t.Move() | t.Write() | t.Bind() | t.Notice() | t.Watched() | t.Fail():
            return ""
        case t.If() | t.Loop() | t.ForEach() | t.Round() | t.Repeat() | t.Stop():
            return ""
        case t.Choose() | t.Do():
            return ""
        case _:
            assert_never(statement)
