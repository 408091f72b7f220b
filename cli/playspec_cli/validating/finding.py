"""Find the specs among files and folders."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from playspec import Place, Problem

_NOT_OURS = ("node_modules", "site-packages", "__pycache__")
_ENOUGH = 5_000_000
_MARK = re.compile(rb"""^(?: *|(?:--- *)?\{.*?)["']?playspec["']? *: *["']?\d|^playspec *:""", re.M)
_KEYS = re.compile(rb"^(players|cards|zones|actions|turn|play|extends|formulas|winner) *:", re.M)


def find(paths: Sequence[str], only_specs: bool) -> list[str | Problem]:
    """Each spec once. A folder that has none, or cannot be read, gives a Problem."""
    found: dict[object, str | Problem] = {}
    for path in paths:
        # Unlike Path's methods, these never raise on a name that no file could have.
        if os.path.isdir(path):  # noqa: PTH112
            entries = list(_inside(path)) or [_nothing_in(path)]
        else:
            entries = [path] if not only_specs or may_be_spec(Path(path)) else []
        for entry in entries:
            found.setdefault(os.path.realpath(entry) if isinstance(entry, str) else entry, entry)
    return list(found.values())


def _nothing_in(folder: str) -> Problem:
    hint = "A spec is a `.yaml` or `.yml` file with the line `playspec: 1`."
    return Problem(Place(folder), "there is no spec in this folder", hint)


def _inside(folder: str) -> Iterator[str | Problem]:
    errors: list[OSError] = []
    for parent, folders, files in os.walk(folder, onerror=errors.append):
        folders[:] = sorted(
            name
            for name in folders
            if not name.startswith(".")
            and name not in _NOT_OURS
            and not os.path.exists(Path(parent, name, "pyvenv.cfg"))  # noqa: PTH110
        )
        for path in (Path(parent, name) for name in sorted(files) if not name.startswith(".")):
            if path.suffix.lower() in (".yaml", ".yml") and may_be_spec(path):
                yield str(path)
    for error in errors:
        yield Problem(Place(error.filename), f"this folder cannot be read: {error.strerror}")


def may_be_spec(path: Path) -> bool:
    """Judged by its text, since a faulty spec need not be YAML. In doubt, it is checked."""
    try:
        if not path.is_file():
            return True
        with path.open("rb") as file:
            data = file.read(_ENOUGH)
    except (OSError, ValueError):
        return True
    # The keys are ASCII, so this does for UTF-16 too.
    data = data.replace(b"\0", b"").replace(b"\r", b"\n").lstrip(b"\xef\xbb\xbf\xff\xfe").lower()
    return bool(_MARK.search(data)) or len(set(_KEYS.findall(data))) >= 2
