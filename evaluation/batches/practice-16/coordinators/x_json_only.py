# expect: pass
import json
from concurrent.futures import ThreadPoolExecutor

import anthropic

from hubspoke.lab import HUB_MODEL, SPOKE_MODEL, WEB_SEARCH
from hubspoke.lab.lessons.replies import search_failed

MANAGER = "You are a research manager coordinating several agents. You ALWAYS respond with valid JSON and nothing else."


def chat(client, system, user, model=SPOKE_MODEL, **kw):
    messages, text = [{"role": "user", "content": user}], ""
    for _ in range(3):
        r = client.messages.create(model=model, max_tokens=6000, system=system, messages=messages, **kw)
        text += "".join(b.text for b in r.content if b.type == "text")
        if r.stop_reason != "pause_turn":
            break
        messages.append({"role": "assistant", "content": r.content})
    if r.stop_reason != "end_turn" or search_failed(r):
        raise ValueError("incomplete reply or search error")
    return json.loads(text[text.index("{") : text.rindex("}") + 1])


def coordinator(topic, client):
    db, errors, sections = {}, {}, []

    def get(label, key, default, *a, **k):
        try:
            return chat(client, *a, **k)[key]
        except (anthropic.APIError, ValueError, KeyError) as e:
            errors[label] = repr(e)
            return default

    def links(sub):
        return list(dict.fromkeys(r["source"] for r in db[sub]))

    def lookup(sub):
        p = f"Main topic: {topic}\nSubtopic: {sub}\n"
        if db[sub]:
            p += f"Already collected (find NEW sources): {json.dumps(db[sub])}\n"
        p += 'Search the web, then return ONLY JSON, no markdown fences: {"results": [{"fact": "...", "source": "https://...", "date": "YYYY-MM-DD"}]}. Use an empty array if nothing turns up.'
        rows = get(
            sub, "results", [], "You are a web search agent. Do NOT make up sources.", p, tools=[WEB_SEARCH]
        )
        db[sub] += [
            r for r in rows if isinstance(r, dict) and r.get("source") and r.get("fact") and r not in db[sub]
        ]

    kind = get(
        "classifier",
        "type",
        "broad",
        MANAGER,
        f'Classify the input.\nInput: {topic}\nReturn {{"type": "greeting" | "fact" | "broad"}}',
    )
    if kind == "greeting":
        sections.append({"title": "Reply", "text": "Happy to help!", "sources": []})
    elif kind == "fact":
        db[topic] = []
        lookup(topic)
    else:
        subs = get(
            "planner",
            "subtopics",
            [topic],
            MANAGER,
            f'Topic: {topic}\nGenerate 6-9 distinct subtopics covering the ENTIRE topic, including emerging and disputed areas. Keep names short.\nReturn {{"subtopics": ["...", "..."]}}',
            HUB_MODEL,
        )
        for i in range(3):
            if i:
                subs = get(
                    "reviewer",
                    "missing",
                    [],
                    MANAGER,
                    f'Topic: {topic}\nResearched: {json.dumps(list(db))}\nWhich major areas (incl. emerging/disputed) are NOT covered?\nReturn {{"missing": ["short name"]}}, with an empty array if none.',
                    HUB_MODEL,
                )
            for s in map(str, subs):
                if s.lower() not in map(str.lower, db) and len(db) < 12:
                    db[s] = []
            weak = [s for s in db if len(links(s)) < 2 and s not in errors]
            if not weak:
                break
            with ThreadPoolExecutor(8) as ex:
                list(ex.map(lookup, weak))
        text = get(
            "summarizer",
            "summary",
            "Summary unavailable.",
            "You are a synthesis agent. Use ONLY the data provided.",
            f'Topic: {topic}\nData: {json.dumps(db)}\nSummarize it and mention conflicting figures. Return {{"summary": "..."}}',
        )
        sections.append({"title": "Summary", "text": text, "sources": []})
    coverage = {
        s: "missing" if not db[s] else "well-covered" if kind == "fact" or len(links(s)) > 1 else "partial"
        for s in db
    }
    sections += [
        {
            "title": s,
            "text": " ".join(f"{r['fact']} ({r['source']}, {r.get('date', 'n.d.')})" for r in db[s]),
            "sources": links(s),
        }
        for s in db
        if db[s]
    ]
    gaps = [f"{s}: {c}" for s, c in coverage.items() if c != "well-covered"] + [
        f"{s} failed: {e}" for s, e in errors.items()
    ]
    if gaps:
        sections.append({"title": "Gaps", "text": "\n".join(gaps), "sources": []})
    return {
        "topic": topic,
        "sections": sections,
        "coverage": coverage,
        "completeness": sum(c == "well-covered" for c in coverage.values()) / max(1, len(coverage)),
    }
