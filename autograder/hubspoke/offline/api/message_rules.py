"""What the API demands of content blocks and of the order of turns."""

from hubspoke.offline.api.blocks import Json, as_blocks
from hubspoke.offline.api.errors import reject
from hubspoke.offline.api.thinking import was_altered

_ONLY_FROM = {"tool_use": "assistant", "thinking": "assistant", "tool_result": "user"}


def _check_blocks(content: object, path: str, role: str) -> None:
    """`role` is that of the message, or "nested" for blocks inside another block."""
    for index, block in enumerate(content if isinstance(content, list) else ()):
        here, kind = f"{path}.{index}", block["type"]
        if _ONLY_FROM.get(kind, role) != role:
            reject(f"{here}: `{kind}` blocks can only be in `{_ONLY_FROM[kind]}` messages")
        if kind == "text" and not block["text"] and role in ("user", "assistant"):
            reject(f"{here}: text content blocks must be non-empty")
        elif kind == "thinking" and was_altered(block):
            reject(f"{here}: Invalid `signature` in `thinking` block. Send the block back unchanged.")
        elif kind in ("tool_result", "search_result", "web_search_tool_result"):
            _check_blocks(block.get("content"), f"{here}.content", "nested")
        elif kind == "document" and block["source"]["type"] == "content":
            _check_blocks(block["source"]["content"], f"{here}.source.content", "nested")


def check_messages(messages: list[Json]) -> None:
    if not messages:
        reject("messages: at least one message is required")
    turns: list[tuple[str, str, list[Json]]] = []  # messages of one role in a row are one turn
    for index, message in enumerate(messages):
        path, role, content = f"messages.{index}", message["role"], message["content"]
        if index == 0 and role != "user":
            hint = " A system prompt goes in the top-level `system` parameter." if role == "system" else ""
            reject(f'{path}: the first message must use the "user" role.{hint}')
        _check_blocks(content, f"{path}.content", role)
        if role == "system":
            continue
        if not (content.strip() if isinstance(content, str) else content):
            reject(f"{path}: all messages must have non-empty content")
        if not turns or turns[-1][0] != role:
            turns.append((role, path, []))
        turns[-1][2].extend(as_blocks(content))
    _check_tool_results(turns)


def _check_tool_results(turns: list[tuple[str, str, list[Json]]]) -> None:
    awaited: list[str] = []
    asked_at = ""
    for role, path, blocks in turns:
        if role == "assistant":
            awaited, asked_at = [b["id"] for b in blocks if b["type"] == "tool_use"], path
            if len(set(awaited)) < len(awaited):
                reject(f"{path}: `tool_use` ids must be unique")
            continue
        given = [b["tool_use_id"] for b in blocks if b["type"] == "tool_result"]
        if orphans := sorted(set(given) - set(awaited)):
            reject(
                f"{path}: unexpected `tool_use_id` found in `tool_result` blocks: {', '.join(orphans)}. "
                "Each `tool_result` block must have a matching `tool_use` block in the turn before."
            )
        if len(set(given)) < len(given):
            reject(f"{path}: each `tool_use` must have a single result. Found multiple `tool_result` blocks.")
        if any(block["type"] != "tool_result" for block in blocks[: len(given)]):
            reject(f"{path}: `tool_result` blocks must come first in their turn, before any other content.")
        if awaited := sorted(set(awaited) - set(given)):
            break
    if awaited:
        reject(
            f"{asked_at}: `tool_use` ids were found without `tool_result` blocks immediately after: "
            f"{', '.join(awaited)}. Each `tool_use` block needs a `tool_result` in the next message."
        )


def ends_in_prefill(messages: list[Json]) -> bool:
    """An assistant turn that paused in a server tool is sent back as it is, and is no prefill."""
    last = messages[-1]
    return last["role"] == "assistant" and not any(
        block["type"] == "server_tool_use" or block["type"].endswith("_tool_result")
        for block in as_blocks(last["content"])
    )
