"""Find the specs and schemas that ship with playspec."""

from pathlib import Path
from typing import Literal

_PACKAGE = Path(__file__).resolve().parents[1]


def bundled_folder(name: Literal["specs", "schemas"]) -> Path:
    """The checkout comes first, because an editable install keeps stale copies in the package."""
    checkout = _PACKAGE.parent.parent
    if _PACKAGE.parent.name == "engine" and (checkout / name).is_dir():
        return checkout / name
    return _PACKAGE / name


def bundled_specs() -> dict[str, Path]:
    """The file of each bundled game, by name, in alphabetical order."""
    return dict(sorted((path.stem, path) for path in bundled_folder("specs").glob("*.yaml")))
