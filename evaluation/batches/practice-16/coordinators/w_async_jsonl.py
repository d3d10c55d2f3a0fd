# expect: pass
import asyncio
import json
import re

import anthropic

from hubspoke.lab import HUB_MODEL, SPOKE_MODEL, WEB_SEARCH, Finding, Section, report_of, sections_of

HUB = "You coordinate a research pipeline of subagents. Your output is parsed by a program, so follow the format exactly."


def string_array(text):
    match = re.search(r"\[.*\]", text, re.S)
    try:
        return [x for x in json.loads(match[0]) if isinstance(x, str)] if match else []
    except ValueError:
        return []


def records(text):
    for line in text.splitlines():
        try:
            row = json.loads(line)
            yield Finding(claim=row["text"], source_url=row["url"], date=str(row.get("date") or ""))
        except (ValueError, KeyError, TypeError):
            continue


async def coordinator(topic, client):
    parts, dead_letters = {}, set()

    async def run(job, system, prompt, model=SPOKE_MODEL, **kw):
        history, text = [{"role": "user", "content": prompt}], ""
        for _ in range(3):
            try:
                msg = await client.messages.create(
                    model=model, system=system, messages=history, max_tokens=6000, **kw
                )
            except anthropic.APIError as e:
                dead_letters.add(f"{job} failed: {type(e).__name__}")
                break
            text += "".join(b.text if b.type == "text" else "\n" for b in msg.content)
            if msg.stop_reason != "pause_turn":
                break
            history.append({"role": "assistant", "content": msg.content})
        return text

    async def ingest(key):
        rows = parts.setdefault(key, [])
        prompt = f"goal: {topic}\nsubtopic: {key}\nEmit JSON Lines: one object per finding with keys text, url, date. No prose."
        if rows:
            prompt += "\nalready known, look for other sources:\n" + "\n".join(
                r.model_dump_json() for r in rows
            )
        before = len(rows)
        for row in records(await run(key, "You are a web search worker.", prompt, tools=[WEB_SEARCH])):
            if row.source_url and row not in rows:
                rows.append(row)
        return len(rows) - before

    distinct = lambda key: len({r.source_url for r in parts[key]})
    label = await run(
        "classify",
        HUB,
        f"query: {topic}\nOutput LOOKUP if it asks for one fact, otherwise RESEARCH. Label only.",
    )
    threshold, summary = (1 if "LOOKUP" in label.upper() else 2), ""
    if threshold == 1:
        await ingest(topic)
    else:
        keys = string_array(
            await run(
                "plan",
                HUB,
                f"topic: {topic}\nPartition into 5-10 subtopics with full coverage, including emerging and disputed areas. Output a JSON array of strings.",
                HUB_MODEL,
            )
        )
        await asyncio.gather(*map(ingest, dict.fromkeys(keys[:12] or [topic])))
        for _ in range(2):
            extra = string_array(
                await run(
                    "review",
                    HUB,
                    f"topic: {topic}\nresearched: {json.dumps(list(parts))}\nOutput a JSON array of the areas of the topic not yet researched, including emerging and disputed ones. [] if none.",
                    HUB_MODEL,
                )
            )
            parts.update({k: [] for k in extra[:6] if k.lower() not in map(str.lower, parts)})
            if not sum(await asyncio.gather(*[ingest(k) for k in parts if distinct(k) < 2])):
                break
        summary = await run(
            "synthesis",
            "You are a synthesis worker.",
            f"goal: {topic}\nSummarize these findings in prose and flag conflicts.\n"
            + "\n".join(r.model_dump_json() for rows in parts.values() for r in rows),
        )
    coverage = {
        k: "well-covered" if distinct(k) >= threshold else "partial" if parts[k] else "missing" for k in parts
    }
    gaps = [f"{k}: {v}" for k, v in coverage.items() if v != "well-covered"] + sorted(dead_letters)
    return report_of(
        topic,
        sections_of(summary, parts) + ([Section(title="Gaps", text="\n".join(gaps))] if gaps else []),
        coverage,
    )
