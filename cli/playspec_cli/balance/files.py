"""Write results: JSON, CSV, and files that replace an older one only when they are whole."""

from __future__ import annotations

import csv
import json
import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TextIO

import click

import playspec

PRINTED = Path("-")
_SPEC_SUFFIXES = (".yaml", ".yml")
_PAGE_SUFFIXES, _SHEET_SUFFIXES = (".html", ".htm"), (".csv", ".tsv")


def check_targets(
    games: Iterable[playspec.Game], as_json: bool, report: Path | None, sheet: Path | None = None
) -> None:
    """Refuse now what would otherwise fail, or do harm, after a long run."""
    if as_json and sheet == PRINTED:
        raise click.UsageError("--json and --csv cannot both be printed; give --csv a file")
    targets = [path for path in (report, sheet) if path and path != PRINTED]
    if len({path.resolve() for path in targets}) < len(targets):
        raise click.UsageError("--report and --csv name the same file")
    rules = {Path(file).resolve() for game in games for file in game.files}
    for path in targets:
        name = playspec.printable(str(path))
        if path.resolve() in rules or (path.suffix.lower() in _SPEC_SUFFIXES and path.exists()):
            raise click.UsageError(f"{name} holds rules; name another file for the results")
        suffixes = _PAGE_SUFFIXES if path is report else _SHEET_SUFFIXES
        if path.is_file() and path.stat().st_size and path.suffix.lower() not in suffixes:
            raise click.UsageError(f"{name} exists and is no {suffixes[0]} file; it was left alone")
        folder = path.resolve().parent
        if not folder.is_dir():
            raise click.UsageError(f"cannot write {name}: there is no such folder")
        if path.is_dir() or not os.access(path if path.exists() else folder, os.W_OK):
            raise click.UsageError(f"cannot write {name}: it is a folder, or read-only")


@contextmanager
def replacing(path: Path) -> Iterator[TextIO]:
    if path == PRINTED:
        yield sys.stdout
        return
    if path.exists() and not path.is_file():
        with path.open("w", encoding="utf-8", newline="") as device:
            yield device
        return
    path = path.resolve()
    draft = path.with_name(f".playspec-{os.getpid()}{path.suffix}.part")
    try:
        with draft.open("w", encoding="utf-8", errors="replace", newline="") as file:
            yield file
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def print_json(data: Any) -> None:
    click.echo(json.dumps(data, indent=2, allow_nan=False))


def cell(value: Any) -> Any:
    """A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first."""
    if not isinstance(value, str):
        return value
    text = playspec.printable(value)
    return f"'{text}" if text.lstrip()[:1] in ("=", "+", "-", "@") else text


def write_rows(file: TextIO, rows: Iterable[Iterable[Any]]) -> None:
    csv.writer(file, lineterminator="\n").writerows(map(cell, row) for row in rows)


class GameSheet:
    """Rows wait here until their games are counted."""

    def __init__(self, file: TextIO, game: playspec.Game) -> None:
        self._file, self._seats = file, game.seats
        by_seat = (f"{what}_{seat}" for what in ("bot", "won", "score") for seat in game.seats)
        self._rows: list[list[Any]] = [["seed", "moves", "ending", "cut_short", "margin", *by_seat]]

    def add(self, row: dict[str, Any]) -> None:
        ending = row["ending"]
        start = [row["seed"], row["moves"], ending, int(ending is None), row["margin"]]
        won = (int(seat in row["winners"]) for seat in self._seats)
        self._rows.append(
            [*start, *row["bots"], *won, *(row["scores"] or [None] * len(self._seats))]
        )

    def flush(self) -> None:
        write_rows(self._file, self._rows)
        self._rows.clear()
