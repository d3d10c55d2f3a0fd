# expect: pass
"""Agnieszka, 48, analytical chemist. Every agent hands in its result through a tool."""

import anthropic

from hubspoke.lab import SPOKE_MODEL, WEB_SEARCH


def tool(name, description, key, spec):
    return {
        "name": name,
        "description": description,
        "input_schema": {"type": "object", "properties": {key: spec}, "required": [key]},
    }


STR = {"type": "string"}
SCREEN = tool(
    "screen_query", "State whether the query is a simple factual question.", "simple", {"type": "boolean"}
)
SPLIT = tool("list_fractions", "Hand in the subtopics.", "fractions", {"type": "array", "items": STR})
BALANCE = tool(
    "list_unaccounted",
    "Hand in areas of the topic not yet researched.",
    "unaccounted_areas",
    {"type": "array", "items": STR},
)
RESULTS = tool(
    "submit_results",
    "Hand in findings after searching.",
    "results",
    {
        "type": "array",
        "items": {
            "type": "object",
            "properties": {"result": STR, "url": STR, "date": STR},
            "required": ["result", "url", "date"],
        },
    },
)
ABSTRACT = tool("submit_abstract", "Hand in the summary.", "abstract", STR)
HEAD = "You are head of a research laboratory and coordinate its analysts."


def obtain(client, system, text, t, search=False):
    messages, key = [{"role": "user", "content": text}], t["input_schema"]["required"][0]
    force = not search
    for _ in range(3):
        extra = {"tool_choice": {"type": "tool", "name": t["name"]}} if force else {}
        try:
            r = client.messages.create(
                model=SPOKE_MODEL,
                max_tokens=6000,
                system=system,
                messages=messages,
                tools=[WEB_SEARCH, t] if search else [t],
                **extra,
            )
        except anthropic.APIError:
            return None
        for b in r.content:
            if b.type == "tool_use" and b.name == t["name"]:
                return b.input.get(key)
        messages = messages + [{"role": "assistant", "content": r.content}]
        if r.stop_reason != "pause_turn":
            messages.append({"role": "user", "content": "Now submit what you found with the tool."})
            force = True
    return None


def coordinator(topic, client):
    book, spoiled = {}, set()
    urls = lambda f: sorted({x["url"] for x in book[f]})
    lines = lambda f: "\n".join(f"{x['result']} ({x['url']}, {x['date']})" for x in book[f])

    def assay(f):
        text = f"Aim of the study: {topic}\nSubtopic to analyse: {f}\nSearch first, then call submit_results."
        if f in book:
            text += (
                f"\nKnown already:\n{lines(f) or '(nothing)'}\nA replicate from another source is missing."
            )
        got = obtain(
            client,
            "You are an analyst who searches the web. Report only sourced results.",
            text,
            RESULTS,
            True,
        )
        if got is None:
            spoiled.add(f)
        book[f] = book.get(f, []) + [x for x in got or [] if x["url"] and x not in book.get(f, [])]

    sections, limit = [], 2
    if obtain(
        client, HEAD, f"Is this a simple factual question, as opposed to a broad topic?\n{topic}", SCREEN
    ):
        limit = 1
        assay(topic)
    else:
        for f in dict.fromkeys(
            obtain(
                client,
                HEAD,
                f'Separate the topic "{topic}" into minimum five subtopics so that nothing is lost, emerging and disputed ones too.',
                SPLIT,
            )
            or [topic]
        ):
            assay(f)
        for f in (
            obtain(
                client,
                HEAD,
                f"Topic: {topic}\nResearched: {', '.join(book)}\nWhich areas of the topic are unaccounted for, emerging and disputed too?",
                BALANCE,
            )
            or []
        ):
            if f not in book:
                assay(f)
        for f in [f for f in book if len(urls(f)) < 2]:
            assay(f)
        abstract = obtain(
            client,
            "You write abstracts from given results.",
            f"Aim: {topic}\nSummarise:\n" + "\n".join(map(lines, book)),
            ABSTRACT,
        )
        sections.append({"title": "Abstract", "text": abstract or "Not available.", "sources": []})
    sections += [
        {
            "title": f,
            "text": lines(f) or ("Search failed." if f in spoiled else "No sources detected."),
            "sources": urls(f),
        }
        for f in book
    ]
    cov = {f: "well-covered" if len(urls(f)) >= limit else "partial" if book[f] else "missing" for f in book}
    return {
        "topic": topic,
        "sections": sections,
        "coverage": cov,
        "completeness": sum(c == "well-covered" for c in cov.values()) / len(cov),
    }
