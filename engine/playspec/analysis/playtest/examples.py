"""What the playtest takes from a spec's examples: records of failures, and the lines they reach."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from playspec.analysis.playtest.findings import Failure, Step
from playspec.analysis.playtest.trial import Bench
from playspec.errors import PlayspecError, Problem
from playspec.runtime.examples import run_examples
from playspec.runtime.game import Game
from playspec.runtime.machine import Engine, Machine
from playspec.runtime.state import Deal, State
from playspec.spec.document import Document

_MOST_EXAMPLES = 100


def failing_games(document: Document) -> Iterator[tuple[Problem, Failure]]:
    """Each example alone tells which one a problem belongs to. No record can start `at` a step."""
    for example in document.examples[:_MOST_EXAMPLES]:
        if example.at:
            continue
        problems, states = run_examples(replace(document, examples=(example,)))
        for state in states if problems else ():
            steps: list[Step] = [(seat, str(x), outcomes) for seat, x, outcomes in state._played()]
            if state.to_move and len(steps) < len(example.play):
                steps.append((state.to_move, example.play[len(steps)].value, ()))
            assert isinstance(state._origin, Deal)
            failure = Failure(state.game, state._origin, tuple(steps))
            yield from ((problem, failure) for problem in problems)


class _Marking(Engine):
    """The Engine of a Bench, in the shape that a State takes it."""

    def __init__(self, bench: Bench) -> None:
        vars(self).update(vars(bench.engine))
        self._bench = bench

    def blank(self, seed: int = 0) -> Machine:
        return self._bench.blank(seed)


def retrace(states: Sequence[State]) -> Iterator[Bench]:
    """Play the examples again, on Benches that keep their marks."""
    for game in {id(state.game): state.game for state in states}.values():
        bench, marking = Bench(game, native=False), object.__new__(Game)
        vars(marking).update(vars(game), _engine=_Marking(bench), _moves={})
        for played in (state for state in states if state.game is game):
            with suppress(PlayspecError):
                state = State(marking, played._origin)
                bench.offered.update(state.choices())
                for _, move, outcomes in played._played():
                    state._play(move, outcomes)
                    bench.offered.update(state.choices())
        yield bench
