"""The part of JSON Schema that structured outputs and strict tools support."""

from collections.abc import Iterator
from graphlib import CycleError, TopologicalSorter
from typing import Any

from hubspoke.offline.api.blocks import Json

_NAMED = ("properties", "$defs", "definitions", "patternProperties")
_LISTED = ("anyOf", "oneOf", "allOf", "prefixItems")
_SINGLE = ("items", "additionalProperties", "not")
_UNSUPPORTED = (
    *("oneOf", "not", "minLength", "maxLength", "maxItems", "uniqueItems"),
    *("minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "multipleOf"),
)


def unsupported_feature(root: Json, path: str) -> str | None:
    """The first that a well-formed schema uses, after the path that leads to it."""
    for here, schema in _every_schema(root, path):
        if problem := _problem(schema):
            return f"{here}: {problem}"
    return f"{path}: recursive schemas are not supported" if _is_recursive(root, path) else None


def _every_schema(schema: Any, path: str) -> Iterator[tuple[str, Json]]:
    if not isinstance(schema, dict):
        return
    yield path, schema
    for key, value in schema.items():
        if key in _SINGLE:
            yield from _every_schema(value, f"{path}.{key}")
        elif value and key in (*_NAMED, *_LISTED):
            for name, part in value.items() if key in _NAMED else enumerate(value):
                yield from _every_schema(part, f"{path}.{key}.{name}")


def _problem(schema: Json) -> str | None:
    kinds = schema["type"] if isinstance(schema.get("type"), list) else [schema.get("type")]
    if "object" in kinds and schema.get("additionalProperties") is not False:
        return "For 'object' type, 'additionalProperties' must be explicitly set to false"
    if schema.get("minItems", 0) > 1:
        return "For 'array' type, 'minItems' values other than 0 or 1 are not supported"
    if keyword := next((key for key in _UNSUPPORTED if key in schema), None):
        return f"'{keyword}' is not supported"
    if "anyOf" in schema and schema.keys() & {"type", "properties"}:
        return "'anyOf' is not supported beside 'type' or 'properties'"
    if any(isinstance(option, dict | list) for option in schema.get("enum", ())):
        return "'enum' can hold only strings, numbers, booleans and null"
    if not schema.get("$ref", "#").startswith("#"):
        return "an external '$ref' is not supported"
    return None


def _is_recursive(root: Json, path: str) -> bool:
    targets = {"#": {key: value for key, value in root.items() if key not in ("$defs", "definitions")}}
    for key in ("$defs", "definitions"):
        targets |= {f"#/{key}/{name}": schema for name, schema in root.get(key, {}).items()}
    references = {
        name: {inner["$ref"] for _, inner in _every_schema(schema, path) if "$ref" in inner}
        for name, schema in targets.items()
    }
    try:
        TopologicalSorter(references).prepare()
    except CycleError:
        return True
    return False
