"""A Record: a game stored as JSON Lines, a header and then one line for each move."""

from __future__ import annotations

import json
import os
from collections.abc import Iterator, Mapping
from errno import EEXIST
from os import PathLike
from pathlib import Path
from typing import Any

from playspec.errors import IllegalMove, Place, Problem, RecordError, SettingError
from playspec.runtime.game import Game, rebuilt
from playspec.runtime.state import Deal, State
from playspec.spec.document import Sources

VERSION = 1
MAX_BYTES = 100_000_000
_MARK = "playspec_record"


class Record:
    """`notes` is JSON data that a front end keeps with the game, such as who sits where."""

    def __init__(self, path: Path, header: dict[str, Any], moves: list[dict[str, Any]]) -> None:
        self.path = path
        self.notes: dict[str, Any] = header.get("notes", {})
        # Whether the file ended in half a line, which is left out.
        self.torn = False
        self._header, self._moves = header, moves
        # Whether the file holds exactly the header and the moves, so that more can be appended.
        self._clean = False
        # What the file held when it was last read or written, if that is known.
        self._bytes: bytes | None = None

    @classmethod
    def create(
        cls,
        path: str | PathLike[str],
        state: State,
        *,
        notes: Mapping[str, Any] | None = None,
        overwrite: bool = False,
    ) -> Record:
        """Write a game so far. Without `overwrite`, an existing file raises FileExistsError."""
        origin, game = state._origin, state.game
        if not isinstance(origin, Deal) or origin.at:
            raise SettingError("only a game that was started with `Game.start` can be recorded")
        sources = game._document.sources
        header = {_MARK: VERSION, "game": game.name, "players": game.players}
        header |= {
            "options": game._engine.rules.options,
            "seed": origin.seed,
            "given": origin.given,
        }
        header |= {"notes": dict(notes or {}), "outcomes": origin.outcomes}
        header |= {"spec": {"root": sources.root, "files": dict(sources.files)}}
        record = cls(Path(path), json.loads(json.dumps(header)), [])
        record.path.touch(exist_ok=overwrite)
        record.save(state)
        return record

    @classmethod
    def open(cls, path: str | PathLike[str]) -> Record:
        """Read a record. Its moves are checked when they are replayed."""
        path = Path(path)
        data = _read(path)
        lines = _as_utf8(data).splitlines(keepends=True)
        entries = [(number, _parse(line)) for number, line in enumerate(lines, 1) if line.strip()]
        header = entries[0][1] if entries else None
        if not header or _MARK not in header:
            raise _error(path, 1, "this is not a playspec record")
        if header[_MARK] != VERSION:
            message = f"this record has format {header[_MARK]!r}; playspec reads {VERSION}"
            raise _error(path, 1, message, "Upgrade playspec.")
        torn = entries[-1][1] is None and not lines[-1].endswith(b"\n")
        moves = []
        for number, entry in entries[1 : len(entries) - torn]:
            if (
                not entry
                or not isinstance(entry.get("move"), str)
                or not isinstance(entry.get("outcomes", []), list)
            ):
                raise _error(
                    path,
                    number,
                    "this line is damaged",
                    "Delete it and those below it to go on from the move before.",
                )
            moves.append({**entry, "line": number})
        if not isinstance(header.get("notes", {}), dict):
            raise _error(path, 1, "the record's header is damaged")
        record = cls(path, header, moves)
        record.torn, record._bytes = torn, data
        return record

    @property
    def game(self) -> Game:
        header = self._header
        try:
            files = header["spec"]["files"]
            if not all(isinstance(text, str) for text in files.values()):
                raise TypeError
            return rebuilt(
                Sources(header["spec"]["root"], files), header["players"], header["options"]
            )
        except (KeyError, TypeError, AttributeError, SettingError):
            raise _error(self.path, 1, "the record's header is damaged") from None

    def replay(self) -> Iterator[State]:
        """Give one and the same State at the start, and again after each move."""
        game, header = self.game, self._header
        try:
            if type(header["seed"]) is not int:
                raise TypeError
            state = State(
                game,
                Deal(
                    header["seed"], dict(header["given"]), None, tuple(header.get("outcomes", ()))
                ),
            )
        except (LookupError, TypeError, ValueError):
            raise _error(self.path, 1, "the record's header is damaged") from None
        yield state
        for number, entry in enumerate(self._moves, 2):
            line = entry.get("line", number)
            try:
                if not state.over and entry.get("seat", state.to_move) != state.to_move:
                    raise IllegalMove(f"it is seat {state.to_move}'s move")
                state._play(state._legal(entry["move"]), entry.get("outcomes", ()))
            except IllegalMove as error:
                raise _error(
                    self.path, line, f"`{entry['move'][:80]}` cannot be played here: {error}"
                ) from None
            except (LookupError, TypeError, ValueError):
                if not entry.get("outcomes"):
                    raise
                raise _error(self.path, line, "this move's stored outcome is damaged") from None
            yield state

    def state(self) -> State:
        """The game after its last recorded move."""
        *_, last = self.replay()
        return last

    def save(self, state: State) -> None:
        """Bring the file up to date with the game. It is on disk when this returns.

        A file that has gone is written anew. One that another program has changed is left alone,
        with FileExistsError.
        """
        moves = [
            {"seat": seat, "move": str(move)} | ({"outcomes": outcomes} if outcomes else {})
            for seat, move, outcomes in state._played()
        ]
        known = len(self._moves)
        found = self.path.read_bytes() if self.path.is_file() else b""
        if found and self._bytes not in (None, found):
            raise FileExistsError(EEXIST, "another program has changed it", str(self.path))
        appending = found and self._clean and moves[:known] == self._moves
        self._clean, self._bytes = False, None
        if appending:
            self._bytes = found + _write(self.path, "ab", moves[known:])
        else:
            self._bytes = _replace(self.path, [{**self._header, "notes": self.notes}, *moves])
        self._moves, self._clean = moves, True


def _error(path: Path, line: int, message: str, hint: str = "") -> RecordError:
    return RecordError([Problem(Place(str(path), line), message, hint, code="record")])


def _read(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise _error(path, 1, f"cannot read this file: {(error.strerror or '').lower()}") from None
    if len(data) > MAX_BYTES:
        raise _error(path, 1, f"a record can be up to {MAX_BYTES // 10**6} MB")
    return data


def _as_utf8(data: bytes) -> bytes:
    if data[:2] in (b"\xff\xfe", b"\xfe\xff"):
        return data.decode("utf-16", "replace").encode()
    return data.removeprefix(b"\xef\xbb\xbf")


def _parse(line: bytes) -> dict[str, Any] | None:
    try:
        entry = json.loads(line)
    except (ValueError, RecursionError):
        return None
    return entry if isinstance(entry, dict) else None


def _write(path: Path, mode: str, entries: list[dict[str, Any]]) -> bytes:
    data = "".join(json.dumps(entry) + "\n" for entry in entries).encode()
    with path.open(mode) as file:
        file.write(data)
        file.flush()
        os.fsync(file.fileno())
    return data


def _replace(path: Path, entries: list[dict[str, Any]]) -> bytes:
    target = path.resolve()
    draft = target.with_name(f".{target.name}.{os.getpid()}.tmp")
    try:
        draft.touch(target.stat().st_mode if target.exists() else 0o666)
        data = _write(draft, "wb", entries)
        draft.replace(target)
    except OSError as error:
        error.filename = str(path)
        raise
    finally:
        draft.unlink(missing_ok=True)
    return data
