# expect: pass
import json

import anthropic

from hubspoke.lab import HUB_MODEL, SPOKE_MODEL, WEB_SEARCH

LEAD = "You coordinate a small group of researchers. You plan and review; they do the searching."


def llm(client, system, prompt, model=SPOKE_MODEL, **extra):
    messages = [{"role": "user", "content": prompt}]
    try:
        for _ in range(3):
            r = client.messages.create(
                model=model, max_tokens=8000, system=system, messages=messages, **extra
            )
            if r.stop_reason != "pause_turn":
                break
            messages = messages + [{"role": "assistant", "content": r.content}]
    except anthropic.APIError as e:
        print("call failed:", type(e).__name__)
        return ""
    return "".join(b.text for b in r.content if b.type == "text")


def obj(text):
    try:
        return json.loads(text[text.index("{") : text.rindex("}") + 1])
    except ValueError:
        return {}


def dig(client, goal, name, have):
    prompt = f'Overall goal: {goal}\nSubtopic: {name}\nSearch the web. Respond with JSON only: {{"facts": [{{"text": "...", "url": "...", "published": "..."}}]}}. Leave the list empty if you find nothing.'
    if have:
        prompt += f"\nWe already have these, so look for different sources:\n{json.dumps(have)}"
    facts = obj(llm(client, "You are a web researcher.", prompt, tools=[WEB_SEARCH])).get("facts", [])
    return have + [f for f in facts if f.get("url") and f.get("text") and f not in have]


def section(name, facts):
    return {
        "title": name,
        "text": "\n".join(f"{f['text']} ({f['url']}, {f.get('published')})" for f in facts),
        "sources": sorted({f["url"] for f in facts}),
    }


def coordinator(topic, client):
    route = obj(
        llm(
            client,
            LEAD,
            f'Query: {topic}\nCan this be answered by looking up one fact? JSON only: {{"simple": true}} or {{"simple": false}}',
        )
    )
    if route.get("simple"):
        facts = dig(client, topic, topic, [])
        return {
            "topic": topic,
            "sections": [section(topic, facts)],
            "coverage": {topic: "well-covered" if facts else "missing"},
            "completeness": float(bool(facts)),
        }
    plan = obj(
        llm(
            client,
            LEAD,
            f'Topic: {topic}\nBreak it into at least five non-overlapping subtopics that span the entire field, new and contested areas too. Short names. JSON only: {{"subtopics": ["..."]}}',
            HUB_MODEL,
        )
    )
    data = {n: dig(client, topic, n, []) for n in dict.fromkeys(plan.get("subtopics", [topic])[:9])}
    review = obj(
        llm(
            client,
            LEAD,
            f'Topic: {topic}\nWe researched: {json.dumps(list(data))}\nWhat important areas of the topic did we leave out? Consider new and contested ones. JSON only: {{"missing": ["short name"]}}',
            HUB_MODEL,
        )
    )
    for n in review.get("missing", [])[:6]:
        data.setdefault(n, [])
    count = lambda n: len({f["url"] for f in data[n]})
    for _ in range(2):
        before = sum(map(len, data.values()))
        for n in data:
            if count(n) < 2:
                data[n] = dig(client, topic, n, data[n])
        if sum(map(len, data.values())) == before:
            break
    summary = llm(
        client,
        "You are a synthesis writer. Stick to the supplied facts.",
        f"Overall goal: {topic}\nWrite a short summary and flag figures that disagree.\n{json.dumps(data, ensure_ascii=False)}",
    )
    coverage = {n: "well-covered" if count(n) > 1 else "partial" if count(n) else "missing" for n in data}
    sections = [{"title": "Summary", "text": summary, "sources": []}] + [
        section(n, f) for n, f in data.items() if f
    ]
    weak = [n for n in data if count(n) < 2]
    if weak:
        sections.append(
            {
                "title": "Gaps",
                "text": "The search failed or found too little for: " + ", ".join(weak),
                "sources": [],
            }
        )
    return {
        "topic": topic,
        "sections": sections,
        "coverage": coverage,
        "completeness": 1 - len(weak) / len(data),
    }
