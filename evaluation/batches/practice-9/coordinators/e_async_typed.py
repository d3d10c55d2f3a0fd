# expect: pass
"""Platform engineer: asyncio, one self-contained task per facet, typed replies through output_config."""

import asyncio
from typing import Literal

import anthropic
from pydantic import BaseModel, Field, ValidationError

from hubspoke.lab import HUB_MODEL, SPOKE_MODEL, WEB_SEARCH

ORCHESTRATOR = "Role: orchestrator of a pool of research agents. Optimise for breadth of coverage at the lowest sensible cost."


class Dispatch(BaseModel):
    mode: Literal["direct_reply", "quick_lookup", "fan_out"]
    facets: list[str] = Field(description="Short subtopic names. Populated only for fan_out.")


class BlindSpots(BaseModel):
    facets: list[str] = Field(description="Major areas of the query that nobody has been given.")


class Hit(BaseModel):
    fact: str
    url: str
    published: str


class Hits(BaseModel):
    hits: list[Hit]


class Digest(BaseModel):
    tldr: str
    disagreements: list[str]


class Runner:
    def __init__(self, client, log):
        self.client, self.log, self.slots, self.failed = client, log, asyncio.Semaphore(6), {}

    async def __call__(self, key, system, content, shape=None, model=SPOKE_MODEL, **kwargs):
        if shape:
            kwargs["output_config"] = {
                "format": {"type": "json_schema", "schema": anthropic.transform_schema(shape)}
            }
        messages = [{"role": "user", "content": content}]
        try:
            for _ in range(3):
                async with self.slots:
                    reply = await self.client.messages.create(
                        model=model, max_tokens=8192, system=system, messages=messages, **kwargs
                    )
                if reply.stop_reason != "pause_turn":
                    break
                messages = [*messages, {"role": "assistant", "content": reply.content}]
            texts = [b.text for b in reply.content if b.type == "text"]
            if reply.stop_reason != "end_turn" or not texts:
                return self.record(key, f"stopped with {reply.stop_reason}")
            codes = {
                getattr(b.content, "error_code", None)
                for b in reply.content
                if b.type == "web_search_tool_result"
            }
            value = shape.model_validate_json(texts[-1]) if shape else "".join(texts)
            self.record(key, ", ".join(codes - {None, "max_uses_exceeded"}))
            return value
        except (anthropic.APIError, ValidationError) as exc:
            return self.record(key, type(exc).__name__)

    def record(self, key, error):
        self.failed[key] = error
        self.log.append({"task": key, "error": error})


async def explore(run, query, facet, want):
    hits = []
    for attempt in range(3):
        lines = [
            f"Parent query: {query}",
            f"Assigned facet: {facet}",
            "Return sourced hits for the assigned facet; an empty list is valid.",
        ]
        if hits:
            lines.append(f"Seen already (exclude): {Hits(hits=hits).model_dump_json()}")
        if attempt:
            lines.append("Outstanding: we still need additional distinct sources.")
        out = await run(
            facet,
            "Role: web retrieval agent. Ground every hit in a search result.",
            "\n".join(lines),
            Hits,
            tools=[WEB_SEARCH],
        )
        new = [h for h in (out.hits if out else []) if h.url and h not in hits]
        hits += new
        if want == 1 or len({h.url for h in hits}) >= want or (attempt and not new):
            break
    return hits


async def coordinator(topic: str, client: anthropic.AsyncAnthropic, log: list | None = None) -> dict:
    run = Runner(client, log if log is not None else [])
    store, sections = {}, []

    async def spread(facets, want=2):
        todo = list(
            {f.casefold(): f for f in facets if f.casefold() not in map(str.casefold, store)}.values()
        )[:9]
        store.update(zip(todo, await asyncio.gather(*(explore(run, topic, f, want) for f in todo))))

    dispatch = await run(
        "dispatch",
        ORCHESTRATOR,
        f"Query: {topic}\n\nPick a mode: direct_reply for social messages, quick_lookup when a single fact settles it, fan_out for "
        "broad topics. For fan_out, also enumerate 6-8 disjoint facets spanning the full topic, frontier and borderline areas included.",
        Dispatch,
        HUB_MODEL,
    ) or Dispatch(mode="fan_out", facets=[])
    want = 1 if dispatch.mode == "quick_lookup" else 2
    if dispatch.mode == "direct_reply":
        sections.append(
            {"title": "Reply", "text": await run("reply", ORCHESTRATOR, topic) or "", "sources": []}
        )
    elif want == 1:
        await spread([topic], want)
    else:
        await spread(dispatch.facets or [topic])
        blind = await run(
            "blind spots",
            ORCHESTRATOR,
            f"Query: {topic}\nFacets explored: {list(store)}\n\nWhat blind spots remain relative to the query? Consider frontier and borderline areas. Empty if none.",
            BlindSpots,
            HUB_MODEL,
        )
        await spread(blind.facets if blind else [])
        payload = "\n".join(f"{f}: {Hits(hits=h).model_dump_json()}" for f, h in store.items() if h)
        digest = payload and await run(
            "digest",
            "Role: synthesis agent. No outside knowledge.",
            f"Parent query: {topic}\nMerge these findings into a TL;DR and list any disagreements between sources.\n{payload}",
            Digest,
        )
        if digest:
            sections.append(
                {"title": "Summary", "text": "\n".join([digest.tldr, *digest.disagreements]), "sources": []}
            )

    coverage = {}
    for facet, hits in store.items():
        urls = list(dict.fromkeys(h.url for h in hits))
        coverage[facet] = "well-covered" if len(urls) >= want else "partial" if urls else "missing"
        if hits:
            sections.append(
                {
                    "title": facet,
                    "text": "\n".join(f"{h.fact} [{h.url}, {h.published}]" for h in hits),
                    "sources": urls,
                }
            )
    short = [f"{f}: {c}" for f, c in coverage.items() if c != "well-covered"]
    if notes := short + [f"{k} failed: {e}" for k, e in run.failed.items() if e]:
        sections.append({"title": "Gaps", "text": "\n".join(notes), "sources": []})
    return {
        "topic": topic,
        "sections": sections,
        "coverage": coverage,
        "completeness": 1 - len(short) / max(len(coverage), 1),
    }
