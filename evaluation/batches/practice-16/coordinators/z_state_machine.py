# expect: pass
"""Each state is a method that returns the next state."""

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

CONTROL = (
    "You are the controller of a team of research subagents. You plan and review. They search and write."
)


class Sizing(BaseModel):
    needs_search: bool = Field(description="False only for greetings and thanks")
    is_broad: bool = Field(description="True unless one fact would answer it")


class Breakdown(BaseModel):
    work_packages: list[str] = Field(description="Short subtopic names")


class Inspection(BaseModel):
    reasoning: str
    unassigned_areas: list[str]


class Machine:
    def __init__(self, topic, client):
        self.topic, self.client = topic, client
        self.data, self.queue, self.log = {}, [], []
        self.cycles, self.need, self.summary = 0, 2, ""

    def io(self, label, agent, schema=None):
        try:
            out, state = run_agent(agent, self.client, schema=schema), "ok"
        except (anthropic.APIError, BadReply, ValidationError) as fault:
            out, state = None, type(fault).__name__
        self.log.append((label, state))
        return out

    def status(self, name):
        n = len({f.source_url for f in self.data[name]})
        return "well-covered" if n >= self.need else "partial" if n else "missing"

    def size(self):
        s = self.io(
            "size", new_agent(CONTROL, f"Assess how much work this input needs.\nInput: {self.topic}"), Sizing
        )
        if s and not s.needs_search:
            self.summary = self.io("reply", new_agent(CONTROL, self.topic)) or "Ready."
            return None
        if s and not s.is_broad:
            self.need, self.queue = 1, [self.topic]
            return self.search
        return self.plan

    def plan(self):
        b = self.io(
            "plan",
            new_agent(
                CONTROL,
                f"Subject: {self.topic}\nBreak the subject down into at least five non-overlapping work packages. Together they shall span all of it, including new and debated areas.",
                model=HUB_MODEL,
            ),
            Breakdown,
        )
        self.queue = b.work_packages if b and b.work_packages else [self.topic]
        return self.search

    def search(self):
        gained = 0
        for name in list(dict.fromkeys(self.queue))[:12]:
            order = f"Overall subject: {self.topic}\nWork package: {name}\nEach finding shall have a claim, a URL and a date."
            if name in self.data:
                order += (
                    "\nDeficiency: fewer than two sources. Locate sources other than these:\n"
                    + Findings(findings=self.data[name]).model_dump_json()
                )
            have = self.data.setdefault(name, [])
            got = self.io(
                name,
                new_agent("You are a search subagent. You shall use the web.", order, [WEB_SEARCH]),
                Findings,
            )
            for f in got.findings if got else []:
                if f.source_url and f not in have:
                    have.append(f)
                    gained += 1
        self.cycles += 1
        if self.need == 1:
            return None
        return self.write if self.cycles == 3 or (self.cycles > 1 and not gained) else self.inspect

    def inspect(self):
        i = self.io(
            "inspect",
            new_agent(
                CONTROL,
                f"Subject: {self.topic}\nAssigned so far: {', '.join(self.data)}\nInspect against the full subject. Which main, new or debated areas were never assigned?",
                model=HUB_MODEL,
            ),
            Inspection,
        )
        self.queue = [n for n in self.data if self.status(n) != "well-covered"]
        self.queue += [
            n for n in (i.unassigned_areas if i else []) if n.casefold() not in map(str.casefold, self.data)
        ]
        return self.search if self.queue else self.write

    def write(self):
        rows = "\n".join(
            f"- {n}: {f.claim} ({f.source_url}, {f.date})" for n, v in self.data.items() for f in v
        )
        if rows:
            self.summary = (
                self.io(
                    "write",
                    new_agent(
                        "You are a synthesis subagent.",
                        f"Subject: {self.topic}\nCombine these findings into a cited summary. Conflicting values shall both be shown.\n{rows}",
                    ),
                )
                or ""
            )


def coordinator(topic, client):
    m = Machine(topic, client)
    state = m.size
    while state:
        state = state()
    coverage = {n: m.status(n) for n in m.data}
    notes = [f"{n} is {s}." for n, s in coverage.items() if s != "well-covered"] + [
        f"{n} failed: {s}." for n, s in m.log if s != "ok"
    ]
    return report_of(
        topic,
        sections_of(m.summary, m.data) + ([Section(title="Gaps", text="\n".join(notes))] if notes else []),
        coverage,
    )
