# expect: pass
"""Marites, 36, ward nurse. One chart per subtopic, and rounds."""

from dataclasses import dataclass, field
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

CHARGE = "You are in charge of a research team, like a charge nurse. You assess, assign, and make sure nothing is overlooked."


class Acuity(BaseModel):
    level: Literal["greeting", "quick_question", "full_workup"] = Field(
        description="quick_question is one fact; full_workup is a broad topic"
    )


class Assessment(BaseModel):
    areas: list[str]


class Overlooked(BaseModel):
    overlooked: list[str]


@dataclass
class Chart:
    name: str
    notes: list = field(default_factory=list)
    visits: int = 0
    incident: str = ""

    @property
    def status(self):
        return ["missing", "partial", "well-covered"][min(2, len({n.source_url for n in self.notes}))]

    def visit(self, topic, client):
        sbar = f"Situation: we are researching {topic}.\nAssignment: you take {self.name}.\nRequest: give each finding with its source URL and date."
        if self.visits:
            sbar += f"\nBackground: we already have {Findings(findings=self.notes).model_dump_json()}\nWe still lack two separate sources, so please look for other ones."
        self.visits += 1
        try:
            new = run_agent(
                new_agent("You search the web and chart only what you actually read.", sbar, [WEB_SEARCH]),
                client,
                schema=Findings,
            ).findings
            self.notes += [n for n in new if n.source_url and n not in self.notes]
            self.incident = ""
        except (anthropic.APIError, BadReply, ValidationError) as e:
            self.incident = f"search failed ({type(e).__name__})"


def coordinator(topic, client):
    level = run_agent(new_agent(CHARGE, f"Please triage this request: {topic}"), client, schema=Acuity).level
    if level == "greeting":
        return report_of(
            topic, [Section(title="Reply", text=run_agent(new_agent(CHARGE, topic), client))], {}
        )
    if level == "quick_question":
        c = Chart(topic)
        c.visit(topic, client)
        return report_of(
            topic, sections_of("", {topic: c.notes}), {topic: "well-covered" if c.notes else "missing"}
        )
    ward = {}

    def admit(names):
        for n in names:
            ward.setdefault(n.strip().lower(), Chart(n))

    admit(
        run_agent(
            new_agent(
                CHARGE,
                f"Do a head-to-toe of this topic: {topic}\nName all of its areas, five or more, with the new and debated ones too.",
                model=HUB_MODEL,
            ),
            client,
            schema=Assessment,
        ).areas
    )
    for shift in ("morning", "afternoon", "night"):
        for c in ward.values():
            if c.status != "well-covered" and c.visits < 2:
                c.visit(topic, client)
        if shift != "night":
            admit(
                run_agent(
                    new_agent(
                        CHARGE,
                        f"Our topic is {topic}. We have seen to: {', '.join(c.name for c in ward.values())}. Did we overlook any area of the topic, even a new or debated one?",
                        model=HUB_MODEL,
                    ),
                    client,
                    schema=Overlooked,
                ).overlooked
            )
    notes = {c.name: c.notes for c in ward.values()}
    handover = run_agent(
        new_agent(
            "You write the handover summary from the notes you are given.",
            f"Topic: {topic}\nSum up these notes and mention any that disagree.\n"
            + Findings(findings=sum(notes.values(), [])).model_dump_json(),
        ),
        client,
    )
    sections = sections_of(handover, notes)
    pending = [
        f"{c.name}: {c.incident or 'not enough sources'}."
        for c in ward.values()
        if c.status != "well-covered"
    ]
    if pending:
        sections.append(Section(title="Gaps", text=" ".join(pending)))
    return report_of(topic, sections, {c.name: c.status for c in ward.values()})
