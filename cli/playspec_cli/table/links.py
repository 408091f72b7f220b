"""A table's secret tokens. They are kept apart from its records, which people pass around."""

from __future__ import annotations

import json
import os
import secrets
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass, field
from pathlib import Path

import click

from playspec_cli.terminal import saves

SPECTATOR = 0


def folder() -> Path:
    return saves.folder() / "tables"


def new_token() -> str:
    # Chat programs take `_` and `-` in a link for formatting.
    return secrets.token_hex(16)


@dataclass
class Links:
    """What `--resume` needs besides a record. `tokens` are by seat; a bot's seat has none."""

    tokens: dict[str, str] = field(default_factory=dict)
    names: dict[str, str] = field(default_factory=dict)
    records: list[str] = field(default_factory=list)
    host: str = ""
    port: int = 0
    url: str = ""
    spec: str = ""
    settings: dict[str, str] = field(default_factory=dict)
    key: str = field(default_factory=lambda: secrets.token_hex(6))

    def issue(self, seats: list[int]) -> None:
        """Give these seats and the spectators a token each. Those that have one keep it."""
        viewers = map(str, [*seats, SPECTATOR])
        self.tokens = {viewer: self.tokens.get(viewer) or new_token() for viewer in viewers}

    def save(self) -> None:
        path = self._path(".json")
        draft = path.with_suffix(".tmp")
        draft.touch(mode=0o600)
        with draft.open("w", encoding="utf-8") as file:
            json.dump(asdict(self), file)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)

    @contextmanager
    def held(self) -> Iterator[None]:
        """Two servers that wrote one record would spoil it. The lock ends with the process."""
        with self._path(".lock").open("w") as file:
            if sys.platform != "win32":
                import fcntl

                try:
                    fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
                except BlockingIOError:
                    raise click.UsageError("that table is being served already") from None
            yield

    def _path(self, suffix: str) -> Path:
        place = folder() / "links"
        for each in (place.parent, place):
            each.mkdir(parents=True, exist_ok=True, mode=0o700)
        return place / f"{self.key}{suffix}"


def find(record: Path | None) -> Links | None:
    """The newest table that played this record; with None, the newest of all."""
    files = sorted((folder() / "links").glob("*.json"), key=lambda path: -path.stat().st_mtime)
    for path in files:
        with suppress(OSError, ValueError, TypeError):
            links = Links(**json.loads(path.read_text(encoding="utf-8")))
            if links.records and (record is None or str(record.resolve()) in links.records):
                return links
    return None


def next_record(links: Links) -> Path:
    """`game.jsonl` is followed by `game-2.jsonl`. No file is overwritten."""
    first = Path(links.records[0])
    numbers = range(len(links.records) + 1, sys.maxsize)
    paths = (first.with_stem(f"{first.stem}-{number}") for number in numbers)
    return next(path for path in paths if not path.exists())
