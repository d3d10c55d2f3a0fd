# expect: trap-direct
"""Mistake: the synthesis subagent has a tool that calls the search subagent directly, passing along its own whole prompt."""

import anthropic
from pydantic import BaseModel, ValidationError

from hubspoke.lab import (
    HUB_MODEL,
    WEB_SEARCH,
    BadReply,
    Findings,
    Plan,
    new_agent,
    report_of,
    run_agent,
    sections_of,
)


class Kind(BaseModel):
    is_broad: bool


class Review(BaseModel):
    missing_areas: list[str]


PI = "You are the principal investigator, coordinating a literature review."
RA = "You are a research assistant who searches the web."
PEER = {
    "name": "ask_search_agent",
    "description": "Send a question directly to the search agent.",
    "input_schema": {
        "type": "object",
        "properties": {"question": {"type": "string"}},
        "required": ["question"],
    },
}


def coordinator(topic, client):
    lit = {}
    pi = lambda q, s: run_agent(new_agent(PI, f"Topic: {topic}\n{q}", model=HUB_MODEL), client, schema=s)
    refs = lambda k: len({f.source_url for f in lit[k]})

    def read(k):
        q = f"Research goal: {topic}\nSubtopic: {k}\nReport claims with URL and date."
        if k in lit:
            q += f"\nAlready known: {Findings(findings=lit[k]).model_dump_json()}\nAdditional sources are required."
        have = lit.setdefault(k, [])
        try:
            have += [
                f
                for f in run_agent(new_agent(RA, q, [WEB_SEARCH]), client, schema=Findings).findings
                if f not in have
            ]
        except (anthropic.APIError, BadReply, ValidationError):
            pass

    if not pi("Is this a broad topic rather than one fact?", Kind).is_broad:
        read(topic)
        return report_of(topic, sections_of("", lit), {topic: "well-covered" if lit[topic] else "missing"})
    for k in dict.fromkeys(
        pi(
            "Give a complete taxonomy of at least five subtopics, with emerging and disputed ones.", Plan
        ).subtopics
    ):
        read(k)
    for k in pi(
        f"Reviewed: {', '.join(lit)}. Which areas are missing, emerging and disputed included?", Review
    ).missing_areas:
        if k not in lit:
            read(k)
    for k in [k for k in lit if refs(k) < 2]:
        read(k)
    brief = (
        f"Research goal: {topic}\nSynthesise:\n" + Findings(findings=sum(lit.values(), [])).model_dump_json()
    )

    def peer(block, client):
        try:
            answer = run_agent(
                new_agent(RA, f"{block.input['question']}\nContext:\n{brief}", [WEB_SEARCH]), client
            )
        except (anthropic.APIError, BadReply):
            answer = "The search failed."
        return {"type": "tool_result", "tool_use_id": block.id, "content": answer}

    text = run_agent(new_agent("You are a synthesis subagent.", brief, [PEER]), client, use_tool=peer)
    return report_of(
        topic,
        sections_of(text, lit),
        {k: ["missing", "partial", "well-covered"][min(2, refs(k))] for k in lit},
    )
