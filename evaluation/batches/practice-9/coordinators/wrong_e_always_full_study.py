# expect: trap-pipeline
"""Mistake: there is no selection step, so a one-fact question gets the plan, the searchers and synthesis (schemas)."""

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

SUPERVISOR = (
    "You coordinate a group of graduate students doing background research. Thoroughness is the priority."
)


class Neglected(BaseModel):
    neglected_areas: list[str]


class Study:
    def __init__(self, topic, client, log):
        self.topic, self.client, self.log, self.notebook, self.mishaps = topic, client, log, {}, []

    def ask(self, what, system, prompt, schema=None, tools=(), model=SPOKE_MODEL):
        self.log.append({"task": what})
        try:
            return run_agent(new_agent(system, prompt, list(tools), model), self.client, schema=schema)
        except (anthropic.APIError, BadReply, ValidationError) as e:
            self.mishaps.append(f"A request on {what} failed ({type(e).__name__}).")

    def read_up(self, area):
        prompt = f"Our project is on {self.topic}. Read up on this subtopic: {area}\nNote the source URL and date of each finding."
        if area in self.notebook:
            prompt += (
                "\nWe require additional sources. Notes to date: "
                + Findings(findings=self.notebook[area]).model_dump_json()
            )
        notes = self.notebook.setdefault(area, [])
        result = self.ask(
            area, "You are a student who does literature searches on the web.", prompt, Findings, [WEB_SEARCH]
        )
        notes.extend([f for f in (result.findings if result else []) if f.source_url and f not in notes])

    def cover(self, areas):
        for area in areas[:9]:
            if area.lower() not in {a.lower() for a in self.notebook}:
                self.read_up(area)

    def mark(self, area):
        return {0: "missing", 1: "partial"}.get(
            len({f.source_url for f in self.notebook[area]}), "well-covered"
        )


def coordinator(topic, client, log=None):
    s = Study(topic, client, [] if log is None else log)
    plan = s.ask(
        "outline",
        SUPERVISOR,
        f"Outline at least five (at most eight) separate subtopics giving a complete treatment of: {topic}\nRecent and contested lines of work should appear.",
        Plan,
        model=HUB_MODEL,
    )
    s.cover(plan.subtopics if plan else [topic])
    extra = s.ask(
        "critique",
        SUPERVISOR,
        f"Project: {topic}\nRead so far: {', '.join(s.notebook)}\nWhich major areas of the project have been neglected, recent and contested ones included?",
        Neglected,
        model=HUB_MODEL,
    )
    s.cover(extra.neglected_areas if extra else [])
    for area in list(s.notebook):
        if s.mark(area) != "well-covered":
            s.read_up(area)
    kept = {a: n for a, n in s.notebook.items() if n}
    pages = "\n".join(f"{a}: {Findings(findings=n).model_dump_json()}" for a, n in kept.items())
    summary = pages and s.ask(
        "write-up",
        "You are a student who writes up the group's notes.",
        f"Summarise these findings on {topic}, remarking on disagreements.\n{pages}",
    )
    coverage = {a: s.mark(a) for a in s.notebook}
    sections = list(sections_of(summary or "", kept))
    if caveats := [f"{a}: {c}." for a, c in coverage.items() if c != "well-covered"] + s.mishaps:
        sections.append(Section(title="Gaps", text="\n".join(caveats)))
    return report_of(topic, sections, coverage)
