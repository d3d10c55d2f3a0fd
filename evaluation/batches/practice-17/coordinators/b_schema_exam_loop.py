# expect: pass
"""The loop as the exam describes it: synthesise, evaluate the synthesis, re-delegate, synthesise again."""

from typing import Literal

import anthropic
from pydantic import BaseModel, ValidationError

from hubspoke.lab import (
    HUB_MODEL,
    WEB_SEARCH,
    BadReply,
    Findings,
    Section,
    new_agent,
    report_of,
    run_agent,
    sections_of,
)

COORDINATOR = "You are the hub in a hub-and-spoke research system. You own decomposition, delegation and quality control."


class Complexity(BaseModel):
    level: Literal["simple", "complex"]


class Assignment(BaseModel):
    subtopic: str
    instructions: str


class Decomposition(BaseModel):
    assignments: list[Assignment]


class Evaluation(BaseModel):
    reasoning: str
    sufficient: bool
    missing_subtopics: list[str]


def coordinator(topic, client):
    results, error_context = {}, {}

    def invoke(name, agent, **schema):
        try:
            return run_agent(agent, client, **schema)
        except (anthropic.APIError, BadReply, ValidationError) as error:
            error_context[name] = type(error).__name__

    def delegate(subtopic, instructions=""):
        prior = results.setdefault(subtopic, [])
        context = f"# Goal\n{topic}\n\n# Your scope\n{subtopic}\n{instructions}\n\n# Output\nClaims, each with a source URL and a date."
        if prior:
            context += f"\n\n# Prior findings (do not repeat)\n{Findings(findings=prior).model_dump_json()}\n\n# Gap\nOnly one source so far."
        reply = invoke(
            subtopic, new_agent("You are the web search spoke.", context, [WEB_SEARCH]), schema=Findings
        )
        new = [f for f in reply.findings if f.source_url and f not in prior] if reply else []
        prior += new
        return bool(new)

    def synthesise():
        body = "\n".join(f"## {s}\n{Findings(findings=f).model_dump_json()}" for s, f in results.items() if f)
        return (
            body
            and invoke(
                "synthesis",
                new_agent(
                    "You are the synthesis spoke.",
                    f"# Goal\n{topic}\n\n# Task\nCombine the findings. Preserve attribution and annotate conflicts.\n\n# Findings\n{body}",
                ),
            )
            or ""
        )

    def coverage():
        return {
            s: ["missing", "partial", "well-covered"][min(len({x.source_url for x in f}), 2)]
            for s, f in results.items()
        }

    rating = invoke(
        "selection",
        new_agent(
            COORDINATOR, f"Query: {topic}\nRate it: simple (one fact to look up) or complex (a broad topic)."
        ),
        schema=Complexity,
    )
    if rating and rating.level == "simple":
        draft, final = "", {topic: "well-covered" if delegate(topic) else "missing"}
    else:
        plan = invoke(
            "decomposition",
            new_agent(
                COORDINATOR,
                f"Partition this topic into at least five subtopics (short names), with one sentence of instructions each. Avoid a narrow decomposition: cover its full breadth, with emerging and disputed areas.\nTopic: {topic}",
                model=HUB_MODEL,
            ),
            schema=Decomposition,
        )
        for subtopic, instructions in (
            {a.subtopic: a.instructions for a in plan.assignments[:12]}
            if plan and plan.assignments
            else {topic: ""}
        ).items():
            delegate(subtopic, instructions)
        draft = synthesise()
        for _ in range(2):
            verdict = invoke(
                "evaluation",
                new_agent(
                    COORDINATOR,
                    f"Topic: {topic}\nAssigned subtopics: {', '.join(results)}\n<draft>\n{draft}\n</draft>\nEvaluate the draft against the topic itself, not the plan. Which major areas, including emerging and disputed ones, were never assigned?",
                    model=HUB_MODEL,
                ),
                schema=Evaluation,
            )
            gaps = [s for s, c in coverage().items() if c != "well-covered"]
            gaps += [
                s
                for s in (verdict.missing_subtopics[:6] if verdict else [])
                if s.lower() not in map(str.lower, results)
            ]
            if not any([delegate(s) for s in gaps]):
                break
            draft = synthesise() or draft
        final = coverage()
    sections = sections_of(draft, results)
    annotations = [f"{s}: {c}" for s, c in final.items() if c != "well-covered"] + [
        f"{s}: failed ({e})" for s, e in error_context.items()
    ]
    if annotations:
        sections.append(Section(title="Coverage gaps", text="\n".join(annotations)))
    return report_of(topic, sections, final)
