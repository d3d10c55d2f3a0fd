# expect: pass
"""The loop as the exam describes it: synthesise, evaluate the synthesis, re-delegate, synthesise again."""

from concurrent.futures import ThreadPoolExecutor

import anthropic
from pydantic import BaseModel, Field, ValidationError

from hubspoke.lab import (
    HUB_MODEL,
    SPOKE_MODEL,
    WEB_SEARCH,
    BadReply,
    Findings,
    Section,
    new_agent,
    report_of,
    run_agent,
    sections_of,
)

ROLES = {
    "hub": "You are the coordinator of a research team. You decompose, delegate and evaluate.",
    "search": "You are the search subagent. Return claims together with source URL and date.",
    "synthesis": "You are the synthesis subagent. Combine findings, keep attribution, and keep both sides of a conflict.",
}


class Effort(BaseModel):
    searchers: int = Field(description="0 for a greeting, 1 for one fact, 5 or more for a broad topic")


class Decomposition(BaseModel):
    core_subtopics: list[str]
    emerging_or_disputed_subtopics: list[str]


class Gap(BaseModel):
    area: str = Field(description="A short name")
    why_it_matters: str


class Evaluation(BaseModel):
    gaps: list[Gap]


def coordinator(topic, client):
    findings, failures = {}, {}

    def task(name, role, prompt, schema=None, model=SPOKE_MODEL):
        try:
            value = run_agent(
                new_agent(ROLES[role], prompt, [WEB_SEARCH] if role == "search" else [], model),
                client,
                schema=schema,
            )
            failures.pop(name, None)
            return value
        except (anthropic.APIError, BadReply, ValidationError) as error:
            failures[name] = type(error).__name__

    def search(name):
        known = findings.get(name, [])
        prompt = f"GOAL\n{topic}\n\nYOUR SUBTOPIC\n{name}"
        if name in findings:
            prompt += (
                "\n\nWHAT IS MISSING\nAt least two different sources.\n\nALREADY KNOWN\n"
                + Findings(findings=known).model_dump_json()
            )
        result = task(name, "search", prompt, Findings)
        return known + [f for f in (result.findings if result else []) if f.source_url and f not in known]

    def rating(name):
        return {0: "missing", 1: "partial"}.get(
            len({f.source_url for f in findings.get(name, [])}), "well-covered"
        )

    effort = task(
        "selection", "hub", f"How many search subagents does this query need?\nQuery: {topic}", Effort
    )
    count, draft, absent = effort.searchers if effort else 5, "", []
    if count == 0:
        return report_of(topic, [Section(title="Reply", text=task("reply", "hub", topic) or "Hello.")], {})
    if count == 1:
        findings[topic] = search(topic)
        coverage = {topic: "well-covered" if findings[topic] else "missing"}
    else:
        d = task(
            "decomposition",
            "hub",
            f"Decompose the full breadth of this topic into 5 to 10 distinct, briefly named subtopics.\nTopic: {topic}",
            Decomposition,
            HUB_MODEL,
        )
        targets = list(dict.fromkeys(d.core_subtopics + d.emerging_or_disputed_subtopics if d else []))[
            :12
        ] or [topic]
        for iteration in range(3):
            with ThreadPoolExecutor(8) as pool:
                update = dict(zip(targets, pool.map(search, targets)))
            progress = any(found != findings.get(n, []) for n, found in update.items())
            findings.update(update)
            if iteration and not progress:
                break
            if progress:
                evidence = "\n".join(
                    f"{n}: {Findings(findings=f).model_dump_json()}" for n, f in findings.items()
                )
                draft = (
                    task(
                        "synthesis",
                        "synthesis",
                        f"GOAL\n{topic}\n\nWrite a concise synthesis.\n\nFINDINGS\n{evidence}",
                    )
                    or draft
                )
            review = task(
                "evaluation",
                "hub",
                f"Topic: {topic}\nAssigned subtopics: {', '.join(findings)}\n<draft>\n{draft}\n</draft>\n"
                "Evaluate the draft against the whole topic. Which areas, including emerging and disputed ones, were never assigned?",
                Evaluation,
                HUB_MODEL,
            )
            absent = list(
                dict.fromkeys(
                    g.area
                    for g in (review.gaps if review else [])
                    if g.area.lower() not in map(str.lower, findings)
                )
            )
            targets = [n for n in findings if rating(n) != "well-covered"] + absent[: 12 - len(findings)]
            if not targets:
                break
        coverage = {n: rating(n) for n in [*findings, *absent]}
    sections = sections_of(draft, findings)
    notes = [f"Coverage of {n} is {s}." for n, s in coverage.items() if s != "well-covered"] + [
        f"{n} failed: {e}." for n, e in failures.items()
    ]
    if notes:
        sections.append(Section(title="Gaps", text="\n".join(notes)))
    return report_of(topic, sections, coverage)
