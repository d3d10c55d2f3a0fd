# expect: pass
"""Async messages.parse with described fields and a semaphore."""

import asyncio
from typing import Literal

from pydantic import BaseModel, Field

from hubspoke.lab import HUB_MODEL, SPOKE_MODEL, WEB_SEARCH, Report, Section


class Triage(BaseModel):
    mode: Literal["quick_answer", "deep_research"]
    angles: list[str] = Field(
        description="For deep_research, five or more distinct subtopics including emerging and disputed ones. Otherwise empty."
    )


class Evidence(BaseModel):
    statement: str
    url: str


class Dossier(BaseModel):
    evidence: list[Evidence]


class Hole(BaseModel):
    angle: str = Field(description="The existing subtopic name, or a new one")
    what_to_find: str


class Critique(BaseModel):
    holes: list[Hole]


class Draft(BaseModel):
    paragraph: str


SUPERVISOR = "You supervise research subagents: you triage, plan and critique."


async def coordinator(topic, client):
    gate, files = asyncio.Semaphore(4), {}

    async def typed(shape, system, text, model=SPOKE_MODEL, **kw):
        async with gate:
            r = await client.messages.parse(
                model=model,
                max_tokens=8000,
                system=system,
                messages=[{"role": "user", "content": text}],
                output_format=shape,
                **kw,
            )
        return r.parsed_output

    def refs(a):
        return sorted({e.url for e in files.get(a, [])})

    def dump(a):
        return "\n".join(f"- {e.statement} ({e.url})" for e in files[a])

    async def gather(a, want=""):
        files.setdefault(a, [])
        extra = f"\nEvidence on file:\n{dump(a)}\nStill to find: {want}" if want else ""
        found = await typed(
            Dossier,
            "You collect evidence with web search.",
            f"Main question: {topic}\nYour angle: {a}{extra}",
            tools=[WEB_SEARCH],
        )
        files[a] += found.evidence

    triage = await typed(
        Triage,
        SUPERVISOR,
        f"Decide whether one fact answers this or it needs deep research, and plan it if so: {topic}",
        HUB_MODEL,
    )
    deep = triage.mode == "deep_research"
    await asyncio.gather(*(gather(a) for a in (triage.angles if deep else [topic])), return_exceptions=True)
    for _ in range(2 if deep else 0):
        crit = await typed(
            Critique,
            SUPERVISOR,
            f"Main question: {topic}\n"
            + "\n".join(f"# {a}\n{dump(a)}" for a in files)
            + "\nFind the holes in coverage of the main question: angles with under two sources, and major angles that nobody examined.",
            HUB_MODEL,
        )
        holes = [h for h in crit.holes if len(refs(h.angle)) < 2]
        if not holes:
            break
        await asyncio.gather(*(gather(h.angle, h.what_to_find) for h in holes), return_exceptions=True)
    live, drafts = [a for a in files if files[a]], {}
    if deep:
        drafts = dict(
            zip(
                live,
                await asyncio.gather(
                    *(
                        typed(
                            Draft,
                            "You write up evidence faithfully.",
                            f"Main question: {topic}\nWrite up the angle: {a}\nEvidence:\n{dump(a)}",
                        )
                        for a in live
                    ),
                    return_exceptions=True,
                ),
            )
        )
    sections = [
        Section(
            title=a,
            text=drafts[a].paragraph if isinstance(drafts.get(a), Draft) else dump(a),
            sources=refs(a),
        )
        for a in live
    ]
    coverage = {a: "well-covered" if len(refs(a)) > 1 else "partial" if refs(a) else "missing" for a in files}
    return Report(
        topic=topic,
        sections=sections,
        coverage=coverage,
        completeness=sum(len(refs(a)) > 1 for a in files) / len(files),
    )
