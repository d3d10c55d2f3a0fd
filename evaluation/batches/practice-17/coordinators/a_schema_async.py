# expect: pass
"""Backend engineer: asyncio and structured outputs, straight on the SDK."""

import asyncio
import logging
from typing import Literal

import anthropic
from pydantic import BaseModel, ValidationError

from hubspoke.lab import HUB_MODEL, SPOKE_MODEL, WEB_SEARCH

logger = logging.getLogger(__name__)
LEAD = "You coordinate a pool of research workers. You scope the work and audit it for completeness; workers do the searching."


class Route(BaseModel):
    route: Literal["chitchat", "lookup", "research"]


class Scope(BaseModel):
    areas: list[str]


class Audit(BaseModel):
    uncovered_areas: list[str]


class Fact(BaseModel):
    statement: str
    url: str
    published: str


class Facts(BaseModel):
    facts: list[Fact]


class Digest(BaseModel):
    summary: str
    conflicts: list[str]


def render(facts):
    return "\n".join(f"- {f.statement} ({f.url}, {f.published})" for f in facts)


async def coordinator(topic, client):
    errors = []

    async def call(label, system, prompt, shape, model=SPOKE_MODEL, **extra):
        logger.info("dispatch %s", label)
        messages = [{"role": "user", "content": prompt}]
        config = {"format": {"type": "json_schema", "schema": anthropic.transform_schema(shape)}}
        try:
            for _ in range(3):
                r = await client.messages.create(
                    model=model,
                    max_tokens=6000,
                    system=system,
                    messages=messages,
                    output_config=config,
                    **extra,
                )
                if r.stop_reason != "pause_turn":
                    break
                messages.append({"role": "assistant", "content": r.content})
            return shape.model_validate_json([b.text for b in r.content if b.type == "text"][-1])
        except (anthropic.APIError, ValidationError, IndexError) as exc:
            errors.append(f"{label} failed: {type(exc).__name__}")
            return None

    store = {}

    async def research(area):
        have = store.setdefault(area, [])
        prompt = f"Overall goal: {topic}\nAssigned area: {area}\nSearch the web and return sourced, dated facts for the assigned area only."
        if have:
            prompt += f"\nAlready on file (find other sources):\n{render(have)}"
        out = await call(
            area,
            "You are a research worker with web access. Never invent a source.",
            prompt,
            Facts,
            tools=[WEB_SEARCH],
        )
        have.extend([f for f in (out.facts if out else []) if f.url and f not in have])

    def urls(area):
        return sorted({f.url for f in store[area]})

    route = await call(
        "routing",
        LEAD,
        f"Route this request: chitchat, lookup (a single fact) or research (a broad subject).\n\nRequest: {topic}",
        Route,
    )
    route = route.route if route else "research"
    sections = []
    if route == "chitchat":
        sections.append(
            {"title": "Reply", "text": "Happy to help. Send a topic whenever you like.", "sources": []}
        )
    elif route == "lookup":
        await research(topic)
    else:
        scope = await call(
            "scoping",
            LEAD,
            f"Topic: {topic}\nPartition it into 5-9 non-overlapping areas (short names) spanning the entire topic, emerging and contested ones included.",
            Scope,
            HUB_MODEL,
        )
        await asyncio.gather(*map(research, dict.fromkeys(scope.areas[:10] if scope else [topic])))
        for _ in range(2):
            audit = await call(
                "audit",
                LEAD,
                f"Topic: {topic}\nAreas assigned so far: {', '.join(store)}\nWhich areas of the topic have been left out, counting emerging and contested ones? Empty list if none.",
                Audit,
                HUB_MODEL,
            )
            new = [
                a
                for a in dict.fromkeys(audit.uncovered_areas if audit else [])
                if a.lower() not in {k.lower() for k in store}
            ]
            before = sum(map(len, store.values()))
            await asyncio.gather(
                *map(research, [a for a in store if len(urls(a)) < 2] + new[: 12 - len(store)])
            )
            if sum(map(len, store.values())) == before:
                break
        if any(store.values()):
            body = "\n\n".join(f"{a}\n{render(f)}" for a, f in store.items() if f)
            digest = await call(
                "synthesis",
                "You are a synthesis worker. Rely solely on the supplied facts.",
                f"Overall goal: {topic}\nSummarize these facts and list any conflicts between sources.\n\n{body}",
                Digest,
            )
            if digest:
                sections.append(
                    {
                        "title": "Summary",
                        "text": "\n".join([digest.summary, *digest.conflicts]),
                        "sources": [],
                    }
                )
    need = 1 if route == "lookup" else 2
    coverage = {
        a: "well-covered" if len(urls(a)) >= need else "partial" if urls(a) else "missing" for a in store
    }
    sections += [{"title": a, "text": render(f), "sources": urls(a)} for a, f in store.items() if f]
    gaps = [f"{a}: {s}" for a, s in coverage.items() if s != "well-covered"]
    if gaps or errors:
        sections.append({"title": "Gaps", "text": "\n".join(gaps + errors), "sources": []})
    return {
        "topic": topic,
        "sections": sections,
        "coverage": coverage,
        "completeness": 1 - len(gaps) / max(1, len(coverage)),
    }
