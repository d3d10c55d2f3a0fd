# expect: pass
"""asyncio + JSON Lines: one bad line costs one record, not the whole reply."""

import asyncio
import json

import anthropic

from hubspoke.lab import HUB_MODEL, SPOKE_MODEL, WEB_SEARCH, Finding, Section, report_of, sections_of

HUB = "You are the coordinator node in a research pipeline. Follow output formats exactly."


def records(text, key):
    for line in text.splitlines():
        try:
            row = json.loads(line.strip().rstrip(","))
        except ValueError:
            continue
        if isinstance(row, dict) and row.get(key):
            yield row


async def coordinator(topic, client):
    journal, state = [], {}

    async def emit(stage, system, prompt, model=SPOKE_MODEL, **kw):
        turns, text = [{"role": "user", "content": prompt}], ""
        try:
            for _ in range(3):
                r = await client.messages.create(
                    model=model, max_tokens=6000, system=system, messages=turns, **kw
                )
                text += "\n" + "".join(b.text if b.type == "text" else "\n" for b in r.content)
                if r.stop_reason != "pause_turn":
                    break
                turns = [*turns, {"role": "assistant", "content": r.content}]
            journal.append((stage, r.stop_reason))
        except anthropic.APIError as e:
            journal.append((stage, type(e).__name__))
        return text.strip()

    def jsonl(fs):
        return "\n".join(f.model_dump_json() for f in fs)

    async def consume(part):
        p = f'Parent topic: {topic}\nAssigned subtopic: {part}\nSearch, then output JSON Lines, one object per finding, with keys "claim", "source_url", "date".'
        if part in state:
            p += f"\nToo few sources so far; find others. Seen already:\n{jsonl(state[part]) or 'none'}"
        seen = state.setdefault(part, [])
        text = await emit(part, "You are a web search node.", p, tools=[WEB_SEARCH])
        new = [
            f
            for r in records(text, "source_url")
            if (
                f := Finding(
                    claim=str(r.get("claim", "")), source_url=r["source_url"], date=str(r.get("date") or "")
                )
            )
            not in seen
        ]
        seen += new
        return len(new)

    async def names(stage, ask):
        text = await emit(
            stage,
            HUB,
            f'Topic: {topic}\n{ask}\nOutput one JSON object per line: {{"subtopic": "<short name>"}}',
            HUB_MODEL,
        )
        return [
            n
            for n in dict.fromkeys(r["subtopic"] for r in records(text, "subtopic"))
            if n.lower() not in map(str.lower, state)
        ][:12]

    head = await emit(
        "route",
        HUB,
        f'Query: {topic}\nHow many search agents does it need? 0 for a greeting, 1 for a single fact, 6 for a broad topic. Output one line: {{"agents": <number>}}',
    )
    width = next((int(c) for c in head if c.isdigit()), 6)

    def coverage():
        return {
            k: "well-covered"
            if len({f.source_url for f in v}) >= min(width, 2)
            else "partial"
            if v
            else "missing"
            for k, v in state.items()
        }

    summary = "You're welcome to send a research question." if width == 0 else ""
    if width == 1:
        await consume(topic)
    elif width:
        await asyncio.gather(
            *map(
                consume,
                await names(
                    "plan",
                    "Split into 5-10 disjoint subtopics covering everything, emerging and disputed areas too.",
                )
                or [topic],
            )
        )
        for _ in range(2):
            extra = await names(
                "audit",
                f"Done: {', '.join(state)}\nList only major areas of the topic still missing, emerging and disputed areas too. There may be none.",
            )
            if not sum(
                await asyncio.gather(
                    *map(consume, [k for k, v in coverage().items() if v != "well-covered"] + extra)
                )
            ):
                break
        if any(state.values()):
            summary = await emit(
                "merge",
                "You are a synthesis node.",
                f"Topic: {topic}\nMerge these findings into a prose summary with citations. Point out conflicts.\n{jsonl(sum(state.values(), []))}",
            )
    dead = [f"{k}: {v}" for k, v in [*coverage().items(), *journal] if v not in ("well-covered", "end_turn")]
    return report_of(
        topic,
        sections_of(summary, state) + ([Section(title="Gaps", text="\n".join(dead))] if dead else []),
        coverage(),
    )
