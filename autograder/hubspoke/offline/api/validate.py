"""Refuses what the real API is documented to refuse. Where that is in doubt, it accepts."""

from pathlib import Path
from typing import Any

import jsonschema_rs
from pydantic_core import from_json

from hubspoke.decoding import yaml_in
from hubspoke.offline.api.blocks import Json, output_formats
from hubspoke.offline.api.cache import MAX_BREAKPOINTS, breakpoints
from hubspoke.offline.api.errors import ApiError, reject
from hubspoke.offline.api.message_rules import check_messages
from hubspoke.offline.api.model_rules import check_support
from hubspoke.offline.api.models import HUB_MODEL, MODELS, SPOKE_MODEL, Model

MAX_BYTES = 32 * 2**20
_DRAFT = "https://json-schema.org/draft/2020-12/schema"
_NOT_TOOL_TYPES = ("function", "text", "thinking", "image", "document", "web_search")
_TYPE_NAMES = {"array": "list", "object": "dictionary"}  # as the API's messages have them

_SCHEMA = yaml_in(Path(__file__).with_name("request.yaml"), typed=True)
_REQUEST = jsonschema_rs.Draft202012Validator(_SCHEMA)
is_a_reply = jsonschema_rs.Draft202012Validator({"$defs": _SCHEMA["$defs"], "$ref": "#/$defs/reply"}).is_valid


def parse(body: bytes) -> Json:
    if len(body) > MAX_BYTES:
        raise ApiError(413, f"Request exceeds the maximum size of {MAX_BYTES // 2**20} MB.")
    try:
        request = from_json(body, allow_inf_nan=False)
    except ValueError as error:
        reject(f"The request body is not valid JSON: {error}")
    if not isinstance(request, dict):
        reject("The request body: Input should be a valid dictionary")
    if request.get("thread") is not None:
        # On this code the SDK's tool runner sends whole conversations instead.
        details = {"error_code": "thread_unsupported_request"}
        raise ApiError(
            400, "thread: conversations are not kept on the server. Send all the messages.", details
        )
    return request


def model_named(name: str) -> Model:
    if name not in MODELS:
        raise ApiError(404, f"model: {name[:100]} is unknown or retired. Try {HUB_MODEL} or {SPOKE_MODEL}.")
    return MODELS[name]


def validate(request: Json, *, counting: bool = False) -> Model:
    """The model asked for, or an ApiError. A request to count tokens has no `max_tokens`."""
    model = check_shape(request, counting=counting)
    check_support(request, model, counting=counting)
    return model


def check_shape(request: Json, *, counting: bool = False) -> Model:
    """As much as it takes for the request to be readable, whether or not its model would answer it."""
    try:
        _REQUEST.validate(request)
    except jsonschema_rs.ValidationError as error:
        reject(_in_the_apis_words(error))
    model = model_named(request["model"])
    if not counting:
        if "max_tokens" not in request:
            reject("max_tokens: Field required")
        _check_whole(request["max_tokens"], "max_tokens")
    check_messages(request["messages"])
    if "" in (sequences := request.get("stop_sequences") or []):
        reject(f"stop_sequences.{sequences.index('')}: a stop sequence must not be empty")
    _check_tools(request.get("tools") or [], request.get("tool_choice") or {})
    _check_whole((request.get("thinking") or {}).get("budget_tokens"), "thinking.budget_tokens")
    for path, form in output_formats(request):
        _check_schema(form["schema"], f"{path}.schema")
    lifetimes = list(breakpoints(request).values())
    if len(lifetimes) > MAX_BREAKPOINTS:
        reject(f"A maximum of {MAX_BREAKPOINTS} blocks may have cache_control. Found {len(lifetimes)}.")
    if lifetimes != sorted(lifetimes):
        reject("cache_control: a block with ttl '1h' must not come after a block with ttl '5m'.")
    return model


def _in_the_apis_words(error: Any) -> str:
    path, kind = [*map(str, error.instance_path)], error.kind
    match kind.name:
        case "required":
            path, words = [*path, kind.property], "Field required"
        case "type":
            names = sorted(
                (_TYPE_NAMES.get(name, name) for name in kind.types if name != "null"), reverse=True
            )
            words = f"Input should be a valid {' or '.join(names)}"
        case "enum":
            words = f"Input should be {' or '.join(map(repr, filter(None, kind.options)))}"
        case "minimum":
            words = f"Input should be greater than or equal to {kind.limit}"
        case _:
            words = f"String should match pattern '{kind.pattern}'"
    return f"{'.'.join(path)}: {words}"


def _check_whole(number: object, path: str) -> None:
    if isinstance(number, float):  # JSON Schema takes 10.0 for an integer
        reject(f"{path}: Input should be a valid integer")


def _check_schema(schema: Json, path: str) -> None:
    # The SDK's own type lets these two be None.
    given = {k: v for k, v in schema.items() if v is not None or k not in ("properties", "required")}
    try:
        jsonschema_rs.meta.validate(given | {"$schema": _DRAFT})  # it would download any other draft
    except jsonschema_rs.ValidationError as error:
        where = ".".join(map(str, (path, *error.instance_path)))
        reject(f"{where}: JSON schema is invalid. It must match JSON Schema draft 2020-12")


def _check_tools(tools: list[Json], choice: Json) -> None:
    for index, tool in enumerate(tools):
        path, kind = f"tools.{index}", tool.get("type") or "custom"
        if kind == "custom":
            _check_schema(tool["input_schema"], f"{path}.input_schema")
        elif kind in _NOT_TOOL_TYPES or kind.endswith(("tool_use", "tool_result")):
            reject(f"{path}.type: {kind!r} is not a type of tool. For a tool of your own, leave `type` out.")
        elif "input_schema" in tool:
            reject(f"{path}.input_schema: Extra inputs are not permitted")
        _check_whole(tool.get("max_uses"), f"{path}.max_uses")
    names = [tool["name"] for tool in tools if tool.get("name")]
    if len(set(names)) < len(names):
        reject("tools: Tool names must be unique.")
    if choice.get("type") in ("any", "tool") and not tools:
        reject("tool_choice: a tool can only be forced when `tools` are provided")
    if choice.get("type") == "tool" and choice["name"] not in names:
        reject(f"tool_choice.name: Tool {choice['name']!r} not found in provided tools")
