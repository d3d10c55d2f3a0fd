# expect: pass
"""A front-end developer: asks for JSON in the prompt, with an example, and fishes it out of the reply."""

import json

import anthropic

from hubspoke.lab import HUB_MODEL, SPOKE_MODEL, WEB_SEARCH

MAIN_PROMPT = "You're the coordinator for a little team of research bots. You figure out who does what and make sure the end result is complete."


def extractJson(text, key):
    decoder, value = json.JSONDecoder(), None
    for i, ch in enumerate(text):
        if ch == "{":
            try:
                obj, _ = decoder.raw_decode(text[i:])
            except ValueError:
                continue
            if key in obj:
                value = obj[key]
    return value


def fetch(ctx, system, prompt, key=None, model=SPOKE_MODEL, search=False):
    params = {
        "model": model,
        "max_tokens": 6000,
        "system": system,
        "messages": [{"role": "user", "content": prompt}],
    }
    if search:
        params["tools"] = [WEB_SEARCH]
    data = None
    for _ in range(3):
        try:
            res = ctx["client"].messages.create(**params)
        except anthropic.APIError as err:
            ctx["log"].append({"task": key, "outcome": str(err)})
            return None
        ctx["log"].append({"task": key, "outcome": res.stop_reason})
        if res.stop_reason == "pause_turn":
            params["messages"] = params["messages"] + [{"role": "assistant", "content": res.content}]
        elif res.stop_reason == "max_tokens":
            params["max_tokens"] = 16000
        else:
            hits = [b for b in res.content if b.type == "web_search_tool_result"]
            if res.stop_reason == "end_turn" and (not hits or any(isinstance(b.content, list) for b in hits)):
                text = "".join(b.text for b in res.content if b.type == "text")
                data = extractJson(text, key) if key else text
            break
    return data


def getSources(card):
    return list({item["url"]: 1 for item in card["items"]})


def loadCard(ctx, card):
    prompt = f"Big picture: {ctx['topic']}\nYour piece: {card['title']}\n\n"
    if card["items"]:
        prompt += f"Here's what we've got so far. It's all from one place, so go find others:\n{json.dumps(card['items'])}\n\n"
    prompt += 'Search, then send back JSON shaped like this (empty array if you strike out):\n```json\n{"results": [{"fact": "...", "url": "...", "date": "..."}]}\n```'
    results = fetch(
        ctx, "You're a web search bot. Real links only, no guessing.", prompt, "results", search=True
    )
    card["error"] = not isinstance(results, list)
    before = len(card["items"])
    for item in [] if card["error"] else results:
        if isinstance(item, dict) and item.get("fact") and item.get("url") and item not in card["items"]:
            card["items"].append(item)
    return len(card["items"]) > before


def addCards(cards, titles):
    for title in titles or []:
        if (
            isinstance(title, str)
            and len(cards) < 12
            and not any(c["title"].lower() == title.lower() for c in cards)
        ):
            cards.append({"title": title, "items": [], "error": False})


def coordinator(topic, client, log=None):
    ctx = {"topic": topic, "client": client, "log": [] if log is None else log}
    mode = fetch(
        ctx,
        MAIN_PROMPT,
        f'User typed: "{topic}"\nIs that a greeting, a quick one-fact question, or something to properly research? '
        'JSON only: {"mode": "greeting" | "quick" | "research"}',
        "mode",
    )
    if mode == "greeting":
        reply = {"title": "Reply", "text": fetch(ctx, MAIN_PROMPT, topic) or "Hey!", "sources": []}
        return {"topic": topic, "sections": [reply], "coverage": {}, "completeness": 1.0}

    cards, isQuick = [], mode == "quick"
    if not isQuick:
        prompt = f'Chop "{topic}" into 6-9 subtopics that hit every corner of it, even the bleeding-edge or arguable stuff. Keep the names short. '
        addCards(
            cards,
            fetch(ctx, MAIN_PROMPT, prompt + 'Reply with {"subtopics": ["..."]}', "subtopics", HUB_MODEL),
        )
    if not cards:
        addCards(cards, [topic])
    for card in cards:
        loadCard(ctx, card)

    for _ in range(0 if isQuick else 2):
        prompt = f'For "{topic}" we\'ve done {json.dumps([c["title"] for c in cards])}. Anything big we skipped, bleeding-edge or arguable included? '
        addCards(
            cards,
            fetch(
                ctx,
                MAIN_PROMPT,
                prompt + 'Reply with {"skipped": ["short name"]}, empty if we\'re good.',
                "skipped",
                HUB_MODEL,
            ),
        )
        if not any([loadCard(ctx, c) for c in cards if len(getSources(c)) < 2]):
            break

    sections, coverage, gaps = [], {}, []
    for card in cards:
        sources = getSources(card)
        if sources:
            text = "\n".join(
                f"- {i['fact']} ([{i.get('date') or 'source'}]({i['url']}))" for i in card["items"]
            )
            sections.append({"title": card["title"], "text": text, "sources": sources})
        if len(sources) >= (1 if isQuick else 2):
            coverage[card["title"]] = "well-covered"
        else:
            coverage[card["title"]] = "partial" if sources else "missing"
            gaps.append(
                f"- {card['title']}: " + ("search broke" if card["error"] else "not enough out there")
            )
    if sections and not isQuick:
        blob = json.dumps({c["title"]: c["items"] for c in cards}, indent=2, ensure_ascii=False)
        tldr = fetch(
            ctx,
            "You're a summarizer bot. Stick to the data you're handed.",
            f"Give me a TL;DR on {topic} and call out any numbers that clash.\n\n{blob}",
        )
        sections.insert(
            0, {"title": "Summary", "text": tldr or "Couldn't generate a summary.", "sources": []}
        )
    if gaps:
        sections.append({"title": "Gaps", "text": "\n".join(gaps), "sources": []})
    return {
        "topic": topic,
        "sections": sections,
        "coverage": coverage,
        "completeness": (len(cards) - len(gaps)) / len(cards),
    }
