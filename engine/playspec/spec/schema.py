"""The JSON Schema of a spec, put together from the files in `schemas/`."""

import json
import re
from typing import Any

from playspec.spec.bundled import bundled_folder

_PARTS = ("boards", "field", "look")
_REFERENCE = re.compile(r'("\$ref"\s*:\s*")(?:(\w+)\.schema\.json)?#/\$defs/')


def json_schema() -> dict[str, Any]:
    """One self-contained schema, draft 2020-12. A part's definitions are named `part.name`."""
    schema = _load("playspec")
    for part in _PARTS:
        schema["$defs"] |= {f"{part}.{name}": rule for name, rule in _load(part)["$defs"].items()}
    return schema


def _load(part: str) -> dict[str, Any]:
    def inlined(reference: re.Match[str]) -> str:
        owner = reference[2] or part
        return f"{reference[1]}#/$defs/{f'{owner}.' if owner in _PARTS else ''}"

    text = (bundled_folder("schemas") / f"{part}.schema.json").read_text(encoding="utf-8")
    schema: dict[str, Any] = json.loads(_REFERENCE.sub(inlined, text))
    return schema
