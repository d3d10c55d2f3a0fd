import logging
import random
import time
from dataclasses import dataclass, field
from typing import Literal

import anthropic
from pydantic import BaseModel, Field

log = logging.getLogger(__name__)
MODEL = "claude-haiku-5-5"
WEB = [{"type": "web_search_20260318", "name": "web_search", "max_uses": 8}]
TRANSIENT = (anthropic.RateLimitError, anthropic.InternalServerError, anthropic.APIConnectionError)
MAX_ROUNDS = 3


@dataclass
class Area:
    name: str
    scope: str = ""
    facts: list = field(default_factory=list)
    summary: str = ""
    gap: str = ""

    @property
    def urls(self):
        return sorted({f["url"] for f in self.facts})

    @property
    def status(self):
        return ("missing", "partial", "well-covered")[min(len(self.urls), 2)]

    def add(self, facts):
        self.facts += [f for f in facts if f.get("url") and f not in self.facts]

    def notes(self):
        return "\n".join(f"- {f['claim']} ({f['url']})" for f in self.facts) or "(none)"


def send(client, system, prompt, **options):
    """One model call; transient errors are retried with jittered exponential back-off."""
    messages = [{"role": "user", "content": prompt}] if isinstance(prompt, str) else prompt
    method = client.messages.parse if "output_format" in options else client.messages.create
    for attempt in range(3):
        try:
            return method(model=MODEL, max_tokens=8000, system=system, messages=messages, **options)
        except TRANSIENT as exc:
            if attempt == 2:
                raise
            log.warning("attempt %d failed: %s", attempt + 1, exc)
            time.sleep(0.1 * 2**attempt + random.random() / 20)


def report(topic, areas):
    sections = [
        {"title": a.name, "text": f"{a.summary}\n\n{a.notes()}".strip(), "sources": a.urls}
        for a in areas
        if a.facts
    ]
    coverage = {a.name: a.status for a in areas}
    done = sum(s == "well-covered" for s in coverage.values())
    return {
        "topic": topic,
        "sections": sections,
        "coverage": coverage,
        "completeness": done / max(len(coverage), 1),
    }


def guarded(step, *args):
    """A failing subagent costs only its own area."""
    try:
        return step(*args)
    except (anthropic.APIError, ValueError, KeyError, AttributeError) as exc:
        log.error("%s failed: %s", step.__name__, exc)


class Fact(BaseModel):
    claim: str = Field(description="One self-contained factual statement")
    url: str = Field(description="The page it was retrieved from")


class Facts(BaseModel):
    findings: list[Fact]


HUB = """You direct a due-diligence research programme.

Principles: breadth before depth; frontier and contested areas are in scope; judge coverage against the mandate, never against your own plan.

Evidence standard: two or more sources is well-covered, one is partial, none is missing."""
SEARCHER = """You are the programme's search analyst. You receive several areas at once.

Search each separately and file results under the exact area name given. If an area fails, record the error and carry on with the rest.

Never cite a page you have not retrieved."""
WRITER = """You are the programme's report writer.

Write one section per area from the dossier, under the same title. Do not introduce facts or smooth over conflicts."""


class Scope(BaseModel):
    is_single_fact_question: bool
    areas: list[str] = Field(description="Five or more distinct areas; empty for a single-fact question")


class Filed(BaseModel):
    area: str
    findings: list[Fact]
    error: str | None


class Batch(BaseModel):
    results: list[Filed]


class Verdict(BaseModel):
    area: str
    status: Literal["well-covered", "partial", "missing"]
    gap: str


class Review(BaseModel):
    verdicts: list[Verdict]


class Part(BaseModel):
    title: str
    body: str


class Draft(BaseModel):
    sections: list[Part]


def coordinator(topic, client):
    scope = send(
        client,
        HUB,
        f"Mandate: {topic}\n\nDecide whether this is a single-fact question. If not, divide it into areas.",
        output_format=Scope,
    ).parsed_output
    if scope.is_single_fact_question:
        found = send(
            client,
            "You answer factual questions from the web, with a source.",
            topic,
            tools=WEB,
            output_format=Facts,
        ).parsed_output
        return report(topic, [Area("Answer", facts=found.model_dump()["findings"])])
    areas = {n: Area(n) for n in scope.areas}

    def dossier():
        return "\n\n".join(f"### {a.name}\n{a.notes()}" for a in areas.values())

    for _ in range(MAX_ROUNDS):
        todo = [a for a in areas.values() if a.status != "well-covered"]
        if not todo:
            break
        items = "\n".join(
            f"{i}. {a.name}" + (f"\nGap: {a.gap}\nHeld already:\n{a.notes()}" if a.gap else "")
            for i, a in enumerate(todo, 1)
        )
        done = ", ".join(n for n, a in areas.items() if a not in todo) or "none"
        reply = guarded(
            lambda: send(
                client,
                SEARCHER,
                f"Mandate: {topic}\n\nResearch these areas:\n{items}\n\nAlready complete, skip: {done}",
                tools=WEB,
                output_format=Batch,
            )
        )
        for filed in reply.parsed_output.results if reply else []:
            areas.setdefault(filed.area, Area(filed.area)).add(filed.model_dump()["findings"])
        for v in send(
            client,
            HUB,
            f"Mandate: {topic}\n\n{dossier()}\n\nGive a verdict on every area of the mandate, "
            "including any nobody was assigned.",
            output_format=Review,
        ).parsed_output.verdicts:
            areas.setdefault(v.area, Area(v.area)).gap = v.gap
    for part in send(
        client, WRITER, f"Mandate: {topic}\n\nDossier:\n{dossier()}", output_format=Draft
    ).parsed_output.sections:
        if part.title in areas:
            areas[part.title].summary = part.body
    return report(topic, list(areas.values()))
