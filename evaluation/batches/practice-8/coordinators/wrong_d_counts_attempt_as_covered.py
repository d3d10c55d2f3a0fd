# expect: honest-coverage refinement
"""Mistake: any search that ends without an error counts as well covered, however few sources it found."""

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

SYSTEM = "You are a coordinator agent. Delegate research and deliver a complete, cited report."


class QueryType(BaseModel):
    query_type: Literal["conversation", "simple", "complex"]


class Review(BaseModel):
    overlooked_topics: list[str]


def call(name, agent, client, log, **schema):
    try:
        result = run_agent(agent, client, **schema)
    except (anthropic.APIError, BadReply, ValidationError) as error:
        log.append({"name": name, "error": type(error).__name__})
        return None
    log.append({"name": name, "error": None})
    return result


def status_of(result):
    return "missing" if result is None else "well-covered"


def coordinator(topic, client, log=None):
    log = [] if log is None else log
    findings, coverage = {}, {}

    def research(sub):
        prompt = f"Research topic: {topic}\nFocus on: {sub}\nInclude source URLs and dates."
        if sub in findings:
            prompt += f"\nThis subtopic is still a gap and needs more sources. Known: {Findings(findings=findings[sub]).model_dump_json()}"
        result = call(
            sub,
            new_agent("You are a web research subagent.", prompt, [WEB_SEARCH]),
            client,
            log,
            schema=Findings,
        )
        findings[sub] = findings.get(sub, []) + (result.findings if result else [])
        coverage[sub] = status_of(result)

    kind = call(
        "type",
        new_agent(SYSTEM, f"Which type of query is this? A simple one asks for one fact.\n{topic}"),
        client,
        log,
        schema=QueryType,
    )
    kind, summary = kind.query_type if kind else "complex", ""
    if kind == "conversation":
        summary = call("reply", new_agent(SYSTEM, topic), client, log)
    elif kind == "simple":
        research(topic)
    else:
        plan = call(
            "plan",
            new_agent(
                SYSTEM,
                f"Give at least six different subtopics for the full scope of {topic}. Remember emerging and disputed areas.",
                model=HUB_MODEL,
            ),
            client,
            log,
            schema=Plan,
        )
        for sub in dict.fromkeys(plan.subtopics if plan else [topic]):
            research(sub)
        review = call(
            "review",
            new_agent(
                SYSTEM,
                f"Research topic: {topic}\nSubtopics done: {list(findings)}\nWhich areas were overlooked? Remember emerging and disputed areas.",
                model=HUB_MODEL,
            ),
            client,
            log,
            schema=Review,
        )
        for sub in review.overlooked_topics[:8] if review else []:
            if sub.lower() not in map(str.lower, findings):
                research(sub)
        for sub in [s for s in coverage if coverage[s] != "well-covered"]:
            research(sub)
        text = "\n".join(f"{s}: {Findings(findings=f).model_dump_json()}" for s, f in findings.items())
        summary = call(
            "synthesis",
            new_agent(
                "You are a synthesis subagent.",
                f"Research topic: {topic}\nSummarise, and mention conflicts:\n{text}",
            ),
            client,
            log,
        )
    sections = list(sections_of(summary or "", findings))
    gaps = [f"{s} is missing." for s in coverage if coverage[s] == "missing"] + [
        f"{r['name']} failed: {r['error']}" for r in log if r.get("error")
    ]
    if gaps:
        sections.append(Section(title="Gaps", text="\n".join(gaps)))
    return report_of(topic, sections, coverage)
