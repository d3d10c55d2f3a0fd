import logging
import random
import time
from dataclasses import dataclass, field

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


def text(reply):
    return "".join(b.text for b in reply.content if b.type == "text").strip()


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


HUB = """You are the methodologist for a rapid evidence review.

You frame the question and define the themes; reviewers then search each one. Themes must be mutually exclusive and jointly exhaustive. Emerging and controversial themes are eligible.

For example, a review of "urban transport" might use Buses, Rail, Cycling, Walking and Autonomous vehicles. That example is for format only."""
SEARCHER = """You are a reviewer conducting the literature search for one theme.

Inclusion criteria: identifiable publisher, a concrete result, relevance to the theme.
Exclusion criteria: opinion pieces, duplicates, other themes.

Extract one record for each eligible result. A null result is a valid result."""
ANALYST = """You are the second reviewer, responsible for narrative synthesis.

Work only from the extraction table. Report heterogeneity, and do not average conflicting estimates."""


class Framing(BaseModel):
    reasoning: str
    review_required: bool = Field(description="False when the request is a simple factual question")


class Theme(BaseModel):
    label: str
    inclusion_criteria: str


class Protocol(BaseModel):
    themes: list[Theme]


class Synthesis(BaseModel):
    narrative: str
    conflicts: list[str]


def is_lookup(topic, client):
    return not send(
        client, HUB, f"Request received: {topic}\n\nDoes it warrant a full review?", output_format=Framing
    ).parsed_output.review_required


def lookup(topic, client):
    return Area(
        "Answer",
        facts=send(
            client,
            SEARCHER,
            f"No review is needed; just find the answer to: {topic}",
            tools=WEB,
            output_format=Facts,
        ).parsed_output.model_dump()["findings"],
    )


def plan(topic, client):
    history = [{"role": "user", "content": f"Review question: {topic}\n\nDefine no fewer than five themes."}]
    draft = send(client, HUB, history, output_format=Protocol)
    history += [
        {"role": "assistant", "content": text(draft)},
        {
            "role": "user",
            "content": "Now peer-review your protocol. Is it too narrow? Return the full revised set "
            "of themes.",
        },
    ]
    return [
        Area(t.label, t.inclusion_criteria)
        for t in send(client, HUB, history, output_format=Protocol).parsed_output.themes
    ]


def research(topic, area, areas, client):
    brief = (
        f"REVIEW QUESTION: {topic}\nTHEME: {area.name}\nINCLUDE: {area.scope}\nEXCLUDE: "
        f"{'; '.join(a.name for a in areas if a is not area)}"
    )
    if area.gap:
        brief += f"\nRECORDS ALREADY EXTRACTED:\n{area.notes()}\nEVIDENCE GAP: {area.gap}"
    return send(client, SEARCHER, brief, tools=WEB, output_format=Facts).parsed_output.model_dump()[
        "findings"
    ]


def analyse(topic, area, client):
    rows = "\n".join(f"| {f['claim']} | {f['url']} |" for f in area.facts)
    return send(
        client,
        ANALYST,
        f"REVIEW QUESTION: {topic}\nTHEME: {area.name}\n\n| Result | Source |\n|---|---|\n{rows}",
        output_format=Synthesis,
    ).parsed_output.narrative


def coordinator(topic, client):
    if is_lookup(topic, client):
        return report(topic, [lookup(topic, client)])
    areas = plan(topic, client)
    for area in areas:
        for attempt in range(MAX_ROUNDS):
            before = len(area.facts)
            area.add(guarded(research, topic, area, areas, client) or [])
            if area.status == "well-covered" or (attempt and len(area.facts) == before):
                break
            area.gap = (
                f"only {len(area.urls)} source(s) so far; at least two independent sources are required"
            )
        if area.facts:
            area.summary = guarded(analyse, topic, area, client) or ""
        log.info("%s: %s", area.name, area.status)
    return report(topic, areas)
