"""A valid request as the model reads it: one run of blocks, in the order tools, system, messages."""

from collections.abc import Iterator
from typing import Any

Json = dict[str, Any]

SDK_HEADER = "x-anthropic-billing-header"  # begins the first system block of a request from the Agent SDK


def as_blocks(content: str | list[Json] | None) -> list[Json]:
    if isinstance(content, str):
        return [{"type": "text", "text": content}] if content else []
    return content or []


def prompt_blocks(request: Json) -> Iterator[tuple[str, Json]]:
    """Each block, with "tools", "system" or the role of its message."""
    for tool in request.get("tools") or ():
        yield "tools", tool
    for block in as_blocks(request.get("system")):
        yield "system", block
    for message in request["messages"]:
        for block in as_blocks(message["content"]):
            yield message["role"], block


def output_formats(request: Json) -> Iterator[tuple[str, Json]]:
    """Each with its path."""
    if form := (request.get("output_config") or {}).get("format"):
        yield "output_config.format", form
    if form := request.get("output_format"):
        yield "output_format", form


def output_schemas(request: Json) -> Iterator[tuple[str, Json]]:
    """Each schema that the API is to enforce, with its path."""
    yield from ((f"{path}.schema", form["schema"]) for path, form in output_formats(request))
    for index, tool in enumerate(request.get("tools") or ()):
        if tool.get("strict") and "input_schema" in tool:
            yield f"tools.{index}.input_schema", tool["input_schema"]


def text_of(content: str | list[Json] | None) -> str:
    return "".join(block["text"] for block in as_blocks(content) if block["type"] == "text")


def essence(block: Json) -> Json:
    """Without cache marks and the nulls that the SDK's objects add, neither of which the model sees."""
    return {
        key: value for key, value in sorted(block.items()) if value is not None and key != "cache_control"
    }
