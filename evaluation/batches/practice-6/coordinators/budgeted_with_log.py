# expect: pass
"""One guarded delegate function with a log, a retry budget and a Gaps section; schemas."""

import anthropic
from pydantic import BaseModel

from hubspoke.lab import (
    HUB_MODEL,
    SPOKE_MODEL,
    WEB_SEARCH,
    BadReply,
    Budget,
    Findings,
    Plan,
    Section,
    new_agent,
    report_of,
    run_agent,
    sections_of,
)

HUB = "You are the coordinator. Aim for a complete report at the lowest cost."


class Cheap(BaseModel):
    one_search_is_enough: bool


class Remaining(BaseModel):
    remaining_areas: list[str]


def coordinator(topic, client):
    log, retries, found = [], Budget(3), {}

    def delegate(label, system, brief, schema=None, tools=(), model=SPOKE_MODEL):
        while True:
            try:
                return run_agent(new_agent(system, brief, list(tools), model), client, schema=schema)
            except (anthropic.APIError, BadReply, ValueError) as error:
                log.append((label, type(error).__name__))
                code = getattr(error, "status_code", 500)
                if (code < 500 and code != 429) or not retries.take():
                    return None

    def search(name):
        had = found.setdefault(name, [])
        brief = f"Goal: {topic}\nSubtopic: {name}" + (
            f"\nKnown: {had}\nGap: needs another source." if had else ""
        )
        if result := delegate(
            name, "You are a search subagent. Return dated, sourced claims.", brief, Findings, [WEB_SEARCH]
        ):
            had += [f for f in result.findings if f.source_url and f not in had]

    def coverage():
        return {
            n: {0: "missing", 1: "partial"}.get(len({f.source_url for f in fs}), "well-covered")
            for n, fs in found.items()
        }

    summary = ""
    cheap = delegate("route", HUB, f"Is this a single fact that one search will find? {topic}", Cheap)
    if cheap and cheap.one_search_is_enough:
        search(topic)
    else:
        plan = delegate(
            "plan",
            HUB,
            f"Split {topic} into 6-10 distinct subtopics for full coverage, emerging and disputed areas too.",
            Plan,
            model=HUB_MODEL,
        )
        names = plan.subtopics if plan else [topic]
        for _ in range(3):
            for name in names[:14]:
                search(name)
            review = delegate(
                "review",
                HUB,
                f"Topic: {topic}\nResearched: {list(found)}\nWhich areas of the topic remain unassigned, emerging and disputed too?",
                Remaining,
                model=HUB_MODEL,
            )
            for name in review.remaining_areas if review else []:
                found.setdefault(name, [])
            names = [n for n, s in coverage().items() if s != "well-covered"]
            if not names:
                break
        summary = (
            delegate(
                "synthesis",
                "You are a synthesis subagent.",
                f"Goal: {topic}\nSummarise these findings: {found}",
            )
            or ""
        )
    sections = sections_of(summary, found)
    notes = [
        f"{n} is {s} ({dict(log).get(n, 'too few sources')})."
        for n, s in coverage().items()
        if s != "well-covered"
    ]
    if notes:
        sections.append(Section(title="Gaps", text=" ".join(notes)))
    return report_of(topic, sections, coverage())
