# expect: pass
"""Searchers call record_finding once per fact; the hub writes lines inside tags."""

import re

import anthropic

from hubspoke.lab import HUB_MODEL, SEARCH_TOOL, SPOKE_MODEL, run_tool

RECORD = {
    "name": "record_finding",
    "description": "Save one fact with the URL it came from.",
    "input_schema": {
        "type": "object",
        "properties": {"fact": {"type": "string"}, "url": {"type": "string"}},
        "required": ["fact", "url"],
        "additionalProperties": False,
    },
}
LEAD = "You are the lead agent. You coordinate researchers."


def once(client, system, prompt, model=HUB_MODEL):
    r = client.messages.create(
        model=model, max_tokens=5000, system=system, messages=[{"role": "user", "content": prompt}]
    )
    return "".join(b.text for b in r.content if b.type == "text")


def block_lines(text, tag):
    m = re.search(f"<{tag}>(.*?)</{tag}>", text, re.S)
    return [x.strip("- ") for x in m[1].splitlines() if x.strip()] if m else []


def researcher(client, brief, saved):
    msgs = [{"role": "user", "content": brief}]
    for _ in range(8):
        try:
            r = client.messages.create(
                model=SPOKE_MODEL,
                max_tokens=5000,
                system="You are a researcher. Search, then call record_finding for each useful fact. Stop when you have recorded them all.",
                messages=msgs,
                tools=[SEARCH_TOOL, RECORD],
            )
            results = []
            for b in r.content:
                if b.type == "tool_use" and b.name == "record_finding":
                    saved[b.input["fact"]] = b.input["url"]
                    results.append({"type": "tool_result", "tool_use_id": b.id, "content": "saved"})
                elif b.type == "tool_use":
                    results.append(run_tool(b, client))
        except anthropic.APIError:
            return
        if not results:
            return
        msgs += [{"role": "assistant", "content": r.content}, {"role": "user", "content": results}]


def notes(saved):
    return "\n".join(f"- {f} [{u}]" for f, u in saved.items())


def coordinator(topic, client):
    direct = (
        "direct"
        in once(
            client,
            LEAD,
            f"{topic}\n\nIf this is a single factual question reply DIRECT. If it is a broad topic reply DECOMPOSE. One word only.",
            SPOKE_MODEL,
        ).lower()
    )
    parts = (
        [topic]
        if direct
        else block_lines(
            once(
                client,
                LEAD,
                f"Decompose: {topic}\nGive at least five distinct subtopics, including emerging and disputed ones, one name per line inside a <subtopics> block.",
            ),
            "subtopics",
        )
    )
    log = {p: {} for p in parts}
    for p in log:
        researcher(client, f"Goal: {topic}\nYour subtopic: {p}", log[p])
    for _ in range(0 if direct else 2):
        seen = "\n".join(f"{p}:\n{notes(s)}" for p, s in log.items())
        for p in block_lines(
            once(
                client,
                LEAD,
                f"Goal: {topic}\n{seen}\n\nWhich major parts of the goal has nobody researched? One name per line inside a <missing> block. Leave it empty if there are none.",
            ),
            "missing",
        ):
            log.setdefault(p, {})
        thin = [p for p in log if len(set(log[p].values())) < 2]
        if not thin:
            break
        for p in thin:
            researcher(
                client,
                f"Goal: {topic}\nYour subtopic: {p}\nAlready recorded:\n{notes(log[p])}\nWe still lack two independent sources.",
                log[p],
            )
    sections, coverage = [], {}
    for p, saved in log.items():
        urls = sorted(set(saved.values()))
        coverage[p] = ["missing", "partial", "well-covered"][min(2, len(urls))]
        if urls:
            try:
                text = (
                    " ".join(saved)
                    if direct
                    else once(
                        client,
                        "You are a writer. Work only from the notes.",
                        f"Goal: {topic}\nWrite a section on {p}.\n{notes(saved)}",
                        SPOKE_MODEL,
                    )
                )
            except anthropic.APIError:
                text = " ".join(saved)
            sections.append({"title": p, "text": text, "sources": urls})
    return {
        "topic": topic,
        "sections": sections,
        "coverage": coverage,
        "completeness": list(coverage.values()).count("well-covered") / len(coverage),
    }
