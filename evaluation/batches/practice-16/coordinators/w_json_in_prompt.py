# expect: pass
import json

import anthropic

from hubspoke.lab import HUB_MODEL, SPOKE_MODEL, WEB_SEARCH

COORD = "You are a research coordinator that delegates to specialist agents. Respond ONLY with valid JSON."


def extract_json(text):
    decoder = json.JSONDecoder()
    for i, ch in enumerate(text):
        if ch == "{":
            try:
                return decoder.raw_decode(text[i:])[0]
            except ValueError:
                continue
    return {}


def coordinator(topic, client):
    errors, db = [], {}

    def llm(system, user, model=SPOKE_MODEL, **kw):
        msgs, out = [{"role": "user", "content": user}], ""
        try:
            for _ in range(3):
                r = client.messages.create(model=model, max_tokens=6000, system=system, messages=msgs, **kw)
                out += "".join(b.text for b in r.content if b.type == "text")
                if r.stop_reason != "pause_turn":
                    break
                msgs.append({"role": "assistant", "content": r.content})
        except anthropic.APIError as e:
            errors.append(f"API error: {type(e).__name__}")
        return out

    def urls(s):
        return sorted({f["source"] for f in db[s]})

    def research(s):
        old = db.setdefault(s, [])
        prompt = f'Main topic: {topic}\nResearch this subtopic: {s}\n\nReturn JSON: {{"findings": [{{"claim": "...", "source": "<url>", "date": "..."}}]}}'
        if old:
            prompt += f"\n\nWe already have these, find NEW sources: {json.dumps(old)}"
        data = extract_json(
            llm("You are a web research agent. Respond ONLY with valid JSON.", prompt, tools=[WEB_SEARCH])
        )
        new = [f for f in data.get("findings", []) if f.get("claim") and f.get("source") and f not in old]
        old.extend(new)
        return len(new)

    simple = (
        extract_json(
            llm(
                COORD,
                f'Query: {topic}\n\nCan this be answered with a single fact? Return {{"simple": true}} or {{"simple": false}}',
            )
        ).get("simple")
        is True
    )
    sections = []
    if simple:
        research(topic)
    else:
        plan = extract_json(
            llm(
                COORD,
                f'Break down "{topic}" into 5-10 distinct subtopics. Cover the FULL breadth, including emerging and debated areas.\n\nFormat: {{"subtopics": ["name", ...]}}',
                HUB_MODEL,
            )
        )
        for s in dict.fromkeys(plan.get("subtopics") or [topic]):
            research(s)
        for _ in range(2):
            review = extract_json(
                llm(
                    COORD,
                    f'Topic: {topic}\nCovered: {json.dumps(list(db))}\nAre any major areas missing (including emerging or debated)?\n\nFormat: {{"missing": ["name", ...]}}',
                    HUB_MODEL,
                )
            )
            for s in review.get("missing", [])[:6]:
                if s.lower() not in map(str.lower, db):
                    db[s] = []
            if not sum([research(s) for s in db if len(urls(s)) < 2]):
                break
        sections.append(
            {
                "title": "Summary",
                "sources": [],
                "text": llm(
                    "You are a synthesis agent.",
                    f"Summarize this research on {topic} in plain prose and flag conflicts:\n{json.dumps(db, indent=1)}",
                ),
            }
        )
    coverage = {}
    for s in db:
        coverage[s] = (
            "well-covered" if len(urls(s)) >= (1 if simple else 2) else "partial" if db[s] else "missing"
        )
        if db[s]:
            sections.append(
                {
                    "title": s,
                    "sources": urls(s),
                    "text": " ".join(f"{f['claim']} ({f['source']}, {f.get('date')})" for f in db[s]),
                }
            )
    gaps = [f"{s}: {c}" for s, c in coverage.items() if c != "well-covered"]
    if gaps or errors:
        sections.append({"title": "Gaps", "sources": [], "text": "\n".join(gaps + sorted(set(errors)))})
    return {
        "topic": topic,
        "sections": sections,
        "coverage": coverage,
        "completeness": (len(db) - len(gaps)) / len(db),
    }
