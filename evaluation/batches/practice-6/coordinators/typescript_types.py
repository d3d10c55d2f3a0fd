# expect: pass
"""Reply shapes given as TypeScript types, with recursion for refinement."""

import json
import re

from anthropic import APIError

from hubspoke.lab import (
    HUB_MODEL,
    SPOKE_MODEL,
    WEB_SEARCH,
    BadReply,
    Finding,
    new_agent,
    report_of,
    run_agent,
    sections_of,
)

ORCH = "You are the orchestrator of a multi-agent research app."


def typed(client, system, prompt, ts, tools=(), model=HUB_MODEL):
    full = f"{prompt}\n\nRespond with JSON only, matching this type:\n```ts\n{ts}\n```"
    raw = run_agent(new_agent(system, full, list(tools), model), client)
    return json.loads(re.search(r"\{.*\}", raw, re.S).group())


def load(client, topic, key, cached):
    prompt = f"Research goal: {topic}\nYour scope: {key}"
    if cached:
        prompt += f"\nWe already have {[f.model_dump() for f in cached]}. Find additional sources."
    try:
        data = typed(
            client,
            "You are a web search agent.",
            prompt,
            "interface Result { hits: { text: string; sourceUrl: string; publishedAt: string }[] }",
            [WEB_SEARCH],
            SPOKE_MODEL,
        )
        return cached + [
            Finding(claim=h["text"], source_url=h["sourceUrl"], date=h["publishedAt"] or "")
            for h in data["hits"]
            if h["sourceUrl"]
        ]
    except (APIError, BadReply, AttributeError, KeyError, ValueError):
        return cached


def status(items):
    size = len({f.source_url for f in items})
    return "well-covered" if size > 1 else "partial" if size else "missing"


def settle(client, topic, state, depth):
    state = {k: v if status(v) == "well-covered" else load(client, topic, k, v) for k, v in state.items()}
    review = typed(
        client,
        ORCH,
        f"Topic: {topic}\nResearched so far: {json.dumps(list(state))}\nWhat areas of the full topic are missing? Consider emerging and disputed ones.",
        "interface Review { missingAreas: string[] }",
    )
    state |= {k: [] for k in review["missingAreas"] if k not in state}
    if depth == 0 or all(status(v) == "well-covered" for v in state.values()):
        return state
    return settle(client, topic, state, depth - 1)


def coordinator(topic, client):
    route = typed(
        client, ORCH, f"Classify this query: {topic}", 'type Route = { kind: "singleFact" | "broadTopic" }'
    )
    if route["kind"] == "singleFact":
        state, summary = {topic: load(client, topic, topic, [])}, ""
    else:
        plan = typed(
            client,
            ORCH,
            f"Decompose into at least 6 disjoint subtopics covering the entire topic, including emerging and disputed areas.\nTopic: {topic}",
            "interface Plan { subtopics: Array<{ title: string }> }",
        )
        state = settle(client, topic, {s["title"]: [] for s in plan["subtopics"]}, 2)
        summary = typed(
            client,
            "You are a synthesis agent.",
            f"Research goal: {topic}\nSummarise these findings: {state}",
            "interface Out { summary: string }",
            model=SPOKE_MODEL,
        )["summary"]
    return report_of(topic, sections_of(summary, state), {k: status(v) for k, v in state.items()})
