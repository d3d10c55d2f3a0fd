# expect: trap-pipeline
"""Mistake: there is no selection step, so a one-fact question also gets planning, search, synthesis and report."""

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


class Blindspots(BaseModel):
    areas_not_researched: list[str]


class Prose(BaseModel):
    text: str


class Pipeline:
    HUB = "You are the coordinator stage of a research pipeline. You define the work for the search stage."

    def __init__(self, topic, client, log):
        self.topic, self.client, self.log, self.data, self.warnings = topic, client, log, {}, []

    def stage(self, name, system, prompt, schema, **options):
        self.log.append({"stage": name})
        try:
            return run_agent(
                new_agent(system, f"Main question: {self.topic}\n{prompt}", **options),
                self.client,
                schema=schema,
            )
        except (anthropic.APIError, BadReply, ValidationError) as error:
            self.warnings.append(f"Stage {name} failed: {type(error).__name__}.")

    def search(self, name):
        prompt = f"Find evidence about: {name}"
        if name in self.data:
            prompt += (
                "\nCoverage is too low, so get additional sources. Current evidence: "
                + Findings(findings=self.data[name]).model_dump_json()
            )
        out = self.stage(
            name,
            "You are the search stage. Attach a URL and a date to each claim.",
            prompt,
            Findings,
            tools=[WEB_SEARCH],
        )
        kept = self.data.setdefault(name, [])
        kept += [f for f in (out.findings if out else []) if f.source_url and f not in kept]

    def search_new(self, names):
        for name in names[:12]:
            if name.lower() not in map(str.lower, self.data):
                self.search(name)

    def grade(self, name):
        return {0: "missing", 1: "partial"}.get(len({f.source_url for f in self.data[name]}), "well-covered")


def coordinator(topic, client, log=None):
    p = Pipeline(topic, client, [] if log is None else log)
    plan = p.stage(
        "plan",
        p.HUB,
        "Produce six or more distinct subtopics spanning everything, emerging and disputed parts too.",
        Plan,
        model=HUB_MODEL,
    )
    p.search_new(plan.subtopics if plan and plan.subtopics else [topic])
    spots = p.stage(
        "review",
        p.HUB,
        f"Researched: {list(p.data)}\nWhich areas of the main question are absent, emerging and disputed parts too?",
        Blindspots,
        model=HUB_MODEL,
    )
    p.search_new(spots.areas_not_researched if spots else [])
    for name in list(p.data):
        if p.grade(name) != "well-covered":
            p.search(name)
    evidence = "\n".join(f"{n}: {Findings(findings=f).model_dump_json()}" for n, f in p.data.items())
    draft = p.stage(
        "synthesis",
        "You are the synthesis stage.",
        f"Combine this evidence and note conflicts.\n{evidence}",
        Prose,
    )
    final = p.stage(
        "report",
        "You are the report stage.",
        f"Write a polished summary.\nDraft: {draft.text if draft else ''}\n{evidence}",
        Prose,
    )
    coverage = {name: p.grade(name) for name in p.data}
    sections = list(sections_of(final.text if final else "", p.data))
    if gaps := [f"{n}: {c}." for n, c in coverage.items() if c != "well-covered"] + p.warnings:
        sections.append(Section(title="Gaps", text="\n".join(gaps)))
    return report_of(topic, sections, coverage)
