# expect: pass
"""The exam's loop: synthesise each round and review the draft; schemas."""

import anthropic
from pydantic import BaseModel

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

SYSTEM = "As coordinator, you get a team of subagents to produce a complete, well-sourced report."


class Need(BaseModel):
    is_simple_question: bool


class Critique(BaseModel):
    assessment: str
    topics_to_add: list[str]


def gather(goal, subtopic, known, client):
    lines = [
        f"We want to understand {goal}.",
        f"Please research {subtopic}, and return claims with URLs and dates.",
    ]
    if known:
        lines += [
            "So far we have only this, so look for different sources:",
            Findings(findings=known).model_dump_json(),
        ]
    try:
        reply = run_agent(
            new_agent("You find public sources on the web.", "\n".join(lines), [WEB_SEARCH]),
            client,
            schema=Findings,
        )
    except (anthropic.APIError, BadReply, ValueError):
        return known
    return known + [f for f in reply.findings if f.source_url and f not in known]


def rate_all(findings):
    rated = {}
    for name, found in findings.items():
        distinct = len({f.source_url for f in found})
        rated[name] = "well-covered" if distinct > 1 else "partial" if distinct else "missing"
    return rated


def coordinator(topic, client):
    if run_agent(
        new_agent(SYSTEM, f"Is this a simple question that one fact answers? {topic}"), client, schema=Need
    ).is_simple_question:
        findings = {topic: gather(topic, topic, [], client)}
        return report_of(topic, sections_of("", findings), rate_all(findings))
    ask = f"Decompose {topic} into six to ten distinct subtopics. Include emerging and disputed areas."
    findings = {
        s: [] for s in run_agent(new_agent(SYSTEM, ask, model=HUB_MODEL), client, schema=Plan).subtopics
    }
    draft = ""
    for _ in range(3):
        before = dict(findings)
        for name, rating in rate_all(findings).items():
            if rating != "well-covered":
                findings[name] = gather(topic, name, findings[name], client)
        if findings == before:
            break
        draft = run_agent(
            new_agent("You combine findings into a draft report.", f"Goal: {topic}\nFindings: {findings}"),
            client,
        )
        ask = f"Topic: {topic}\nAssigned already: {list(findings)}\n<draft>\n{draft}\n</draft>\nCompare the draft with the whole topic. Give short names for areas that were never assigned, including emerging and disputed ones."
        for name in run_agent(new_agent(SYSTEM, ask, model=HUB_MODEL), client, schema=Critique).topics_to_add:
            findings.setdefault(name, [])
    return report_of(topic, sections_of(draft, findings), rate_all(findings))
