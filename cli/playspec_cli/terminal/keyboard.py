"""Answers, a line at a time: typed with editing and completion, or read from a pipe."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable, Iterable
from contextlib import suppress
from types import ModuleType

from rich.console import Console

from playspec import printable

_LONGEST_ECHO = 200


class Keyboard:
    def __init__(self, console: Console) -> None:
        self._console = console
        # Whether somebody sits at a screen, as opposed to a script that pipes answers in.
        self.attended = bool(sys.stdin) and sys.stdin.isatty() and sys.stdout.isatty()
        self._readline = _readline() if self.attended else None

    def read(self, prompt: str, options: Callable[[str], Iterable[str]] = lambda _: ()) -> str:
        """`options` gives the words that may follow the start of a line. Raises EOFError."""
        prompt = printable(prompt)
        if self.attended:
            self._complete_with(options)
            return input(prompt).strip()
        sys.stdout.flush()
        while line := sys.stdin and sys.stdin.readline():
            if answer := line.lstrip("\ufeff").strip():
                self._console.print(prompt + printable(answer[:_LONGEST_ECHO]), soft_wrap=True)
                return answer
        raise EOFError

    def hand_over(self, message: str) -> None:
        """Leave nothing of one person's cards for the next, and wait for them."""
        if self.attended:
            self.clear()
            self.read(message)

    def clear(self) -> None:
        if self._readline:
            self._readline.clear_history()
        if self.attended:
            # The last code also empties the lines that have scrolled away.
            dumb = os.environ.get("TERM") == "dumb"
            sys.stdout.write("\n" * 100 if dumb else "\x1b[H\x1b[2J\x1b[3J")

    def _complete_with(self, options: Callable[[str], Iterable[str]]) -> None:
        readline = self._readline
        if readline is None:
            return
        found: list[str] = []

        def complete(start: str, number: int) -> str | None:
            if number == 0:
                before = readline.get_line_buffer()[: readline.get_begidx()]
                fitting = (x for x in options(before) if x.casefold().startswith(start.casefold()))
                found[:] = [f"{printable(word)} " for word in dict.fromkeys(fitting)]
            return found[number] if number < len(found) else None

        readline.set_completer(complete)


def _readline() -> ModuleType | None:
    """Windows has none, and macOS may have libedit under that name."""
    with suppress(ImportError):
        import readline

        libedit = "libedit" in (readline.__doc__ or "")
        readline.parse_and_bind("bind ^I rl_complete" if libedit else "tab: complete")
        readline.set_completer_delims(" ,")
        return readline
    return None
