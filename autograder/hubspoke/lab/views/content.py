"""A request or a reply as labelled pieces of text, in the order that the model reads them."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

_SHOWN_APART = ("model", "tools", "system", "messages")
LONG_SETTING = 80  # characters; a longer one, such as an output schema, is folded


@dataclass(frozen=True)
class Piece:
    label: str
    text: str
    breakpoint: bool = False  # it carries cache_control
    error: bool = False


def settings(request: Mapping[str, Any]) -> str:
    return ", ".join(f"{p.label}={p.text}" for p in _settings(request) if len(p.text) <= LONG_SETTING)


def long_settings(request: Mapping[str, Any]) -> list[Piece]:
    return [piece for piece in _settings(request) if len(piece.text) > LONG_SETTING]


def _settings(request: Mapping[str, Any]) -> list[Piece]:
    return [Piece(name, _json(value)) for name, value in request.items() if name not in _SHOWN_APART]


def tool_pieces(request: Mapping[str, Any]) -> list[Piece]:
    pieces = []
    for tool in _as_list(request.get("tools")):
        fields = _fields(tool)
        marked = fields.pop("cache_control", None) is not None
        pieces.append(Piece(f"tool {fields.get('name', '')}".strip(), _json(fields or tool), marked))
    return pieces


def system_pieces(request: Mapping[str, Any]) -> list[Piece]:
    return list(content_pieces("system", request.get("system")))


def message_pieces(request: Mapping[str, Any]) -> list[Piece]:
    pieces: list[Piece] = []
    for message in _as_list(request.get("messages")):
        fields = _fields(message)
        pieces += content_pieces(str(fields.get("role", "no role")), fields.get("content", message))
    return pieces


def content_pieces(role: str, content: object) -> Iterator[Piece]:
    """A request that the API refused is shown too, so any shape is taken."""
    for block in _as_list(content):
        fields = {"type": "text", "text": block} if isinstance(block, str) else _fields(block)
        marked = fields.pop("cache_control", None) is not None
        label, text = _describe(fields) if fields else ("", _json(block))
        yield Piece(f"{role}: {label}" if label else role, text, marked, fields.get("is_error") is True)


def _describe(block: dict[str, Any]) -> tuple[str, str]:
    match block:
        case {"type": "text", "text": str(text), "citations": [_, *_] as citations}:
            cited = dict.fromkeys(str(_fields(c).get("url", "a document")) for c in citations)
            return f"citing {', '.join(cited)}", text
        case {"type": "text", "text": str(text)}:
            return "", text
        case {"type": "thinking", "thinking": str(text)}:
            return "thinking", text
        case {"type": "tool_use" | "server_tool_use" as kind, "name": name, "input": arguments}:
            return f"{kind} {name} ({block.get('id')})", _json(arguments)
        case {"type": "tool_result"}:
            parts = content_pieces("", block.get("content"))
            return f"tool_result ({block.get('tool_use_id')})", "\n".join(part.text for part in parts)
        case {"type": "web_search_tool_result", "content": list(results)}:
            lines = (map(_fields(result).get, ("title", "page_age", "url")) for result in results)
            found = "\n".join(" | ".join(str(part) for part in line if part) for line in lines)
            return "web_search_tool_result (the pages' text is encrypted)", found or "[]"
    return str(block.get("type", "")), _json(block)


def _fields(value: object) -> dict[str, Any]:
    if hasattr(value, "model_dump"):  # a block of an SDK reply, in a request not yet sent
        return dict(value.model_dump(exclude_none=True))
    return dict(value) if isinstance(value, Mapping) else {}


def _as_list(value: object) -> list[Any]:
    return [] if value is None else list(value) if isinstance(value, list | tuple) else [value]


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, default=str)
