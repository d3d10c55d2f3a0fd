# expect: pass
"""A backend engineer: asyncio, a semaphore, and pydantic schemas sent through output_config."""

import asyncio
from typing import Literal

import anthropic
from pydantic import BaseModel, Field, ValidationError

from hubspoke.lab import HUB_MODEL, SPOKE_MODEL, WEB_SEARCH

LEAD = "Role: lead agent. You orchestrate research workers. You scope and audit their work; you never research yourself."
WORKER = "Role: search worker. Use web_search, then emit evidence. No source, no entry."
REDUCER = "Role: report writer. Input is evidence gathered by others. Add nothing from memory."


class Route(BaseModel):
    route: Literal["chat", "lookup", "research"]
    reply: str = Field(description="Response to the user when route is chat, else empty")


class Shards(BaseModel):
    areas: list[str]


class Evidence(BaseModel):
    statement: str
    url: str
    published: str


class Batch(BaseModel):
    evidence: list[Evidence]


class Reduced(BaseModel):
    overview: str
    disagreements: list[str]


class Unusable(Exception):
    pass


async def rpc(client, model, system, prompt, shape, tools):
    messages = [{"role": "user", "content": prompt}]
    extra = {"tools": tools} if tools else {}
    fmt = {"format": {"type": "json_schema", "schema": anthropic.transform_schema(shape)}}
    for _ in range(4):
        msg = await client.messages.create(
            model=model, max_tokens=8000, system=system, messages=messages, output_config=fmt, **extra
        )
        for block in msg.content:
            if block.type == "web_search_tool_result":
                code = getattr(block.content, "error_code", None)
                if code and code != "max_uses_exceeded":
                    raise Unusable(f"search error {code}")
        if msg.stop_reason != "pause_turn":
            break
        messages = [*messages, {"role": "assistant", "content": msg.content}]
    texts = [b.text for b in msg.content if b.type == "text"]
    if msg.stop_reason != "end_turn" or not texts:
        raise Unusable(f"stopped on {msg.stop_reason}")
    return shape.model_validate_json(texts[-1])


async def coordinator(topic: str, client: anthropic.AsyncAnthropic, log: list | None = None) -> dict:
    log = [] if log is None else log
    gate, faults, store = asyncio.Semaphore(5), {}, {}

    async def task(label, model, system, prompt, shape, tools=None):
        try:  # the SDK has already retried whatever is retryable at the HTTP level
            async with gate:
                value = await rpc(client, model, system, prompt, shape, tools)
            faults.pop(label, None)
        except (anthropic.APIError, Unusable, ValidationError) as exc:
            value, faults[label] = None, f"{type(exc).__name__}: {exc}"
        log.append({"task": label, "outcome": faults.get(label, "ok")})
        return value

    def urls(area):
        return sorted({e.url for e in store[area]})

    def render(area):
        return "\n".join(f"- {e.statement} ({e.url}, {e.published})" for e in store[area])

    async def crawl(area):
        prompt = (
            f"Objective: {topic}\nScope: {area}\nStay inside the scope. Aim for several distinct sources."
        )
        if store.get(area):
            prompt += (
                f"\nAlready collected, do not return again:\n{render(area)}\nGap: needs a second source."
            )
        elif area in store:
            prompt += "\nGap: the previous attempt yielded zero sources. Vary the queries."
        store.setdefault(area, [])
        batch = await task(area, SPOKE_MODEL, WORKER, prompt, Batch, [WEB_SEARCH])
        for item in batch.evidence if batch else []:
            if item.url and item not in store[area]:
                store[area].append(item)

    def unseen(shards):
        taken, out = {a.casefold() for a in store}, []
        for area in map(str.strip, shards.areas if shards else []):
            if area and area.casefold() not in taken:
                taken.add(area.casefold())
                out.append(area)
        return out[:10]

    sections, needed = [], 2
    route = await task(
        "routing",
        SPOKE_MODEL,
        LEAD,
        "Route the request. chat = pleasantries, lookup = answerable with one fact, research = broad subject.\n"
        f"Request: {topic}",
        Route,
    )
    if route and route.route == "chat":
        sections.append({"title": "Reply", "text": route.reply, "sources": []})
    elif route and route.route == "lookup":
        needed = 1
        await crawl(topic)
    else:
        plan = await task(
            "planning",
            HUB_MODEL,
            LEAD,
            f"Objective: {topic}\nPartition the objective into 6-8 disjoint areas with full coverage, "
            "experimental and contested ones included. Names only.",
            Shards,
        )
        await asyncio.gather(*map(crawl, unseen(plan) or [topic]))
        for _ in range(2):
            audit = await task(
                "audit",
                HUB_MODEL,
                LEAD,
                f"Objective: {topic}\nAssigned: {list(store)}\nAudit against the objective, not the list. Return "
                "only the areas nobody was assigned, however new or debatable. Empty if none.",
                Shards,
            )
            before = sum(map(len, store.values()))
            await asyncio.gather(*map(crawl, [a for a in store if len(urls(a)) < 2] + unseen(audit)))
            if sum(map(len, store.values())) == before:
                break
        if any(store.values()):
            dump = "\n\n".join(f"## {a}\n{render(a)}" for a in store if store[a])
            out = await task(
                "writing",
                SPOKE_MODEL,
                REDUCER,
                f"Objective: {topic}\nProduce an overview, plus every point where sources disagree.\n\n{dump}",
                Reduced,
            )
            if out:
                sections.append({"title": "Summary", "text": out.overview, "sources": []})
                if out.disagreements:
                    sections.append(
                        {"title": "Conflicts", "text": "\n".join(out.disagreements), "sources": []}
                    )

    sections += [{"title": a, "text": render(a), "sources": urls(a)} for a in store if store[a]]
    coverage = {
        a: "well-covered" if len(urls(a)) >= needed else "partial" if urls(a) else "missing" for a in store
    }
    gaps = [
        f"{a}: {len(urls(a))} source(s) found"
        for a in store
        if coverage[a] != "well-covered" and a not in faults
    ]
    gaps += [f"{label}: could not be completed ({why})" for label, why in faults.items()]
    if gaps:
        sections.append({"title": "Gaps", "text": "\n".join(gaps), "sources": []})
    score = list(coverage.values()).count("well-covered") / len(coverage) if coverage else 0.0
    return {"topic": topic, "sections": sections, "coverage": coverage, "completeness": score}
