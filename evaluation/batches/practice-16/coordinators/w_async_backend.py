# expect: pass
import asyncio
import logging
from typing import Literal

import anthropic
from pydantic import BaseModel, Field

from hubspoke.lab import HUB_MODEL, SPOKE_MODEL, WEB_SEARCH

logger = logging.getLogger("research")
LEAD = "You lead a team of research agents. You scope the work, delegate it and audit the results."


class Route(BaseModel):
    route: Literal["chitchat", "lookup", "deep_research"]


class Workstreams(BaseModel):
    workstreams: list[str] = Field(description="Short, non-overlapping subtopic names")


class Audit(BaseModel):
    uncovered: list[str] = Field(description="Areas of the topic nobody has been assigned")


class Evidence(BaseModel):
    statement: str
    url: str
    published: str


class EvidenceSet(BaseModel):
    items: list[Evidence]


class Digest(BaseModel):
    summary: str
    conflicts: list[str]


async def coordinator(topic: str, client: anthropic.AsyncAnthropic) -> dict:
    limit, failures = asyncio.Semaphore(5), {}

    async def call(label, system, prompt, schema, model=SPOKE_MODEL, **extra):
        messages = [{"role": "user", "content": prompt}]
        config = {"format": {"type": "json_schema", "schema": anthropic.transform_schema(schema)}}
        try:
            async with limit:
                for _ in range(3):
                    reply = await client.messages.create(
                        model=model,
                        max_tokens=8000,
                        system=system,
                        messages=messages,
                        output_config=config,
                        **extra,
                    )
                    if reply.stop_reason != "pause_turn":
                        break
                    messages.append({"role": "assistant", "content": reply.content})
            return schema.model_validate_json([b.text for b in reply.content if b.type == "text"][-1])
        except (anthropic.APIError, ValueError, IndexError) as exc:
            logger.info("%s failed: %r", label, exc)
            failures[label] = type(exc).__name__

    store: dict[str, list[Evidence]] = {}

    def urls(name):
        return sorted({e.url for e in store[name] if e.url})

    def render(name):
        return "\n".join(f"- {e.statement} ({e.url}, {e.published})" for e in store[name])

    async def investigate(name):
        seen = store.setdefault(name, [])
        prompt = f"Overall objective: {topic}\nYour workstream: {name}\nCollect sourced evidence for this workstream only."
        if seen:
            prompt += f"\nWe already hold the following, so look for independent sources:\n{render(name)}"
        got = await call(
            name,
            "You are a research agent with web access. Never invent a URL.",
            prompt,
            EvidenceSet,
            tools=[WEB_SEARCH],
        )
        fresh = [e for e in (got.items if got else []) if e.url and e not in seen]
        seen.extend(fresh)
        return len(fresh)

    sections, required = [], 2
    routed = await call(
        "routing",
        LEAD,
        f"Route this request. Use lookup when one fact answers it.\n\nRequest: {topic}",
        Route,
    )
    route = routed.route if routed else "deep_research"
    if route == "chitchat":
        sections.append({"title": "Reply", "text": "Happy to help with any research topic.", "sources": []})
    elif route == "lookup":
        required = 1
        await investigate(topic)
    else:
        plan = await call(
            "planning",
            LEAD,
            f"Break '{topic}' into 5 to 10 workstreams spanning the entire field, emerging and contested areas included.",
            Workstreams,
            HUB_MODEL,
        )
        await asyncio.gather(*map(investigate, dict.fromkeys(plan.workstreams[:10] if plan else [topic])))
        for _ in range(2):
            audit = await call(
                "audit",
                LEAD,
                f"Topic: {topic}\nAssigned so far: {'; '.join(store)}\nWhat parts of the topic are still uncovered? Count emerging and contested ones.",
                Audit,
                HUB_MODEL,
            )
            for name in audit.uncovered[:6] if audit else []:
                if name.casefold() not in {k.casefold() for k in store}:
                    store[name] = []
            if not sum(await asyncio.gather(*(investigate(n) for n in store if len(urls(n)) < 2))):
                break
        body = "\n\n".join(f"## {n}\n{render(n)}" for n in store if store[n])
        digest = body and await call(
            "digest",
            "You synthesise evidence gathered by others.",
            f"Objective: {topic}\nWrite a summary and list conflicting figures.\n\n{body}",
            Digest,
        )
        if digest:
            sections.append(
                {"title": "Summary", "text": "\n".join([digest.summary, *digest.conflicts]), "sources": []}
            )

    coverage = {
        n: "well-covered" if len(urls(n)) >= required else "partial" if urls(n) else "missing" for n in store
    }
    sections += [{"title": n, "text": render(n), "sources": urls(n)} for n in store if store[n]]
    gaps = [f"{n}: {s}" for n, s in coverage.items() if s != "well-covered"]
    done = len(coverage) - len(gaps)
    gaps += [f"{n} hit {why}" for n, why in failures.items()]
    if gaps:
        sections.append({"title": "Gaps", "text": "\n".join(gaps), "sources": []})
    return {
        "topic": topic,
        "sections": sections,
        "coverage": coverage,
        "completeness": done / len(coverage) if coverage else 1.0,
    }
