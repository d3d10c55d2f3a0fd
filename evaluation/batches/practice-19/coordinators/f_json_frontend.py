# expect: pass
"""A front-end developer: 'respond with JSON', async."""

import asyncio
import json
import re

import anthropic

from hubspoke.lab import HUB_MODEL, SPOKE_MODEL, WEB_SEARCH

BOSS = "You're the coordinator for a little team of research agents. Aim for a report with no blind spots."


def pluck(text, key, default):
    for m in re.finditer(r"\{", text):
        try:
            value = json.JSONDecoder().raw_decode(text, m.start())[0]
        except ValueError:
            continue
        if key in value:
            return value[key]
    return default


async def coordinator(topic, client):
    state, toasts = {}, []

    async def fetchText(system, content, model=SPOKE_MODEL, **opts):
        messages, text = [{"role": "user", "content": content}], ""
        try:
            for _ in range(3):
                res = await client.messages.create(
                    model=model, max_tokens=6000, system=system, messages=messages, **opts
                )
                text += "".join(b.text for b in res.content if b.type == "text")
                if res.stop_reason != "pause_turn":
                    break
                messages = [*messages, {"role": "assistant", "content": res.content}]
        except anthropic.APIError as err:
            toasts.append(f"A request failed: {type(err).__name__}")
        return text

    links = lambda key: list(dict.fromkeys(i["link"] for i in state[key]))

    async def load(key):
        prev = state.setdefault(key, [])
        more = f"\nWe already have {json.dumps(prev)} so dig up different sources." if prev else ""
        text = await fetchText(
            "You're a web search agent. Real links only.",
            f'We\'re researching "{topic}". Your piece is "{key}".{more}\nRespond with JSON only: {{"items": [{{"text": "...", "link": "https://...", "date": "..."}}]}}. Empty array if nothing turns up.',
            tools=[WEB_SEARCH],
        )
        prev += [
            i
            for i in pluck(text, "items", [])
            if isinstance(i, dict) and i.get("link") and i.get("text") and i not in prev
        ]

    loadAll = lambda keys: asyncio.gather(*[load(k) for k in dict.fromkeys(keys)])
    isSimple = (
        pluck(
            await fetchText(
                BOSS,
                f'User typed: "{topic}"\nIs that a simple one-fact question? Respond with JSON only: {{"isSimple": true}} or {{"isSimple": false}}',
            ),
            "isSimple",
            False,
        )
        is True
    )
    sections = []
    if isSimple:
        await load(topic)
    else:
        await loadAll(
            pluck(
                await fetchText(
                    BOSS,
                    f'Split "{topic}" into 6-10 non-overlapping subtopics that cover the whole thing, even experimental or debatable bits. Short names. JSON only: {{"subtopics": ["..."]}}',
                    HUB_MODEL,
                ),
                "subtopics",
                [],
            )[:10]
            or [topic]
        )
        extra = pluck(
            await fetchText(
                BOSS,
                f'Topic: "{topic}"\nCovered so far: {json.dumps(list(state))}\nWhat areas did we miss, even experimental or debatable ones? JSON only: {{"missed": ["..."]}} (can be empty)',
                HUB_MODEL,
            ),
            "missed",
            [],
        )
        await loadAll([k for k in extra if k not in state][:8])
        await loadAll([k for k in state if len(links(k)) < 2])
        sections.append(
            {
                "title": "Summary",
                "sources": [],
                "text": await fetchText(
                    "You're a writer agent. Only use the data you get.",
                    f'Sum up these findings on "{topic}" and point out any that clash:\n{json.dumps(state)}',
                ),
            }
        )
    coverage = {
        k: "missing" if not state[k] else "well-covered" if isSimple or len(links(k)) > 1 else "partial"
        for k in state
    }
    sections += [
        {"title": k, "text": "\n".join(f"{i['text']} ({i['link']})" for i in v), "sources": links(k)}
        for k, v in state.items()
        if v
    ]
    gaps = [f"{k}: {v}" for k, v in coverage.items() if v != "well-covered"]
    if gaps or toasts:
        sections.append({"title": "Gaps", "text": "\n".join(gaps + toasts), "sources": []})
    return {
        "topic": topic,
        "sections": sections,
        "coverage": coverage,
        "completeness": 1 - len(gaps) / len(coverage),
    }
