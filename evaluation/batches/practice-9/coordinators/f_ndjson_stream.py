# expect: pass
"""A streaming-data engineer: every agent emits JSON Lines, and the report is folded from an event list."""

import json
from concurrent.futures import ThreadPoolExecutor, as_completed

import anthropic

from hubspoke.lab import HUB_MODEL, SPOKE_MODEL, WEB_SEARCH, Finding, Section, report_of, sections_of

NDJSON = " Output is NDJSON: one JSON object per line, no prose, no code fences."
SCHEDULER = "You are the coordinator that schedules research jobs for subagents." + NDJSON
PRODUCER = "You are a web search subagent that produces sourced records." + NDJSON
REDUCER = "You are a synthesis subagent. Reduce the input records to a few readable paragraphs of plain text."


def records(text, *required):
    decoder, at = json.JSONDecoder(), 0
    while (at := text.find("{", at)) != -1:
        try:
            record, at = decoder.raw_decode(text, at)
        except ValueError:
            at += 1
            continue
        if all(isinstance(record.get(key), str) and record[key] for key in required):
            yield record


def coordinator(topic, client, log=None):
    events = log if log is not None else []
    start = len(events)
    state = {}

    def emit(job, model, system, content, **kw):
        turns, chunks, error = [{"role": "user", "content": content}], [], None
        try:
            while len(turns) < 4:
                msg = client.messages.create(
                    model=model, system=system, messages=list(turns), max_tokens=6000, **kw
                )
                chunks += [b.text for b in msg.content if b.type == "text"]
                codes = {getattr(getattr(b, "content", None), "error_code", None) for b in msg.content}
                error = next(iter(codes - {None, "max_uses_exceeded"}), None)
                if msg.stop_reason != "pause_turn":
                    break
                turns.append({"role": "assistant", "content": msg.content})
            error = error or (None if msg.stop_reason == "end_turn" else msg.stop_reason)
        except anthropic.APIError as exc:
            error = type(exc).__name__
        events.append({"job": job, "error": error})
        return "".join(chunks)

    def produce(key):
        content = f'Research objective: {topic}\nSubtopic for this job: {key}\nRecord shape: {{"claim": "...", "url": "...", "date": "..."}}\nEmit no records if there are no sources.'
        if state[key]:
            seen = "\n".join(
                json.dumps({"claim": f.claim, "url": f.source_url, "date": f.date}) for f in state[key]
            )
            content += f"\nWe have just one source so far and need others. Previously seen records, do not re-emit:\n{seen}"
        text = emit(key, SPOKE_MODEL, PRODUCER, content, tools=[WEB_SEARCH])
        return [
            Finding(claim=r["claim"], source_url=r["url"], date=str(r.get("date") or ""))
            for r in records(text, "claim", "url")
        ]

    def consume(keys):
        grew = False
        with ThreadPoolExecutor(8) as pool:
            futures = {pool.submit(produce, key): key for key in keys}
            for future in as_completed(futures):
                for finding in future.result():
                    if finding not in state[futures[future]]:
                        state[futures[future]].append(finding)
                        grew = True
        return grew

    def schedule(job, content):
        for record in records(emit(job, HUB_MODEL, SCHEDULER, content), "subtopic"):
            key = record["subtopic"].strip()
            if len(state) < 16 and all(key.lower() != k.lower() for k in state):
                state[key] = []

    def cardinality(key):
        return len({f.source_url for f in state[key]})

    text = emit(
        "classify",
        SPOKE_MODEL,
        SCHEDULER,
        f'Message: {topic}\nEmit a single record {{"type": T}} where T is "fact" (one fact answers it), "topic" (needs broad research) or "smalltalk".',
    )
    kind = next(records(text, "type"), {"type": "topic"})["type"]
    if kind == "smalltalk":
        text = emit(
            "reply", SPOKE_MODEL, "You are the coordinator of a research service. Reply briefly.", topic
        )
        return report_of(topic, [Section(title="Reply", text=text)], {})

    summary, quorum = "", 1 if kind == "fact" else 2
    if kind == "fact":
        state[topic] = []
        consume([topic])
    else:
        schedule(
            "plan",
            f'Shard this topic into 5 to 10 disjoint subtopics with full coverage, emerging and disputed areas too: {topic}\nOne record each: {{"subtopic": "short name"}}',
        )
        if not state:
            state[topic] = []
        consume(list(state))
        for _ in range(2):
            schedule(
                "reconcile",
                f'Topic: {topic}\nAlready processed: {json.dumps(list(state))}\nEmit {{"subtopic": "short name"}} for every major area of the topic that is missing from that list, emerging and disputed areas too. If none are, emit {{"done": true}}.',
            )
            if not consume([key for key in state if cardinality(key) < 2]):
                break
        feed = "\n".join(json.dumps({"subtopic": k, **f.model_dump()}) for k in state for f in state[k])
        if feed:
            summary = emit(
                "reduce",
                SPOKE_MODEL,
                REDUCER,
                f"Research objective: {topic}\nSummarise. Surface records that contradict each other, citing both.\n{feed}",
            )

    coverage = {
        k: "well-covered" if cardinality(k) >= quorum else "partial" if state[k] else "missing" for k in state
    }
    latest = {e["job"]: e["error"] for e in events[start:]}
    lag = [f"{k}: {v}" for k, v in coverage.items() if v != "well-covered"] + [
        f"job {j} failed: {e}" for j, e in latest.items() if e
    ]
    sections = list(sections_of(summary, state))
    if lag:
        sections.append(Section(title="Gaps", text="\n".join(lag)))
    return report_of(topic, sections, coverage)
