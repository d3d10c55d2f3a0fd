# expect: pass
import asyncio
import json
import re

import anthropic

from hubspoke.lab import HUB_MODEL, SPOKE_MODEL, WEB_SEARCH

ORCHESTRATOR = (
    "You are the coordinator of a multi-agent research app. Always answer with valid JSON, no markdown."
)


async def fetch(client, system, content, model=SPOKE_MODEL, **options):
    try:
        res = await client.messages.create(
            model=model,
            max_tokens=8000,
            system=system,
            messages=[{"role": "user", "content": content}],
            **options,
        )
        return "".join(b.text for b in res.content if b.type == "text")
    except anthropic.APIError:
        return ""


def to_array(text):
    for m in re.finditer(r"\[", text):
        try:
            value = json.JSONDecoder().raw_decode(text[m.start() :])[0]
        except ValueError:
            continue
        if all(isinstance(v, (str, dict)) for v in value):
            return value
    return []


def urls(card):
    return list(dict.fromkeys(i["link"] for i in card["items"]))


async def load(client, topic, card):
    content = f"Main goal: {topic}\nYour subtopic: {card['title']}\nReturn a JSON array of objects with the keys fact, link and date."
    if card["items"]:
        content += "\nWe already have these ones, bring different sources: " + json.dumps(card["items"])
    data = to_array(await fetch(client, "You are a web search agent.", content, tools=[WEB_SEARCH]))
    card["items"] += [
        i for i in data if isinstance(i, dict) and i.get("fact") and i.get("link") and i not in card["items"]
    ]


def render(topic, cards, top, enough=2):
    coverage = {
        c["title"]: "well-covered" if len(urls(c)) >= enough else "partial" if urls(c) else "missing"
        for c in cards
    }
    sections = top + [
        {
            "title": c["title"],
            "text": "\n".join(f"{i['fact']} ({i['link']}, {i.get('date')})" for i in c["items"]),
            "sources": urls(c),
        }
        for c in cards
        if c["items"]
    ]
    gaps = [t for t, s in coverage.items() if s != "well-covered"]
    if gaps:
        sections.append(
            {"title": "Gaps", "text": "Not enough sources loaded for: " + ", ".join(gaps), "sources": []}
        )
    return {
        "topic": topic,
        "sections": sections,
        "coverage": coverage,
        "completeness": 1 - len(gaps) / len(cards),
    }


async def coordinator(topic, client):
    agents = to_array(
        await fetch(
            client,
            ORCHESTRATOR,
            f'Query: {topic}\nWhich agents are needed? Return ["web_search"] for a simple fact, or ["web_search", "synthesis"] for a broad topic.',
        )
    )
    if agents == ["web_search"]:
        card = {"title": topic, "items": []}
        await load(client, topic, card)
        return render(topic, [card], [], 1)
    cards = []
    for turn in range(3):
        if turn < 2:
            ask = (
                f"Already researched: {json.dumps([c['title'] for c in cards])}\nWhich areas of the topic are missing? It can be none."
                if turn
                else "Split it in 5 to 8 subtopics that cover everything."
            )
            names = to_array(
                await fetch(
                    client,
                    ORCHESTRATOR,
                    f"Topic: {topic}\n{ask} Include emerging and disputed areas. Return a JSON array of short strings.",
                    HUB_MODEL,
                )
            )
            for name in names[:8] or ([] if cards else [topic]):
                if isinstance(name, str) and all(c["title"].lower() != name.lower() for c in cards):
                    cards.append({"title": name, "items": []})
        await asyncio.gather(*(load(client, topic, c) for c in cards if len(urls(c)) < 2))
    summary = await fetch(
        client,
        "You are a synthesis agent.",
        f"Main goal: {topic}\nWrite a summary in plain text and mention conflicting data.\n{json.dumps(cards, ensure_ascii=False)}",
    )
    return render(topic, cards, [{"title": "Summary", "text": summary, "sources": []}])
