# expect: pass
"""A data engineer: async stages, newline-delimited JSON asked for in lower-case prompts, and a dead-letter list."""

import asyncio
import json

import anthropic

from hubspoke.lab import HUB_MODEL, SPOKE_MODEL, WEB_SEARCH

STAGES = {
    "control": dict(
        model=HUB_MODEL,
        system="you coordinate a research pipeline: route the input, shard it across workers, check the shards cover the input.",
    ),
    "extract": dict(
        model=SPOKE_MODEL,
        system="you are a web extraction worker. search, then emit rows. never fabricate a url.",
        tools=[WEB_SEARCH],
    ),
    "reduce": dict(
        model=SPOKE_MODEL,
        system="you are the reduce step. merge the input rows into readable prose, no external knowledge.",
    ),
}


def ndjson(text, *required):
    for line in (text or "").splitlines():
        try:
            row = json.loads(line[line.index("{") : line.rindex("}") + 1])
        except ValueError:
            continue
        if all(isinstance(row.get(k), str) and row[k] for k in required):
            yield row


async def invoke(client, log, stage, payload):
    messages, parts, error = [{"role": "user", "content": payload}], [], "paused too often"
    for _ in range(3):
        try:
            resp = await client.messages.create(max_tokens=8000, messages=messages, **STAGES[stage])
        except anthropic.APIError as exc:
            error = type(exc).__name__
            break
        parts += resp.content
        if resp.stop_reason != "pause_turn":
            error = None if resp.stop_reason == "end_turn" else resp.stop_reason
            break
        messages = messages + [{"role": "assistant", "content": resp.content}]
    searches = [p.content for p in parts if p.type == "web_search_tool_result"]
    if searches and all(hasattr(s, "error_code") for s in searches):
        error = "search unavailable"
    log.append({"stage": stage, "error": error})
    return (None if error else "".join(p.text if p.type == "text" else "\n" for p in parts)), error


async def coordinator(topic, client, log=None):
    log = [] if log is None else log
    lake, dead_letter = {}, {}

    async def control(payload, key):
        text, _ = await invoke(client, log, "control", f"input: {topic}\n{payload}")
        return [row[key] for row in ndjson(text, key)]

    def upsert(shards):
        for shard in shards:
            if len(lake) < 12 and not any(shard.lower() == s.lower() for s in lake):
                lake[shard] = {}

    def lineage(shard):
        return sorted({url for _, url in lake[shard]})

    def dump(shard):
        return "\n".join(json.dumps(row, ensure_ascii=False) for row in lake[shard].values())

    async def extract(shard):
        payload = f'research goal: {topic}\nshard: {shard}\noutput jsonl, one object per line: {{"claim": str, "url": str, "date": str}}. no hits = no lines.'
        if lake[shard]:
            payload += f"\nbackfill run. these rows are already loaded and share one url, need rows from other urls:\n{dump(shard)}"
        text, dead_letter[shard] = await invoke(client, log, "extract", payload)
        size = len(lake[shard])
        lake[shard].update({(row["claim"], row["url"]): row for row in ndjson(text, "claim", "url")})
        return len(lake[shard]) - size

    async def batch():
        return sum(await asyncio.gather(*[extract(s) for s in lake if len(lineage(s)) < 2]))

    route = await control(
        'pick a route: noop (chit-chat), point (one fact), scan (broad topic). emit a single line {"route": str}',
        "route",
    )
    if route == ["noop"]:
        text, _ = await invoke(client, log, "control", topic)
        return {
            "topic": topic,
            "sections": [{"title": "Reply", "text": text or "ok", "sources": []}],
            "coverage": {},
            "completeness": 1.0,
        }
    scan = route != ["point"]

    if scan:
        upsert(
            await control(
                'split into 6-9 disjoint subtopics covering all of it, incl. emerging + disputed. jsonl, each line {"subtopic": "<short name>"}',
                "subtopic",
            )
        )
    if not lake:
        upsert([topic])
    await batch()
    for _ in range(2 if scan else 0):
        check = f'loaded: {json.dumps(list(lake))}\nwhich major subtopics of the input are not loaded (emerging + disputed too)? one line each as {{"missing": "<short name>"}}, or the word done'
        upsert(await control(check, "missing"))
        if not await batch():
            break

    sections = [
        {
            "title": s,
            "text": "\n".join(f"{r['claim']} ({r['url']}, {r.get('date')})" for r in rows.values()),
            "sources": lineage(s),
        }
        for s, rows in lake.items()
        if rows
    ]
    if scan and sections:
        rows = "\n".join(f"# {s}\n{dump(s)}" for s in lake if lake[s])
        text, error = await invoke(
            client,
            log,
            "reduce",
            f"research goal: {topic}\nwrite a summary. list rows that contradict each other.\n{rows}",
        )
        sections.insert(0, {"title": "Summary", "text": text or f"summary failed: {error}", "sources": []})
    coverage = {
        s: "well-covered" if len(lineage(s)) > int(scan) else "partial" if lake[s] else "missing"
        for s in lake
    }
    alerts = [f"{s}: {dead_letter[s] or 'not enough sources'}" for s in lake if coverage[s] != "well-covered"]
    if alerts:
        sections.append({"title": "Gaps", "text": "\n".join(alerts), "sources": []})
    return {
        "topic": topic,
        "sections": sections,
        "coverage": coverage,
        "completeness": (len(lake) - len(alerts)) / len(lake),
    }
