"""A move as the API's content blocks."""

import json
import re
from collections.abc import Iterator
from dataclasses import replace
from hashlib import blake2b

from hubspoke.offline.answer.content import Move, Search, ToolCall
from hubspoke.offline.blocks import Json
from hubspoke.offline.render.fill import Filler
from hubspoke.offline.render.layouts import as_text
from hubspoke.offline.text.meanings import say
from hubspoke.offline.topic import Fact
from hubspoke.offline.understand import Reading

CITED_LENGTH = 150


def blocks_of(move: Move, reading: Reading, seed: int) -> list[Json]:
    turn = f"{seed} {len(reading.turns.replies)} {reading.turns.system} {reading.turns.said[-1]}"
    blocks = list(_searches(move.searches, reading, turn))
    form = reading.form
    if move.calls:
        inputs = [(call.tool.name, _input(call, move, reading)) for call in move.calls]
    elif form.style == "tool" and form.shape:
        inputs = [(form.tool, Filler(move.answer, reading).value(form.shape, move.answer))]
    else:
        outputs = {tool.name for tool in reading.tools_for("output")}
        handed_over = form.style == "prose" and any(
            exchange.tool in outputs for exchange in reading.turns.recent[-1:]
        )
        text = (
            say("submitted") if handed_over and reading.job != "delegate" else as_text(move.answer, reading)
        )
        cited = [claim.fact for claim in move.answer.claims if claim.fact and claim.document]
        searched = move.searches or reading.turns.searches
        return blocks + _text(
            text or say("no_material"), cited if searched else [], split=form.style == "prose"
        )
    return blocks + [
        {
            "type": "tool_use",
            "id": _id("toolu", f"{turn} {place}"),
            "name": name,
            "input": given if isinstance(given, dict) else {},
        }
        for place, (name, given) in enumerate(inputs)
    ]


def _input(call: ToolCall, move: Move, reading: Reading) -> object:
    if call.others:
        batch = replace(move.answer, job="plan", parts=call.others)
        filler = Filler(batch, reading)
        return {
            field.name: filler.value(
                field,
                batch if field.kind == "list" and field.head in ("part", "brief") else call.about,
                call.tool.shape,
            )
            for field in call.tool.shape.fields
        }
    return Filler(move.answer, reading).value(
        call.tool.shape, call.about if call.about.brief else move.answer
    )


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
