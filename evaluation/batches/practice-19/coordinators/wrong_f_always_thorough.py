# expect: trap-pipeline
"""An auditor. Mistake: no selection; even a one-fact question is planned, researched and synthesised."""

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


class Scope(BaseModel):
    areas: list[str]


class Engagement:
    PARTNER = "You coordinate a research engagement. Completeness and evidence are your responsibility."

    def __init__(self, topic, client):
        self.topic, self.client, self.papers, self.exceptions = topic, client, {}, []

    def perform(self, role, text, schema=None, **k):
        try:
            return run_agent(
                new_agent(role, f"Subject: {self.topic}\n{text}", **k), self.client, schema=schema
            )
        except (anthropic.APIError, BadReply, ValidationError) as e:
            self.exceptions.append(f"Procedure failed: {type(e).__name__}.")

    def test(self, area):
        held = self.papers.setdefault(area, [])
        prior = (
            "\nEvidence held; obtain a further source:\n" + Findings(findings=held).model_dump_json()
            if held
            else ""
        )
        r = self.perform(
            "You obtain evidence by web search.",
            f"Area: {area}\nRecord each finding with URL and date.{prior}",
            Findings,
            tools=[WEB_SEARCH],
        )
        held += [f for f in (r.findings if r else []) if f.source_url and f not in held]

    def scope(self, text):
        r = self.perform(self.PARTNER, text, Scope, model=HUB_MODEL)
        for area in r.areas[:10] if r else []:
            if area not in self.papers:
                self.test(area)

    def opinion(self):
        return {
            a: ["missing", "partial", "well-covered"][min(2, len({f.source_url for f in fs}))]
            for a, fs in self.papers.items()
        }


def coordinator(topic, client):
    e = Engagement(topic, client)
    e.scope(
        "Divide the subject into at least six areas that cover it completely, including emerging and disputed areas."
    )
    e.scope(
        f"Areas examined: {', '.join(e.papers)}\nName only the areas of the subject that were omitted, including emerging and disputed areas."
    )
    for area, grade in e.opinion().items():
        if grade != "well-covered":
            e.test(area)
    text = e.perform(
        "You summarise working papers.",
        "Summarise the findings and report discrepancies.\n"
        + Findings(findings=sum(e.papers.values(), [])).model_dump_json(),
    )
    gaps = e.exceptions + [f"{a}: {g}." for a, g in e.opinion().items() if g != "well-covered"]
    return report_of(
        topic,
        sections_of(text or "", e.papers) + ([Section(title="Gaps", text=" ".join(gaps))] if gaps else []),
        e.opinion(),
    )
