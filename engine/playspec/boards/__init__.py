"""Square grids that grow: tiles with edges and parts, the regions they form, and pieces on them."""

from playspec.boards.extension import Boards
from playspec.language.extension import Extension, Setting

__all__ = ["build"]


def build(setting: Setting) -> Extension:
    """Read a spec's `boards` and its cards' `tile` keys. Raises SpecError if they are faulty."""
    return Boards(setting)
