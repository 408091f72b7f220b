"""Random games that leave a mark on every statement that they run."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any, cast

from playspec.analysis.playtest.findings import Failure, Step
from playspec.errors import Place, Problem
from playspec.language import tree as t
from playspec.native import runner
from playspec.program import ir
from playspec.program import program as p
from playspec.program.coder import Coder, binary, primitive
from playspec.runtime import pcg
from playspec.runtime.game import Game
from playspec.runtime.machine import Machine, Offer
from playspec.runtime.primitives import Trap
from playspec.runtime.spelling import spell_move
from playspec.runtime.state import Deal
from playspec.runtime.witness import Witness

# Work is counted, never timed, so that every machine plays the same games. One unit is an item of
# a list. These are what other things were measured to cost beside that.
_MOVE, _OFFER, _HOST_CALL, _OUTCOME = 150, 5, 100, 30_000
# Bots ask for `estimate` all the time, but it can cost more than a move.
_ESTIMATE_EVERY = 8


class Listener:
    """Stands in for a Witness at a fraction of the cost: it only lists what happens."""

    def __init__(self) -> None:
        self.notices: list[t.Notice | t.Write] = []
        self.traps: list[Trap] = []

    def attach(self, machine: Machine) -> None:
        machine.witness = cast(Witness, self)

    def notify(self, machine: Machine, number: int, *values: Any) -> None:
        self.notices.append(machine.engine.program.notices[number])

    def trouble(self, trap: Trap) -> None:
        self.traps.append(trap)

    def note(self, text: str, data: Mapping[str, Any] | None) -> None:
        pass


class _Tally(Counter[int]):
    def add(self, mark: int) -> None:
        self[mark] += 1


def _write_trial(out: Coder) -> None:
    """In: the halves of a seed, and a limit of moves. Out: the ending, the moves, and which
    actions were on offer."""
    rules = out.program.rules
    with out.function("trial"):
        out.do("output", 0)
        out.do("output", 0)
        with out.counting(1, len(rules.actions)):
            out.do("output", 0)
        out.call("deal", primitive("input", 0), primitive("input", 1))
        with out.counting(1, primitive("input", 2)):
            out.break_if(binary("==", ir.Load(p.MOVER), 0))
            with out.counting(1, out.let(primitive("offered"))) as number:
                out.do("take", binary("-", number, 1))
                action = out.let(primitive("taken", 0))
                size = ir.Select(binary("<", action, 0), binary("-", 0, action), action)
                out.do("rewrite", binary("+", out.let(size), 1), 1)
            out.call("pick")
            out.call("apply")
        out.do("rewrite", 0, ir.Load(p.ENDING))
        out.do("rewrite", 1, ir.Load(p.MOVES))
        with out.when(binary("==", ir.Load(p.MOVER), 0)):
            out.call("report")


class Bench:
    """One player count and one set of options, compiled to leave marks."""

    def __init__(self, game: Game, native: bool = True) -> None:
        self.game, self.rules = game, game._engine.rules
        backend = None if native else "interpreter"
        self._runner = runner(game, backend, extra=_write_trial, coverage=True)
        self.engine = self._runner.engine
        self.native = self._runner.backend == "native"
        self.work = 0
        self.offered: set[str] = set()
        self._tally = _Tally()
        self.engine.hosts = list(map(self._metered, self.engine.hosts))

    def _metered(self, host: Callable[[Machine, Sequence[Any]], Any]) -> Any:
        def call(machine: Machine, values: Sequence[Any]) -> Any:
            self.work += _HOST_CALL
            return host(machine, values)

        return call

    def blank(self, seed: int) -> Machine:
        machine = self.engine.blank(seed)
        machine.marks = cast(set[int], self._tally)
        return machine

    def marks(self) -> set[int]:
        return self._runner.marks() | self._tally.keys()

    def visits(self) -> dict[Place, int]:
        """How often each statement ran, at least."""
        places, marks = self.engine.program.marks, self.marks()
        return {place: self._tally[n] or int(n in marks) for n, place in enumerate(places)}

    def quick_game(self, seed: int, limit: int) -> tuple[int, int]:
        """The ending and the length of the game that a Trial would play. A fault raises Trap."""
        ending, moves, *offered = self._runner.run("trial", [*pcg.halves(seed), limit])
        self.offered.update(name for name, on in zip(self.rules.actions, offered) if on)  # noqa: B905
        return ending, moves

    def problem(self, trap: Trap) -> Problem:
        problem = self.engine.problem(trap)
        if problem.message.endswith("has no legal move"):
            return replace(problem, code="no-move")
        if problem.message.startswith("this should always hold"):
            return replace(problem, code="always")
        return problem


class Trial:
    """One game in the interpreter, with all that a front end or a bot would ask for on the way.

    It stops at the first `problem`, which may be in a `say` or in a score.
    """

    def __init__(self, bench: Bench, seed: int) -> None:
        self.bench, self.seed = bench, seed
        self.machine = bench.blank(seed)
        self.listener = Listener()
        self.listener.attach(self.machine)
        self.steps: list[Step] = []
        self.offers: list[Offer] = []
        self.problem: Problem | None = None
        self._advance(self._begin)
        self._deal = Deal(seed, outcomes=self.machine.outcomes)

    @property
    def running(self) -> bool:
        return not self.problem and bool(self.machine.m[p.MOVER])

    def failure(self) -> Failure:
        return Failure(self.bench.game, self._deal, tuple(self.steps))

    def play_at_random(self) -> None:
        try:
            self._call("pick")
        except Trap as trap:
            self.problem = self.bench.problem(trap)
        else:
            self.play(self.machine.taken)

    def play(self, offer: Offer) -> None:
        machine = self.machine
        seat, text = machine.m[p.MOVER], spell_move(machine, offer)
        machine.taken, machine.outcomes = offer, ()
        self.offers.append(offer)
        self._advance(lambda: self._call("apply"))
        self.steps.append((seat, text, machine.outcomes))

    def _begin(self) -> None:
        self._call("run", p.BEGIN)
        self._call("settle")

    def _call(self, name: str, *arguments: int) -> None:
        try:
            self.machine.call(name, *arguments)
        finally:
            self.bench.work += p.BUDGET - self.machine.m[p.FUEL]

    def _advance(self, run: Callable[[], object]) -> None:
        bench, machine, traps = self.bench, self.machine, self.listener.traps
        self.listener.notices.clear()
        try:
            run()
            self._measure()
        except Trap as trap:
            traps.insert(0, trap)
        self.problem = bench.problem(traps[0]) if traps else None
        bench.work += _MOVE + _OFFER * len(machine.offers) + _OUTCOME * len(machine.outcomes)
        actions = {abs(offer[0]) for offer in machine.offers}
        bench.offered.update(bench.engine.actions[number - 1].name for number in actions)

    def _measure(self) -> None:
        rules, running = self.bench.rules, self.machine.m[p.MOVER]
        for seat in range(1, rules.players + 1):
            if rules.open_scores or not running:
                self._call("score", seat)
            if running and len(self.offers) % _ESTIMATE_EVERY == 0:
                self._call("estimate", seat)
