# expect: pass
"""A web-API developer: async throughout, pydantic models with field descriptions, one coroutine per facet."""

import asyncio
from enum import Enum

import anthropic
from pydantic import BaseModel, Field, ValidationError

from hubspoke.lab import HUB_MODEL, SPOKE_MODEL, WEB_SEARCH, Section, report_of

ORCHESTRATOR = (
    "You orchestrate a pool of research agents and are accountable for a thorough, properly cited result."
)


class Intent(str, Enum):
    smalltalk = "smalltalk"
    factoid = "factoid"
    deep_dive = "deep_dive"


class Triage(BaseModel):
    intent: Intent = Field(description="factoid when one fact answers it, deep_dive for broad subjects")
    direct_reply: str = Field(description="What to say back if it is smalltalk, otherwise empty")


class Facets(BaseModel):
    facets: list[str] = Field(description="Short titles, no catch-alls")


class Blindspots(BaseModel):
    overlooked: list[str] = Field(description="Short titles; empty when nothing major is absent")


class Evidence(BaseModel):
    text: str = Field(description="One factual sentence")
    link: str = Field(description="URL of the page that states it")
    published_on: str | None


class SearchResponse(BaseModel):
    evidence: list[Evidence]


class Overview(BaseModel):
    overview: str
    disagreements: list[str] = Field(description="Places where sources conflict, with both figures")


async def coordinator(topic: str, client: anthropic.AsyncAnthropic, log: list | None = None):
    events = [] if log is None else log
    gate = asyncio.Semaphore(6)
    store: dict[str, list[Evidence]] = {}
    down: set[str] = set()

    async def request(shape, system, content, model=SPOKE_MODEL, **kwargs):
        fmt = {"format": {"type": "json_schema", "schema": anthropic.transform_schema(shape)}}
        thread = [{"role": "user", "content": content}]
        try:
            async with gate:
                for _ in range(3):
                    res = await client.messages.create(
                        model=model,
                        system=system,
                        messages=thread,
                        max_tokens=8192,
                        output_config=fmt,
                        **kwargs,
                    )
                    if res.stop_reason != "pause_turn":
                        break
                    thread = [*thread, {"role": "assistant", "content": res.content}]
            codes = [
                getattr(b.content, "error_code", None)
                for b in res.content
                if b.type == "web_search_tool_result"
            ]
            if res.stop_reason != "end_turn" or (codes and all(codes)):
                events.append({"task": shape.__name__, "outcome": f"failed: {res.stop_reason} {codes}"})
                return None
            parsed = shape.model_validate_json(
                next((b.text for b in reversed(res.content) if b.type == "text"), "")
            )
        except (anthropic.APIError, ValidationError) as exc:
            events.append({"task": shape.__name__, "outcome": f"failed: {exc}"})
            return None
        events.append({"task": shape.__name__, "outcome": "ok"})
        return parsed

    def links(facet):
        return sorted({e.link for e in store[facet]})

    async def explore(facet, tries):
        for _ in range(tries):
            content = f'We\'re putting together a report on {topic}. You own the facet "{facet}". Gather evidence for it.'
            if store[facet]:
                content += f"\n\nWe've got this already and need at least one more source:\n{SearchResponse(evidence=store[facet]).model_dump_json()}"
            res = await request(
                SearchResponse,
                "You're a search agent. Only return evidence you saw in search results.",
                content,
                tools=[WEB_SEARCH],
            )
            if res is None:
                down.add(facet)
                continue
            down.discard(facet)
            new = [e for e in res.evidence if e.link and e not in store[facet]]
            store[facet] += new
            if not new or len(links(facet)) > 1:
                return

    async def launch(names):
        added = []
        for name in names:
            if len(store) < 12 and all(name.lower() != k.lower() for k in store):
                store[name] = []
                added.append(name)
        await asyncio.gather(*(explore(n, 3) for n in added))

    def render(facet):
        return Section(
            title=facet,
            text=" ".join(f"{e.text} ({e.link}, {e.published_on or 'undated'})" for e in store[facet]),
            sources=links(facet),
        )

    triage = await request(Triage, ORCHESTRATOR, f"Triage this incoming message: {topic}")
    if triage and triage.intent is Intent.smalltalk:
        return report_of(topic, [Section(title="Reply", text=triage.direct_reply)], {})
    if triage and triage.intent is Intent.factoid:
        store[topic] = []
        await explore(topic, 1)
        if store[topic]:
            return report_of(topic, [render(topic)], {topic: "well-covered"})
        return report_of(
            topic,
            [Section(title="Gaps", text="Search was unavailable." if down else "No results.")],
            {topic: "missing"},
        )

    plan = await request(
        Facets,
        ORCHESTRATOR,
        f'Break "{topic}" down into 6-9 distinct facets spanning all of it, up-and-coming and borderline ones too.',
        HUB_MODEL,
    )
    await launch(plan.facets if plan and plan.facets else [topic])
    review = await request(
        Blindspots,
        ORCHESTRATOR,
        f'Our report on "{topic}" currently has these facets: {", ".join(store)}. What has been overlooked? Up-and-coming or borderline areas count.',
        HUB_MODEL,
    )
    await launch(review.overlooked if review else [])

    sections = [render(f) for f in store if store[f]]
    if sections:
        body = "\n\n".join(f"## {s.title}\n{s.text}" for s in sections)
        top = await request(
            Overview,
            "You're a synthesis agent working purely from supplied evidence.",
            f"Draft the overview for a report on {topic}.\n\n{body}",
        )
        if top:
            sections.insert(0, Section(title="Summary", text=top.overview))
            if top.disagreements:
                sections.append(Section(title="Conflicts", text="\n".join(top.disagreements)))
    coverage = {f: {0: "missing", 1: "partial"}.get(len(links(f)), "well-covered") for f in store}
    if weak := [
        f"{f} is {s}: {'search errored' if f in down else 'few or no sources'}."
        for f, s in coverage.items()
        if s != "well-covered"
    ]:
        sections.append(Section(title="Gaps", text="\n".join(weak)))
    return report_of(topic, sections, coverage)
