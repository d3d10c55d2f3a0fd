"""Requests as labelled pieces of text, in the order that the model reads them, and side by side."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from hubspoke.lab.views.view import clipped, counted, page
from hubspoke.offline.trace import Call


@dataclass(frozen=True)
class Piece:
    label: str
    text: str
    breakpoint: bool = False  # it carries cache_control
    error: bool = False


def setting_pieces(request: Mapping[str, Any]) -> list[Piece]:
    shown_apart = ("model", "tools", "system", "messages")
    return [Piece(name, _json(value)) for name, value in request.items() if name not in shown_apart]


def tool_pieces(request: Mapping[str, Any]) -> list[Piece]:
    pieces = []
    for tool in _as_list(request.get("tools")):
        fields = _fields(tool)
        marked = fields.pop("cache_control", None) is not None
        pieces.append(Piece(f"tool {fields.get('name', '')}".strip(), _json(fields or tool), marked))
    return pieces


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


def show_requests(requests: Mapping[str, Call | Mapping[str, Any]]) -> None:
    """Compare each request with the first, in the cache's order: model, tools, system, messages.

    A request is a call from a trace, or the dict of arguments for `messages.create`.
    """
    if not isinstance(requests, Mapping) or len(requests) < 2:
        raise TypeError('Give two or more requests a label each, as in {"parent": call, "fork": other_call}.')
    blocks = {str(label): _blocks(label, request) for label, request in requests.items()}
    first, *others = blocks
    shared = {label: _shared(blocks[first], blocks[label]) for label in others}
    verdicts = {first: "The others are compared with this one."} | {
        label: _verdict(blocks[label], count, first) for label, count in shared.items()
    }
    shared[first] = max(shared.values())
    columns = [
        (label, verdicts[label], shared[label], [(piece, clipped(piece.text, 60)) for piece in pieces])
        for label, pieces in blocks.items()
    ]
    page(
        "requests.html", "\n".join(f"{label}: {verdicts[label]}" for label in others), columns=columns
    ).show()


def _blocks(label: str, source: object) -> list[Piece]:
    request = getattr(source, "request", source)
    if not isinstance(request, Mapping):
        raise TypeError(f"{label!r} is {type(source).__name__}. Give a call from a trace, or a request dict.")
    model = Piece("model", str(request.get("model", "")))
    system = content_pieces("system", request.get("system"))
    return [model, *tool_pieces(request), *system, *message_pieces(request)]


def _shared(ours: list[Piece], theirs: list[Piece]) -> int:
    # A breakpoint says where to cache. It is no part of what is cached.
    same = [(a.label, a.text) == (b.label, b.text) for a, b in zip(ours, theirs, strict=False)]
    return [*same, False].index(False)


def _verdict(pieces: list[Piece], shared: int, other: str) -> str:
    if shared == 0:
        return f"Shares nothing with {other}: the model differs."
    if shared == len(pieces):
        return f"All of this request is shared with {other}."
    common = "only the model" if shared == 1 else f"the model and {counted(shared - 1, 'block')}"
    return f"Shares {common} with {other}. The first difference: {pieces[shared].label}."
