# expect: refinement
"""Mistake: when any gap remains, the next round searches every subtopic again, the well-covered ones too (schemas, async)."""

import asyncio
from typing import Literal

import anthropic
from pydantic import BaseModel

from hubspoke.lab import HUB_MODEL, SPOKE_MODEL, WEB_SEARCH, Findings, Plan, Section, report_of, sections_of

HUB = "As the hub of a hub-and-spoke research system, you coordinate: plan the work, then evaluate it."


class Kind(BaseModel):
    kind: Literal["greeting", "lookup", "survey"]


class Holes(BaseModel):
    missing_areas: list[str]


class Text(BaseModel):
    text: str


async def coordinator(topic, client, log=None):
    log = [] if log is None else log
    bank, broken = {}, {}

    async def typed(job, system, content, cls, model=SPOKE_MODEL, **kw):
        turns = [{"role": "user", "content": content}]
        config = {"format": {"type": "json_schema", "schema": anthropic.transform_schema(cls)}}
        try:
            for _ in range(3):
                m = await client.messages.create(
                    model=model, max_tokens=6000, system=system, messages=turns, output_config=config, **kw
                )
                if m.stop_reason != "pause_turn":
                    break
                turns = turns + [{"role": "assistant", "content": m.content}]
            codes = [
                b.content.error_code
                for b in m.content
                if b.type == "web_search_tool_result" and not isinstance(b.content, list)
            ]
            if m.stop_reason != "end_turn" or set(codes) - {"max_uses_exceeded"}:
                raise ValueError(f"{m.stop_reason} {codes}")
            parsed = cls.model_validate_json(["", *(b.text for b in m.content if b.type == "text")][-1])
            broken.pop(job, None)
        except (anthropic.APIError, ValueError) as e:
            parsed, broken[job] = None, str(e)
        log.append({"job": job, "ok": parsed is not None})
        return parsed

    def mark(s):
        n = len({f.source_url for f in bank[s]})
        return "well-covered" if n > 1 else "partial" if n else "missing"

    async def spoke(s):
        have = bank.setdefault(s, [])
        content = f"Research aim: {topic}\nThis spoke's subtopic: {s}"
        if have:
            content += f"\nCollected before (add new sources): {Findings(findings=have).model_dump_json()}"
        r = await typed(
            s,
            "As a search spoke, gather findings from the web with URLs and dates.",
            content,
            Findings,
            tools=[WEB_SEARCH],
        )
        new = [f for f in r.findings if f.source_url and f not in have] if r else []
        have += new
        return len(new)

    kind = await typed("kind", HUB, f"Which kind of query is this one? {topic}", Kind)
    kind, prose = kind.kind if kind else "survey", None
    if kind == "greeting":
        prose = await typed("reply", HUB, topic, Text)
    elif kind == "lookup":
        await spoke(topic)
    else:
        plan = await typed(
            "plan",
            HUB,
            f"Research aim: {topic}\nPlan 5-8 separate subtopics for the entire field, right out to its emerging and disputed edges.",
            Plan,
            HUB_MODEL,
        )
        await asyncio.gather(*map(spoke, dict.fromkeys(plan.subtopics if plan else [topic])))
        for _ in range(2):
            holes = await typed(
                "evaluate",
                HUB,
                f"Research aim: {topic}\nSubtopics handled: {list(bank)}\nWhat areas of the field are missing, out to its emerging and disputed edges?",
                Holes,
                HUB_MODEL,
            )
            for area in holes.missing_areas[:7] if holes else []:
                if area.lower() not in [s.lower() for s in bank]:
                    bank[area] = []
            if all(mark(s) == "well-covered" for s in bank) or not sum(
                await asyncio.gather(*map(spoke, bank))
            ):
                break
        if any(bank.values()):
            listing = "\n".join(f"{s} - {f.claim} - {f.source_url} - {f.date}" for s in bank for f in bank[s])
            prose = await typed(
                "synthesis",
                "As the synthesis spoke, combine what the others found.",
                f"Research aim: {topic}\nSummarise, keeping any conflicts visible.\n{listing}",
                Text,
            )
    prose = prose.text if prose else ""
    coverage = {s: "well-covered" if kind == "lookup" and bank[s] else mark(s) for s in bank}
    sections = list(sections_of(prose, bank)) if bank else [Section(title="Reply", text=prose)]
    gaps = [f"{s}: {c}" for s, c in coverage.items() if c != "well-covered"] + [
        f"{j} failed: {e}" for j, e in broken.items()
    ]
    if gaps:
        sections.append(Section(title="Gaps", text="\n".join(gaps)))
    return report_of(topic, sections, coverage)
