import json
import re

import anthropic

from hubspoke.lab import HUB_MODEL, SPOKE_MODEL

WEB = {"type": "web_search_20260318", "name": "web_search"}


def txt(r):
    return "".join(b.text for b in r.content if b.type == "text").strip()


def js(t):
    return json.JSONDecoder().raw_decode(t[re.search(r"[\[{]", t).start() :])[0]


def urls(t):
    return list(dict.fromkeys(u.rstrip(".,;:") for u in re.findall(r"https?://[^\s<>\"')\]|]+", t)))


def U(p):
    return [{"role": "user", "content": p}]


def level(t):
    return ["missing", "partial", "well-covered"][min(2, len(urls(t)))]


def report(q, notes):
    cov = {k: level(v) for k, v in notes.items()}
    return {
        "topic": q,
        "sections": [{"title": k, "text": v, "sources": urls(v)} for k, v in notes.items() if urls(v)],
        "coverage": cov,
        "completeness": sum(v == "well-covered" for v in cov.values()) / max(1, len(cov)),
    }


HUB = """You coordinate research. Each message names a phase. Respond with JSON matching that phase's type, nothing else.
ROUTE: { mode: "single" | "multi" }  // single = one fact answers it
PLAN: { areas: string[] }  // 6 or more, disjoint, established through speculative
REVIEW: { gaps: { area: string; why: string }[] }  // areas with under two sources, plus areas of the topic never planned (speculative too)"""


def coordinator(topic, client):
    def st(s, p, m=SPOKE_MODEL, **k):
        with client.messages.stream(model=m, max_tokens=4000, system=s, messages=U(p), **k) as x:
            return txt(x.get_final_message())

    def hub(ph, p=""):
        return js(st(HUB, f"Phase: {ph}\nTopic: {topic}\n{p}", HUB_MODEL))

    TS = " Respond with JSON: Array<{ text: string; href: string }>"

    def flat(t):
        return "".join(f"{x['text']} {x['href']}\n" for x in js(t))

    if hub("ROUTE")["mode"] == "single":
        return report(topic, {"Answer": flat(st("Search worker." + TS, topic, tools=[WEB]))})
    todo, notes = dict.fromkeys(hub("PLAN")["areas"], ""), {}
    for _ in range(3):
        for a, why in todo.items():
            notes.setdefault(a, "")
            try:
                f = flat(
                    st(
                        "Search worker." + TS,
                        json.dumps({"goal": topic, "area": a, "known": notes[a], "gap": why}),
                        tools=[WEB],
                    )
                )
                if f:
                    notes[a] += flat(
                        st(
                            "Analysis worker. Drop duplicate or off-topic input findings and return the rest."
                            + TS,
                            json.dumps({"goal": topic, "area": a, "findings": f.splitlines()}),
                        )
                    )
            except anthropic.APIError:
                pass
        todo = {g["area"]: g["why"] for g in hub("REVIEW", json.dumps(notes, indent=1))["gaps"]}
        if not todo:
            break
    for a in todo:
        notes.setdefault(a, "")
    return report(topic, notes)
