"""What the mover may do, as the words of moves: listed where that is cheap, else step by step."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from math import comb
from typing import TypeAlias

import playspec
from playspec_cli import wording
from playspec_cli.terminal.faces import Json

Words: TypeAlias = tuple[str, ...]

_MOST_LISTED = 20_000
_EXAMPLE_TRIES = 20


@dataclass(eq=False, repr=False)
class Sets:
    """The options of an argument that takes several items. `legal` lists them, if that is known."""

    items: Words
    least: int = 0
    most: int = 0
    legal: tuple[Counter[str], ...] = ()

    def allows(self, picked: Sequence[str]) -> bool:
        if self.legal:
            return Counter(picked) in self.legal
        return self.least <= len(picked) <= self.most

    def further(self, picked: Sequence[str]) -> list[str]:
        """The items that may join those picked."""
        taken = Counter(picked)
        if self.legal:
            left = {item for one in self.legal if taken <= one for item in one - taken}
        else:
            left = set(Counter(self.items) - taken) if len(picked) < self.most else set()
        return [item for item in dict.fromkeys(self.items) if item in left]


class Offers:
    def __init__(self, state: playspec.State, game: Json) -> None:
        self._state, self._actions = state, game["actions"]
        self.actions: list[str] = state.choices()
        self.moves: list[playspec.Move] = []
        open_ended = [x for x in self.actions if any(y["form"] != "list" for y in self.slots(x))]
        if sum(self._size((action,)) for action in open_ended) <= _MOST_LISTED:
            with suppress(playspec.TooManyMoves):
                self.moves = state.moves()
        # Each action's legal moves. One with too many to try is left out.
        self.listed: dict[str, list[Words]] = {}
        for move in self.moves:
            self.listed.setdefault(move.action, []).append(self._in_words(move))
        for action in self.actions:
            if action not in self.listed and action not in open_ended:
                self.listed[action] = list(self._completions((action,)))

    def slots(self, action: str) -> list[Json]:
        """An action's arguments. The `pass` that the engine supplies has no entry."""
        return list(self._actions.get(action, {}).get("arguments", ()))

    def about(self, action: str) -> str:
        return " ".join(self._actions.get(action, {}).get("about", "").split())

    def form(self, start: Words) -> str:
        rest = self.slots(start[0])[len(start) - 1 :]
        return " ".join([*start, *(slot["name"].upper() for slot in rest)])

    def action_named(self, word: str) -> str | None:
        """Also one that is not on offer now."""
        names = [*self.actions, *self._actions]
        return word if word in names else next((x for x in names if same(x, word)), None)

    def starting(self, start: Words) -> list[Words]:
        """The listed moves that begin so."""
        return [x for x in self.listed.get(start[0], ()) if all(map(same, start, x))]

    def after(self, start: Words) -> Sequence[str] | range | Sets:
        """The next argument's options. Raises IllegalMove, with the reason, for a bad start."""
        slots = self.slots(start[0])[len(start) - 1 :]
        if slots and (moves := self.starting(start)):
            options = list(dict.fromkeys(move[len(start)] for move in moves))
        else:
            found = self._state.choices(*start)
            if isinstance(found, range):
                return found
            if isinstance(found, playspec.Selection):
                return Sets(tuple(map(wording.word, found.items)), found.least, found.most)
            options = list(map(wording.word, found))
        if not options or not slots[0]["many"]:
            return options
        sets = tuple(Counter([] if word == "-" else word.split(",")) for word in options)
        return Sets(tuple(dict.fromkeys(item for one in sets for item in one)), legal=sets)

    def objection(self, start: Words) -> str:
        """Why this move is refused. One that cannot be finished borrows an example's end."""
        whole = len(start) > len(self.slots(start[0]))
        borrowed = [] if whole else self.example(start[0]).split()
        try:
            self._state.choices(*start, *borrowed[len(start) :] * (borrowed[:1] == [start[0]]))
        except playspec.IllegalMove as refusal:
            return str(refusal)
        return "" if whole else f"no move begins with `{' '.join(start)}`"

    def example(self, action: str) -> str:
        """A legal move, of this action if chance finds one."""
        bot = playspec.bot("random", self._state.game, seed=1)
        for _ in range(_EXAMPLE_TRIES):
            if (move := bot.choose(self._state)).action == action:
                break
        return str(move)

    def _in_words(self, move: playspec.Move) -> Words:
        return (*str(move).split(), *["none"] * len(move.args))[: len(move.args) + 1]

    def _completions(self, start: Words) -> Iterator[Words]:
        if len(start) > len(self.slots(start[0])):
            yield start
            return
        for option in self._state.choices(*start):
            yield from self._completions((*start, wording.word(option)))

    def _size(self, start: Words) -> int:
        """Roughly how many moves begin so, judged by each argument's first option."""
        if len(start) > len(self.slots(start[0])):
            return 1
        options = self._state.choices(*start)
        if isinstance(options, playspec.Selection):
            sizes = range(options.least, min(options.most, options.least + 20) + 1)
            count = sum(comb(len(options.items), size) for size in sizes)
        else:
            count = len(options)
        return count and count * self._size((*start, wording.word(next(iter(options)))))


def same(one: str, other: str) -> bool:
    return one.casefold() == other.casefold()


def spelled(move: Words) -> str:
    """As the engine writes it, with `none` left off the end."""
    while move[-1] == "none" and len(move) > 1:
        move = move[:-1]
    return " ".join(move)
