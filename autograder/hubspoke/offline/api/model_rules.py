"""What a well-formed request may still ask for that its model does not support."""

from collections.abc import Iterator
from graphlib import CycleError, TopologicalSorter
from typing import Any

from hubspoke.offline.api.blocks import Json, output_schemas
from hubspoke.offline.api.errors import reject
from hubspoke.offline.api.message_rules import ends_in_prefill
from hubspoke.offline.api.models import MAX_OUTPUT, SPOKE_MODEL, Model
from hubspoke.offline.api.thinking import moved_block, thinking_type

_DEFAULT_SAMPLING = {"temperature": (None, 1), "top_p": (None, 0.99, 1), "top_k": (None,)}
_NAMED = ("properties", "$defs", "definitions", "patternProperties")
_LISTED = ("anyOf", "oneOf", "allOf", "prefixItems")
_SINGLE = ("items", "additionalProperties", "not")
_UNSUPPORTED = (
    *("oneOf", "not", "minLength", "maxLength", "maxItems", "uniqueItems"),
    *("minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "multipleOf"),
)


def check_support(request: Json, model: Model, *, counting: bool = False) -> None:
    if not counting and request["max_tokens"] > MAX_OUTPUT:
        reject(f"max_tokens: {request['max_tokens']} > {MAX_OUTPUT}, the most that {model.id} can write")
    if not counting and not model.takes_prefill and ends_in_prefill(request["messages"]):
        reject(
            "This model does not support assistant message prefill. "
            "The conversation must end with a user message."
        )
    if not model.takes_forced_tools and (request.get("tool_choice") or {}).get("type") in ("any", "tool"):
        reject(
            f'tool_choice: types "tool" and "any" are not supported for {model.id}. '
            f'Use "auto", an output schema, or {SPOKE_MODEL}.'
        )
    for setting, defaults in _DEFAULT_SAMPLING.items():
        if not model.takes_sampling and request.get(setting) not in defaults:
            reject(f"{setting}: this setting is not supported for {model.id}. Leave it out.")
    for path, schema in output_schemas(request):
        if problem := _unsupported_feature(schema, path):
            reject(problem)
    _check_thinking(request, model)


def _check_thinking(request: Json, model: Model) -> None:
    if (kind := thinking_type(request, model)) not in model.thinking_types:
        reject(
            f'"thinking.type.{kind}" is not supported for {model.id}. '
            f"Leave `thinking` out, or use {' or '.join(map(repr, model.thinking_types))}."
        )
    binding = (request.get("thinking") or {}).get("block_binding") or {}
    is_checked = model.binds_thinking and binding.get("prefix_mismatch_behavior") != "drop_block"
    if is_checked and (path := moved_block(request, model)):
        reject(
            f"{path}: Invalid `signature` in `thinking` block. The block is bound to a different "
            "conversation: the system prompt, the tools or an earlier message changed after it was written."
        )


def _unsupported_feature(root: Json, path: str) -> str | None:
    """The first part of JSON Schema that structured outputs and strict tools lack, after its path."""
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
