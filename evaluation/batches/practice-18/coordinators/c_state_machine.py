# expect: pass
"""Each state is a method that returns the next state."""

from enum import Enum

import anthropic
from pydantic import BaseModel, ValidationError

from hubspoke import lab


class Route(str, Enum):
    CHAT = "chat"
    LOOKUP = "lookup"
    INVESTIGATION = "investigation"


class Routing(BaseModel):
    reasoning: str
    route: Route


class Workstream(BaseModel):
    title: str
    key_question: str


class Programme(BaseModel):
    workstreams: list[Workstream]


class Audit(BaseModel):
    complete: bool
    unassigned_areas: list[str]


class Machine:
    SYSTEM = "You act as the coordinator for a research programme, and are accountable for its completeness."

    def __init__(self, topic, client):
        self.topic, self.client = topic, client
        self.found, self.queue, self.incidents = {}, [], {}
        self.passes, self.enough, self.summary = 0, 2, ""

    def invoke(self, task, system, prompt, schema=None, tools=(), model=lab.SPOKE_MODEL):
        self.incidents.pop(task, None)
        try:
            return lab.run_agent(
                lab.new_agent(system, prompt, list(tools), model), self.client, schema=schema
            )
        except (anthropic.APIError, lab.BadReply, ValidationError) as error:
            self.incidents[task] = type(error).__name__

    def grade(self, name):
        count = len({f.source_url for f in self.found[name]})
        return "well-covered" if count >= self.enough else "partial" if count else "missing"

    def route(self):
        decision = self.invoke(
            "routing",
            self.SYSTEM,
            "Decide whether the following is chat (a pleasantry), a lookup "
            f"(a single fact) or an investigation (a broad subject).\nQuery: {self.topic}",
            Routing,
        )
        if decision and decision.route is Route.CHAT:
            self.summary = self.invoke("reply", self.SYSTEM, self.topic) or "Thank you."
            return None
        if decision and decision.route is Route.LOOKUP:
            self.enough, self.queue = 1, [self.topic]
            return self.research
        return self.plan

    def plan(self):
        result = self.invoke(
            "planning",
            self.SYSTEM,
            f"Subject: {self.topic}\nPartition the subject into between five and "
            "ten workstreams with short titles. Together they shall cover all of it, including emerging "
            "and disputed areas.",
            Programme,
            model=lab.HUB_MODEL,
        )
        self.queue = list(dict.fromkeys(w.title for w in (result.workstreams if result else [])))[:12] or [
            self.topic
        ]
        return self.research

    def research(self):
        self.passes, self.gained = self.passes + 1, 0
        for name in self.queue:
            prompt = f"Overall objective: {self.topic}\nAssigned subtopic: {name}\nEach finding shall carry its source URL and date."
            if name in self.found:
                prompt += (
                    "\nThe evidence to date is insufficient; further sources are required. Do not repeat the following.\n"
                    + lab.Findings(findings=self.found[name]).model_dump_json()
                )
            held = self.found.setdefault(name, [])
            result = self.invoke(
                name, "You are a research officer with web search.", prompt, lab.Findings, [lab.WEB_SEARCH]
            )
            for finding in result.findings if result else []:
                if finding.source_url and finding not in held:
                    held.append(finding)
                    self.gained += 1
        if self.enough == 1:
            return None
        return self.synthesise if self.passes == 3 or (self.passes > 1 and not self.gained) else self.audit

    def audit(self):
        listing = "\n".join(f"- {name}" for name in self.found)
        audit = self.invoke(
            "audit",
            self.SYSTEM,
            f"Subject: {self.topic}\nSubtopics researched:\n{listing}\nMeasured against the "
            "subject itself, which areas, emerging and disputed included, remain unassigned?",
            Audit,
            model=lab.HUB_MODEL,
        )
        have = {name.casefold() for name in self.found}
        extra = [
            a for a in dict.fromkeys(audit.unassigned_areas if audit else []) if a.casefold() not in have
        ]
        self.queue = [n for n in self.found if self.grade(n) != "well-covered"] + extra[: 12 - len(have)]
        return self.research if self.queue else self.synthesise

    def synthesise(self):
        body = "\n".join(
            f"{n}: {f.claim} ({f.source_url}, {f.date})" for n, fs in self.found.items() for f in fs
        )
        if body:
            self.summary = (
                self.invoke(
                    "synthesis",
                    "You are a synthesis officer. Rely solely upon the findings provided.",
                    f"Objective: {self.topic}\nPrepare an executive summary, recording any conflict between "
                    f"sources.\n<findings>\n{body}\n</findings>",
                )
                or ""
            )


def coordinator(topic, client):
    m = Machine(topic, client)
    state = m.route
    while state:
        state = state()
    coverage = {name: m.grade(name) for name in m.found}
    sections = (
        lab.sections_of(m.summary, m.found) if m.found else [lab.Section(title="Reply", text=m.summary)]
    )
    notes = [f"{n}: {s}." for n, s in coverage.items() if s != "well-covered"]
    notes += [f"Work on {task} failed with {why}." for task, why in m.incidents.items()]
    if notes:
        sections.append(lab.Section(title="Gaps", text=" ".join(notes)))
    return lab.report_of(topic, sections, coverage)
