"""Ways to set pieces of text out in lines. None of them pads a line's end."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence

from rich.console import Console
from rich.text import Text

_GAP = 2


def write(console: Console, lines: Iterable[Text]) -> None:
    """Print lines as they are; one that is too long is left to the terminal to fold."""
    if block := list(lines):
        console.print(Text("\n").join(block), soft_wrap=True)


def wrapped(console: Console, text: Text, lead: Text | None = None) -> Iterator[Text]:
    """`text` after `lead`, with further lines indented as far."""
    lead = lead or Text()
    indent = min(lead.cell_len, console.width // 2)
    room = max(10, console.width - indent)
    fits = text.cell_len <= room and "\n" not in text.plain
    for number, line in enumerate([text] if fits else text.wrap(console, room)):
        whole = Text.assemble(" " * indent if number else lead, line)
        whole.rstrip()
        yield whole


def labelled(console: Console, rows: Sequence[tuple[Text, Text]]) -> Iterator[Text]:
    width = min(max((label.cell_len for label, _ in rows), default=0), console.width // 3)
    for label, text in rows:
        yield from wrapped(console, text, _padded(label, max(width, label.cell_len) + _GAP))


def aligned(rows: Sequence[Sequence[Text]]) -> list[Text]:
    """A table whose columns are as wide as their cells need."""
    widths = [0] * max(map(len, rows), default=0)
    for row in rows:
        for column, cell in enumerate(row):
            widths[column] = max(widths[column], cell.cell_len + _GAP)
    lines = [Text().join(map(_padded, row, widths)) for row in rows]
    for line in lines:
        line.rstrip()
    return lines


def columns(cells: Sequence[Text], width: int, cell_width: int = 0) -> list[Text]:
    """As many cells to a line as fit, read across."""
    cell_width = max([cell_width, *(cell.cell_len for cell in cells)])
    across = max(1, (width + _GAP) // (cell_width + _GAP))
    cells = [_padded(cell, cell_width) for cell in cells]
    return aligned([cells[start : start + across] for start in range(0, len(cells), across)])


def flowed(parts: Iterable[Text], width: int) -> Text:
    """Parts with a dot between them, where a line breaks between parts if it can."""
    text, taken = Text(), 0
    for part in parts:
        if taken and taken + 3 + part.cell_len > width:
            text.append("\n")
            taken = 0
        text.append(" · " if taken else "", "dim").append(part)
        taken += part.cell_len + 3 * bool(taken)
    return text


def _padded(text: Text, width: int) -> Text:
    return Text.assemble(text, " " * (width - text.cell_len))
