# expect: pass
"""The reviewer maps the topic afresh and says whether each area was assigned; async with raw schemas."""

import asyncio
import json
import logging

from hubspoke.lab import HUB_MODEL, SPOKE_MODEL, WEB_SEARCH


async def chat(client, model, system, prompt, **extra):
    turns = [{"role": "user", "content": prompt}]
    for _ in range(4):
        msg = await client.messages.create(
            model=model, max_tokens=8000, system=system, messages=turns, **extra
        )
        if msg.stop_reason != "pause_turn":
            break
        turns.append({"role": "assistant", "content": msg.content})
    return "".join(b.text for b in msg.content if b.type == "text")


def obj(**properties):
    return {
        "type": "object",
        "properties": properties,
        "required": list(properties),
        "additionalProperties": False,
    }


async def or_else(fallback, job):
    try:
        return await job
    except Exception as error:
        logging.warning("carrying on after %r", error)
        return fallback


def package(topic, facts, key, link, summary=""):
    cited = {area: sorted({r[link] for r in rows if r.get(link)}) for area, rows in facts.items()}
    sections = [
        {"title": a, "text": " ".join(dict.fromkeys(r[key] for r in facts[a])), "sources": u}
        for a, u in cited.items()
        if u
    ]
    if summary and sections:
        sections.append(
            {"title": "Conclusions", "text": summary, "sources": sorted(set().union(*cited.values()))}
        )
    coverage = {a: {0: "missing", 1: "partial"}.get(len(u), "well-covered") for a, u in cited.items()}
    return {
        "topic": topic,
        "sections": sections,
        "coverage": coverage,
        "completeness": sum(len(u) > 1 for u in cited.values()) / len(cited),
    }


HUB = "You are the coordinator of a research programme."
S = {"type": "string"}
MAP = obj(areas={"type": "array", "items": obj(area=S, was_assigned={"type": "boolean"})})
ROWS = obj(results={"type": "array", "items": obj(finding=S, link=S, published=S)})


async def shaped(client, model, system, prompt, schema, **extra):
    return json.loads(
        await chat(
            client,
            model,
            system,
            prompt,
            output_config={"format": {"type": "json_schema", "schema": schema}},
            **extra,
        )
    )


async def coordinator(topic, client):
    facts = {}

    async def sweep(areas):
        briefs = [
            f"Programme goal: {topic}\nWork package: {a}"
            + (
                f"\nEstablished so far: {json.dumps(facts[a])}\nGap: further independent sources."
                if a in facts
                else ""
            )
            for a in areas
        ]
        results = await asyncio.gather(
            *(
                shaped(
                    client,
                    SPOKE_MODEL,
                    "You are a researcher. Search the web for your work package.",
                    b,
                    ROWS,
                    tools=[WEB_SEARCH],
                )
                for b in briefs
            ),
            return_exceptions=True,
        )
        for area, result in zip(areas, results):
            facts.setdefault(area, []).extend([] if isinstance(result, Exception) else result["results"])

    start = await shaped(
        client,
        HUB_MODEL,
        HUB,
        f"Request: {topic}\nIs it broad, rather than a single factual question? If so, divide it into six or more distinct subtopics, including emerging and disputed areas.",
        obj(broad={"type": "boolean"}, subtopics={"type": "array", "items": S}),
    )
    await sweep(start["subtopics"] if start["broad"] else [topic])
    if not start["broad"]:
        return package(topic, facts, "finding", "link")
    chart = await shaped(
        client,
        HUB_MODEL,
        HUB,
        f"Topic: {topic}\nResearch so far, by assignment: {json.dumps(facts)}\nList every major area that an expert would expect on this topic, emerging and disputed included, and say for each whether one of our assignments addressed it.",
        MAP,
    )
    await sweep([a["area"] for a in chart["areas"] if not a["was_assigned"] and a["area"] not in facts])
    await sweep([a for a, rows in facts.items() if len({r["link"] for r in rows}) < 2])
    return package(
        topic,
        facts,
        "finding",
        "link",
        await or_else(
            "",
            chat(
                client,
                SPOKE_MODEL,
                "You are the rapporteur. Write only from the results given.",
                f"Programme goal: {topic}\nWrite the conclusions.\nResults: {json.dumps(facts)}",
            ),
        ),
    )
