"""Cut a simulation into chunks, have them played anywhere, and give them back in order."""

from __future__ import annotations

import threading
import time
from collections import deque
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import BrokenExecutor
from dataclasses import dataclass, field
from typing import Any

from playspec.analysis.intervals import Products
from playspec.analysis.measures import Measures
from playspec.analysis.plan import Plan
from playspec.analysis.playing import Tracer
from playspec.analysis.tally import Reading, Tally, added
from playspec.analysis.workers import Workers
from playspec.errors import PlayspecError

# A batch's columns fit the processor's cache; a chunk is long enough to be worth sending.
_BATCH_NUMBERS, _CHUNK_SECONDS = 2**19, 0.25
_MOST_ROWS, _GROWTH, _AHEAD, _MOST_LOSSES = 5_000, 8, 3, 3


@dataclass(frozen=True)
class Chunk:
    """Games `first` and on, of one Plan or of the two that are compared."""

    plans: tuple[Plan, ...]
    first: int
    count: int
    with_rows: bool


@dataclass(frozen=True)
class Outcome:
    tallies: tuple[Tally, ...]
    products: Mapping[str, Products] = field(default_factory=dict)

    def __add__(self, other: Outcome) -> Outcome:
        tallies = tuple(a + b for a, b in zip(self.tallies, other.tallies, strict=True))
        return Outcome(tallies, added(self.products, other.products))


@dataclass(frozen=True)
class Played:
    outcome: Outcome
    rows: list[dict[str, Any]]
    seconds: float


class _Ready(threading.local):
    """A thread keeps the games that it last played compiled."""

    plans: tuple[Plan, ...] = ()
    tools: tuple[tuple[Tracer, Measures], ...] = ()


_READY = _Ready()


def prepare(plans: tuple[Plan, ...]) -> tuple[tuple[Tracer, Measures], ...]:
    if _READY.plans != plans:
        _READY.tools = tuple((Tracer(plan), Measures(plan)) for plan in plans)
        _READY.plans = plans
    return _READY.tools


def forget() -> None:
    _READY.plans = _READY.tools = ()


def play_chunk(chunk: Chunk) -> Played:
    tools, start = prepare(chunk.plans), time.perf_counter()
    outcome, end = Outcome((Tally(),) * len(tools)), chunk.first + chunk.count
    rows: list[dict[str, Any]] = []
    size = max(1, _BATCH_NUMBERS // max(tracer.row_size for tracer, _ in tools))
    for first in range(chunk.first, end, size):
        readings = [Reading(x, tracer.play(first, min(size, end - first))) for tracer, x in tools]
        products = readings[0].products(readings[1]) if readings[1:] else {}
        outcome += Outcome(tuple(reading.tally() for reading in readings), products)
        rows += readings[0].rows() if chunk.with_rows else ()
    return Played(outcome, rows, time.perf_counter() - start)


def play_all(
    plans: tuple[Plan, ...], games: int, workers: Workers, with_rows: bool
) -> Iterator[Played]:
    """In order, so that a partial result is that of fewer games, and a fault is the first one."""
    waiting: deque[tuple[Chunk, Callable[[], Played]]] = deque()
    sent, size, losses = 0, 1, 0
    while sent < games or waiting:
        while sent < games and len(waiting) < _AHEAD * workers.count:
            # The last chunks shrink, so that the workers finish together.
            fair = -(-(games - sent) // (2 * workers.count - 1))
            count = min(
                size, max(fair, size // 16), games - sent, _MOST_ROWS if with_rows else games
            )
            chunk = Chunk(plans, sent, count, with_rows)
            waiting.append((chunk, workers.submit(play_chunk, chunk)))
            sent += count
        chunk, result = waiting[0]
        try:
            played = result()
        except BrokenExecutor:
            if (losses := losses + 1) > _MOST_LOSSES:
                seed = plans[0].seed_of(chunk.first)
                message = f"workers keep dying near seed {seed}; is memory short?"
                raise PlayspecError(message) from None
            workers.restart()
            waiting = deque((x, workers.submit(play_chunk, x)) for x, _ in waiting)
            continue
        waiting.popleft()
        fitting = int(chunk.count * _CHUNK_SECONDS / max(played.seconds, 1e-6))
        size, losses = max(1, min(max(size, chunk.count * _GROWTH), fitting)), 0
        yield played
