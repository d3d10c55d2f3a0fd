# expect: pass
"""Data engineer: an async extract-load job, JSON Lines from the agents, sqlite for dedup and coverage."""

import asyncio
import json
import sqlite3

import anthropic

from hubspoke.lab import HUB_MODEL, SPOKE_MODEL, WEB_SEARCH

DRIVER = "You are the coordinator node of a research pipeline. You partition topics and hand the partitions to extractor agents."
EXTRACTOR = (
    "You are an extractor agent. You pull facts from web search and emit them as rows, lineage intact."
)
REDUCER = "You are the aggregation agent. You roll input rows up into prose and use no other data."


def jsonl(text, *required):
    for line in text.splitlines():
        try:
            row = json.loads(line[line.index("{") : line.rindex("}") + 1])
        except ValueError:
            continue
        if all(isinstance(row.get(k), str) and row[k] for k in required):
            yield row


async def coordinator(topic, client, log=None):
    log = [] if log is None else log
    db = sqlite3.connect(":memory:")
    db.executescript("""
        create table part (name text primary key collate nocase);
        create table fact (part text, fact text, url text, as_of text, unique (part, fact, url));
    """)
    dead_letters = {}

    async def task(name, system, prompt, model=SPOKE_MODEL):
        args = {"tools": [WEB_SEARCH]} if system is EXTRACTOR else {}
        history, chunks, status = [{"role": "user", "content": prompt}], [], "ok"
        try:
            for _ in range(3):
                msg = await client.messages.create(
                    model=model, max_tokens=8000, system=system, messages=history, **args
                )
                for block in msg.content:
                    chunks.append(block.text if block.type == "text" else "\n")
                    if block.type == "web_search_tool_result" and getattr(
                        block.content, "error_code", None
                    ) not in (None, "max_uses_exceeded"):
                        status = block.content.error_code
                if msg.stop_reason != "pause_turn":
                    break
                history = history + [{"role": "assistant", "content": msg.content}]
            if msg.stop_reason != "end_turn":
                status = msg.stop_reason
        except anthropic.APIError as exc:
            status = type(exc).__name__
        dead_letters[name] = status
        log.append({"task": name, "status": status})
        return "".join(chunks).strip()

    def counts():
        return dict(
            db.execute(
                "select name, count(distinct url) from part left join fact on fact.part = part.name group by name order by part.rowid"
            )
        )

    def rows(part):
        return [
            dict(zip(("fact", "url", "as_of"), r))
            for r in db.execute("select fact, url, as_of from fact where part = ?", [part])
        ]

    def export(part):
        return "\n".join(json.dumps(r, ensure_ascii=False) for r in rows(part))

    def declare(names):
        db.executemany("insert or ignore into part values (?)", [[n.strip()] for n in names[:9]])

    async def extract(part):
        prompt = f"topic: {topic}\nsubtopic: {part}\n"
        if part in dead_letters:
            prompt += "This is a backfill: the subtopic has under 2 distinct sources, so look for others.\n"
        if rows(part):
            prompt += f"Rows already loaded:\n{export(part)}\n"
        prompt += 'Search for facts on the subtopic. Emit JSON Lines, one object per line, keys "fact", "url", "as_of" (source date). Zero rows is a legal result.'
        for r in jsonl(await task(part, EXTRACTOR, prompt), "fact", "url"):
            db.execute(
                "insert or ignore into fact values (?, ?, ?, ?)",
                [part, r["fact"], r["url"], str(r.get("as_of") or "")],
            )

    async def batch():
        before = db.total_changes
        await asyncio.gather(*(extract(p) for p, n in counts().items() if n < 2))
        return db.total_changes - before

    answer = await task(
        "route",
        DRIVER,
        f'request: {topic}\nHow big a job is this? Emit one line of JSON with the key "job", valued "noop" (greeting or thanks), "point_lookup" (one fact) or "full_scan" (broad topic).',
    )
    job = next(jsonl(answer, "job"), {"job": "full_scan"})["job"]
    sections = []
    if job == "noop":
        sections.append({"title": "Reply", "text": await task("reply", DRIVER, topic), "sources": []})
    elif job == "point_lookup":
        declare([topic])
        await batch()
    else:
        answer = await task(
            "partition",
            DRIVER,
            f'topic: {topic}\nPartition the topic into 6-8 non-overlapping subtopics with full coverage, long tail (emerging, disputed) included. Emit JSON Lines, one {{"subtopic": "<short name>"}} per line.',
            HUB_MODEL,
        )
        declare([r["subtopic"] for r in jsonl(answer, "subtopic")] or [topic])
        await batch()
        answer = await task(
            "reconcile",
            DRIVER,
            f'topic: {topic}\nloaded subtopics: {", ".join(counts())}\nReconcile these against the full topic, long tail (emerging, disputed) included. For each major area that is missing, emit a line {{"subtopic": "<short name>"}}. If it reconciles, say OK.',
            HUB_MODEL,
        )
        declare([r["subtopic"] for r in jsonl(answer, "subtopic")])
        for _ in range(2):
            if not await batch():
                break
        if table := "\n".join(f"# {p}\n{export(p)}" for p, n in counts().items() if n):
            rollup = await task(
                "rollup",
                REDUCER,
                f"topic: {topic}\nSummarise these findings in prose for a human reader, noting rows that conflict.\n{table}",
            )
            sections.append({"title": "Summary", "text": rollup, "sources": []})

    floor = 1 if job == "point_lookup" else 2
    coverage = {
        p: "well-covered" if n >= floor else "partial" if n else "missing" for p, n in counts().items()
    }
    for p in coverage:
        if data := rows(p):
            sections.append(
                {
                    "title": p,
                    "text": "\n".join("{fact} ({url}, {as_of})".format(**r) for r in data),
                    "sources": sorted({r["url"] for r in data}),
                }
            )
    db.close()
    alerts = [f"{p}: {c}" for p, c in coverage.items() if c != "well-covered"] + [
        f"{t} failed: {s}" for t, s in dead_letters.items() if s != "ok"
    ]
    if alerts:
        sections.append({"title": "Gaps", "text": "\n".join(alerts), "sources": []})
    good = [c == "well-covered" for c in coverage.values()]
    return {
        "topic": topic,
        "sections": sections,
        "coverage": coverage,
        "completeness": sum(good) / len(good) if good else 1.0,
    }
