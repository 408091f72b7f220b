"""Ask a person for a move: by number, as text, or one argument at a time."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from itertools import groupby

from rich.text import Text

import playspec
from playspec import IllegalMove, printable
from playspec_cli import common
from playspec_cli.terminal import layout
from playspec_cli.terminal.faces import Json, words
from playspec_cli.terminal.keyboard import Keyboard
from playspec_cli.terminal.offers import Offers, Sets, Words, same, spelled
from playspec_cli.terminal.table import Table

# An action with more moves than this is one entry, which asks for its arguments.
_MOST_PER_ACTION = 24
_MOST_ON_A_BOARD = 400
_MOST_OPTIONS = 120
_DONE = "done"
_ALIASES = {"?": "help", "q": "quit", "exit": "quit"}


class _Instead(Exception):
    """Asked for one argument, the person went back, or typed a whole move."""

    def __init__(self, answer: str = "") -> None:
        self.answer = answer


class Menu:
    """One decision. `commands` are the words that are no moves; each takes the rest of its line."""

    def __init__(
        self,
        table: Table,
        keyboard: Keyboard,
        state: playspec.State,
        commands: Mapping[str, Callable[[str], None]],
    ) -> None:
        self._table, self._keyboard, self._state = table, keyboard, state
        self._commands = commands
        self._offers = offers = Offers(state, table.game)
        # The numbers that a board shows count the moves as the engine lists them.
        on_board = any({"x", "y"} <= move.args.keys() for move in offers.moves)
        on_board = on_board and len(offers.moves) <= _MOST_ON_A_BOARD
        self._entries = [
            entry
            for action in offers.actions
            for entry in (offers.listed[action] if on_board else self._entries_of((action,)))
        ]
        self.moves = offers.moves if on_board or len(offers.moves) <= _MOST_OPTIONS else []

    def show(self) -> None:
        console, offers, lines = self._table.console, self._offers, [Text()]
        crowded = len(self._entries) > 2 * _MOST_PER_ACTION
        labels = [self._label(entry, crowded) for entry in self._entries]
        cells = self._numbered(labels)
        widest = max(cell.cell_len for cell in cells)
        explained = crowded or any(map(offers.about, offers.actions))
        pairs = zip(self._entries, cells, strict=True)
        for action, group in groupby(pairs, lambda pair: pair[0][0] if explained else ""):
            own, about = [cell for _, cell in group], common.text(offers.about(action), "dim")
            if len(own) == 1:
                lines += layout.wrapped(console, about, own[0] + Text("  "))
                continue
            if action:
                title = Text.assemble((printable(offers.form((action,))), "bold"), "  ")
                lines += layout.wrapped(console, about, title)
            lines += layout.columns(own, console.width, min(widest, 24))
        layout.write(console, lines)

    def ask(self) -> None:
        """Return once a move has been played."""
        answer = ""
        while True:
            try:
                answer = answer or self._read("> ", self._completions)
                if move := self._understand(answer):
                    self._state.play(move)
                    return
            except _Instead as other:
                if answer := other.answer:
                    continue
                self.show()
            except IllegalMove as refusal:
                self._refuse(refusal)
            answer = ""

    def _entries_of(self, start: Words) -> list[Words]:
        moves = self._offers.starting(start)
        if not 0 < len(moves) <= _MOST_PER_ACTION:
            return [start]
        slots = self._offers.slots(start[0])
        moves = [(move[0], *map(self._tidy, slots, move[1:])) for move in moves]
        columns = list(zip(*moves, strict=True))[1:]
        orders = [self._ordered(*pair) for pair in zip(slots, columns, strict=True)]
        return sorted(moves, key=lambda move: list(map(list.index, orders, move[1:])))

    def _tidy(self, slot: Json, word: str) -> str:
        sortable = slot["form"] == "set" and slot["type"] == "card"
        return ",".join(self._table.faces.ordered(word.split(","))) if sortable else word

    def _ordered(self, slot: Json, options: Iterable[str]) -> list[str]:
        """Cards as in a sorted hand, numbers and ranks from the least, the rest as they come."""
        distinct, ranks = list(dict.fromkeys(options)), self._table.game["ranks"]
        if slot["type"] == "card":
            place = self._table.faces.place
            return sorted(distinct, key=lambda word: list(map(place, word.split(","))))
        if all(word in ranks or _is_number(word) for word in distinct):
            return sorted(distinct, key=lambda word: ranks.get(word) or int(word))
        return distinct

    def _whole(self, entry: Words) -> bool:
        return len(entry) > len(self._offers.slots(entry[0]))

    def _label(self, entry: Words, short: bool = False) -> str:
        if not self._whole(entry):
            return self._offers.form(entry)
        several = len(self._offers.listed[entry[0]]) > 1
        return " ".join(entry[1:]) if short and several else spelled(entry)

    def _numbered(self, labels: Sequence[str]) -> list[Text]:
        digits, faces = len(str(len(labels))) + 1, self._table.faces
        return [
            Text.assemble((f"{number:>{digits}}) ", "bold"), faces.within(label))
            for number, label in enumerate(labels, 1)
        ]

    def _list(self, title: str, labels: Sequence[str]) -> None:
        self._table.say(title)
        cells = self._numbered(labels[:_MOST_OPTIONS])
        layout.write(self._table.console, layout.columns(cells, self._table.console.width))
        if len(labels) > _MOST_OPTIONS:
            self._table.say(f"… and {len(labels) - _MOST_OPTIONS:,} more, which you can type.")

    def _refuse(self, reason: object) -> None:
        stop = "" if str(reason).endswith(tuple(".?!")) else "."
        self._table.say(f"Not possible: {reason}{stop}", "yellow")

    def _read(self, prompt: str, options: Callable[[str], Iterable[str]]) -> str:
        """The next answer that is no command. A game's action hides a command, but for `/`."""
        while True:
            answer = self._keyboard.read(prompt, options)
            first, *rest = answer.split(maxsplit=1) or [""]
            name = first.removeprefix("/").lower()
            action = self._offers.action_named(first)
            hidden = action in self._offers.actions or (action and rest)
            if name in _ALIASES and self._could_be_argument(first, options):
                return answer
            if hidden or (name := _ALIASES.get(name, name)) not in self._commands:
                return answer
            self._commands[name]("".join(rest))

    def _could_be_argument(self, word: str, options: Callable[[str], Iterable[str]]) -> bool:
        """`q` may be a queen."""
        known = [*options(""), *self._completions(f"{self._offers.actions[0]} ")]
        return any(same(word, other) for other in known)

    def _understand(self, answer: str) -> str | None:
        """The text of the move that an answer stands for, once its gaps have been asked for."""
        offers, entries = self._offers, self._entries
        if not answer:
            return self._finish(entries[0]) if len(entries) == 1 else None
        if _is_number(answer):
            if 1 <= int(answer) <= len(entries):
                return self._finish(entries[int(answer) - 1])
            if len(entries) > 1 or self._whole(entries[0]):
                raise IllegalMove(f"the menu runs from 1 to {len(entries)}")
        first, *rest = answer.replace(", ", ",").split()
        action = offers.action_named(first)
        if action is None and len(offers.actions) == 1 and self._is_argument(first):
            action, rest = offers.actions[0], [first, *rest]
        if action is None:
            close = common.did_you_mean(first, [*offers.actions, *self._commands])
            advice = close or "; type a number from the menu, a move, or `help`"
            raise IllegalMove(f"there is no action `{first[:40]}`{advice}")
        start = (action, *rest)
        if self._whole(start) or " ".join(start) in map(spelled, offers.starting(start)):
            return " ".join(start)
        if action not in offers.actions:
            offers.after(start)
            raise IllegalMove(f"there is no way to `{action}` now")
        return self._finish(start)

    def _is_argument(self, word: str) -> bool:
        """Whether it can follow the only action on offer, whose name may then be left out."""
        if any(same(word, card) for card in self._table.faces.cards) or _is_number(word):
            return True
        with suppress(IllegalMove):
            self._state.choices(self._offers.actions[0], word)
            return True
        return False

    def _finish(self, start: Words) -> str:
        """The text of a move that begins so."""
        offers = self._offers
        while not self._whole(start) and (options := offers.after(start)):
            start = self._extend(start, options)
        if offers.starting(start):
            return " ".join(start)
        if objection := offers.objection(start):
            self._refuse(objection)
            return self._offer_example(start[0])
        return " ".join(start)

    def _offer_example(self, action: str) -> str:
        """Among moves too many to list, a person may never hit on a legal one."""
        example = self._offers.example(action)
        self._list("Type another move, go `back`, or take this one:", [example])
        answer = self._answer("> ", [])
        if answer != "1":
            raise _Instead("" if _is_number(answer) else answer)
        return example

    def _extend(self, start: Words, options: Sequence[str] | range | Sets) -> Words:
        """Ask for at least one more argument."""
        offers = self._offers
        slot = offers.slots(start[0])[len(start) - 1]
        name = words(slot["name"])
        if isinstance(options, Sets):
            return (*start, self._pick_set(start, name, options))
        if len(options) == 1 and len(start) < len(offers.slots(start[0])):
            return (*start, str(options[0]))
        numeric = isinstance(options, range) or _all_numbers(options)
        if numeric:
            numbers = options if isinstance(options, range) else sorted(map(int, options))
            self._table.say(f"{offers.form(start)}: {name} is {_spans(numbers)}")
        else:
            options = self._ordered(slot, map(str, options))
            self._list(f"{offers.form(start)}: which {name}?", options)
        while True:
            answer = self._answer(f"{name}> ", [] if numeric else list(map(str, options)))
            if numeric and answer == "1" and 1 not in numbers:
                answer = str(numbers[0])
            elif not numeric and _is_number(answer) and 1 <= int(answer) <= len(options):
                answer = str(options[int(answer) - 1])
            longer = (*start, *answer.split())
            try:
                # An option that was offered stands: `_finish` deals with a `require` that objects.
                in_range = numeric and _is_number(answer) and int(answer) in numbers
                if not in_range and answer not in options:
                    offers.after(longer)
                return longer
            except IllegalMove as refusal:
                self._refuse(refusal)

    def _pick_set(self, start: Words, name: str, sets: Sets) -> str:
        picked: list[str] = []
        while further := self._table.faces.ordered(sets.further(picked)):
            options = further + [_DONE] * sets.allows(picked)
            so_far = f" (so far {' '.join(picked)})" if picked else ""
            title = f"{self._offers.form(start)}: pick one or several{so_far}"
            # Menu numbers in front of items that are numbers would make every answer ambiguous.
            if _all_numbers(sets.items):
                spans = _spans(numbers := sorted(map(int, further)))
                self._table.say(f"{title} of {spans}{f', or `{_DONE}`' * sets.allows(picked)}")
                shortcuts = {} if 1 in numbers else {"1": str(numbers[0])}
            else:
                self._list(title, options)
                shortcuts = {str(number): item for number, item in enumerate(options, 1)}
            answer, trial = self._answer(f"{name}> ", options), list(picked)
            for word in answer.replace(",", " ").split():
                item = shortcuts.get(word) or next((x for x in options if same(x, word)), word)
                if item not in further and same(item, _DONE) and sets.allows(trial):
                    return ",".join(trial) or "-"
                if item not in sets.further(trial):
                    self._refuse(f"`{item[:40]}` cannot be picked now")
                    break
                trial.append(item)
            else:
                picked = trial
        return ",".join(picked) or "-"

    def _answer(self, prompt: str, options: Sequence[str]) -> str:
        answer = self._read(prompt, lambda _: options)
        if any(same(answer, option) for option in options):
            return answer
        if not answer or same(answer, "back"):
            raise _Instead
        if self._offers.action_named(answer.split()[0]):
            raise _Instead(answer)
        return answer

    def _completions(self, before: str) -> list[str]:
        offers = self._offers
        first, *rest = before.replace(",", " ").split() or [""]
        if not first:
            return [*offers.actions, *self._commands]
        action = offers.action_named(first)
        if action not in offers.actions:
            game = self._table.game
            return [*game["zones"], *game["cards"]] if first.lstrip("/") == "show" else []
        slots = offers.slots(action)
        if slots and slots[-1]["many"]:
            rest, picked = rest[: len(slots) - 1], rest[len(slots) - 1 :]
        else:
            picked = []
        with suppress(IllegalMove):
            options = offers.after((action, *rest))
            if isinstance(options, Sets):
                return options.further([x for y in picked for x in options.items if same(x, y)])
            return [] if isinstance(options, range) else list(options)
        return []


def _is_number(word: str) -> bool:
    return word.removeprefix("-").isdecimal() and len(word) < 12


def _all_numbers(options: Iterable[object]) -> bool:
    return all(_is_number(word) and word == str(int(word)) for word in map(str, options))


def _spans(numbers: Sequence[int]) -> str:
    """`3 to 9 or 12`, with the shortcut that lets `1` answer every question."""
    if isinstance(numbers, range):
        runs = [(numbers[0], numbers[-1])]
    else:
        groups = groupby(enumerate(numbers), lambda pair: pair[1] - pair[0])
        runs = [(run[0][1], run[-1][1]) for run in (list(pairs) for _, pairs in groups)]
    spans = [str(low) if low == high else f"{low} to {high}" for low, high in runs]
    spans[_MOST_OPTIONS:] = ["…"] * (len(spans) > _MOST_OPTIONS)
    return " or ".join(filter(None, [", ".join(spans[:-1]), spans[-1]])) + (
        "" if 1 in numbers else f" (1 stands for {numbers[0]})"
    )
