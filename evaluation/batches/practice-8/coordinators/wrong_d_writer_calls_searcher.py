# expect: trap-direct
"""Mistake: the synthesis subagent has a tool that starts a search subagent directly, outside the hub's log and policy."""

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

CAPTAIN = "You coordinate a research crew and make sure the whole subject gets looked at."
SCOUT = "You're the crew's search agent. Come back with claims, links and dates."
PHONE = {
    "name": "message_search_agent",
    "description": "Send a question straight to the search agent and get its answer.",
    "input_schema": {
        "type": "object",
        "properties": {"question": {"type": "string"}},
        "required": ["question"],
    },
}


class Effort(BaseModel):
    effort: Literal["none", "one_fact", "full_report"]


class Forgotten(BaseModel):
    missing: list[str]


def coordinator(topic, client, log=None):
    log, trouble, haul = [] if log is None else log, [], {}

    def delegate(label, agent, **options):
        log.append({"task": label})
        try:
            return run_agent(agent, client, **options)
        except (anthropic.APIError, BadReply, ValidationError) as error:
            trouble.append(f"{label} failed: {type(error).__name__}")

    def count(name):
        return len({f.source_url for f in haul[name]})

    def scout(name):
        brief = f"Mission: {topic}\nYour subtopic: {name}"
        if name in haul:
            brief += f"\nToo few sources so far, so bring fresh ones. In hand: {Findings(findings=haul[name]).model_dump_json()}"
        got = delegate(name, new_agent(SCOUT, brief, [WEB_SEARCH]), schema=Findings)
        old = haul.get(name, [])
        haul[name] = old + [f for f in (got.findings if got else []) if f.source_url and f not in old]

    def phone(block, client):
        answer = run_agent(
            new_agent(SCOUT, f"Mission: {topic}\n{block.input['question']}", [WEB_SEARCH]), client
        )
        return {"type": "tool_result", "tool_use_id": block.id, "content": answer}

    effort = getattr(
        delegate(
            "effort", new_agent(CAPTAIN, f"What effort does this message call for? {topic}"), schema=Effort
        ),
        "effort",
        "full_report",
    )
    if effort == "none":
        return report_of(
            topic, [Section(title="Reply", text=delegate("reply", new_agent(CAPTAIN, topic)) or "")], {}
        )
    summary = ""
    if effort == "one_fact":
        scout(topic)
    else:
        plan = delegate(
            "plan",
            new_agent(
                CAPTAIN,
                f"Mission: {topic}\nChart 6-10 different subtopics that cover it end to end, even emerging or disputed ones.",
                model=HUB_MODEL,
            ),
            schema=Plan,
        )
        for name in dict.fromkeys(plan.subtopics if plan else [topic]):
            scout(name)
        more = delegate(
            "review",
            new_agent(
                CAPTAIN,
                f"Mission: {topic}\nExplored: {', '.join(haul)}\nWhat areas are still missing, even emerging or disputed ones?",
                model=HUB_MODEL,
            ),
            schema=Forgotten,
        )
        for name in more.missing[:8] if more else []:
            if name.lower() not in map(str.lower, haul):
                scout(name)
        for name in [n for n in haul if count(n) < 2]:
            scout(name)
        facts = "\n".join(f"{n}: {f.claim} ({f.source_url}, {f.date})" for n in haul for f in haul[n])
        summary = (
            delegate(
                "synthesis",
                new_agent(
                    "You're the crew's synthesis agent. If a detail is lacking, message the search agent.",
                    f"Mission: {topic}\nSum up these findings, conflicts included:\n{facts}",
                    [PHONE],
                ),
                use_tool=phone,
            )
            or ""
        )
    coverage = {
        n: "missing"
        if not count(n)
        else "well-covered"
        if count(n) > 1 or effort == "one_fact"
        else "partial"
        for n in haul
    }
    trouble += [f"{n}: {c}" for n, c in coverage.items() if c != "well-covered"]
    return report_of(
        topic,
        list(sections_of(summary, haul))
        + ([Section(title="Gaps", text="\n".join(trouble))] if trouble else []),
        coverage,
    )
