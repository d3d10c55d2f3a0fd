import logging
import random
import re
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field

import anthropic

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


HUB = """You are the engagement manager on a market-intelligence project.

You own the issue tree. It must be MECE and must include frontier or contested branches. Associates do the research.

Your output is machine-read. Use the line format that the task specifies and write nothing else."""
ASSOCIATE = """You are a research associate. Use web search for every claim; do not rely on memory.

A good finding is specific, quantified and recent. Two publishers beat one.

Format each finding as two lines:
CLAIM: <the finding>
SOURCE: <url>"""
PARTNER = """You are a senior consultant who drafts the "so what" for a workstream.

Lead with the conclusion, then support it from the associate's findings. Never overstate the evidence.

One paragraph, no bullets."""


def values(key, reply):
    return re.findall(rf"^\s*{key}:\s*(.+?)\s*$", text(reply), re.M)


def pairs(reply):
    return [
        {"claim": c, "url": u} for c, u in zip(values("CLAIM", reply), values("SOURCE", reply), strict=False)
    ]


def is_lookup(topic, client):
    return values(
        "TYPE",
        send(
            client,
            HUB,
            f"Client request: {topic}\n\nClassify it. Reply 'TYPE: QUICK_ANSWER' or 'TYPE: DEEP_DIVE'.",
        ),
    ) == ["QUICK_ANSWER"]


def lookup(topic, client):
    return Area("Answer", facts=pairs(send(client, ASSOCIATE, f"The client asks: {topic}", tools=WEB)))


def plan(topic, client):
    rows = values(
        "BRANCH",
        send(
            client,
            HUB,
            f"Client request: {topic}\n\nBuild the issue tree with 5 to 8 branches, one per "
            "line:\nBRANCH: <name> | <what to find out>",
        ),
    )
    return [Area(*[p.strip() for p in row.split("|", 1)]) for row in rows]


def research(topic, area, areas, client):
    brief = (
        f"Context: the client wants to understand {topic}.\nYou own: {area.name}. "
        f"{area.scope}\nOwned by others: {', '.join(a.name for a in areas if a is not area)}."
    )
    if area.facts:
        brief += f"\nWhat we have:\n{area.notes()}\nWhat we need: corroboration from another publisher."
    return pairs(send(client, ASSOCIATE, brief, tools=WEB))


def review(topic, areas, client):
    status = "\n".join(f"{a.name}: {a.status}" for a in areas)
    return values(
        "ADD",
        send(
            client,
            HUB,
            f"Client request: {topic}\n\nCurrent tree:\n{status}\n\nPressure-test the tree. For each "
            "branch it lacks, write 'ADD: <name>'. If it is exhaustive, write 'DONE'.",
        ),
    )


def analyse(topic, area, client):
    return text(
        send(
            client,
            PARTNER,
            f"Engagement: {topic}\nWorkstream: {area.name}\nAssociate's findings:\n{area.notes()}",
        )
    )


def coordinator(topic, client):
    if is_lookup(topic, client):
        return report(topic, [lookup(topic, client)])
    areas = plan(topic, client)
    todo = list(areas)
    for round_no in range(MAX_ROUNDS):
        log.info("round %d: %d assignments", round_no + 1, len(todo))
        with ThreadPoolExecutor(4) as pool:
            results = list(pool.map(lambda a: guarded(research, topic, a, areas, client), todo))
        for area, facts in zip(todo, results, strict=False):
            area.add(facts or [])
        for name in review(topic, areas, client):
            if name.casefold() not in {a.name.casefold() for a in areas}:
                areas.append(Area(name))
        todo = [a for a in areas if a.status != "well-covered"]
        if not todo:
            break
    for area in areas:
        if area.facts:
            area.summary = guarded(analyse, topic, area, client) or ""
    return report(topic, areas)
