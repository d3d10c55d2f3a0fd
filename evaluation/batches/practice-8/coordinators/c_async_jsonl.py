# expect: pass
"""A data engineer: an async extract-and-backfill job in which every model reply is JSON Lines."""

import asyncio
import json
from collections import defaultdict

import anthropic

from hubspoke.lab import HUB_MODEL, SPOKE_MODEL, WEB_SEARCH

STAGES = {
    "control": {
        "system": "You coordinate a research pipeline. You partition topics for the search agents and validate completeness."
    },
    "extract": {
        "system": "You are the extraction agent. Search the web and emit records that trace back to a real page.",
        "tools": [WEB_SEARCH],
    },
    "merge": {
        "system": "You are the synthesis agent at the end of a pipeline. Upstream records are your only input."
    },
}


def records(text, *required):
    for line in text.splitlines():
        try:
            record = json.loads(line[line.index("{") : line.rindex("}") + 1])
        except ValueError:
            continue
        if all(isinstance(record.get(key), str) and record[key].strip() for key in required):
            yield record


async def coordinator(topic, client, log=None):
    lineage = [] if log is None else log
    lake, attempts, dead_letters = {}, defaultdict(int), {}

    async def task(stage, key, prompt, model=SPOKE_MODEL):
        history, chunks, failure = [{"role": "user", "content": prompt}], [], None
        try:
            for _ in range(3):
                out = await client.messages.create(
                    model=model, max_tokens=8000, messages=history, **STAGES[stage]
                )
                for block in out.content:
                    chunks.append(block.text if block.type == "text" else "\n")
                    if block.type == "web_search_tool_result":
                        failure = getattr(block.content, "error_code", None)
                if out.stop_reason != "pause_turn":
                    break
                history = [*history, {"role": "assistant", "content": out.content}]
            if out.stop_reason != "end_turn":
                failure = out.stop_reason
        except anthropic.APIError as exc:
            failure = type(exc).__name__
        dead_letters[key] = None if failure == "max_uses_exceeded" else failure
        lineage.append({"stage": stage, "key": key, "failure": dead_letters[key]})
        return "".join(chunks).strip()

    def distinct(partition):
        return sorted({r["url"] for r in lake[partition]})

    def jsonl(partition):
        return "\n".join(json.dumps(r) for r in lake[partition])

    async def extract(partition):
        prompt = f"Dataset topic: {topic}\nPartition: {partition}\n"
        if attempts[partition]:
            prompt += f"This is a backfill: the partition has fewer than two sources. Exclude these existing records:\n{jsonl(partition) or '(none)'}\n"
        attempts[partition] += 1
        prompt += 'Emit JSON Lines, one finding per line: {"fact": "...", "url": "...", "date": "..."}. Emit no lines if there are no sources.'
        before = len(lake[partition])
        for record in records(await task("extract", partition, prompt), "fact", "url"):
            if record not in lake[partition]:
                lake[partition].append(record)
        return len(lake[partition]) - before

    async def discover(key, prompt):
        text = await task(
            "control",
            key,
            prompt + '\nFormat: JSON Lines, {"subtopic": "<short name>"} on each line.',
            HUB_MODEL,
        )
        for record in list(records(text, "subtopic"))[:9]:
            if record["subtopic"].strip().lower() not in {p.lower() for p in lake}:
                lake[record["subtopic"].strip()] = []

    label = await task(
        "control",
        "classify",
        f'Query: {topic}\nEmit one line of JSON, {{"kind": K}}, where K is "chitchat", "point_lookup" (one fact) or "broad".',
    )
    kind = next(records(label.replace("\n", " "), "kind"), {"kind": "broad"})["kind"]
    sections = []
    if kind == "chitchat":
        sections.append({"title": "Reply", "text": await task("control", "reply", topic), "sources": []})
    elif kind == "point_lookup":
        lake[topic] = []
        await extract(topic)
    else:
        await discover(
            "partition",
            f"Dataset topic: {topic}\nPartition it into six to nine disjoint subtopics whose union is the entire topic, emerging and disputed areas included.",
        )
        if not lake:
            lake[topic] = []
        await asyncio.gather(*(extract(p) for p in lake))
        for _ in range(2):
            await discover(
                "validate",
                f"Dataset topic: {topic}\nExisting partitions: {json.dumps(list(lake))}\nEmit only major areas of the topic that no "
                "partition covers, emerging or disputed ones too. Zero lines is valid.",
            )
            if not sum(await asyncio.gather(*(extract(p) for p in lake if len(distinct(p)) < 2))):
                break
        if any(lake.values()):
            upstream = "\n\n".join(f"# {p}\n{jsonl(p)}" for p in lake if lake[p])
            text = await task(
                "merge",
                "merge",
                f"Dataset topic: {topic}\nWrite a prose summary of these records citing their urls, then describe any conflicts.\n\n{upstream}",
            )
            sections.append({"title": "Summary", "text": text, "sources": []})

    quorum = 1 if kind == "point_lookup" else 2
    coverage = {
        p: "well-covered" if len(distinct(p)) >= quorum else "partial" if lake[p] else "missing" for p in lake
    }
    for p in filter(lake.get, lake):
        sections.append(
            {
                "title": p,
                "text": "\n".join(f"{r['fact']} <{r['url']}> {r.get('date') or ''}" for r in lake[p]),
                "sources": distinct(p),
            }
        )
    alerts = [f"{p}: {c}" for p, c in coverage.items() if c != "well-covered"]
    completeness = (len(lake) - len(alerts)) / len(lake) if lake else 1.0
    alerts += [f"{k}: failed with {why}" for k, why in dead_letters.items() if why]
    if alerts:
        sections.append({"title": "Gaps", "text": "\n".join(alerts), "sources": []})
    return dict(topic=topic, sections=sections, coverage=coverage, completeness=completeness)
