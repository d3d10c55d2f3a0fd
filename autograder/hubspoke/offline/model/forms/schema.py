"""Shapes from JSON Schema: output schemas, tools' input schemas, and schemas pasted into a prompt."""

import json
import re
from dataclasses import replace
from functools import lru_cache
from typing import Any

from hubspoke.offline.model.forms.shape import Kind, Shape

KINDS: dict[str, Kind] = {
    "object": "object",
    "array": "list",
    "string": "string",
    "number": "number",
    "integer": "integer",
    "boolean": "boolean",
    "null": "null",
}
BOUNDS = ("minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "multipleOf")
SIZES = ("minItems", "maxItems", "minLength", "maxLength")
# The SDK moves the limits that the API does not enforce into the description.
LIMIT_IN_DESCRIPTION = re.compile(rf"\b({'|'.join(BOUNDS + SIZES)}): (-?\d+(?:\.\d+)?)")
MOST_PARTS = 2000  # references can make a small schema unfold without end


def shape_of_schema(schema: dict[str, Any]) -> Shape:
    return _shape_of_text(json.dumps(schema))


@lru_cache(maxsize=512)
def _shape_of_text(text: str) -> Shape:
    schema = json.loads(text)
    return _Reader(schema).read(schema, "", ())


class _Reader:
    def __init__(self, root: dict[str, Any]) -> None:
        self.root = root
        self.parts = 0

    def read(self, schema: Any, name: str, within: tuple[str, ...]) -> Shape:
        self.parts += 1
        if not isinstance(schema, dict) or self.parts > MOST_PARTS:
            return Shape("any", name)
        own = {key: value for key, value in schema.items() if key not in ("$ref", "allOf", "anyOf", "oneOf")}
        if isinstance(reference := schema.get("$ref"), str):
            if reference in within:
                return Shape("null", name)
            return self.read(self._target(reference) | own, name, (*within, reference))
        if parts := _dicts(schema.get("allOf")):
            return self.read(self._merged([*parts, own]), name, within)
        alternatives = _dicts(schema.get("anyOf") or schema.get("oneOf"))
        if isinstance(schema.get("type"), list):
            alternatives = [{"type": kind} for kind in schema["type"]]
            own.pop("type")
        if alternatives:
            return _either([self.read(own | part, name, within) for part in alternatives], name)
        return self._plain(schema, name, within)

    def _plain(self, schema: dict[str, Any], name: str, within: tuple[str, ...]) -> Shape:
        hint = str(schema.get("description", ""))
        options = [schema["const"]] if "const" in schema else schema.get("enum", ())
        implied = "object" if "properties" in schema else "array" if "items" in schema else ""
        shape = Shape(
            KINDS.get(str(schema.get("type", implied)), "any"),
            name,
            hint,
            options=tuple(option for option in options if not isinstance(option, dict | list)),
            limits=_limits(schema, hint),
        )
        if shape.kind == "list":
            fixed = tuple(self.read(part, "", within) for part in _dicts(schema.get("prefixItems")))
            return replace(
                shape, item=self.read(schema.get("items", {"type": "string"}), "", within), fields=fixed
            )
        if shape.kind != "object":
            return shape
        properties = schema.get("properties") if isinstance(schema.get("properties"), dict) else {}
        required = schema.get("required") if isinstance(schema.get("required"), list) else []
        others = schema.get("additionalProperties", True)
        if not properties and not required and others is not False:
            return replace(shape, kind="map", item=self.read(others, "", within))
        named = dict.fromkeys(map(str, required or ()), others) | (properties or {})
        fields = [
            self.read(named[key], key, within)
            for key in (*(properties or ()), *named.keys() - (properties or ()))
        ]
        # A recursive field has run out: leave it off where the schema allows.
        kept = tuple(f for f in fields if f.kind != "null" or f.name in (required or ()))
        return replace(shape, fields=kept)

    def _target(self, reference: str) -> dict[str, Any]:
        target: Any = self.root
        for step in reference.split("/")[1:]:
            target = target.get(step, {}) if isinstance(target, dict) else {}
        return target if isinstance(target, dict) else {}

    def _merged(self, parts: list[dict[str, Any]]) -> dict[str, Any]:
        merged: dict[str, Any] = {}
        for part in parts:
            part = self._target(str(part["$ref"])) if "$ref" in part else part
            both = {
                key: merged[key] | value
                for key, value in part.items()
                if key == "properties" and isinstance(value, dict) and isinstance(merged.get(key), dict)
            }
            merged |= part | both
        return merged


def _either(alternatives: list[Shape], name: str) -> Shape:
    real = [shape for shape in alternatives if shape.kind != "null"]
    if not real:
        return Shape("null", name)
    nullable = len(real) < len(alternatives)
    if all(shape.options for shape in real):
        return replace(real[0], options=tuple(o for shape in real for o in shape.options), nullable=nullable)
    if len(real) == 1:
        return replace(real[0], nullable=nullable)
    return Shape("either", name, fields=tuple(real), nullable=nullable)


def _limits(schema: dict[str, Any], hint: str) -> dict[str, Any]:
    limits: dict[str, Any] = {key: float(value) for key, value in LIMIT_IN_DESCRIPTION.findall(hint)}
    limits |= {key: schema[key] for key in BOUNDS + SIZES if type(schema.get(key)) in (int, float)}
    return limits | {key: schema[key] for key in ("format", "pattern", "uniqueItems") if key in schema}


def _dicts(value: Any) -> list[dict[str, Any]]:
    return [part for part in value if isinstance(part, dict)] if isinstance(value, list) else []
