"""Requests side by side, with the prefix that they share marked."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from hubspoke.lab.views.content import Piece, message_pieces, system_pieces, tool_pieces
from hubspoke.lab.views.view import clipped, counted, page

if TYPE_CHECKING:
    from hubspoke.offline.trace import Call


def show_requests(requests: "Mapping[str, Call | Mapping[str, Any]]") -> None:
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
    return [model, *tool_pieces(request), *system_pieces(request), *message_pieces(request)]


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
