"""A policy file: NumPy's zip of plain arrays, one of which holds a JSON header. Never a pickle."""

from __future__ import annotations

import io
import json
import math
import os
import secrets
import zipfile
from dataclasses import astuple
from pathlib import Path
from typing import Any

import numpy as np

from playspec.errors import PolicyError, printable
from playspec.learning.model import Checkpoint, Model
from playspec.learning.network import MOST_UNITS, Network
from playspec.learning.recipes import recipe_for
from playspec.learning.rewards import Goal

VERSION = 1
MAX_BYTES = 50_000_000
_MARK = "playspec_policy"


def to_bytes(model: Model) -> bytes:
    header = {
        _MARK: VERSION,
        "game": model.game,
        "players": model.players,
        "rules": model.rules,
        "position_inputs": list(model.position_names),
        "move_inputs": list(model.move_names),
        "goal": astuple(model.goal),
        "value_scale": model.value_scale,
        "odds": model.odds,
        "sharpness": model.sharpness,
        "curve": model.curve,
    }
    arrays: dict[str, Any] = model.network.arrays()
    buffer = io.BytesIO()
    np.savez(buffer, header=np.frombuffer(json.dumps(header).encode(), np.uint8), **arrays)
    return buffer.getvalue()


def write(model: Model, path: Path) -> None:
    """In one step: whatever happens, the file is the old one or the new one."""
    draft = path.with_name(f".{path.name}.{secrets.token_hex(4)}.tmp")
    try:
        with draft.open("xb") as file:
            file.write(to_bytes(model))
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    except OSError as error:
        error.filename = str(path)
        raise
    finally:
        draft.unlink(missing_ok=True)


def read(path: Path) -> Model:
    try:
        with path.open("rb") as file:
            return from_bytes(file.read(MAX_BYTES + 1))
    except OSError as error:
        cause = f"cannot read this file: {(error.strerror or '').lower()}"
    except PolicyError as error:
        cause = str(error)
    raise PolicyError(f"{printable(str(path))}: {cause}")


def from_bytes(data: bytes) -> Model:
    too_large = PolicyError(f"a policy can be up to {MAX_BYTES // 10**6} MB")
    if len(data) > MAX_BYTES:
        raise too_large
    if not data.startswith(b"PK\x03\x04"):
        raise PolicyError("this is not a playspec policy")
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(member.file_size for member in archive.infolist()) > MAX_BYTES:
                raise too_large
            if "header.npy" not in archive.namelist():
                raise PolicyError("this is not a playspec policy")
            return _model(archive)
    except PolicyError:
        raise
    except Exception:
        # The readers of zip files, arrays and JSON each fail in several ways of their own.
        raise PolicyError("this policy is damaged; train again") from None


def _array(archive: zipfile.ZipFile, name: str, kind: type[np.generic]) -> Any:
    """The size that an array claims is never trusted: only the bytes that are there are read."""
    file = io.BytesIO(archive.read(f"{name}.npy"))
    np.lib.format.read_magic(file)
    shape, by_columns, found = np.lib.format.read_array_header_1_0(file)
    if found != kind or by_columns:
        raise ValueError(name)
    return np.frombuffer(file.read(), kind).reshape(shape).copy()


def _model(archive: zipfile.ZipFile) -> Model:
    header = json.loads(_array(archive, "header", np.uint8).tobytes())
    if _MARK not in header:
        raise PolicyError("this is not a playspec policy")
    if header[_MARK] != VERSION:
        found = printable(repr(header[_MARK])[:20])
        raise PolicyError(
            f"this policy has format {found}; playspec reads {VERSION}. Upgrade playspec"
        )
    network = Network(*(_array(archive, x, np.float32) for x in Network.blank(0, 0, 0).arrays()))
    positions, moves = (list(map(str, header[x])) for x in ("position_inputs", "move_inputs"))
    sides, direction, together, stakes, *numbers = header["goal"]
    goal = Goal(
        tuple(map(int, sides)), int(direction), bool(together), bool(stakes), *map(float, numbers)
    )
    curve = tuple(
        Checkpoint(int(games), float(seconds), int(trials), *map(float, rest))
        for games, seconds, trials, *rest in header["curve"]
    )
    arrays, scale = list(network.arrays().values()), float(header["value_scale"])
    slope, offset = map(float, header["odds"])
    sharpness = float(header.get("sharpness", recipe_for(goal).sharpnesses[0]))
    if not (
        network.units in range(32, MOST_UNITS + 1, 32)
        and [x.shape for x in arrays] == Network.shapes(network.units, len(positions), len(moves))
        and all(np.isfinite(x).all() for x in arrays)
        and math.isfinite(slope + offset)
        and all(0 < x < math.inf for x in (scale, sharpness, goal.scale, goal.discount))
        and len(goal.sides) == header["players"]
        and curve
    ):
        raise ValueError("its parts do not fit")
    names = str(header["game"]), len(goal.sides), str(header["rules"])
    return Model(*names, positions, moves, network, goal, scale, (slope, offset), curve, sharpness)
