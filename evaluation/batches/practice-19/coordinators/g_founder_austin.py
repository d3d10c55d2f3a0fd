# expect: pass
"""Cody, 33, startup founder. An orchestrator: the model decides, the code keeps the books."""

import anthropic
from pydantic import ValidationError

from hubspoke.lab import (
    HUB_MODEL,
    WEB_SEARCH,
    BadReply,
    Findings,
    new_agent,
    report_of,
    run_agent,
    sections_of,
)

SYSTEM = """You're the coordinator of a research team. You never research yourself; use the delegate_research tool.
Simple factual question: delegate once, then answer.
Broad topic: break it into 5+ non-overlapping subtopics that cover the whole space, including emerging and disputed areas, and delegate each.
When results land, compare them against the topic, not your plan. Delegate any area you missed, and re-delegate once any subtopic with under two sources. Then stop."""
TOOL = {
    "name": "delegate_research",
    "description": "Send one subtopic to a fresh web search subagent and get its findings.",
    "input_schema": {
        "type": "object",
        "properties": {
            "subtopic": {"type": "string", "description": "Short name. Reuse the same name for a follow-up."}
        },
        "required": ["subtopic"],
    },
}


def coordinator(topic, client):
    db, tries = {}, {}
    n = lambda k: len({f.source_url for f in db[k]})

    def delegate(k):
        if tries.get(k, 0) >= 2 or (k in db and n(k) >= 2):
            return "No more searches on this subtopic."
        brief = f"Big picture: {topic}\nYou own: {k}\nShip findings with source URL and date."
        if k in db:
            brief += f"\nAlready known: {Findings(findings=db[k]).model_dump_json()}\nMissing: a second source. Find new ones."
        tries[k] = tries.get(k, 0) + 1
        db.setdefault(k, [])
        try:
            got = run_agent(
                new_agent("You're a web researcher. Sourced facts only.", brief, [WEB_SEARCH]),
                client,
                schema=Findings,
            ).findings
        except (anthropic.APIError, BadReply, ValidationError) as e:
            return f"Search on {k} failed: {type(e).__name__}"
        db[k] += [f for f in got if f.source_url and f not in db[k]]
        return f"{k}: {n(k)} source(s). " + Findings(findings=db[k]).model_dump_json()

    chat = [{"role": "user", "content": topic}]
    for _ in range(8):
        r = client.messages.create(
            model=HUB_MODEL, max_tokens=8000, system=SYSTEM, tools=[TOOL], messages=chat
        )
        if r.stop_reason != "tool_use":
            break
        chat += [
            {"role": "assistant", "content": r.content},
            {
                "role": "user",
                "content": [
                    {"type": "tool_result", "tool_use_id": b.id, "content": delegate(b.input["subtopic"])}
                    for b in r.content
                    if b.type == "tool_use"
                ],
            },
        ]
    text = "".join(b.text for b in r.content if b.type == "text")
    need = 2 if len(db) > 1 else 1
    if need == 2:
        text = run_agent(
            new_agent(
                "You write tight executive summaries from supplied findings.",
                f"Topic: {topic}\nSummarize:\n" + Findings(findings=sum(db.values(), [])).model_dump_json(),
            ),
            client,
        )
    return report_of(
        topic,
        sections_of(text, db),
        {k: "well-covered" if n(k) >= need else "partial" if n(k) else "missing" for k in db},
    )
