"""Pieces that slide and collide on a walled table: the `field` section of a spec."""

from __future__ import annotations

from playspec.language.extension import Extension, Setting
from playspec.physics.functions import Physics
from playspec.physics.section import read_field

__all__ = ["build"]


def build(setting: Setting) -> Extension:
    return Physics(read_field(setting))
