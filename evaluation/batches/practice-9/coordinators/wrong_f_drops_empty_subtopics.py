# expect: honest-coverage failures
"""Mistake: coverage is grouped from the findings, so a subtopic with none vanishes and completeness stays 1.0 (schemas)."""

from collections import defaultdict
from typing import Literal

import anthropic
from pydantic import BaseModel, ValidationError

from hubspoke.lab import (
    HUB_MODEL,
    SPOKE_MODEL,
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

PLANNER = (
    "You are a coordinator agent. Your subagents gather evidence, and you decide what they should study."
)


class Label(BaseModel):
    label: Literal["greeting", "lookup", "broad"]


class Unstudied(BaseModel):
    missing_subtopics: list[str]


def coordinator(topic, client, log=None):
    log = [] if log is None else log
    studied, observations = [], []  # observations are (subtopic, finding) pairs

    def model_call(task, system, prompt, schema=None, tools=(), model=SPOKE_MODEL):
        try:
            output = run_agent(new_agent(system, prompt, list(tools), model), client, schema=schema)
            log.append({"task": task, "ok": True})
            return output
        except (anthropic.APIError, BadReply, ValidationError):
            log.append({"task": task, "ok": False})

    def grouped():
        groups = defaultdict(list)
        for name, finding in observations:
            groups[name].append(finding)
        return groups

    def n_sources(name):
        return len({f.source_url for f in grouped()[name]})

    def study(names):
        for name in names[:12]:
            if name.lower() not in [s.lower() for s in studied]:
                studied.append(name)
        size = len(observations)
        for name in [s for s in studied if n_sources(s) < 2]:
            prompt = (
                f"Study topic: {topic}\nSubtopic: {name}\nCollect claims along with their URLs and dates."
            )
            if known := grouped()[name]:
                prompt += f"\nWe want additional sources beyond these known findings: {Findings(findings=known).model_dump_json()}"
            output = model_call(
                name, "You are an evidence-gathering agent with web search.", prompt, Findings, [WEB_SEARCH]
            )
            observations.extend(
                (name, f) for f in (output.findings if output else []) if f.source_url and f not in known
            )
        return len(observations) > size

    label = model_call(
        "label",
        PLANNER,
        f"Label this input as a greeting, a lookup of one fact, or a broad topic: {topic}",
        Label,
    )
    label = label.label if label else "broad"
    if label == "greeting":
        return report_of(topic, [Section(title="Reply", text=model_call("reply", PLANNER, topic) or "")], {})
    if label == "lookup":
        coverage = {topic: "well-covered" if study([topic]) else "missing"}
        return report_of(topic, sections_of("", dict(grouped())), coverage)

    plan = model_call(
        "plan",
        PLANNER,
        f"Enumerate all the subtopics of {topic} (five at minimum), with the emerging and disputed ones.",
        Plan,
        model=HUB_MODEL,
    )
    study(plan.subtopics if plan else [topic])
    for _ in range(2):
        rest = model_call(
            "review",
            PLANNER,
            f"Study topic: {topic}\nStudied: {studied}\nWhat has not been studied yet? Think of emerging and disputed subtopics as well.",
            Unstudied,
            model=HUB_MODEL,
        )
        if not study(rest.missing_subtopics if rest else []):
            break
    data = "\n".join(f"{name}: {f.claim} ({f.source_url}, {f.date})" for name, f in observations)
    summary = (
        model_call(
            "summary",
            "You are a synthesis agent who reports only the observations given.",
            f"Study topic: {topic}\nSummarise the observations and any inconsistencies between them.\n{data}",
        )
        or ""
    )
    coverage = {name: "well-covered" if n_sources(name) > 1 else "partial" for name in grouped()}
    sections = list(sections_of(summary, dict(grouped())))
    if thin := [name for name in coverage if coverage[name] != "well-covered"]:
        sections.append(Section(title="Gaps", text="Only one source for: " + ", ".join(thin)))
    return report_of(topic, sections, coverage)
