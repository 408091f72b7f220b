"""What the mover may do: each action's moves, listed where that is cheap."""

from __future__ import annotations

from contextlib import suppress

import playspec
from playspec import IllegalMove, MoveBuilder, OneOf, SomeOf

_MOST_LISTED = 20_000
_EXAMPLE_TRIES = 20


class Offers:
    def __init__(self, state: playspec.State, game: playspec.GameData) -> None:
        self._state, self._actions = state, game["actions"]
        self.actions: list[str] = state.choices()
        # Each action's legal moves. One with too many to try is left out.
        self.listed: dict[str, list[MoveBuilder]] = {}
        for action in self.actions:
            with suppress(playspec.TooManyMoves):
                self.listed[action] = state.builder(action).completions(_MOST_LISTED)

    def about(self, action: str) -> str:
        return " ".join(self._actions[action]["about"].split()) if action in self._actions else ""

    def action_named(self, word: str) -> str | None:
        """Also one that is not on offer now."""
        names = [*self.actions, *self._actions]
        return word if word in names else next((x for x in names if same(x, word)), None)

    def choice(self, start: MoveBuilder) -> OneOf | SomeOf | range:
        return start.choice(thorough=start.action in self.listed)

    def ends_here(self, start: MoveBuilder) -> bool:
        """Whether it is the text of a listed move, whose further arguments are `none`."""
        listed = start.action in self.listed
        return listed and str(start) in map(str, start.completions(_MOST_LISTED))

    def objection(self, start: MoveBuilder) -> str:
        """Why this move is refused. One that cannot be finished borrows an example's end."""
        try:
            if start.complete:
                start.move()
                return ""
            if (example := self.example(start.action)).action == start.action:
                start.then(*list(example.args.values())[len(start.chosen) :]).move()
        except IllegalMove as refusal:
            return str(refusal)
        return f"no move begins with `{start}`"

    def example(self, action: str) -> playspec.Move:
        """A legal move, of this action if chance finds one."""
        bot = playspec.bot("random", self._state.game, seed=1)
        for _ in range(_EXAMPLE_TRIES):
            if (move := bot.choose(self._state)).action == action:
                break
        return move


def form(start: MoveBuilder) -> str:
    """Such as `lay fuse5 LINE`."""
    return " ".join([str(start), *(argument["name"].upper() for argument in start.remaining)])


def same(one: str, other: str) -> bool:
    return one.casefold() == other.casefold()
