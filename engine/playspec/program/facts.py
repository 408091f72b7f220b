"""What can be told of expressions and routines without running them."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property

from playspec.language import tree as t
from playspec.language.build import LARGEST, OPERATORS, SMALLEST
from playspec.language.rules import Rules
from playspec.program.program import BUDGET

_ANY = (SMALLEST, LARGEST)


def bounds(expr: t.Expr) -> tuple[int, int]:
    """The least and greatest value, which may lie outside 32 bits for an operation."""
    match expr:
        case t.Const(value=value):
            return value, value
        case t.Lookup(table=table):
            return min(table), max(table)
        case t.Guard(low=low, high=high):
            return low, high
        case t.Reduce(operation="count"):
            return 0, BUDGET
        case t.Let(body=body):
            return held_bounds(body)
        case t.Cond(then=then, otherwise=otherwise):
            ends = (*held_bounds(then), *held_bounds(otherwise))
            return min(ends), max(ends)
        case t.Op(operator="+" | "-" | "*" | "min" | "max" as name, left=left, right=right):
            rights = held_bounds(right)
            results = [OPERATORS[name](x, y) for x in held_bounds(left) for y in rights]
            return min(results), max(results)
        case t.Op(operator="%", right=t.Const(value=divisor)) if divisor > 0:
            return 0, divisor - 1
    if expr.type.kind == "flag":
        return 0, 1
    return (0, 2**20) if expr.type.kind in ("seat", "team", "zone", "card", "symbol") else _ANY


def held_bounds(expr: t.Expr) -> tuple[int, int]:
    low, high = bounds(expr)
    return max(low, SMALLEST), min(high, LARGEST)


def may_overflow(expr: t.Op) -> bool:
    low, high = bounds(expr)
    return expr.place is not None and (low < SMALLEST or high > LARGEST)


def is_plain(expr: t.Expr) -> bool:
    """Whether it takes constant time and cannot fail."""
    match expr:
        case t.Op(operator="//" | "%", right=right):
            if not (isinstance(right, t.Const) and right.value > 0):
                return False
        case t.Op() if may_overflow(expr):
            return False
        case t.Reduce(operation="count" | "any", source=t.Contents() | t.Local()):
            pass
        case t.Const() | t.Local() | t.Read() | t.Lookup() | t.Op() | t.Cond() | t.Contents():
            pass
        case _:
            return False
    return all(map(is_plain, t.children(expr)))


def invariants(expr: t.Expr, varying: t.Var) -> list[t.Expr]:
    """The largest parts of `expr` that are the same for every value of `varying`."""

    def visit(node: t.Expr) -> tuple[set[t.Var], list[tuple[t.Expr, set[t.Var]]]]:
        free = {node.var} if isinstance(node, t.Local) else set()
        parts: list[tuple[t.Expr, set[t.Var]]] = []
        for child in t.children(node):
            its_free, its_parts = visit(child)
            free |= its_free
            parts += its_parts
        if isinstance(node, t.Let | t.Each | t.Keyed):
            free.discard(node.var)
            parts = [(part, needs) for part, needs in parts if node.var not in needs]
        # Ranges and constant lists cost less to go through than to keep.
        skipped = isinstance(node, t.Const | t.Local | t.Range | t.Items | t.Contents)
        return free, parts if varying in free or skipped else [(node, free)]

    return [part for part, _ in visit(expr)[1]]


def statements_in(body: t.Body) -> Iterator[t.Stmt]:
    for statement in body:
        yield statement
        match statement:
            case t.If(test=t.Const(value=value), then=then, otherwise=otherwise):
                yield from statements_in(then if value else otherwise)
            case t.If(then=then, otherwise=otherwise):
                yield from statements_in(then + otherwise)
            case t.Loop() | t.ForEach() | t.Round() | t.Repeat():
                yield from statements_in(statement.body)


class CallGraph:
    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self._callees: dict[t.Routine, set[t.Routine]] = {}
        self._reach: dict[t.Routine, set[t.Routine]] = {}

    def callees(self, routine: t.Routine) -> set[t.Routine]:
        if routine not in self._callees:
            found = self._callees[routine] = set()
            for statement in statements_in(routine.body):
                if isinstance(statement, t.Do):
                    found.add(statement.routine)
                elif isinstance(statement, t.Choose):
                    found.update(self._rules.actions[name].routine for name in statement.actions)
            if routine.result:
                found.update(x.routine for x in t.walk(routine.result) if isinstance(x, t.Apply))
        return self._callees[routine]

    def reach(self, routine: t.Routine) -> set[t.Routine]:
        if routine not in self._reach:
            found = self._reach[routine] = set()
            pending = [routine]
            while pending:
                new = self.callees(pending.pop()) - found
                found |= new
                pending += new
        return self._reach[routine]

    def _has(self, routine: t.Routine, *kinds: type) -> bool:
        routines = (routine, *self.reach(routine))
        return any(isinstance(x, kinds) for each in routines for x in statements_in(each.body))

    def waits(self, routine: t.Routine) -> bool:
        return self._has(routine, t.Choose)

    def jumps(self, routine: t.Routine) -> bool:
        return self._has(routine, t.EndTurn, t.EndGame)

    def is_recursive(self, routine: t.Routine) -> bool:
        return routine in self.reach(routine)

    @cached_property
    def waiting(self) -> list[t.Routine]:
        entries = self._rules.entries.values()
        reached = {found for entry in entries for found in (entry, *self.reach(entry))}
        return [routine for routine in reached if self.waits(routine)]
