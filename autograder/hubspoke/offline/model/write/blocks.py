"""A move as the API's content blocks."""

import json
import re
from collections.abc import Iterator
from hashlib import blake2b

from hubspoke.offline.api.blocks import Json
from hubspoke.offline.library.topic import Fact
from hubspoke.offline.model.reading import Reading
from hubspoke.offline.model.records import Move, Search, ToolCall
from hubspoke.offline.model.sayings import say
from hubspoke.offline.model.write.text import as_text, has_nothing_to_list
from hubspoke.offline.model.write.values import Filler

CITED_LENGTH = 150


def blocks_of(move: Move, reading: Reading, turn: str) -> list[Json]:
    """`turn` tells this turn from all others, for the ids of its tool calls."""
    blocks = list(_searches(move.searches, reading, turn))
    record, form = move.record, reading.form
    taker = form.instead if form.tool and form.instead and has_nothing_to_list(record, reading) else form.tool
    calls = move.calls or [ToolCall(tool, record, record) for tool in reading.tools if tool.name == taker]
    if calls:
        return blocks + [_tool_use(call, reading, f"{turn} {place}") for place, call in enumerate(calls)]
    is_prose = form.shape.kind == "prose"
    is_handed_in = is_prose and reading.job != "delegate" and reading.has_used(*reading.tools_for("output"))
    text = say("submitted") if is_handed_in else as_text(record, reading)
    cited = [claim.fact for claim in record.claims if claim.document and (move.searches or reading.searches)]
    return blocks + _text(text, cited, split=is_prose)


def _tool_use(call: ToolCall, reading: Reading, turn: str) -> Json:
    given = Filler(call.record, reading, call.tool.shape).value(call.tool.shape, call.about)
    return {
        "type": "tool_use",
        "id": _id("toolu", turn),
        "name": call.tool.name,
        "input": given if isinstance(given, dict) else {},
    }


def _searches(searches: list[Search], reading: Reading, turn: str) -> Iterator[Json]:
    if not searches:
        return
    tool = reading.tools_for("server_search")[0]
    room = max(tool.most_uses or len(searches), 1)
    if len(searches) > room:
        rest = searches[room - 1 :]
        facts = tuple(fact for search in rest for fact in search.facts or ())
        searches = [*searches[: room - 1], Search("; ".join(search.query for search in rest), facts)]
    for place, search in enumerate(searches):
        use_id = _id("srvtoolu", f"{turn} {place}")
        yield {
            "type": "server_tool_use",
            "id": use_id,
            "name": "web_search",
            "input": {"query": search.query},
        }
        results: object = {"type": "web_search_tool_result_error", "error_code": "unavailable"}
        if search.facts is not None:
            results = [
                {
                    "type": "web_search_result",
                    "url": d.url,
                    "title": d.title,
                    "page_age": d.date,
                    "encrypted_content": _id("", d.url),
                }
                for d in dict.fromkeys(fact.document for fact in search.facts)
            ]
        yield {"type": "web_search_tool_result", "tool_use_id": use_id, "content": results}


def _text(text: str, cited: list[Fact], *, split: bool) -> list[Json]:
    """As on the real API, cited prose comes in many blocks, with the citations on the cited ones."""
    by_text = {fact.text: fact for fact in cited if fact.text in text or json.dumps(fact.text)[1:-1] in text}
    if not by_text or not split:
        return [{"type": "text", "text": text, "citations": list(map(_citation, by_text.values())) or None}]
    pieces = [text]
    for sentence in by_text:
        *before, rest = pieces
        pieces = [*before, *rest.partition(sentence)] if sentence in rest else pieces
    blocks: list[Json] = []
    for piece in filter(None, pieces):
        if blocks and not re.search(r"\S", piece):
            blocks[-1]["text"] += piece
        else:
            blocks.append(
                {
                    "type": "text",
                    "text": piece,
                    "citations": [_citation(by_text[piece])] if piece in by_text else None,
                }
            )
    return blocks


def _citation(fact: Fact) -> Json:
    return {
        "type": "web_search_result_location",
        "url": fact.document.url,
        "title": fact.document.title,
        "cited_text": fact.text[:CITED_LENGTH],
        "encrypted_index": _id("", fact.text),
    }


def _id(prefix: str, text: str) -> str:
    return f"{prefix}_{blake2b(text.encode(errors='replace'), digest_size=12).hexdigest()}".lstrip("_")
