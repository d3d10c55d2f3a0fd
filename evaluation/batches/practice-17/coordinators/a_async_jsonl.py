# expect: pass
"""Data engineer. JSON Lines, because one bad or truncated record shouldn't sink the batch."""

import asyncio
import json

import anthropic

from hubspoke.lab import HUB_MODEL, SPOKE_MODEL, WEB_SEARCH, Finding, Section, report_of, sections_of

DRIVER = "You are the coordinator of a research pipeline. You partition topics for worker agents and validate coverage."


def records(text, *required):
    for line in text.splitlines():
        try:
            rec = json.loads(line[line.index("{") : line.rindex("}") + 1])
        except ValueError:
            continue
        if all(rec.get(k) for k in required):
            yield rec


def jsonl(found):
    return "\n".join(f.model_dump_json() for f in found)


def quality(found):
    return {0: "missing", 1: "partial"}.get(len({f.source_url for f in found}), "well-covered")


async def coordinator(topic, client):
    slots, dead_letters, parts = asyncio.Semaphore(5), [], {}

    async def task(name, system, prompt, model=SPOKE_MODEL, **kw):
        async with slots:
            try:
                msg = await client.messages.create(
                    model=model,
                    max_tokens=6000,
                    system=system,
                    messages=[{"role": "user", "content": prompt}],
                    **kw,
                )
            except anthropic.APIError as e:
                dead_letters.append(f"{name} failed: {type(e).__name__}")
                return ""
        return "".join(b.text if b.type == "text" else "\n" for b in msg.content).strip()

    async def ingest(key):
        sink = parts.setdefault(key, [])
        prompt = f'Research goal: {topic}\nPartition: {key}\nSearch the web for this partition. Output JSON Lines, one object per finding:\n{{"claim": "...", "source_url": "...", "date": "YYYY-MM-DD"}}'
        if sink:
            prompt += f"\nThese are already loaded; backfill from other sources:\n{jsonl(sink)}"
        n = len(sink)
        for r in records(
            await task(key, "You are a web search worker.", prompt, tools=[WEB_SEARCH]), "claim", "source_url"
        ):
            f = Finding(claim=r["claim"], source_url=r["source_url"], date=str(r.get("date") or ""))
            if f not in sink:
                sink.append(f)
        return len(sink) - n

    async def keys(name, prompt):
        out = await task(
            name, DRIVER, prompt + '\nOutput JSON Lines, one {"subtopic": "short name"} per line.', HUB_MODEL
        )
        return [
            k
            for k in dict.fromkeys(r["subtopic"] for r in records(out, "subtopic"))
            if k.lower() not in map(str.lower, parts)
        ][: 12 - len(parts)]

    mode = await task(
        "route",
        DRIVER,
        f'Query: {topic}\nOutput one line: {{"mode": "single_fact"}} or {{"mode": "broad_topic"}}',
    )
    summary = ""
    if any(r["mode"] == "single_fact" for r in records(mode, "mode")):
        coverage = {topic: "well-covered" if await ingest(topic) else "missing"}
    else:
        await asyncio.gather(
            *map(
                ingest,
                await keys(
                    "plan",
                    f"Topic: {topic}\nPartition into 5-9 subtopics with complete coverage, including emerging and disputed areas.",
                )
                or [topic],
            )
        )
        for _ in range(2):
            new = await keys(
                "validate",
                f"Topic: {topic}\nLoaded: {', '.join(parts)}\nList only the areas of the topic that are missing (if any), including emerging and disputed areas.",
            )
            if not sum(
                await asyncio.gather(
                    *map(ingest, [k for k in parts if quality(parts[k]) != "well-covered"] + new)
                )
            ):
                break
        coverage = {k: quality(v) for k, v in parts.items()}
        if any(parts.values()):
            summary = await task(
                "reduce",
                "You are a synthesis worker. Use the input records only.",
                f"Research goal: {topic}\nWrite a prose summary and note conflicting records.\n{jsonl(sum(parts.values(), []))}",
            )
    gaps = [f"{k}: {q}" for k, q in coverage.items() if q != "well-covered"] + dead_letters
    return report_of(
        topic,
        sections_of(summary, parts) + ([Section(title="Gaps", text="\n".join(gaps))] if gaps else []),
        coverage,
    )
