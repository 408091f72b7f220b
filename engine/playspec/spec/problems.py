"""Collect the problems of one phase, and word them alike."""

from collections.abc import Iterable, Iterator
from typing import NoReturn

from playspec.errors import Place, Problem, SpecError

MAX_PROBLEMS = 100
_MAX_REPORTS = 20_000


class Problems:
    def __init__(self) -> None:
        # An alias, or a default of many cards, reports the same slip again and again.
        self._found: dict[Problem, None] = {}
        self._reports = 0

    def __len__(self) -> int:
        return len(self._found)

    def __iter__(self) -> Iterator[Problem]:
        return iter(self._found)

    def add(self, place: Place, message: str, hint: str = "") -> None:
        self.extend([Problem(place, message, hint)])

    def extend(self, problems: Iterable[Problem]) -> None:
        self._found.update(dict.fromkeys(problems))
        self._reports += 1
        if len(self._found) >= MAX_PROBLEMS or self._reports > _MAX_REPORTS:
            raise self.error()

    def error(self) -> SpecError:
        return SpecError(self._found)

    def stop(self, place: Place, message: str, hint: str = "") -> NoReturn:
        """Report a problem that nothing can be read past, with those found so far."""
        self.add(place, message, hint)
        raise self.error()

    def end_phase(self) -> None:
        if self._found:
            raise self.error()


def refuse(place: Place, message: str, hint: str = "") -> NoReturn:
    raise SpecError([Problem(place, message, hint)])


def code(text: object, width: int = 60) -> str:
    """An author's text for a message: in backticks, on one line, and cut short."""
    words = " ".join(str(text)[: width * 4].split())
    return f"`{words}`" if len(words) <= width else f"`{words[:width]}…`"


def listed(words: Iterable[object], last: str = "or") -> str:
    """`a`, `b` or `c`."""
    shown = [code(word) for word in words]
    if len(shown) > 30:
        shown[29:] = [f"{len(shown) - 29} more"]
    return joined(shown, last)


def joined(phrases: list[str], last: str = "or") -> str:
    return f" {last} ".join(filter(None, [", ".join(phrases[:-1]), *phrases[-1:]]))
