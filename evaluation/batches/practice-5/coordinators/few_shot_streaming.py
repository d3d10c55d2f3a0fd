# expect: pass
"""Streaming helper, few-shot router, line plan, JSON Lines findings."""

import json

import anthropic

from hubspoke.lab import HUB_MODEL, SPOKE_MODEL, WEB_SEARCH

HUB = "You are the coordinator of several research agents."
ROUTER = """Label the query FACT (one lookup answers it) or TOPIC (needs a report). Give only the label.

Examples:
"How tall is Mont Blanc?" -> FACT
"the future of remote work" -> TOPIC
"Why do empires fall?" -> TOPIC

Query: "{}\""""
SEARCHER = """You are a search agent. Output one JSON object per line and nothing else, like:
{"fact": "Something a source says.", "url": "https://example.com/page"}"""


def stream(client, model, system, prompt, **kw):
    with client.messages.stream(
        model=model, max_tokens=8000, system=system, messages=[{"role": "user", "content": prompt}], **kw
    ) as s:
        return "".join(b.text for b in s.get_final_message().content if b.type == "text")


def search(client, prompt):
    rows = []
    try:
        for line in stream(client, SPOKE_MODEL, SEARCHER, prompt, tools=[WEB_SEARCH]).splitlines():
            if "{" in line:
                rows.append(json.loads(line[line.index("{") :]))
    except (anthropic.APIError, ValueError):
        pass
    return [r for r in rows if r.get("fact") and r.get("url")]


def dashes(text):
    return [ln[2:].strip() for ln in text.splitlines() if ln.startswith("- ")]


def n_sources(rows):
    return len({r["url"] for r in rows})


def coordinator(topic, client):
    fact = "FACT" in stream(client, SPOKE_MODEL, HUB, ROUTER.format(topic))
    subs = (
        [topic]
        if fact
        else dashes(
            stream(
                client,
                HUB_MODEL,
                HUB,
                f"Split this topic into 5+ distinct subtopics, including emerging and disputed ones: {topic}\n\nFormat:\n- First subtopic\n- Second subtopic",
            )
        )
    )
    res = {s: search(client, f"Topic: {topic}\nSubtopic to research: {s}") for s in subs}
    for _ in range(0 if fact else 2):
        new = dashes(
            stream(
                client,
                HUB_MODEL,
                HUB,
                f"Topic: {topic}\nCollected: {json.dumps(res)}\n\nDoes this cover the whole topic? If so, reply COMPLETE. Otherwise list the names of major areas that are not there, each on a line starting with '- '.",
            )
        )
        redo = [s for s in {**res, **dict.fromkeys(new)} if n_sources(res.get(s, [])) < 2]
        if not redo:
            break
        for s in redo:
            res.setdefault(s, [])
            res[s] += search(
                client,
                f"Topic: {topic}\nSubtopic to research: {s}\nAlready found (don't repeat): {json.dumps(res[s])}\nGap: too few sources.",
            )
    sections = []
    for s, rows in res.items():
        if not rows:
            continue
        text = " ".join(r["fact"] for r in rows)
        if not fact:
            try:
                text = stream(
                    client,
                    SPOKE_MODEL,
                    "You are a summarizer agent. Keep all concrete facts.",
                    f"Topic: {topic}\nSubtopic to summarize: {s}\n{json.dumps(rows)}",
                )
            except anthropic.APIError:
                pass
        sections.append({"title": s, "text": text, "sources": sorted({r["url"] for r in rows})})
    coverage = {s: ["missing", "partial", "well-covered"][min(n_sources(r), 2)] for s, r in res.items()}
    return {
        "topic": topic,
        "sections": sections,
        "coverage": coverage,
        "completeness": sum(n_sources(r) > 1 for r in res.values()) / len(res),
    }
