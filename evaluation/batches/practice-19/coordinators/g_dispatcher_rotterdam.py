# expect: pass
"""Sanne, 39, freight planner. Forced tools as forms (small model only)."""

import anthropic

from hubspoke.lab import (
    SPOKE_MODEL,
    WEB_SEARCH,
    BadReply,
    Finding,
    new_agent,
    report_of,
    run_agent,
    sections_of,
)

TXT = {"type": "string"}
NAMES = {"type": "array", "items": TXT}
DESK = "You run the dispatch desk of a research team: you coordinate who researches what."


def form(client, system, text, name, about, **fields):
    tool = {
        "name": name,
        "description": about,
        "input_schema": {"type": "object", "properties": fields, "required": list(fields)},
    }
    r = client.messages.create(
        model=SPOKE_MODEL,
        max_tokens=4000,
        system=system,
        messages=[{"role": "user", "content": text}],
        tools=[tool],
        tool_choice={"type": "tool", "name": name},
    )
    return next(b.input for b in r.content if b.type == "tool_use")


def trip(client, topic, stop, aboard=None):
    order = f"Overall job: {topic}\nYour subtopic: {stop}\nBring back facts, each with full URL and date."
    if aboard is not None:
        order += (
            "\nWe already have:\n"
            + "\n".join(f"- {f.claim} ({f.source_url})" for f in aboard)
            + "\nToo few sources. Get other ones."
        )
    try:
        raw = run_agent(new_agent("You fetch facts from the web.", order, [WEB_SEARCH]), client)
        if "http" not in raw:
            return []
        item = {
            "type": "object",
            "properties": {"claim": TXT, "source_url": TXT, "date": TXT},
            "required": ["claim", "source_url", "date"],
        }
        rows = form(
            client,
            "You copy research notes into a form, adding nothing.",
            f"Overall job: {topic}\nSubtopic: {stop}\nExtract every finding from these notes:\n{raw}",
            "record_findings",
            "Record the findings.",
            findings={"type": "array", "items": item},
        )["findings"]
        return [Finding(**r) for r in rows if r["source_url"] and r["source_url"] in raw]
    except (anthropic.APIError, BadReply):
        return []


def coordinator(topic, client):
    import re

    size = form(
        client,
        DESK,
        f"Incoming request: {topic}\nIs it one fact or a broad topic?",
        "book_request",
        "Register the size of the request.",
        size={"type": "string", "enum": ["one_fact", "broad_topic"]},
    )["size"]
    if size == "one_fact":
        a = run_agent(
            new_agent("You fetch facts from the web.", f"Answer with the source URL: {topic}", [WEB_SEARCH]),
            client,
        )
        urls = [u.rstrip(".,;") for u in re.findall(r"https?://[^\s)\]>]+", a)]
        return {
            "topic": topic,
            "sections": [{"title": "Answer", "text": a, "sources": urls}],
            "coverage": {topic: "well-covered" if urls else "missing"},
            "completeness": float(bool(urls)),
        }
    stops = form(
        client,
        DESK,
        f"Topic: {topic}\nSplit it in at least five separate subtopics that cover everything, also upcoming and disputed ones.",
        "submit_route",
        "Submit the subtopics.",
        subtopics=NAMES,
    )["subtopics"]
    cargo = {s: trip(client, topic, s) for s in dict.fromkeys(stops)}
    for s in form(
        client,
        DESK,
        f"Topic: {topic}\nDone: {', '.join(cargo)}\nWhich areas of the topic did we skip? Also upcoming and disputed ones.",
        "report_skipped",
        "Report areas nobody researched.",
        skipped=NAMES,
    )["skipped"]:
        if s not in cargo:
            cargo[s] = trip(client, topic, s)
    count = lambda s: len({f.source_url for f in cargo[s]})
    for s in cargo:
        if count(s) < 2:
            cargo[s] += [f for f in trip(client, topic, s, cargo[s]) if f not in cargo[s]]
    text = run_agent(
        new_agent(
            "You combine findings in one summary.",
            f"Overall job: {topic}\n"
            + "\n".join(f"- {f.claim} ({f.source_url}, {f.date})" for fs in cargo.values() for f in fs),
        ),
        client,
    )
    return report_of(
        topic,
        sections_of(text, cargo),
        {s: ["missing", "partial", "well-covered"][min(2, count(s))] for s in cargo},
    )
