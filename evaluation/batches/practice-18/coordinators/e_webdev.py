# expect: pass
"""Web developer: async, JSON asked for in the prompt."""

import asyncio
import json
import re

import anthropic

from hubspoke.lab import HUB_MODEL, SPOKE_MODEL, WEB_SEARCH

HUB = "You're the coordinator of a team of research subagents. Ship a complete, sourced report."


def payload(text, key, default):
    for brace in re.finditer(r"\{", text):
        try:
            data = json.JSONDecoder().raw_decode(text[brace.start() :])[0]
        except ValueError:
            continue
        if isinstance(data.get(key), type(default)):
            return data[key]
    return default


async def coordinator(topic, client):
    log, store = [], {}

    async def fetch(label, system, prompt, model=SPOKE_MODEL, **extra):
        messages, text = [{"role": "user", "content": prompt}], ""
        try:
            for _ in range(3):
                res = await client.messages.create(
                    model=model, max_tokens=8000, system=system, messages=messages, **extra
                )
                text += "".join(b.text for b in res.content if b.type == "text")
                if res.stop_reason != "pause_turn":
                    break
                messages = [*messages, {"role": "assistant", "content": res.content}]
            codes = [
                getattr(b.content, "error_code", None)
                for b in res.content
                if b.type == "web_search_tool_result"
            ]
            result = next((c for c in codes if c and c != "max_uses_exceeded"), res.stop_reason)
        except anthropic.APIError as err:
            result = type(err).__name__
        log.append((label, result))
        return text

    def urls(name):
        return sorted({f["url"] for f in store[name]})

    async def search(name):
        seen = store.setdefault(name, [])
        prompt = f'Goal: {topic}\nSubtopic: {name}\nRespond with JSON only: {{"findings": [{{"claim": "...", "url": "...", "date": "..."}}]}}'
        if seen:
            prompt += f"\nAlready known: {json.dumps(seen)}\nOnly one source so far, so find others."
        items = payload(
            await fetch(
                name,
                "You're a web search subagent. Stick to what the sources say.",
                prompt,
                tools=[WEB_SEARCH],
            ),
            "findings",
            [],
        )
        new = [
            f
            for f in items
            if isinstance(f, dict)
            and f.get("claim")
            and str(f.get("url")).startswith("http")
            and f not in seen
        ]
        seen += new
        return new

    async def expand(prompt, key):
        text = await fetch(
            key,
            HUB,
            f'Topic: {topic}\n{prompt} Include emerging and disputed areas. Respond with JSON only: {{"{key}": ["short name"]}}',
            HUB_MODEL,
        )
        for name in map(str, payload(text, key, [])):
            if len(store) < 12 and name.lower() not in map(str.lower, store):
                store[name] = []

    route = payload(
        await fetch(
            "route",
            HUB,
            f'Classify this query: {topic}\nRespond with JSON only: {{"kind": "smalltalk" | "lookup" | "broad"}}. A lookup asks for one fact.',
        ),
        "kind",
        "broad",
    )
    intro = ""
    if route == "smalltalk":
        intro = await fetch("reply", HUB, topic)
    elif route == "lookup":
        await search(topic)
    else:
        await expand("Split it into 5-8 subtopics with full coverage and no overlap.", "subtopics")
        await asyncio.gather(*map(search, list(store) or [topic]))
        await expand(
            f"Already researched: {json.dumps(list(store))}\nWhat areas of the topic are missing? An empty array is fine.",
            "missing",
        )
        for _ in range(2):
            if not any(await asyncio.gather(*(search(n) for n in store if len(urls(n)) < 2))):
                break
        if any(store.values()):
            intro = await fetch(
                "summary",
                "You're a synthesis subagent. Use only the input data.",
                f"Goal: {topic}\nSummarize these findings in prose and call out conflicting sources.\n{json.dumps(store)}",
            )
    coverage = {
        n: "missing"
        if not urls(n)
        else "well-covered"
        if len(urls(n)) > 1 or route == "lookup"
        else "partial"
        for n in store
    }
    sections = [{"title": "Summary", "text": intro, "sources": []}] if intro else []
    sections += [
        {
            "title": n,
            "text": "\n".join(f"{f['claim']} ({f['url']}, {f.get('date', 'undated')})" for f in fs),
            "sources": urls(n),
        }
        for n, fs in store.items()
        if fs
    ]
    todo = [f"{n}: {s}" for n, s in coverage.items() if s != "well-covered"] + [
        f"{n} failed: {r}" for n, r in log if r != "end_turn"
    ]
    if todo:
        sections.append({"title": "Gaps", "text": "\n".join(todo), "sources": []})
    return {
        "topic": topic,
        "sections": sections,
        "coverage": coverage,
        "completeness": sum(s == "well-covered" for s in coverage.values()) / (len(coverage) or 1),
    }
