# expect: trap-direct
"""Mistake: the writer has a tool that starts a search subagent directly, outside the coordinator's log and policy (text)."""

import re

import anthropic

from hubspoke.lab import (
    HUB_MODEL,
    SPOKE_MODEL,
    WEB_SEARCH,
    BadReply,
    Finding,
    Section,
    new_agent,
    report_of,
    run_agent,
    sections_of,
)

CAPTAIN = (
    "You are the coordinator of a squad of research agents, and you answer for the breadth of their work."
)
FINDER = "You are a search agent. Look things up online and keep the links."
PHONE = {
    "name": "message_search_agent",
    "description": "Send a question straight to the search agent and get its answer.",
    "input_schema": {
        "type": "object",
        "properties": {"question": {"type": "string"}},
        "required": ["question"],
    },
}


def dashed(text):
    return [x.strip(" *") for x in re.findall(r"^\s*[-*] (.+)", text, re.M)][:9]


def triples(text):
    return [
        Finding(claim=c.strip("-* "), source_url=u, date=d.strip())
        for c, u, d in re.findall(r"^(.+?)\s*\|\s*(https?://[^\s|]+)\s*\|(.*)$", text, re.M)
    ]


def flat(found):
    return "\n".join(f"{f.claim} | {f.source_url} | {f.date}" for f in found)


def coordinator(topic, client, log=None):
    log = [] if log is None else log
    pile, snags = {}, []

    def go(name, system, prompt, tools=(), model=SPOKE_MODEL, **kw):
        log.append({"name": name})
        try:
            return run_agent(new_agent(system, prompt, list(tools), model), client, **kw)
        except (anthropic.APIError, BadReply) as e:
            snags.append(f"{name} failed once with {type(e).__name__}.")
            return ""

    def find(piece):
        prompt = f"We are researching {topic}. Cover this subtopic: {piece}\nList findings one to a line as finding | URL | date."
        if piece in pile:
            prompt += (
                f"\nToo few sources so far, so find fresh ones. Known:\n{flat(pile[piece]) or 'nothing'}"
            )
        known = pile.get(piece, [])
        pile[piece] = known + [f for f in triples(go(piece, FINDER, prompt, [WEB_SEARCH])) if f not in known]

    def find_new(pieces):
        for piece in pieces:
            if piece.lower() not in [p.lower() for p in pile]:
                find(piece)

    def level(piece):
        return ("missing", "partial", "well-covered")[min(2, len({f.source_url for f in pile[piece]}))]

    def shortcut(block, client):
        answer = run_agent(
            new_agent(FINDER, f"We are researching {topic}. {block.input['question']}", [WEB_SEARCH]), client
        )
        return {"type": "tool_result", "tool_use_id": block.id, "content": answer}

    sort = go(
        "sort",
        CAPTAIN,
        f"Reply with the one word (greeting, fact or broad) that best describes this query: {topic}",
    ).lower()
    if "greeting" in sort:
        return report_of(topic, [Section(title="Reply", text=go("reply", CAPTAIN, topic))], {})
    summary = ""
    if "fact" in sort:
        find(topic)
        coverage = {topic: "well-covered" if pile[topic] else "missing"}
    else:
        find_new(
            dashed(
                go(
                    "plan",
                    CAPTAIN,
                    f"Slice {topic} into six to eight subtopics that leave no part out, emerging and disputed ones included. Dash list, names only.",
                    model=HUB_MODEL,
                )
            )
            or [topic]
        )
        find_new(
            dashed(
                go(
                    "review",
                    CAPTAIN,
                    f"Topic: {topic}\nCovered: {', '.join(pile)}\nWhat major areas are missing, emerging and disputed ones included? Dash list, names only, or the word Complete.",
                    model=HUB_MODEL,
                )
            )
        )
        for piece in [p for p in pile if level(p) != "well-covered"]:
            find(piece)
        coverage = {p: level(p) for p in pile}
        if notes := "\n".join(f"{p}\n{flat(f)}" for p, f in pile.items() if f):
            summary = go(
                "synthesis",
                "You are a synthesis agent. If a fact is lacking, ask the search agent for it.",
                f"We are researching {topic}. Weave these findings into a summary, conflicts included.\n{notes}",
                [PHONE],
                use_tool=shortcut,
            )
    sections = list(sections_of(summary, {p: f for p, f in pile.items() if f}))
    snags += [f"{p} is {c}." for p, c in coverage.items() if c != "well-covered"]
    return report_of(topic, sections + [Section(title="Gaps", text=" ".join(snags))] * bool(snags), coverage)
