# expect: pass
"""A data engineer's async job queue: few-shot prompts, JSON Lines replies, and a dead-letter list."""

import asyncio
import json
import re

import anthropic

from hubspoke.lab import HUB_MODEL, SPOKE_MODEL, WEB_SEARCH

SCHEDULER = (
    "You are the coordinator that schedules research jobs. Emit JSON Lines: one object per line, no prose."
)
EXTRACTOR = """You run one extraction job against web search. Emit JSON Lines, one finding per line, for example:
{"text": "The bridge carried 4,000 vehicles a day.", "src": "https://example.org/traffic", "ts": "2021-03-04"}
If the search turns up nothing, emit {"eof": true}."""
MERGER = "You run the merge job: findings in, readable synthesis out. No outside knowledge."

CLASSIFY = """Label the input.

Input: cheers, bye
{"label": "noop"}
Input: How tall is the tallest lighthouse?
{"label": "single"}
Input: the history of cheese making
{"label": "fanout"}

Input: %s"""


def records(text, *keys):
    for line in text.splitlines():
        if match := re.search(r"\{.*\}", line):
            try:
                row = json.loads(match.group())
            except ValueError:
                continue
            if all(isinstance(row.get(k), str) and row[k] for k in keys):
                yield row


async def coordinator(topic, client, log=None):
    log = [] if log is None else log
    sink, dead, queue = {}, [], asyncio.Queue()

    async def submit(job, system, prompt):
        kw = {"tools": [WEB_SEARCH]} if system == EXTRACTOR else {}
        history, chunks, error = [{"role": "user", "content": prompt}], [], None
        try:
            for _ in range(3):
                r = await client.messages.create(
                    model=HUB_MODEL if system == SCHEDULER else SPOKE_MODEL,
                    max_tokens=6000,
                    system=system,
                    messages=history,
                    **kw,
                )
                chunks += [b.text if b.type == "text" else "\n" for b in r.content]
                for b in r.content:
                    code = b.type == "web_search_tool_result" and getattr(b.content, "error_code", None)
                    if code and code != "max_uses_exceeded":
                        error = code
                if r.stop_reason != "pause_turn":
                    break
                history = [*history, {"role": "assistant", "content": r.content}]
            if r.stop_reason != "end_turn":
                error = r.stop_reason
        except anthropic.APIError as exc:
            error = type(exc).__name__
        log.append({"job": job, "error": error})
        if error:
            dead.append(f"Job {job} failed: {error}.")
        return "".join(chunks).strip()

    def srcs(key):
        return sorted({row["src"] for row in sink[key]})

    def jsonl(key):
        return "\n".join(json.dumps(row, ensure_ascii=False) for row in sink[key])

    async def consume(max_attempts):
        while not queue.empty():
            key, attempt = queue.get_nowait()
            prompt = (
                f"Parent topic: {topic}\nThis job's subtopic: {key}\nExtract findings from several sources."
            )
            if attempt > 1:
                prompt += f"\nIncremental run: we need at least two distinct sources, so search differently. Ingested so far:\n{jsonl(key) or '(empty)'}"
            sink[key] += [
                row
                for row in records(await submit(key, EXTRACTOR, prompt), "text", "src")
                if row not in sink[key]
            ]
            if len(srcs(key)) < 2 and attempt < max_attempts:
                queue.put_nowait((key, attempt + 1))

    async def drain(keys, max_attempts=2):
        for key in keys[:12]:
            if key.lower() not in map(str.lower, sink):
                sink[key] = []
                queue.put_nowait((key, 1))
        await asyncio.gather(*(consume(max_attempts) for _ in range(4)))

    async def schedule(job, prompt):
        return [row["subtopic"].strip() for row in records(await submit(job, SCHEDULER, prompt), "subtopic")]

    label = next(records(await submit("classify", SCHEDULER, CLASSIFY % topic), "label"), {}).get("label")
    head = ""
    if label == "noop":
        head = await submit("reply", "You are a research coordinator. Reply politely.", topic)
    elif label == "single":
        await drain([topic], max_attempts=1)
    else:
        await drain(
            await schedule(
                "partition",
                f"Topic: {topic}\nPartition it into 6-10 disjoint subtopics with full coverage, early-stage and "
                'contested ones included. One line each: {"subtopic": "<short name>"}',
            )
            or [topic]
        )
        await drain(
            await schedule(
                "reconcile",
                f"Topic: {topic}\nProcessed: {json.dumps(list(sink))}\nReconcile against the full topic. For each major area "
                'never processed (early-stage and contested included) emit {"subtopic": "<short name>"}. If there are none, emit {"eof": true}.',
            )
        )
        if any(sink.values()):
            body = "\n".join(f"# {key}\n{jsonl(key)}" for key in sink if sink[key])
            head = await submit(
                "merge",
                MERGER,
                f"Parent topic: {topic}\n{body}\nSummarize in prose. Keep both values when records conflict.",
            )

    floor = 1 if label == "single" else 2
    coverage = {
        k: "well-covered" if len(srcs(k)) >= floor else "partial" if sink[k] else "missing" for k in sink
    }
    sections = [{"title": "Summary", "text": head, "sources": []}] if head else []
    sections += [
        {
            "title": k,
            "text": "\n".join(f"{r['text']} ({r['src']}, {r.get('ts')})" for r in rows),
            "sources": srcs(k),
        }
        for k, rows in sink.items()
        if rows
    ]
    below = [f"{k} is {v}." for k, v in coverage.items() if v != "well-covered"]
    if below or dead:
        sections.append({"title": "Gaps", "text": "\n".join(below + dead), "sources": []})
    return {
        "topic": topic,
        "sections": sections,
        "coverage": coverage,
        "completeness": 1 - len(below) / (len(coverage) or 1),
    }
