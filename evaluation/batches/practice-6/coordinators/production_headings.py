# expect: pass
"""Long production prompts with headings and rules, and output schemas."""

import logging
from typing import Literal

import anthropic
from pydantic import BaseModel, Field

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

LEAD = """# Role
You are the coordinator of a multi-agent research service.
# Responsibilities
- Decide how much effort a request deserves.
- Decompose broad requests, and audit the work that comes back.
# Rules
1. Never do research yourself.
2. Subtopics must not overlap. Do not use catch-all labels such as "Other".
3. Always consider emerging and disputed areas."""
RESEARCHER = """# Role
You are a web research subagent with one assignment.
# Source policy
- Prefer primary sources. Never cite a page you did not retrieve.
- If sources conflict, report both. Do not average them.
# When nothing is found
Return an empty list. Do not fill in from memory."""
EDITOR = """# Role
You are the synthesis subagent.
# Rules
- Use only the supplied evidence. Do not add outside knowledge.
- Point out conflicting figures, and areas without evidence."""


class Triage(BaseModel):
    rationale: str
    complexity: Literal["simple_lookup", "broad_research"]


class Decomposition(BaseModel):
    subtopics: list[str] = Field(description="Six to ten short names")


class Audit(BaseModel):
    rationale: str
    uncovered_areas: list[str] = Field(description="Short names; empty if the topic is fully covered")


def coordinator(topic, client):
    evidence = {}

    def lead(task, schema):
        return run_agent(
            new_agent(LEAD, f"## Request\n{topic}\n\n## Task\n{task}", model=HUB_MODEL), client, schema=schema
        )

    def assign(name):
        held = evidence.setdefault(name, [])
        brief = f"## Research goal\n{topic}\n\n## Your assignment\n{name}\n\n## Output\nClaims with source URL and date."
        if held:
            brief += f"\n\n## Already known\n{Findings(findings=held).model_dump_json()}\n\n## Gap\nA second independent source."
        try:
            held += [
                f
                for f in run_agent(
                    new_agent(RESEARCHER, brief, [WEB_SEARCH]), client, schema=Findings
                ).findings
                if f.source_url and f not in held
            ]
        except (anthropic.APIError, BadReply, ValueError):
            logging.warning("Research failed for %s", name)

    def coverage():
        return {
            k: ("missing", "partial", "well-covered")[min(2, len({f.source_url for f in v}))]
            for k, v in evidence.items()
        }

    if lead("Classify the request. A simple lookup asks for one fact.", Triage).complexity == "simple_lookup":
        assign(topic)
        return report_of(topic, sections_of("", evidence), coverage())
    work = lead(
        "Decompose the request into subtopics that together cover all of it.", Decomposition
    ).subtopics
    for _ in range(3):
        for name in work:
            assign(name)
        for name in lead(
            f"Audit coverage against the whole request. What has been left out?\n\n## Researched\n{coverage()}",
            Audit,
        ).uncovered_areas:
            evidence.setdefault(name, [])
        work = [k for k, s in coverage().items() if s != "well-covered"]
        if not work:
            break
    summary = run_agent(
        new_agent(
            EDITOR, f"## Research goal\n{topic}\n\n## Evidence\n{evidence}\n\n## Task\nWrite a summary."
        ),
        client,
    )
    return report_of(topic, sections_of(summary, evidence), coverage())
