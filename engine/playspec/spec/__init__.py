"""The first stage: read YAML and card tables, check their shape, and apply overlays."""

from playspec.spec.bundled import bundled_specs
from playspec.spec.options import resolve_options
from playspec.spec.reader import read_document, reread_document
from playspec.spec.schema import json_schema

__all__ = ["bundled_specs", "json_schema", "read_document", "reread_document", "resolve_options"]
