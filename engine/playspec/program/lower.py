"""From Rules to a Program: the passes in their order, and the blocks that hold a game together."""

from __future__ import annotations

from collections.abc import Callable
from typing import TypeVar

from playspec.language import notices
from playspec.language import tree as t
from playspec.language.rules import Rules
from playspec.program import chains, ir, picks
from playspec.program import program as p
from playspec.program.coder import binary
from playspec.program.drivers import write_drivers
from playspec.program.entries import Entry, expectation, figure, gauge, wording
from playspec.program.frames import split_waiting
from playspec.program.layout import DEPTH, ENDING, HOLD, LONGEST_CHAIN, MOVER, RESUME, StateLayout
from playspec.program.offers import write_offers
from playspec.program.statements import StatementLowering

# Thousands of effects may be able to run each other, but no chain of them gets a frame for each.
_MOST_FRAMES = 8 * p.MAX_NESTING

_Lowering = TypeVar("_Lowering", bound=StatementLowering)


def lower(rules: Rules, *, coverage: bool = False) -> p.Program:
    """With `coverage`, each statement and action leaves a mark when it runs."""
    return lower_with(rules, lambda program: StatementLowering(program, coverage)).program


def lower_with(rules: Rules, lowering: Callable[[p.Program], _Lowering]) -> _Lowering:
    out = lowering(program := p.Program(rules, StateLayout(rules)))
    roots = _write_roots(out)
    for name in (Entry.SCORE, Entry.ESTIMATE, Entry.WINNER):
        empty = t.Routine(name, rules.document.place, rules.measures["winner"].parameters)
        out.define(name, rules.measures.get(name, empty))
    for title, routine in rules.figures.items():
        out.define(figure(title), routine)
    for title, reading in rules.gauges.items():
        for function, routine in zip(gauge(title), (reading.when, reading.value), strict=True):
            out.define(function, routine)
    for number, routine in enumerate(rules.phrases.routines):
        out.define(wording(number), routine)
    if "side" in rules.measures:
        out.define(Entry.SIDE, rules.measures["side"])
    for number, routines in enumerate(rules.expectations.values()):
        for side, routine in enumerate(routines):
            out.define(expectation(number, side), routine)
    out.finish_routines()
    write_offers(out)
    write_drivers(out)
    out.finish_routines()
    waiting = [name for routine, name in out.names.items() if out.graph[routine].waits]
    reaches = [out.graph[entry] for entry in rules.entries.values()]
    frames = max(reach.frames for reach in reaches)
    if any(reach.waits_recursively for reach in reaches):
        frames = min(len(waiting), _MOST_FRAMES) + p.MAX_NESTING
        frames += 2 * LONGEST_CHAIN * bool(program.layout.chain)
    program.frame_count = 1 + frames
    out.place = rules.document.place
    split_waiting(out, [*roots, *waiting], roots)
    picks.write_readers(out)
    return out


def lower_alone(game: p.Program, name: str, routine: t.Routine) -> p.Program:
    """One more formula, as a Program of its own that runs on the positions of `game`."""
    out = StatementLowering(program := p.Program(game.rules, game.layout), coverage=False)
    out.define(name, routine)
    out.finish_routines()
    return program


def _write_roots(out: StatementLowering) -> dict[str, int]:
    program, rules = out.program, out.rules
    stores, entries, place = rules.stores, rules.entries, rules.document.place
    steps = [name for name in entries if name.startswith("at ")]
    program.blocks += ["", "begin", "first turn", "turn", "end turn", "end game", *steps]
    roots = {name: number for number, name in enumerate(program.blocks) if name}
    active, chosen = out.read(stores.active), out.read(stores.next_player)

    def hand_over(seat: ir.Value) -> None:
        out.store(program.layout.address(stores.active) + 1, seat)
        out.store(program.layout.address(stores.next_player) + 1, 0)
        out.emit(ir.Return(p.TURN))

    out.place = place
    with out.function("begin"):
        out.store(program.layout.address(stores.active) + 1, 1)
        out.run(entries["start"], 1)
        out.run(entries["setup"], 1)
        out.store(MOVER, 0)
        out.store(RESUME, p.FIRST)
        out.emit(ir.Return(ir.Select(ir.Load(HOLD), 0, p.FIRST)))
    with out.function("first turn"):
        if "play" in entries:
            out.run(entries["play"], active)
            out.end_game("the play is complete")
        else:
            out.skip_out(seat := out.let(ir.Select(chosen, chosen, active)), 1)
            hand_over(seat)
    with out.function("turn"):
        if "turn" in entries:
            out.place = entries["turn"].body[0].place if entries["turn"].body else place
            out.burn(200, out.place)
            out.fail_if(
                out.read(stores.out, active),
                out.fault(out.place, "every player is out", "End the game first."),
            )
            out.notify(notices.NewTurn(place), active)
            out.run(entries["turn"], active)
        out.emit(ir.Return(p.END_TURN))
    out.place = place
    with out.function("end turn"):
        chains.clear(out)
        if "after turn" in entries:
            # An `end turn` within these rules comes back here, and must not start them again.
            closing = program.layout.chain - 1
            with out.when(binary("==", ir.Load(closing), 0)):
                out.store(closing, 1)
                out.run(entries["after turn"], active)
            out.store(closing, 0)
        hand_over(out.neighbour(active, 1))
    with out.function("end game"):
        out.store(DEPTH, 0)
        out.store(MOVER, 0)
        with (
            out.each(out.let(ir.Call("winner", (1,)), 1)) as winner,
            out.when(binary("!=", winner, 0)),
        ):
            out.emit(ir.Store(program.layout.address(stores.won), winner, 1))
        out.notify(notices.GameOver(place))
        out.emit(ir.Return(0))
    for name in steps:
        program.entries[name] = roots[name]
        with out.function(name):
            out.store(DEPTH, 0)
            out.run(entries[name], active)
            out.store(MOVER, 0)
            out.store(ENDING, p.STEP_DONE)
            out.emit(ir.Return(0))
    return roots
