# expect: pass
import json
import re
from concurrent.futures import ThreadPoolExecutor

import anthropic

from hubspoke.lab import HUB_MODEL, SPOKE_MODEL, WEB_SEARCH

HUB = "You run a research team as its coordinator. Respond with valid JSON only. No markdown, no commentary."


def loads(s):
    m = re.search(r"\{.*\}", s, re.S)  # claude loves code fences
    try:
        return json.loads(m.group()) if m else {}
    except json.JSONDecodeError:
        return {}


def coordinator(topic, client):
    db, errs = {}, []

    def llm(system, user, model=SPOKE_MODEL, **kw):
        try:
            r = client.messages.create(
                model=model,
                max_tokens=5000,
                system=system,
                messages=[{"role": "user", "content": user}],
                **kw,
            )
        except anthropic.APIError as e:
            errs.append(f"call failed: {e}")
            return ""
        return "".join(b.text for b in r.content if b.type == "text")

    def dig(s):
        have = db.setdefault(s, [])
        p = f'Big picture: {topic}\nYour piece: {s}\nSearch, then return JSON: {{"findings": [{{"claim": "...", "url": "...", "date": "..."}}]}}. Empty list if nothing turns up.'
        if have:
            p += f"\nWe already have this, get new sources: {json.dumps(have)}"
        have += [
            f
            for f in loads(llm("You are a web research agent. JSON only.", p, tools=[WEB_SEARCH])).get(
                "findings", []
            )
            if f.get("url") and f.get("claim") and f not in have
        ]

    urls = lambda s: sorted({f["url"] for f in db[s]})
    plan = loads(
        llm(
            HUB,
            f'Request: {topic}\nReturn {{"simple": true or false, "subtopics": ["..."]}}. simple = answerable with one fact. If not simple, give 5-9 short subtopics covering the whole space, incl. emerging + disputed areas.',
            HUB_MODEL,
        )
    )
    simple, out = plan.get("simple") is True, []
    if simple:
        dig(topic)
    else:
        with ThreadPoolExecutor(8) as ex:
            list(ex.map(dig, dict.fromkeys(plan.get("subtopics") or [topic])))
            for _ in range(2):
                miss = loads(
                    llm(
                        HUB,
                        f'Topic: {topic}\nCovered: {json.dumps(list(db))}\nWhat did we miss (incl. emerging + disputed areas)? Return {{"missing": ["short name"]}}, empty if nothing.',
                        HUB_MODEL,
                    )
                ).get("missing", [])
                n = sum(map(len, db.values()))
                list(
                    ex.map(
                        dig,
                        [s for s in db if len(urls(s)) < 2]
                        + [m for m in miss if m.lower() not in map(str.lower, db)][: max(0, 12 - len(db))],
                    )
                )
                if n == sum(map(len, db.values())):
                    break
        if any(db.values()):
            out.append(
                {
                    "title": "Summary",
                    "sources": [],
                    "text": llm(
                        "You are a writer. Use only the data given.",
                        f"TL;DR this research on {topic}. Flag conflicting numbers.\n{json.dumps(db)}",
                    ),
                }
            )
    cov = {
        s: "well-covered" if len(urls(s)) >= (1 if simple else 2) else "partial" if db[s] else "missing"
        for s in db
    }
    out += [
        {
            "title": s,
            "text": "\n".join(f"- {f['claim']} ({f['url']}, {f.get('date')})" for f in db[s]),
            "sources": urls(s),
        }
        for s in db
        if db[s]
    ]
    bad = [f"{s}: {c}" for s, c in cov.items() if c != "well-covered"]
    if bad or errs:
        out.append({"title": "Gaps", "text": "\n".join(bad + errs), "sources": []})
    return {"topic": topic, "sections": out, "coverage": cov, "completeness": 1 - len(bad) / len(cov)}
