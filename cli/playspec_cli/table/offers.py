"""The mover's choices as a tree for the page. Each node is one argument, or the end of a move."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import islice
from random import Random
from typing import Any

import playspec
from playspec_cli.wording import word

Node = dict[str, Any]

_DONE: Node = {"form": "done"}
# The page asks for the branches past these, when a player gets to them.
_NODES_AT_ONCE = 120
_ON_FIELD = ("x", "y", "angle", "power")
_EXAMPLES_TRIED, _EXAMPLES_KEPT = 300, 15


class Offers:
    """For the position that `state` is in now. `actions` is from `Game.to_dict`."""

    def __init__(self, state: playspec.State, actions: dict[str, Any], *, field: bool) -> None:
        self._state, self._actions, self._field = state, actions, field
        self._allowance = _NODES_AT_ONCE

    def roots(self) -> list[dict[str, Any]]:
        return [{"action": name, "next": self._branch(name, ())} for name in self._state.choices()]

    def node(self, action: str, words: Sequence[str]) -> Node:
        """What follows these words. Raises IllegalMove, with the reason, if nothing does."""
        options = self._state.choices(action, *words)
        left = self._left(action, words)
        if not left:
            return _DONE
        if self._is_on_field(left) and (node := self._field_node(action, words)):
            return node
        self._allowance -= 1
        node = {**left[0]}
        if node["type"] in ("card", "zone"):
            node["places"] = self._state.places(action, *words)
        if isinstance(options, range | playspec.Selection):
            return node | _bounds(options)
        # A board shows all the cells at once.
        whole = node["name"] in ("x", "y")
        return node | {
            "options": [
                {"word": each, "next": self._branch(action, (*words, each), whole)}
                for each in map(word, options)
            ]
        }

    def _left(self, action: str, words: Sequence[str]) -> list[dict[str, Any]]:
        if action not in self._actions:
            raise playspec.IllegalMove("there is no such action")
        return list(self._actions[action]["arguments"][len(words) :])

    def _branch(self, action: str, words: Sequence[str], needed: bool = False) -> Node | None:
        left = self._left(action, words)
        if not left:
            return _DONE
        if self._is_on_field(left) or (words and self._allowance <= 0 and not needed):
            return None
        return self.node(action, words)

    def _is_on_field(self, left: list[dict[str, Any]]) -> bool:
        return (
            self._field
            and left[0]["name"] in _ON_FIELD
            and left[0]["form"] == "range"
            and not any(argument["many"] for argument in left)
        )

    def _field_node(self, action: str, words: Sequence[str]) -> Node | None:
        """All remaining arguments at once, set to a legal example, since one drag gives several."""
        examples = list(islice(self._examples(action, words), _EXAMPLES_KEPT))
        if not examples:
            return None
        # In a tight spot a list is cut down to what fits there, so the roomiest example is taken.
        parts = max(examples, key=lambda parts: sum(len(part.get("options", ())) for part in parts))
        whole = [*words, *(str(part["value"]) for part in parts)]
        return {"form": "field", "parts": parts, **self._handled(action, whole, parts)}

    def _examples(self, action: str, words: Sequence[str]) -> Iterator[list[Node]]:
        """Legal ways to complete the move, from the middle of its ranges outwards."""
        random = Random(0)
        for attempt in range(_EXAMPLES_TRIED):
            try:
                parts = self._example(action, words, random, min(1, attempt / 20))
                self._state.choices(action, *words, *(part["value"] for part in parts))
            except (playspec.IllegalMove, IndexError):
                continue
            yield parts

    def _example(
        self, action: str, words: Sequence[str], random: Random, spread: float
    ) -> list[Node]:
        parts: list[Node] = []
        for argument in self._left(action, words):
            options = self._state.choices(action, *words, *(part["value"] for part in parts))
            if isinstance(options, range):
                shift = spread * random.uniform(-0.5, 0.49)
                value = options[int(len(options) * (0.5 + shift))]
                parts.append({**argument, **_bounds(options), "value": value})
            else:
                names = [word(option) for option in options]
                parts.append({**argument, "options": names, "value": names[0]})
        return parts

    def _handled(self, action: str, words: Sequence[str], parts: list[Node]) -> Node:
        """The piece that the move puts down, turns or shoots.

        The move is tried in a sample, which knows no more than the mover does.
        """
        seat = self._state.to_move
        assert seat
        try:
            trial = self._state.sample(seat, 0)
            before = trial.view(seat).to_dict()
            trial.play(" ".join([action, *words]))
            after = trial.view(seat).to_dict(since=len(before["log"]))
        except playspec.PlayspecError:
            return {"piece": None, "shot": False}
        for event in after["log"]:
            if shot := event.get("data", {}).get("shot"):
                return {"piece": shot["pieces"][shot["struck"]], "shot": True}
        old, new = before["field"]["pieces"], after["field"]["pieces"]
        if not any(part["name"] in ("x", "y") for part in parts):
            old, new = new, old
        return {"piece": next((row for row in new if row not in old), None), "shot": False}


def _bounds(options: range | playspec.Selection) -> Node:
    if isinstance(options, range):
        return {"least": options.start, "most": options.stop - 1}
    return {"items": list(map(word, options.items)), "least": options.least, "most": options.most}
