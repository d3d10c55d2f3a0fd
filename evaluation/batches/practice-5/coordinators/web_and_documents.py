# expect: pass
"""Web searcher and document analyst per area, JSON results, line plan."""

import json

import anthropic

from hubspoke.lab import DOCUMENTS_TOOL, HUB_MODEL, SPOKE_MODEL, WEB_SEARCH, Report, Section, run_tool

HUB = "You are the coordinator. You have a web search subagent and a document analysis subagent."
FORMAT = '\nFinish with a JSON list: [{"claim": "what the source says", "source_url": "where"}]. An empty list means you found nothing.'
SPOKES = {
    "web": ("You are a web search subagent. Find public sources." + FORMAT, [WEB_SEARCH]),
    "docs": (
        "You are a document analysis subagent. Read papers and internal documents." + FORMAT,
        [DOCUMENTS_TOOL],
    ),
}


def converse(client, model, system, brief, **kw):
    messages = [{"role": "user", "content": brief}]
    for _ in range(8):
        reply = client.messages.create(model=model, max_tokens=8000, system=system, messages=messages, **kw)
        if reply.stop_reason not in ("tool_use", "pause_turn"):
            break
        messages.append({"role": "assistant", "content": reply.content})
        if reply.stop_reason == "tool_use":
            messages.append(
                {
                    "role": "user",
                    "content": [run_tool(b, client) for b in reply.content if b.type == "tool_use"],
                }
            )
    return "".join(b.text for b in reply.content if b.type == "text")


def last_list(text):
    for i, ch in enumerate(text):
        if ch == "[":
            try:
                value = json.JSONDecoder().raw_decode(text[i:])[0]
            except ValueError:
                continue
            if all(isinstance(v, dict) for v in value):
                return value
    return []


def spawn(client, who, brief):
    system, tools = SPOKES[who]
    try:
        return last_list(converse(client, SPOKE_MODEL, system, brief, tools=tools))
    except anthropic.APIError:
        return []


def urls(found):
    return sorted({f["source_url"] for f in found})


def coordinator(topic, client):
    if (
        converse(
            client,
            SPOKE_MODEL,
            HUB,
            f"Query: {topic}\nAnswer LOOKUP for one fact or RESEARCH for a broad topic. One word.",
        )
        .strip()
        .upper()
        .startswith("LOOKUP")
    ):
        pile = {"Answer": spawn(client, "web", f"Question: {topic}")}
    else:
        plan = converse(
            client,
            HUB_MODEL,
            HUB,
            f"Topic: {topic}\nList at least five distinct subtopics, one per line, including emerging and disputed areas. No preamble, no descriptions.",
        )
        pile = {}
        for name in filter(None, (ln.strip("-• ") for ln in plan.splitlines())):
            pile[name] = [
                f
                for who in SPOKES
                for f in spawn(client, who, f"Research goal: {topic}\nYour subtopic: {name}")
            ]
        for _ in range(2):
            gaps = last_list(
                converse(
                    client,
                    HUB_MODEL,
                    HUB,
                    f'Topic: {topic}\nFindings: {json.dumps(pile)}\nWhere does this fall short of the topic itself? Include areas that nobody was given, and those with under two sources (same name). Reply with a JSON list: [{{"subtopic": "...", "gap": "..."}}]',
                )
            )
            gaps = [g for g in gaps if len(urls(pile.get(g["subtopic"], []))) < 2]
            if not gaps:
                break
            for g in gaps:
                known = pile.setdefault(g["subtopic"], [])
                known += spawn(
                    client,
                    "web",
                    f"Research goal: {topic}\nYour subtopic: {g['subtopic']}\nAlready known: {json.dumps(known)}\nGap: {g['gap']}",
                )
    sections = [
        Section(title=n, text=" ".join(dict.fromkeys(f["claim"] for f in found)), sources=urls(found))
        for n, found in pile.items()
        if found
    ]
    coverage = {
        n: "well-covered" if len(urls(f)) > 1 else "partial" if f else "missing" for n, f in pile.items()
    }
    return Report(
        topic=topic,
        sections=sections,
        coverage=coverage,
        completeness=list(coverage.values()).count("well-covered") / len(coverage),
    )
