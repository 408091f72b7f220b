"""Lower statements and routines."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import assert_never, cast

from playspec.errors import Place
from playspec.language import tree as t
from playspec.language.bodies import within
from playspec.language.notices import AnyNotice, Fork, Swapping, pick_of
from playspec.language.types import NUMBER
from playspec.program import chains, ir
from playspec.program.card_state import CardStateWriter
from playspec.program.coder import binary, entry, primitive
from playspec.program.intervals import select
from playspec.program.layout import DECISION, DEPTH, ENDING, MOVER, REASON
from playspec.program.lists import ListLowering
from playspec.program.meetings import write_meeting
from playspec.program.program import END_GAME, END_TURN, GAME, Decision, Program

_LOOP_COST = 200
_REPEAT_COST = 20
# Among more actions than this, the one that was taken is found by halving.
_LONGEST_CHAIN = 12


class StatementLowering(ListLowering):
    def __init__(self, program: Program, coverage: bool) -> None:
        super().__init__(program)
        self.place = program.rules.document.place
        self.coverage = coverage
        self.names: dict[t.Routine, str] = {}
        self._pending: list[t.Routine] = []
        self._telling = True
        self._card_state = CardStateWriter(self)
        self._marks: dict[Place, int] = {}
        self._endings = {reason: number for number, reason in enumerate(program.endings)}

    def routine(self, routine: t.Routine) -> str:
        if routine not in self.names:
            self.names[routine] = f"{routine.name} #{len(self.names)}"
            self._pending.append(routine)
        return self.names[routine]

    def bind(self, variables: tuple[t.Var, ...], aliased: bool = False) -> list[ir.Reg]:
        registers = [self.reg(var.type.depth, var) for var in variables]
        for register, var in zip(registers, variables, strict=True):
            register.aliased = aliased
            self.locals[var] = register
        return registers

    def define(self, name: str, routine: t.Routine) -> None:
        self.place = routine.place
        self._telling = routine is not self.rules.entries["start"]
        with self.function(name, *self.bind(routine.parameters, routine.result is not None)):
            if routine.rule_of and self.graph[routine].recursive:
                with chains.link(self, self.locals[routine.rule_of], routine.place):
                    self.statements(routine.body)
            else:
                self.statements(routine.body)
            if routine.result:
                self.emit(ir.Return(self.value(routine.result)))

    def finish_routines(self) -> None:
        while self._pending:
            routine = self._pending.pop()
            self.define(self.names[routine], routine)

    def statements(self, body: t.Body) -> None:
        for statement in body:
            self.place = statement.place
            self.statement(statement)

    def statement(self, statement: t.Stmt) -> None:
        place, program = statement.place, self.program
        match statement:
            case t.Mark():
                self.mark(statement)
            case t.Bind(var=var, value=value):
                self.locals[var] = self.let(self.owned(value), var.type.depth, var)
            case t.Write():
                self._write(statement)
            case t.If(test=test, then=then, otherwise=otherwise):
                self._branch(self.value(test), then, otherwise)
            case t.Loop() | t.Repeat() | t.ForEach() | t.Round():
                self._loop(statement)
            case t.Move(swapped=other) if other:
                self._swap(statement, other)
            case t.Move(at=at) if at:
                self._move_to_place(statement, at)
            case t.Move():
                self._move(statement)
            case t.Shuffle(zone=zone):
                index = self.held(zone)
                self.burn(ir.Length(ir.Zone(index)), place)
                if self._card_state.needed:
                    self._card_state.shuffling(index)
                self.do("shuffle", index)
                self.notify(statement, index)
            case t.Watched(body=[t.If() | t.ForEach() | t.Round(), *_] as body) if (
                self.coverage and any(isinstance(x, t.Mark) for x in within(body))
            ):
                # These are the author's own statements, and a playtest counts them unobserved too.
                self.statements(body)
            case t.Watched(body=body):
                with self.into([]) as code:
                    self.statements(body)
                self.code += [ir.Observe(code)] if code else []
            case Fork():
                program.notices.append(statement)
                self.emit(ir.Suspend(fork=len(program.notices) - 1))
            case t.Notice():
                program.notices.append(cast("AnyNotice", statement))
                self.do("notify", len(program.notices) - 1, *map(self.value, statement.values()))
            case t.Roll(var=var, source=source):
                self.locals[var] = self.let(self.draw_lot(source, GAME), var.type.depth, var)
            case t.Choose():
                self._choose(statement)
            case t.Do(routine=routine, arguments=arguments):
                self.run(routine, *map(self.owned, arguments))
            case t.Perform(call=call):
                self.value(call)
            case t.Fail(message=message, hint=hint):
                self.emit(ir.Fault(self.fault(place, message, hint)))
            case t.Stop():
                self.emit(ir.Break())
            case t.EndTurn():
                # A block finds its frame as it begins, so this must come before the jump.
                self.store(DEPTH, 0)
                self.emit(ir.Return(END_TURN))
            case t.EndGame(reason=reason, words=words):
                if words:
                    self.store(REASON, self.value(words))
                self.end_game(reason)
            case _:
                assert_never(statement)

    def mark(self, statement: t.Stmt) -> None:
        if self.coverage:
            if statement.place not in self._marks:
                self._marks[statement.place] = len(self.program.marks)
                self.program.marks.append(statement.place)
            self.do("mark", self._marks[statement.place])

    def notify(self, notice: AnyNotice, *values: ir.Value) -> None:
        self.program.notices.append(notice)
        call = primitive("notify", len(self.program.notices) - 1, *values)
        self.emit(ir.Observe([ir.Assign(None, call)]))

    def end_game(self, reason: str) -> None:
        if reason not in self._endings:
            self._endings[reason] = len(self.program.endings)
            self.program.endings.append(reason)
        self.store(ENDING, self._endings[reason])
        self.emit(ir.Return(END_GAME))

    def run(self, routine: t.Routine, *arguments: ir.Value) -> None:
        if self.graph[routine].waits:
            self.burn(10, self.place)
            self.emit(ir.Suspend(self.routine(routine), arguments, self.too_deep(self.place)))
            return
        jump = self.invoke(routine, arguments, self.place)
        if self.graph[routine].jumps:
            self.return_if(jump, jump)

    def draw_lot(self, source: t.Expr, stream: ir.Value) -> ir.Value:
        fault = self.fault(self.place, "there is nothing to roll: this list is empty")
        if isinstance(source, t.Range):
            low, _, size = self.span(source)
            self.fail_if(binary("==", size, 0), fault)
            return binary("+", low, self.let(primitive("random", stream, size)))
        items = self.held(source)
        self.fail_if(binary("==", ir.Length(items), 0), fault)
        return ir.Item(items, self.let(primitive("random", stream, ir.Length(items))))

    def _write(self, write: t.Write) -> None:
        index, value = self.held(write.index), self.held(write.value)
        if write.store in self.rules.secret_holders:
            self._card_state.require_in_the_open(write, value)
        if self._telling:
            self.notify(write, index, value)
        self._card_state.write(write.store, index, value)

    def _branch(self, test: ir.Value, then: t.Body, otherwise: t.Body) -> None:
        if isinstance(test, int):
            self.statements(then if test else otherwise)
            return
        with self.when(test):
            self.statements(then)
        with self.otherwise():
            self.statements(otherwise)

    def _loop(self, loop: t.Loop | t.Repeat | t.ForEach | t.Round) -> None:
        place = loop.place
        match loop:
            case t.Loop():
                with self.loop():
                    self.burn(_LOOP_COST, place)
                    self.statements(loop.body)
            case t.Repeat(times=times):
                limit = self.let(self.value(times), 0, t.Var("", NUMBER, place))
                with self.counting(1, limit):
                    self.burn(_REPEAT_COST, place)
                    self.statements(loop.body)
            case t.ForEach(var=var, source=source):
                whole = t.Var("", source.type, place, item=var)
                if isinstance(source, t.Range):
                    items = self.counting(*self.span(source)[:2])
                else:
                    kept = self.let(self.owned(source), source.type.depth, whole)
                    items = self.each(kept, var.type.depth)
                with items as item:
                    item.var, self.locals[var] = var, item
                    self.burn(_REPEAT_COST, place)
                    self.statements(loop.body)
            case t.Round(var=var) if var in self.rules.meetings:
                write_meeting(self, loop, lambda: self.statements(loop.body), self.notify)
            case t.Round(var=var, start=start):
                step = self.hold(self.direction())
                self.locals[var] = seat = self.let(self.value(start), 0, var)
                self.burn(_REPEAT_COST * self.rules.players, place)
                with self.counting(1, self.rules.players):
                    with self.only_if(binary("==", self.read(self.rules.stores.out, seat), 0)):
                        self.statements(loop.body)
                    self.assign(seat, self.beside(seat, step))
            case _:
                assert_never(loop)

    def _move(self, move: t.Move) -> None:
        cards, zone = move.cards, self.held(move.zone)
        tracked = self.rules.stores.played_by in self.rules.touched or self._card_state.needed
        if not move.to_bottom:
            match cards:
                case t.Contents(zone=source):
                    origin = self.held(source)
                    if tracked:
                        with self.each(ir.Zone(origin)) as card:
                            self._track(card, origin, zone, move)
                    self.burn(ir.Length(ir.Zone(origin)), move.place)
                    return self.do("move_all", origin, zone)
                case t.Reduce(operation="last", source=t.Contents(zone=source)):
                    self._track(self.held(cards), origin := self.held(source), zone, move)
                    return self.do("move_top", origin, zone)
                case t.Range(low=t.Const(value=1), high=t.Const(value=self.rules.card_count)):
                    if tracked:
                        with self.counting(1, self.rules.card_count) as card:
                            self._track(card, self.read(self.rules.stores.zone, card), zone, move)
                    self.burn(self.rules.card_count, move.place)
                    return self.do("gather", zone)
        if not cards.type.of:
            return self._move_one(self.held(cards), zone, move)
        items = self.hold(
            primitive("reverse", self.value(cards)) if move.to_bottom else self.owned(cards), 1
        )
        self.burn(binary("*", ir.Length(items), 1 + self.rules.card_count // 50), move.place)
        with self.each(items) as card:
            return self._move_one(card, zone, move)

    def _move_one(self, card: ir.Value, zone: ir.Value, move: t.Move) -> None:
        self.fail_if(binary("==", card, 0), self.fault(move.place, "`none` cannot be moved"))
        self._track(card, self.read(self.rules.stores.zone, card), zone, move)
        self.do("move_under" if move.to_bottom else "move", card, zone)

    def _move_to_place(self, move: t.Move, place: t.Expr) -> None:
        card, zone, at = (self.let(self.value(x)) for x in (move.cards, move.zone, place))
        self.fail_if(binary("==", card, 0), self.fault(move.place, "`none` cannot be moved"))
        self._track(card, self.read(self.rules.stores.zone, card), zone, move)
        self._insert(card, zone, self.let(ir.Select(binary("<", at, 1), 1, at)), move.place)

    def _swap(self, move: t.Move, swapped: t.Expr) -> None:
        exprs, zone_of = (move.cards, swapped), self.rules.stores.zone
        cards = [self.let(self.value(expr)) for expr in exprs]
        for card in cards:
            self.fail_if(binary("==", card, 0), self.fault(move.place, "`none` cannot be swapped"))
        zones = [self.let(self.read(zone_of, card)) for card in cards]
        places = [
            self.let(primitive("find", ir.Zone(zone), card, 0))
            for zone, card in zip(zones, cards, strict=True)
        ]
        with self.when(binary("!=", *cards)):
            for own, other in (0, 1), (1, 0):
                card, zone, at = cards[own], zones[other], places[other]
                picks = pick_of(exprs[own]), pick_of(exprs[other])
                moving = exprs[own], picks[0], move.zone, False, None, False
                with self.into([]) as code:
                    notice = Swapping(move.place, *moving, picks[1], not own)
                    self.program.notices.append(notice)
                    values = self._listed([card], 1), zone, at, cards[other]
                    self.do("notify", len(self.program.notices) - 1, *values)
                self.emit(ir.Observe(code))
                self._track(card, zones[own], zone, replace(move, cards=exprs[own]))
                self._insert(card, zone, at, move.place)

    def _insert(self, card: ir.Value, zone: ir.Value, at: ir.Value, place: Place) -> None:
        """The card goes on top, and then those that belong above it do."""
        self.do("move", card, zone)
        size = self.let(ir.Length(ir.Zone(zone)))
        self.burn(binary("*", size, 1 + self.rules.card_count // 50), place)
        with self.counting(1, self.let(binary("-", size, at))):
            self.do("move", self.let(ir.Item(ir.Zone(zone), binary("-", at, 1))), zone)

    def _track(self, card: ir.Value, origin: ir.Value, zone: ir.Value, move: t.Move) -> None:
        """Keep `played_by` and the card's variables up to date, as it is about to move."""
        if self._card_state.needed:
            self._card_state.moving(card, origin := self.hold(origin), zone, move)
        store, slots = self.rules.stores.played_by, self.rules.zones
        if store not in self.rules.touched:
            return
        shown = tuple(slot.seers & 1 for slot in slots)
        # A type names the zones that it can stand for.
        families = [self.rules.families[name] for name in move.zone.type.names]
        targets = {shown[at] for x in families for at in range(x.first, x.last + 1)}
        is_open = min(targets) if len(targets) == 1 and not move.swapped else entry(shown, zone)
        player: ir.Value = 0
        if is_open != 0:
            origin = self.hold(origin)
            owners = tuple((x.owner or 0) * (x.family.declared.per == "player") for x in slots)
            owner = self.hold(entry(owners, origin))
            other = select(entry(shown, origin), self.read(store, card), self.value(move.player))
            player = select(is_open, select(owner, owner, other), 0)
        self.emit(ir.Store(self.program.layout.address(store), card, player))

    def _choose(self, choose: t.Choose) -> None:
        if choose.mode == "until pass":
            with self.loop():
                self._decide(choose)
        else:
            self._decide(choose)

    def _decide(self, choose: t.Choose) -> None:
        program, player = self.program, self.held(choose.player)
        number = len(program.blocks)
        program.blocks.append(f"decision #{number}")
        program.decisions[number] = Decision(choose.place, choose.actions)
        if choose.mode == "offer" and isinstance(choose.player, t.Local):
            program.decisions[number].offered_to = choose.player.var
        self.store(MOVER, self.value(choose.by) if choose.by else player)
        if program.layout.actor != MOVER:
            self.store(program.layout.actor, player)
        self.store(DECISION, number)
        self.emit(ir.Suspend())
        if choose.pick:
            program.decisions[number].pick = choose.pick.number
            self._answer(choose, choose.pick)
            return
        self._take(choose, choose.actions, player, self.let(primitive("taken", 0)))

    def _answer(self, choose: t.Choose, pick: t.Pick) -> None:
        name, depth = choose.actions[0], pick.answer.type.depth
        made = self.let(binary("==", primitive("taken", 0), self.program.action_number(name)))
        self.locals[pick.made], self.locals[pick.answer] = made, (answer := self.blank(depth))
        with self.when(made):
            self.assign(answer, primitive("taken", 1))

    def _take(
        self, choose: t.Choose, names: Sequence[str], player: ir.Value, taken: ir.Reg
    ) -> None:
        """Run the action that was taken, which is one of `names` or none at all."""
        program, code = self.program, self.code
        if len(names) > _LONGEST_CHAIN:
            names, half = sorted(names, key=program.action_number), len(names) // 2
            with self.when(binary("<", taken, program.action_number(names[half]))):
                self._take(choose, names[:half], player, taken)
            with self.otherwise():
                self._take(choose, names[half:], player, taken)
            return
        for name in names:
            routine = self.rules.actions[name].routine
            code.append(branch := ir.If(binary("==", taken, program.action_number(name)), []))
            with self.into(branch.then):
                self.mark(t.Mark(routine.place))
                arguments = (primitive("taken", n) for n in range(1, len(routine.parameters)))
                self.run(routine, player, *arguments)
                if choose.mode == ("until pass" if name == "pass" else "offer"):
                    self.emit(ir.Break())
            code = branch.otherwise
        if choose.mode != "if possible":
            hint = "If that can happen, add `if possible` or `or pass`, or offer another action."
            code.append(
                ir.Fault(self.fault(choose.place, "seat {} has no legal move", hint), player)
            )
