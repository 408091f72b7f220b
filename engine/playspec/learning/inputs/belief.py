"""Work a measure out from what the mover knows. In it, a hidden zone holds only its known cards.

Another player's secret has the value that the mover was last shown, or else 0. So no measure can
read what is hidden, whatever it says. One that fails, or is slow, has no value.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import assert_never

from playspec.language import build as b
from playspec.language import tree as t
from playspec.language.types import CARD, CARDS, NUMBER, Type
from playspec.learning.inputs.measures import Measure, free_locals, reads_card_state, rewritten
from playspec.learning.inputs.recall import Recall
from playspec.learning.inputs.writing import (
    SEAT,
    Room,
    bits_and,
    bits_or,
    equal,
    less,
    minus,
    more,
    owner_at,
    plus,
    representatives,
    sees,
    shows_top,
    table,
)
from playspec.program import ir
from playspec.program.layout import NESTING, Row
from playspec.program.program import Program
from playspec.program.statements import StatementLowering

_BUDGET = 60_000
# Numbers within these bounds can be added, or multiplied, without overflow.
_SAFE = {"+": 2**30 - 1, "-": 2**30 - 1, "*": 46_340}


class Belief(StatementLowering):
    def __init__(self, program: Program, recall: Recall, room: Room) -> None:
        super().__init__(program, coverage=False)
        self.recall, self._failed, self._fuel = recall, room.take(1), room.take(1)
        self._functions: dict[tuple[Measure, bool], str] = {}
        self._copies: dict[t.Routine, t.Routine] = {}
        zone = b.local("zone", NUMBER, self.place).var
        self._known = t.Routine("known cards", self.place, (zone,))
        self._top = t.Routine("known top", self.place, (zone,))
        self.names |= {self._known: self._known.name, self._top: self._top.name}
        self._write_known()
        self._secrets = {x.store: self._write_secret(x) for x in program.layout.secrets()}

    def routine(self, routine: t.Routine) -> str:
        """The Program has functions of the same names for the rules themselves."""
        if routine not in self.names:
            name = self.names[routine] = f"measure {len(self.names)}"
            outer = self.locals, self.hoisted, self.place, self._nesting
            self.locals, self.hoisted, self._nesting = {}, {}, 0
            self.define(name, routine)
            self.locals, self.hoisted, self.place, self._nesting = outer
            function = self.program.functions[name]
            function.body = self._forgiving(function.body)
        return self.names[routine]

    @contextmanager
    def measured(
        self,
        measure: Measure,
        arguments: Sequence[ir.Value] = (),
        seat: ir.Value = SEAT,
        truly: bool = False,
    ) -> Iterator[ir.Reg]:
        """What is written within runs if the measure has a value. `truly` sees every card."""
        if (measure, truly) not in self._functions:
            self._functions[measure, truly] = self.routine(self._as_routine(measure, truly))
        self.store(self._failed, 0)
        self.store(self._fuel, _BUDGET)
        self.store(NESTING, 0)
        call = ir.Call(self._functions[measure, truly], (seat, *arguments))
        value = self.let(call, measure.value.type.depth)
        with self.when(equal(ir.Load(self._failed), 0)):
            yield value

    def known_cards(self, zone: ir.Value) -> ir.Reg:
        """Those that the mover sees there, or else a stand-in for each that it remembers."""
        return self.let(ir.Call(self._known.name, (zone,)), 1)

    def _as_routine(self, measure: Measure, truly: bool) -> t.Routine:
        seat = b.local("player", Type("seat"), self.place)
        others = free_locals(measure.value) - set(measure.parameters)
        value = rewritten(
            measure.value, lambda x: seat if isinstance(x, t.Local) and x.var in others else None
        )
        # A measure that reads the state on cards was proved to be public.
        result = value if truly or reads_card_state(value) else self._believed(value)
        return t.Routine(measure.name, self.place, (seat.var, *measure.parameters), result=result)

    def _believed(self, expr: t.Expr) -> t.Expr:
        return rewritten(expr, self._change)

    def _change(self, node: t.Expr) -> t.Expr | None:
        match node:
            case t.Reduce(operation="count" | "any", source=t.Contents(zone=zone)):
                return replace(node, source=b.contents(self._believed(zone)))
            case t.Reduce(operation="last", source=t.Contents(zone=zone)) if _hidden(zone):
                return t.Apply(CARD, self._top, (self._believed(zone),), node.place)
            case t.Contents(zone=zone) if _hidden(zone):
                return t.Apply(CARDS, self._known, (self._believed(zone),), self.place)
            case t.Read(store=store, index=index) if store in self._secrets:
                return t.Apply(
                    node.type, self._secrets[store], (self._believed(index),), self.place
                )
            case t.Apply(routine=routine, arguments=arguments) if routine.result:
                if routine not in self._copies:
                    twin = self._copies[routine] = replace(routine)
                    twin.result = self._believed(routine.result)
                arguments = tuple(map(self._believed, arguments))
                return replace(node, routine=self._copies[routine], arguments=arguments)
        return None

    def _give_up(self) -> ir.Code:
        return [ir.Store(self._failed, 0, 1), ir.Return()]

    def _forgiving(self, code: ir.Code) -> ir.Code:
        """The same code, which gives up where it would fault."""
        result: ir.Code = []
        for step in code:
            match step:
                case ir.Fault():
                    result += self._give_up()
                case ir.Burn(amount=amount):
                    result.append(ir.Store(self._fuel, 0, minus(ir.Load(self._fuel), amount)))
                    result.append(ir.If(less(ir.Load(self._fuel), 0), self._give_up()))
                case ir.Checked(target=target, operator=sign, left=left, right=right):
                    with self.into(result):
                        sides, most = (self.hold(left), self.hold(right)), _SAFE[sign]
                        large = [bits_or(more(x, most), less(x, -most)) for x in sides]
                        self.emit(ir.If(bits_or(*large), self._give_up()))
                        self.emit(ir.Assign(target, ir.Binary(sign, *sides)))
                case ir.Assign(value=ir.Call()):
                    result += [step, ir.If(ir.Load(self._failed), [ir.Return()])]
                case ir.If(test=test, then=then, otherwise=otherwise):
                    result.append(ir.If(test, self._forgiving(then), self._forgiving(otherwise)))
                case ir.Loop(body=body) | ir.For(body=body) | ir.Count(body=body):
                    result.append(replace(step, body=self._forgiving(body)))
                case _ if isinstance(step, ir.Plain | ir.Observe | ir.Suspend):
                    result.append(step)
                case _:
                    assert_never(step)
        return result

    def _write_secret(self, row: Row) -> t.Routine:
        name = f"known {row.store.name}"
        routine = t.Routine(name, self.place, (b.local("owner", NUMBER, self.place).var,))
        self.names[routine] = name = f"{name} #{len(self.names)}"
        with self.function(name, owner := self.reg()):
            if row.viewers == "owner":
                own = equal(owner, owner_at(self.rules, row.indexed_by, 0))
                self.return_if(own, ir.Load(row.address, owner))
            # Of a card, the memo has only the name, and a formula may ask for more.
            topic = self.recall.hearing.topics.get(row.store.name)
            if topic and row.store.type != CARD:
                with self.when(owner):
                    self.emit(ir.Return(ir.Load(topic.start + 1, topic.memo(SEAT, owner))))
        return routine

    def _write_known(self) -> None:
        rules, recall = self.rules, self.recall
        with self.function(self._top.name, zone := self.reg()):
            size = self.let(ir.Length(ir.Zone(zone)))
            with self.when(
                bits_and(more(size, 0), bits_or(sees(rules, zone), shows_top(rules, zone)))
            ):
                self.emit(ir.Return(ir.Item(ir.Zone(zone), minus(size, 1))))
            self.code += self._give_up()
        with self.function(self._known.name, zone := self.reg()):
            self.return_if(sees(rules, zone), ir.Zone(zone))
            if not recall.counted:
                self.emit(ir.Return(ir.Constant(())))
                return
            at = self.let(recall.counts_of(SEAT, zone))
            self.emit(ir.NewList(cards := self.reg(1), ir.Load(recall.counts, at)))
            with self.when(ir.Load(recall.counts, at)), self.counting(1, recall.names) as name:
                with self.counting(1, ir.Load(recall.counts, plus(at, name))):
                    self.emit(ir.Push(cards, table(representatives(rules), name)))
            self.emit(ir.Return(cards))


def _hidden(zone: t.Expr) -> bool:
    return zone.type.visible != {"everyone"}
