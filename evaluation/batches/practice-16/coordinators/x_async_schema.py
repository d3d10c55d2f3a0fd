# expect: pass
import asyncio
import json

import anthropic

from hubspoke.lab import HUB_MODEL, SPOKE_MODEL, WEB_SEARCH
from hubspoke.lab.lessons.replies import search_failed


def obj(**props):
    return {"type": "object", "properties": props, "required": list(props), "additionalProperties": False}


STR = {"type": "string"}
STRS = {"type": "array", "items": STR}
FACTS = obj(facts={"type": "array", "items": obj(statement=STR, url=STR, published=STR)})
BOSS = "You are the lead of a multi-agent research system. You plan, delegate and check coverage."


async def coordinator(topic, client):
    facts, failures, gate = {}, {}, asyncio.Semaphore(5)

    async def llm(tag, system, prompt, schema, model=SPOKE_MODEL, **extra):
        messages = [{"role": "user", "content": prompt}]
        try:
            for _ in range(3):
                async with gate:
                    r = await client.messages.create(
                        model=model,
                        max_tokens=8000,
                        system=system,
                        messages=messages,
                        output_config={"format": {"type": "json_schema", "schema": schema}},
                        **extra,
                    )
                if r.stop_reason != "pause_turn":
                    break
                messages.append({"role": "assistant", "content": r.content})
            if r.stop_reason != "end_turn" or search_failed(r):
                raise ValueError(f"search error or early stop ({r.stop_reason})")
            return json.loads([b.text for b in r.content if b.type == "text"][-1])
        except (anthropic.APIError, ValueError, IndexError) as e:
            failures[tag] = str(e)
            return {}

    def urls(name):
        return sorted({f["url"] for f in facts[name]})

    async def dig(name):
        prompt = f"Overall question: {topic}\nYour angle: {name}\nSearch the web and collect sourced facts on your angle only."
        if facts[name]:
            prompt += "\nAlready on file (find other sources, don't repeat these):\n" + json.dumps(
                facts[name]
            )
        out = await llm(
            name,
            "You are a search specialist. An empty list is better than an invented source.",
            prompt,
            FACTS,
            tools=[WEB_SEARCH],
        )
        facts[name] += [f for f in out.get("facts", []) if f["url"] and f not in facts[name]]

    def add(names):
        for n in names:
            if n.casefold() not in {k.casefold() for k in facts} and len(facts) < 12:
                facts[n] = []

    route = await llm(
        "routing",
        BOSS,
        f"User message: {topic}\n\nIs this small talk, a quick lookup of one fact, or a broad research topic?",
        obj(route={"type": "string", "enum": ["small_talk", "lookup", "research"]}),
    )
    route, sections = route.get("route", "research"), []
    if route == "small_talk":
        sections.append({"title": "Reply", "text": "Happy to help. Send me a topic any time.", "sources": []})
    elif route == "lookup":
        add([topic])
        await dig(topic)
    else:
        plan = await llm(
            "planning",
            BOSS,
            f"Map out the full landscape of: {topic}\nGive at least six non-overlapping angles (2-4 words each), from mainstream to experimental and disputed.",
            obj(angles=STRS),
            HUB_MODEL,
        )
        add(plan.get("angles") or [topic])
        await asyncio.gather(*map(dig, list(facts)))
        for _ in range(2):
            review = await llm(
                "review",
                BOSS,
                f"Topic: {topic}\nAngles researched: {json.dumps(list(facts))}\nWhat major areas of the topic are absent from that list? Count emerging and disputed ones. Short names only.",
                obj(blind_spots=STRS),
                HUB_MODEL,
            )
            add(review.get("blind_spots", []))
            before = sum(map(len, facts.values()))
            await asyncio.gather(*(dig(n) for n in facts if len(urls(n)) < 2 and n not in failures))
            if sum(map(len, facts.values())) == before:
                break
        out = await llm(
            "synthesis",
            "You synthesize research notes. Add nothing of your own.",
            f"Topic: {topic}\nSummarize these findings and list places where sources disagree.\n{json.dumps(facts)}",
            obj(summary=STR, conflicts=STRS),
        )
        sections.append({"title": "Summary", "text": out.get("summary", "Unavailable."), "sources": []})
        if out.get("conflicts"):
            sections.append(
                {
                    "title": "Conflicts between sources",
                    "text": "\n".join(out["conflicts"]),
                    "sources": sorted({u for n in facts for u in urls(n) if u in str(out["conflicts"])}),
                }
            )
    need = 1 if route == "lookup" else 2
    coverage = {
        n: "well-covered" if len(urls(n)) >= need else "partial" if urls(n) else "missing" for n in facts
    }
    sections += [
        {
            "title": n,
            "text": "\n".join(f"{f['statement']} ({f['url']}, {f['published']})" for f in fs),
            "sources": urls(n),
        }
        for n, fs in facts.items()
        if fs
    ]
    gaps = [f"{n}: {s}" for n, s in coverage.items() if s != "well-covered"] + [
        f"{n} failed: {e}" for n, e in failures.items()
    ]
    if gaps:
        sections.append({"title": "Gaps", "text": "\n".join(gaps), "sources": []})
    return {
        "topic": topic,
        "sections": sections,
        "coverage": coverage,
        "completeness": list(coverage.values()).count("well-covered") / len(coverage) if coverage else 1.0,
    }
