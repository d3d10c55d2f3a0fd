# expect: pass
"""An ML engineer's asyncio version: a semaphore, dataclass shards and output_config built from pydantic."""

import asyncio
import json
from dataclasses import dataclass, field
from typing import Literal

import anthropic
from pydantic import BaseModel, Field, ValidationError

from hubspoke.lab import HUB_MODEL, SPOKE_MODEL, WEB_SEARCH

CONTROLLER = (
    "You coordinate a pool of research workers. Optimise for recall over the topic, at minimal worker count."
)
RETRIEVER = "Retrieval worker. Ground every record in a web search hit. No hit, no record."
REDUCER = "Synthesis worker. Input is a set of evidence records; output must be entailed by them."


class Dispatch(BaseModel):
    mode: Literal["chat", "lookup", "survey"]
    reply: str = Field(description="Direct reply in chat mode, else empty")
    facets: list[str] = Field(description="Survey mode only: short, disjoint subtopic names")


class Record(BaseModel):
    statement: str
    url: str
    published: str


class Batch(BaseModel):
    records: list[Record]


class Recall(BaseModel):
    uncovered_facets: list[str]


class Digest(BaseModel):
    abstract: str
    disagreements: list[str]


@dataclass
class Shard:
    name: str
    records: list = field(default_factory=list)
    passes: int = 0
    error: str = ""

    @property
    def urls(self):
        return sorted({r.url for r in self.records})

    def dump(self):
        return [r.model_dump() for r in self.records]


class Runner:
    def __init__(self, client, log):
        self.client, self.log, self.gate = client, log, asyncio.Semaphore(5)

    async def __call__(self, tag, model, system, prompt, schema, **extra):
        """Returns (value, error). The SDK does the backoff for transient errors."""
        messages, value, error = [{"role": "user", "content": prompt}], None, ""
        config = {"format": {"type": "json_schema", "schema": anthropic.transform_schema(schema)}}
        try:
            for _ in range(3):
                async with self.gate:
                    reply = await self.client.messages.create(
                        model=model,
                        max_tokens=8192,
                        system=system,
                        messages=messages,
                        output_config=config,
                        **extra,
                    )
                if reply.stop_reason != "pause_turn":
                    break
                messages = [*messages, {"role": "assistant", "content": reply.content}]
            codes = {
                getattr(b.content, "error_code", None)
                for b in reply.content
                if b.type == "web_search_tool_result"
            }
            codes -= {None, "max_uses_exceeded"}
            texts = [b.text for b in reply.content if b.type == "text"]
            if reply.stop_reason != "end_turn" or not texts:
                error = f"stopped on {reply.stop_reason}"
            else:
                value = schema.model_validate_json(texts[-1])
                if codes and not value.records:
                    value, error = None, ", ".join(codes)
        except (anthropic.APIError, ValidationError) as exc:
            error = type(exc).__name__
        self.log.append({"task": tag, "error": error})
        return value, error


async def coordinator(topic, client, log=None):
    run = Runner(client, [] if log is None else log)

    async def retrieve(shard):
        prompt = f"goal: {topic}\nsubtopic: {shard.name}\nRetrieve 3-6 dated records on this subtopic from distinct sources."
        if shard.passes:
            prompt += f"\nThe previous pass yielded <2 sources. Reformulate the queries and skip these: {json.dumps(shard.dump())}"
        shard.passes += 1
        batch, shard.error = await run(shard.name, SPOKE_MODEL, RETRIEVER, prompt, Batch, tools=[WEB_SEARCH])
        for record in batch.records if batch else []:
            if record.url and record not in shard.records:
                shard.records.append(record)

    dispatch, _ = await run(
        "dispatch",
        HUB_MODEL,
        CONTROLLER,
        (
            f"query: {topic}\n\nPick a mode: chat (needs no evidence), lookup (one fact), survey (open-ended). For a survey, "
            "partition the whole space into 6 to 10 facets, long tail included: nascent and borderline ones too."
        ),
        Dispatch,
    )
    mode = dispatch.mode if dispatch else "survey"
    if mode == "chat":
        return {
            "topic": topic,
            "sections": [{"title": "Reply", "text": dispatch.reply, "sources": []}],
            "coverage": {},
            "completeness": 1.0,
        }

    shards = {}

    def register(names):
        for name in names:
            shards.setdefault(name.strip().casefold(), Shard(name.strip()))

    need, notes, sections = (1 if mode == "lookup" else 2), [], []
    register(dispatch.facets if dispatch and mode == "survey" and dispatch.facets else [topic])
    await asyncio.gather(*map(retrieve, shards.values()))

    if mode == "survey":
        for _ in range(2):
            names = json.dumps([s.name for s in shards.values()])
            recall, error = await run(
                "recall",
                HUB_MODEL,
                CONTROLLER,
                (
                    f"goal: {topic}\nfacets searched: {names}\nEstimate recall against the goal itself. Name each major facet "
                    "that is absent, nascent and borderline ones included; [] when there are none."
                ),
                Recall,
            )
            if error:
                notes.append(f"Scope review failed: {error}.")
            register(recall.uncovered_facets if recall else [])
            pending = [s for s in list(shards.values())[:16] if len(s.urls) < 2 and s.passes < 2]
            if not pending:
                break
            await asyncio.gather(*map(retrieve, pending))
        evidence = {s.name: s.dump() for s in shards.values() if s.records}
        if evidence:
            digest, error = await run(
                "reduce",
                SPOKE_MODEL,
                REDUCER,
                (
                    f"goal: {topic}\nevidence: {json.dumps(evidence, ensure_ascii=False)}\n"
                    "Produce an abstract, plus the cases where two records disagree."
                ),
                Digest,
            )
            if digest:
                sections.append({"title": "Summary", "text": digest.abstract, "sources": []})
                if digest.disagreements:
                    sections.append(
                        {"title": "Conflicts", "text": "\n".join(digest.disagreements), "sources": []}
                    )
            else:
                notes.append(f"Synthesis failed: {error}.")

    coverage = {}
    for s in shards.values():
        coverage[s.name] = "well-covered" if len(s.urls) >= need else "partial" if s.urls else "missing"
        if s.records:
            text = "\n".join(f"{r.statement} ({r.url}, {r.published})" for r in s.records)
            sections.append({"title": s.name, "text": text, "sources": s.urls})
        if len(s.urls) < need:
            notes.append(
                f"{s.name}: "
                + (
                    f"retrieval failed ({s.error})."
                    if s.error
                    else f"{len(s.urls)} source(s) in {s.passes} pass(es)."
                )
            )
    if notes:
        sections.append({"title": "Gaps", "text": "\n".join(notes), "sources": []})
    score = sum(v == "well-covered" for v in coverage.values()) / len(coverage)
    return {"topic": topic, "sections": sections, "coverage": coverage, "completeness": score}
