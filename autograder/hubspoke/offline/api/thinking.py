"""Thinking blocks. They hold no thought: they are there so that code which trips on them trips here."""

from collections.abc import Iterator
from hashlib import blake2b

from pydantic_core import to_json

from hubspoke.offline.api.blocks import SDK_HEADER, Json, as_blocks, essence, prompt_blocks
from hubspoke.offline.api.models import Model

_MARK = "offline_"


def thinking_type(request: Json, model: Model) -> str:
    """The one asked for, or else the model's default."""
    return str((request.get("thinking") or {}).get("type") or model.thinking_types[0])


def thinking_blocks(request: Json, model: Model, *, is_trivial: bool) -> list[Json]:
    """What a reply begins with. Adaptive thinking is optional, and Haiku skips it where it is no use."""
    kind = thinking_type(request, model)
    is_forced = (request.get("tool_choice") or {}).get("type") in ("any", "tool")
    skips = model.family == "haiku" and kind == "adaptive" and (is_trivial or is_forced)
    if skips or kind not in ("enabled", "adaptive"):
        return []
    # Three tokens at most, so that a one-word answer still fits a small max_tokens.
    thinking = "" if (request.get("thinking") or {}).get("display") == "omitted" else "(simulated)"
    *_, (_, _, prefix) = _with_prefixes(request)
    signature = f"{_MARK}{_digest(thinking)}_{model.id}_{prefix}"
    return [{"type": "thinking", "thinking": thinking, "signature": signature}]


def was_altered(block: Json) -> bool:
    """A signature that Claude made cannot be verified here, and is taken on trust."""
    signature: str = block["signature"]
    return signature.startswith(_MARK) and not signature.startswith(_MARK + _digest(block["thinking"]))


def moved_block(request: Json, model: Model) -> str | None:
    """The path of the first of this model's thinking blocks that no longer follows what it followed."""
    if not any(block.get("type") == "thinking" for _, block in prompt_blocks(request)):
        return None  # without hashing the whole prompt
    for path, block, prefix in _with_prefixes(request):
        _, is_own, bound_to = block.get("signature", "").partition(f"_{model.id}_")
        if is_own and bound_to != prefix:
            return path
    return None


def _digest(text: str) -> str:
    return blake2b(text.encode(), digest_size=12).hexdigest()


def _with_prefixes(request: Json) -> Iterator[tuple[str, Json, str]]:
    """Each thinking block, with its path and a digest of what comes before it. Last, the end."""
    tools = [tool for tool in request.get("tools") or () if not tool.get("defer_loading")]
    system = [b for b in as_blocks(request.get("system")) if not b["text"].startswith(SDK_HEADER)]
    prefix = blake2b(b"".join([*sorted(map(_bytes, tools)), *map(_bytes, system)]), digest_size=12)
    for number, message in enumerate(request["messages"]):
        for index, block in enumerate(as_blocks(message["content"])):
            if block["type"] == "thinking":
                yield f"messages.{number}.content.{index}", block, prefix.hexdigest()
            else:
                prefix.update(message["role"].encode() + _bytes(block))
    yield "", {}, prefix.hexdigest()


def _bytes(block: Json) -> bytes:
    if block.get("type") == "tool_result":
        block = block | {"content": [essence(inner) for inner in as_blocks(block.get("content"))]}
    return to_json(essence(block))
