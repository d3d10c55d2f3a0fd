"""Refuses what the real API is documented to refuse. Where that is in doubt, it accepts."""

import re
from typing import Any

import jsonschema_rs
from pydantic_core import from_json

from hubspoke.offline.api.blocks import Json
from hubspoke.offline.api.cache import MAX_BREAKPOINTS, breakpoints
from hubspoke.offline.api.errors import ApiError
from hubspoke.offline.api.fields import one_of, optional, reject, required, typed
from hubspoke.offline.api.message_rules import check_blocks, check_cache_mark, check_messages
from hubspoke.offline.api.model_rules import check_support
from hubspoke.offline.api.models import HUB_MODEL, MODELS, SPOKE_MODEL, Model

MAX_BYTES = 32 * 2**20
_DRAFT = "https://json-schema.org/draft/2020-12/schema"
_TOOL_NAME = re.compile(r"[a-zA-Z0-9_-]{1,128}")
_NOT_TOOL_TYPES = ("function", "text", "thinking", "image", "document", "web_search")


def parse(body: bytes) -> Json:
    if len(body) > MAX_BYTES:
        raise ApiError(413, f"Request exceeds the maximum size of {MAX_BYTES // 2**20} MB.")
    try:
        request: Json = typed(from_json(body, allow_inf_nan=False), "The request body", dict)
    except ValueError as error:
        reject(f"The request body is not valid JSON: {error}")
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
    model = model_named(required(request, "", "model", str))
    if not counting and required(request, "", "max_tokens", int) < 0:
        reject("max_tokens: Input should be greater than or equal to 0")
    check_messages(required(request, "", "messages", list))
    if isinstance(system := optional(request, "", "system", str, list), list):
        check_blocks(system, "system", "system")
        for index, block in enumerate(system):
            one_of(block, f"system.{index}", "type", ("text",))
    optional(request, "", "stream", bool)
    for index, sequence in enumerate(optional(request, "", "stop_sequences", list) or ()):
        if not typed(sequence, f"stop_sequences.{index}", str):
            reject(f"stop_sequences.{index}: a stop sequence must not be empty")
    _check_tool_choice(request, _check_tools(optional(request, "", "tools", list) or []))
    _check_thinking(request)
    _check_output_format(request)
    _check_breakpoints(request)
    return model


def _check_schema(parent: Json, path: str, key: str) -> None:
    schema = required(parent, path, key, dict)
    # The SDK's own type lets these two be None.
    given = {k: v for k, v in schema.items() if v is not None or k not in ("properties", "required")}
    try:
        jsonschema_rs.meta.validate(given | {"$schema": _DRAFT})  # it would download any other draft
    except jsonschema_rs.ValidationError as error:
        where = ".".join(map(str, (path, key, *error.instance_path)))
        reject(f"{where}: JSON schema is invalid. It must match JSON Schema draft 2020-12")


def _check_tools(tools: list[Any]) -> list[str]:
    for index, tool in enumerate(tools):
        path = f"tools.{index}"
        kind = optional(typed(tool, path, dict), path, "type", str) or "custom"
        check_cache_mark(tool, path)
        optional(tool, path, "name", str)
        optional(tool, path, "description", str)
        if kind == "custom":
            if not _TOOL_NAME.fullmatch(required(tool, path, "name", str)):
                reject(f"{path}.name: String should match pattern '^{_TOOL_NAME.pattern}$'")
            _check_schema(tool, path, "input_schema")
            one_of(tool["input_schema"], f"{path}.input_schema", "type", ("object",))
        elif kind in _NOT_TOOL_TYPES or kind.endswith(("tool_use", "tool_result")):
            reject(f"{path}.type: {kind!r} is not a type of tool. For a tool of your own, leave `type` out.")
        elif "input_schema" in tool:
            reject(f"{path}.input_schema: Extra inputs are not permitted")
        elif kind.startswith("web_search_"):
            one_of(tool, path, "name", ("web_search",))
            if (uses := optional(tool, path, "max_uses", int)) is not None and uses < 1:
                reject(f"{path}.max_uses: Input should be greater than 0")
    names = [tool["name"] for tool in tools if tool.get("name")]
    if len(set(names)) < len(names):
        reject("tools: Tool names must be unique.")
    return names


def _check_tool_choice(request: Json, names: list[str]) -> None:
    if (choice := optional(request, "", "tool_choice", dict)) is None:
        return
    kind = one_of(choice, "tool_choice", "type", ("auto", "any", "tool", "none"))
    if kind in ("auto", "none"):
        return
    if not request.get("tools"):
        reject("tool_choice: a tool can only be forced when `tools` are provided")
    if kind == "tool" and required(choice, "tool_choice", "name", str) not in names:
        reject(f"tool_choice.name: Tool {choice['name']!r} not found in provided tools")


def _check_thinking(request: Json) -> None:
    thinking = optional(request, "", "thinking", dict)
    enabled = thinking is not None and required(thinking, "thinking", "type", str) == "enabled"
    optional(thinking or {}, "thinking", "block_binding", dict)
    if enabled and required(thinking, "thinking", "budget_tokens", int) < 1024:
        reject("thinking.budget_tokens: Input should be greater than or equal to 1024")


def _check_output_format(request: Json) -> None:
    config = optional(request, "", "output_config", dict) or {}
    for parent, path, key in ((config, "output_config", "format"), (request, "", "output_format")):
        if (form := optional(parent, path, key, dict)) is not None:
            here = f"{path}.{key}".lstrip(".")
            one_of(form, here, "type", ("json_schema",))
            _check_schema(form, here, "schema")


def _check_breakpoints(request: Json) -> None:
    check_cache_mark(request, "")
    lifetimes = list(breakpoints(request).values())
    if len(lifetimes) > MAX_BREAKPOINTS:
        reject(f"A maximum of {MAX_BREAKPOINTS} blocks may have cache_control. Found {len(lifetimes)}.")
    if lifetimes != sorted(lifetimes):
        reject("cache_control: a block with ttl '1h' must not come after a block with ttl '5m'.")
