"""Whether a JSON schema is well formed. Unknown keywords are allowed, as the standard allows them."""

from collections.abc import Iterator
from typing import Any

_TYPES = ("object", "array", "string", "integer", "number", "boolean", "null")
_NAMED = ("properties", "$defs", "definitions", "patternProperties")
_LISTED = ("anyOf", "oneOf", "allOf", "prefixItems")
_SINGLE = ("items", "additionalProperties", "not")
_KINDS: dict[str, type | tuple[type, ...]] = {
    **dict.fromkeys(_NAMED, dict),
    **dict.fromkeys((*_LISTED, "enum", "required"), list),
    **dict.fromkeys(("$ref", "title", "description", "format", "pattern"), str),
    **dict.fromkeys(("minItems", "maxItems", "minLength", "maxLength"), int),
    **dict.fromkeys(
        ("minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "multipleOf"), (int, float)
    ),
}


def schema_problem(schema: Any, path: str) -> str | None:
    """The first thing wrong with the schema, after the path that leads to it."""
    if isinstance(schema, bool):
        return None
    if not isinstance(schema, dict):
        return f"{path}: a schema must be an object"
    for key, value in schema.items():
        if value is None and key in ("properties", "required"):  # optional in the SDK's own type
            continue
        if not _fits(key, value):
            return f"{path}.{key}: JSON schema is invalid. It must match JSON Schema draft 2020-12"
    return next(
        filter(None, (schema_problem(inner, here) for here, inner in inner_schemas(schema, path))), None
    )


def inner_schemas(schema: dict[str, Any], path: str) -> Iterator[tuple[str, Any]]:
    """Those directly inside a schema whose own keywords are well formed, each with its path."""
    for key, value in schema.items():
        if key in _SINGLE:
            yield f"{path}.{key}", value
        elif value and key in (*_NAMED, *_LISTED):
            for name, part in value.items() if key in _NAMED else enumerate(value):
                yield f"{path}.{key}.{name}", part


def _fits(key: str, value: Any) -> bool:
    if key == "type":
        return all(name in _TYPES for name in (value if isinstance(value, list) and value else [value]))
    fits: bool = isinstance(value, _KINDS.get(key, object))
    if not fits:
        return False
    if key == "required":
        return all(isinstance(name, str) for name in value)
    return key not in _LISTED or bool(value)
