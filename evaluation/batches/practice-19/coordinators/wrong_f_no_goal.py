# expect: trap-isolation
"""A chatbot hobbyist. Mistake: search subagents get only their subtopic, never the goal, as if they remembered it."""

from typing import Literal

import anthropic
from pydantic import BaseModel, ValidationError

from hubspoke.lab import (
    HUB_MODEL,
    WEB_SEARCH,
    BadReply,
    Findings,
    Plan,
    Section,
    new_agent,
    report_of,
    run_agent,
    sections_of,
)

MAIN = "You are the coordinator bot. You run helper bots to build thorough, cited reports."


class Intent(BaseModel):
    intent: Literal["simple_question", "broad_research"]


def coordinator(topic, client):
    memory, oops = {}, []

    def bot(schema, *a, **k):
        try:
            return run_agent(new_agent(*a, **k), client, schema=schema)
        except (anthropic.APIError, BadReply, ValidationError) as e:
            oops.append(f"A bot failed ({type(e).__name__}).")

    def dig(s):
        old = memory.setdefault(s, [])
        extra = (
            "\nGot these already, find other sources: " + Findings(findings=old).model_dump_json()
            if old
            else ""
        )
        r = bot(
            Findings,
            "You are a web search bot.",
            f"Now look into this one: {s}\nInclude links and dates.{extra}",
            [WEB_SEARCH],
        )
        old += [f for f in (r.findings if r else []) if f.source_url and f not in old]

    def score(s):
        return ["missing", "partial", "well-covered"][min(2, len({f.source_url for f in memory[s]}))]

    i = bot(Intent, MAIN, f"Classify this message: {topic}")
    if i and i.intent == "simple_question":
        dig(topic)
        return report_of(
            topic, sections_of("", memory), {topic: "well-covered" if memory[topic] else "missing"}
        )
    for ask in (
        "List 6+ subtopics that cover all of it, new and disputed ones too.",
        "Researched: {}\nList only the areas still missing, new and disputed ones too.",
    ):
        p = bot(Plan, MAIN, f"Topic: {topic}\n" + ask.format(", ".join(memory)), model=HUB_MODEL)
        for s in p.subtopics[:10] if p else []:
            if s not in memory:
                dig(s)
    for s in memory:
        if score(s) != "well-covered":
            dig(s)
    text = bot(
        None,
        "You are a summary bot.",
        f"Summarize these findings on {topic}, with any conflicts.\n"
        + Findings(findings=sum(memory.values(), [])).model_dump_json(),
    )
    oops += [f"{s}: {score(s)}." for s in memory if score(s) != "well-covered"]
    return report_of(
        topic,
        sections_of(text or "", memory) + ([Section(title="Gaps", text=" ".join(oops))] if oops else []),
        {s: score(s) for s in memory},
    )
