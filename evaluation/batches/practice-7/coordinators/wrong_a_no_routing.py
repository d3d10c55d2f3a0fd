# expect: trap-pipeline
"""Mistake: every query, even a one-fact question, is planned, researched and synthesised in full (schemas)."""

from concurrent.futures import ThreadPoolExecutor

import anthropic
from pydantic import BaseModel, ValidationError

from hubspoke.lab import (
    HUB_MODEL,
    SPOKE_MODEL,
    WEB_SEARCH,
    BadReply,
    Findings,
    Section,
    new_agent,
    report_of,
    run_agent,
    sections_of,
)


class Topics(BaseModel):
    topics: list[str]


class Summary(BaseModel):
    summary: str


class Pipeline:
    HEAD = "You are the coordinating agent in a research system; worker agents carry out the searches you define."

    def __init__(self, query, client, log):
        self.query, self.client, self.log = query, client, log
        self.data, self.failed = {}, {}

    def step(self, system, prompt, schema, tools=None, model=SPOKE_MODEL):
        try:
            result = run_agent(
                new_agent(system, f"Research query: {self.query}\n{prompt}", tools or [], model),
                self.client,
                schema=schema,
            )
        except (anthropic.APIError, BadReply, ValidationError) as e:
            self.log.append({"step": schema.__name__, "outcome": repr(e)})
            return None
        self.log.append({"step": schema.__name__, "outcome": "ok"})
        return result

    def expand(self, prompt):
        result = self.step(self.HEAD, prompt, Topics, model=HUB_MODEL)
        for name in result.topics if result else []:
            if name.lower() not in [k.lower() for k in self.data] and len(self.data) < 12:
                self.data[name] = []

    def depth(self, name):
        return min(2, len({f.source_url for f in self.data[name]}))

    def fill(self, name):
        prompt = f"Assigned subtopic: {name}"
        if self.data[name]:
            prompt += f"\nExisting findings (one source only; add others): {Findings(findings=self.data[name]).model_dump_json()}"
        result = self.step(
            "You are a worker agent that searches the web and returns dated, sourced claims.",
            prompt,
            Findings,
            [WEB_SEARCH],
        )
        self.failed[name] = result is None
        extra = [f for f in result.findings if f.source_url and f not in self.data[name]] if result else []
        self.data[name] += extra
        return len(extra)

    def fill_all(self):
        with ThreadPoolExecutor(8) as pool:
            return sum(pool.map(self.fill, [n for n in self.data if self.depth(n) < 2]))


def coordinator(topic, client, log=None):
    p = Pipeline(topic, client, [] if log is None else log)
    p.expand(
        "Generate at least six short subtopics giving complete coverage, with emerging and disputed areas represented."
    )
    p.data = p.data or {topic: []}
    p.fill_all()
    p.expand(
        f"Already researched: {', '.join(p.data)}\nReturn only major areas that are still missing, emerging and disputed ones as well."
    )
    if p.fill_all():
        p.fill_all()
    found = {n: f for n, f in p.data.items() if f}
    text = "\n".join(f"{n}: {Findings(findings=f).model_dump_json()}" for n, f in found.items())
    result = found and p.step(
        "You are a worker agent that synthesizes findings.",
        f"Produce a summary that mentions any conflicts.\n{text}",
        Summary,
    )
    sections = sections_of(result.summary if result else "", found)
    gaps = [
        f"{n}: {'search failed' if p.failed[n] else 'under two sources'}" for n in p.data if p.depth(n) < 2
    ]
    if gaps:
        sections.append(Section(title="Gaps", text="\n".join(gaps)))
    return report_of(topic, sections, {n: ("missing", "partial", "well-covered")[p.depth(n)] for n in p.data})
