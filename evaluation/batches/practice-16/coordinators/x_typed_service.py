# expect: pass
import logging
from concurrent.futures import ThreadPoolExecutor
from typing import Literal

import anthropic
from pydantic import BaseModel, Field, ValidationError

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

log = logging.getLogger(__name__)
LEAD = "You coordinate a team of research agents. You scope work and review it; you never do the research yourself."


class Triage(BaseModel):
    complexity: Literal["chitchat", "single_fact", "open_ended"]


class Breakdown(BaseModel):
    workstreams: list[str] = Field(description="Short noun phrases, one per researcher")


class Audit(BaseModel):
    reasoning: str
    uncovered: list[str] = Field(description="Areas of the topic nobody was assigned. Empty if none.")


def grade(items):
    return ("missing", "partial", "well-covered")[min(2, len({f.source_url for f in items}))]


class ResearchService:
    def __init__(self, topic, client):
        self.topic, self.client, self.evidence, self.errors = topic, client, {}, {}

    def call(self, label, agent, schema=None):
        log.info("delegating %s", label)
        try:
            return run_agent(agent, self.client, schema=schema)
        except (anthropic.APIError, BadReply, ValidationError) as exc:
            self.errors[label] = type(exc).__name__

    def search(self, area):
        have = self.evidence[area]
        prompt = f"We are researching: {self.topic}\nYou own this workstream: {area}\nReturn each claim with its URL and publication date."
        if have:
            prompt += f"\n\nWe already hold the evidence below and need a second, independent source.\n{Findings(findings=have).model_dump_json()}"
        out = self.call(
            area,
            new_agent(
                "You are a web researcher. Never state anything you cannot source.", prompt, [WEB_SEARCH]
            ),
            Findings,
        )
        new = [f for f in out.findings if f.source_url and f not in have] if out else []
        have.extend(new)
        return len(new)

    def run(self):
        triage = self.call(
            "triage",
            new_agent(
                LEAD, f"Triage this incoming request by how much research it needs.\n\nRequest: {self.topic}"
            ),
            Triage,
        )
        kind = triage.complexity if triage else "open_ended"
        if kind == "chitchat":
            return report_of(
                self.topic,
                [Section(title="Reply", text=self.call("reply", new_agent(LEAD, self.topic)) or "Hello!")],
                {},
            )
        if kind == "single_fact":
            self.evidence[self.topic] = []
            found = self.search(self.topic)
            return self.finish("", {self.topic: "well-covered" if found else "missing"})
        plan = self.call(
            "plan",
            new_agent(
                LEAD,
                f"Topic: {self.topic}\n\nBreak this into 6-9 mutually exclusive, collectively exhaustive workstreams. Include emerging and contested areas.",
                model=HUB_MODEL,
            ),
            Breakdown,
        )
        self.evidence = {a: [] for a in (plan.workstreams[:10] if plan else [self.topic])}
        for round_no in range(3):
            todo = [
                a for a, f in self.evidence.items() if grade(f) != "well-covered" and a not in self.errors
            ]
            with ThreadPoolExecutor(6) as pool:
                gained = sum(pool.map(self.search, todo))
            if round_no and not gained:
                break
            audit = self.call(
                "audit",
                new_agent(
                    LEAD,
                    f"Topic: {self.topic}\nAssigned so far: {'; '.join(self.evidence)}\n\nAudit this against the topic as a whole. Which major areas, including emerging or contested ones, did we miss?",
                    model=HUB_MODEL,
                ),
                Audit,
            )
            for area in audit.uncovered if audit else []:
                if area.lower() not in map(str.lower, self.evidence) and len(self.evidence) < 12:
                    self.evidence[area] = []
        dump = "\n".join(
            f"{a}: {Findings(findings=f).model_dump_json()}" for a, f in self.evidence.items() if f
        )
        summary = dump and self.call(
            "synthesis",
            new_agent(
                "You are a synthesis writer. Use only the supplied evidence.",
                f"Write an executive summary on {self.topic}. Cite URLs and call out any figures that conflict.\n\n{dump}",
            ),
        )
        return self.finish(summary or "", {a: grade(f) for a, f in self.evidence.items()})

    def finish(self, summary, coverage):
        sections = sections_of(summary, self.evidence)
        notes = [f"{a}: {s}." for a, s in coverage.items() if s != "well-covered"] + [
            f"{k} failed ({v})." for k, v in self.errors.items()
        ]
        if notes:
            sections.append(Section(title="Gaps", text="\n".join(notes)))
        return report_of(self.topic, sections, coverage)


def coordinator(topic, client):
    return ResearchService(topic, client).run()
