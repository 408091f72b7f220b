"""Notice when a spec is saved, or a file that it reads."""

from __future__ import annotations

import asyncio
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path

import playspec

_EVERY_SECONDS = 0.2


class Watcher:
    """It polls: a spec has a handful of files, and editors save in too many ways to hear."""

    def __init__(self, load: Callable[[], playspec.Game], files: Iterable[Path]) -> None:
        self._load = load
        self._seen = _read(files)

    async def next_game(self) -> playspec.Game:
        """Wait for a change, and give the new rules. Raises what is wrong with them."""
        now = self._seen
        # Two readings must agree, or a file that is half written would show as faulty.
        while True:
            await asyncio.sleep(_EVERY_SECONDS)
            before, now = now, _read(self._seen)
            if now == before != self._seen:
                break
        self._seen = now
        try:
            game = await asyncio.to_thread(self._load)
            self._seen = _read(map(Path, game.files)) | now
            game.start().view(None)
        except playspec.SpecError as error:
            self._seen = _read(Path(problem.place.file) for problem in error.problems) | self._seen
            raise
        return game


def _read(files: Iterable[Path]) -> dict[Path, tuple[int, int] | None]:
    stamps: dict[Path, tuple[int, int] | None] = dict.fromkeys(files)
    for path in stamps:
        with suppress(OSError):
            found = path.stat()
            stamps[path] = found.st_mtime_ns, found.st_size
    return stamps
