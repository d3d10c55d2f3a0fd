# expect: pass
"""Test automation engineer: an explicit state machine, Given/When/Then prompts, schemas, and a checked report writer."""

from typing import Literal

import anthropic
from pydantic import BaseModel, ValidationError

from hubspoke.lab import (
    HUB_MODEL,
    SPOKE_MODEL,
    WEB_SEARCH,
    BadReply,
    Finding,
    Findings,
    Plan,
    Section,
    new_agent,
    report_of,
    run_agent,
    sections_of,
)

OWNER = "As the coordinator of several research subagents, you want every part of a topic examined, so that the report has no silent holes."


class Needs(BaseModel):
    subagents: list[Literal["web_search", "synthesis", "report"]]


class Untested(BaseModel):
    areas_not_covered: list[str]


class Part(BaseModel):
    heading: str
    sentences: list[Finding]


class Document(BaseModel):
    parts: list[Part]


class Machine:
    def __init__(self, topic, client, log):
        self.topic, self.client, self.log = topic, client, log
        self.found, self.coverage, self.faults = {}, {}, {}
        self.queue, self.sections, self.round, self.progress = [], [], 0, False

    def step(self, name, system, prompt, schema=None, tools=(), model=SPOKE_MODEL):
        try:
            value, self.faults[name] = (
                run_agent(new_agent(system, prompt, list(tools), model), self.client, schema=schema),
                "",
            )
        except (anthropic.APIError, BadReply, ValidationError) as fault:
            value, self.faults[name] = None, type(fault).__name__
        self.log.append({"step": name, "fault": self.faults[name]})
        return value

    def search(self, name):
        lines = [f'Given the research goal "{self.topic}"', f'And your subtopic "{name}"']
        if self.found.get(name):
            lines.append(
                "And these findings are already known: "
                + Findings(findings=self.found[name]).model_dump_json()
            )
        if name in self.found:
            lines.append("And more independent sources are still needed")
        lines += ["When you search the web", "Then return each new finding with its source URL and date"]
        result = self.step(
            name,
            "As a search subagent, you report only what you can link to.",
            "\n".join(lines),
            Findings,
            [WEB_SEARCH],
        )
        kept = self.found.setdefault(name, [])
        for finding in result.findings if result else []:
            if finding.source_url and finding not in kept:
                kept.append(finding)
                self.progress = True
        self.coverage[name] = {0: "missing", 1: "partial"}.get(
            len({f.source_url for f in kept}), "well-covered"
        )

    def unseen(self, names):
        seen = {n.strip().lower() for n in self.found}
        return list({n.strip().lower(): n.strip() for n in names if n.strip().lower() not in seen}.values())[
            :9
        ]

    def on_select(self):
        needs = self.step(
            "select",
            OWNER,
            f'Given the query "{self.topic}"\nWhen you select subagents\nThen a greeting gets none\nAnd a single fact gets web_search alone\nAnd a broad topic gets all three',
            Needs,
        )
        if needs and not needs.subagents:
            self.sections = [Section(title="Reply", text=self.step("reply", OWNER, self.topic) or "")]
            return None
        if needs and set(needs.subagents) == {"web_search"}:
            self.search(self.topic)
            if self.found[self.topic]:
                self.coverage[self.topic] = "well-covered"
                self.sections = list(sections_of("", self.found))
            return None
        return self.on_plan

    def on_plan(self):
        plan = self.step(
            "plan",
            OWNER,
            f'Given the topic "{self.topic}"\nWhen you divide it into subtopics\nThen there are five to eight, briefly named and distinct\nAnd they cover the whole topic, emerging and disputed areas too',
            Plan,
            model=HUB_MODEL,
        )
        self.queue = self.unseen(plan.subtopics if plan else []) or [self.topic]
        return self.on_research

    def on_research(self):
        self.progress = False
        for name in self.queue:
            self.search(name)
        self.round += 1
        return self.on_evaluate

    def on_evaluate(self):
        if self.round == 3 or (self.round > 1 and not self.progress):
            return self.on_write
        self.queue = [n for n, c in self.coverage.items() if c != "well-covered"]
        if self.round == 1:
            gaps = self.step(
                "evaluate",
                OWNER,
                f'Given the topic "{self.topic}"\nAnd research was done on: {", ".join(self.found)}\nWhen you compare that with everything the topic includes, emerging and disputed areas too\nThen list the major areas not covered, if any',
                Untested,
                model=HUB_MODEL,
            )
            self.queue += self.unseen(gaps.areas_not_covered if gaps else [])
        return self.on_research if self.queue else self.on_write

    def on_write(self):
        usable = {n: fs for n, fs in self.found.items() if fs}
        if not usable:
            return None
        given = f'Given the research goal "{self.topic}"\nAnd these findings:\n' + "\n".join(
            f"{n}: {Findings(findings=fs).model_dump_json()}" for n, fs in usable.items()
        )
        summary = (
            self.step(
                "synthesis",
                "As a synthesis subagent, you combine findings and add nothing.",
                given
                + "\nWhen you combine them\nThen write a short summary that names any conflicts between sources",
            )
            or ""
        )
        document = self.step(
            "report",
            "As a report subagent, you turn findings into readable, cited sentences.",
            given
            + f"\nAnd this synthesis: {summary}\nWhen you write the report\nThen there is one part per subtopic, headed with its exact name\nAnd every sentence keeps its source and date",
            Document,
        )
        for part in document.parts if document else []:
            allowed = {f.source_url for f in usable.get(part.heading, [])}
            if (
                allowed and {s.source_url for s in part.sentences} == allowed
            ):  # otherwise keep the raw findings
                usable[part.heading] = part.sentences
        self.sections = list(sections_of(summary, usable))
        return None


def coordinator(topic, client, log=None):
    machine = Machine(topic, client, [] if log is None else log)
    state = machine.on_select
    while state:
        state = state()
    known_issues = [f"{n} ended as {c}." for n, c in machine.coverage.items() if c != "well-covered"]
    known_issues += [f"{n} failed with {f}." for n, f in machine.faults.items() if f]
    if known_issues:
        machine.sections.append(Section(title="Gaps", text="\n".join(known_issues)))
    return report_of(topic, machine.sections, machine.coverage)
