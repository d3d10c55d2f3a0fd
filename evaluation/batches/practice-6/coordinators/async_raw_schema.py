# expect: pass
"""Async, raw JSON schemas in output_config."""

import asyncio
import json

import anthropic

from hubspoke.lab import HUB_MODEL, SPOKE_MODEL, WEB_SEARCH


def obj(**props):
    return {"type": "object", "properties": props, "required": list(props), "additionalProperties": False}


STR = {"type": "string"}
NAMES = {"type": "array", "items": STR}
FACTS = obj(facts={"type": "array", "items": obj(statement=STR, url=STR, published=STR)})
LEAD = "You coordinate research subagents. You never search yourself."


async def coordinator(topic, client):
    facts = {}

    async def call(model, system, prompt, schema, **kw):
        r = await client.messages.create(
            model=model,
            max_tokens=8000,
            system=system,
            messages=[{"role": "user", "content": prompt}],
            output_config={"format": {"type": "json_schema", "schema": schema}},
            **kw,
        )
        return json.loads([b.text for b in r.content if b.type == "text"][-1])

    async def worker(facet):
        old = facts.setdefault(facet, [])
        prompt = f"Overall question: {topic}\nYour facet: {facet}"
        if old:
            prompt += f"\nAlready collected: {json.dumps(old)}\nWe lack a second independent source."
        try:
            out = await call(
                SPOKE_MODEL, "Search the web and report sourced facts.", prompt, FACTS, tools=[WEB_SEARCH]
            )
        except (anthropic.APIError, ValueError, IndexError):
            return
        old.extend(f for f in out["facts"] if f["url"] and f not in old)

    def urls(facet):
        return sorted({f["url"] for f in facts[facet]})

    sections = []
    route = await call(
        SPOKE_MODEL,
        LEAD,
        f"How much work does this request need?\n{topic}",
        obj(effort={"type": "string", "enum": ["one_fact", "full_study"]}),
    )
    if route["effort"] == "one_fact":
        await worker(topic)
    else:
        pending = (
            await call(
                HUB_MODEL,
                LEAD,
                f"Split '{topic}' into 6 to 10 non-overlapping facets spanning the field, with emerging and disputed ones. Short names.",
                obj(facets=NAMES),
            )
        )["facets"]
        for _ in range(3):
            await asyncio.gather(*map(worker, pending))
            audit = await call(
                HUB_MODEL,
                LEAD,
                f"Topic: {topic}\nResearched: {json.dumps(list(facts))}\nName parts of the topic nobody researched, including emerging and disputed ones.",
                obj(unexplored=NAMES),
            )
            facts.update({f: [] for f in audit["unexplored"] if f not in facts})
            pending = [f for f in facts if len(urls(f)) < 2]
            if not pending:
                break
        out = await call(
            SPOKE_MODEL,
            "Combine supplied findings into a summary.",
            f"Overall question: {topic}\nFindings: {json.dumps(facts)}",
            obj(summary=STR),
        )
        sections.append({"title": "Summary", "text": out["summary"], "sources": []})
    sections += [
        {"title": k, "text": " ".join(f["statement"] for f in v), "sources": urls(k)}
        for k, v in facts.items()
        if v
    ]
    cov = {k: ("missing", "partial", "well-covered")[min(len(urls(k)), 2)] for k in facts}
    return {
        "topic": topic,
        "sections": sections,
        "coverage": cov,
        "completeness": sum(v == "well-covered" for v in cov.values()) / len(cov),
    }
