import contextlib
import json
import re

import anthropic

from hubspoke.lab import HUB_MODEL, SPOKE_MODEL

WEB = {"type": "web_search_20260318", "name": "web_search"}


def txt(r):
    return "".join(b.text for b in r.content if b.type == "text")


def urls(t):
    return list(dict.fromkeys(u.rstrip(".,;") for u in re.findall(r"https?://[^\s<>\"')\]|]+", t)))


def js(t):
    return json.JSONDecoder().raw_decode(t[re.search(r"[\[{]", t).start() :])[0]


def level(u):
    return ["missing", "partial", "well-covered"][min(2, len(set(u)))]


def pack(topic, sections, cov):
    return {
        "topic": topic,
        "sections": sections,
        "coverage": cov,
        "completeness": sum(v == "well-covered" for v in cov.values()) / max(1, len(cov)),
    }


def from_notes(topic, notes):
    return pack(
        topic,
        [{"title": k, "text": v, "sources": urls(v)} for k, v in notes.items() if urls(v)],
        {k: level(urls(v)) for k, v in notes.items()},
    )


HUB = """You coordinate research. Each message starts with a phase.
## ROUTE
Reply with one word: LOOKUP for a one-fact question, RESEARCH for anything broader.
## PLAN
Reply with a JSON array of at least five subtopic names that span the topic, frontier and debated areas too.
## REVIEW
Judge the findings against the whole topic, adding areas that were never assigned, frontier ones too. One line per area: name | status. Status is well-covered (two or more sources), partial (one) or missing. No other text."""


def coordinator(topic, client):
    def st(s, u, model=SPOKE_MODEL, **kw):
        with client.messages.stream(
            model=model, max_tokens=4000, system=s, messages=[{"role": "user", "content": u}], **kw
        ) as x:
            return txt(x.get_final_message())

    FMT = "Output one line per fact: FACT: <text> | SOURCE: <url>"
    if "LOOKUP" in st(HUB, f"ROUTE\n{topic}", HUB_MODEL):
        return from_notes(topic, {"Answer": st("You are a search agent. " + FMT, topic, tools=[WEB])})
    todo, notes = js(st(HUB, f"PLAN\n{topic}", HUB_MODEL)), {}
    for _ in range(3):
        for a in todo:
            s = f"You are a search agent on a study of {topic}. Your beat is {a}. {FMT}"
            if a in notes:
                s += f"\nWe need sources beyond these:\n{notes[a]}"
            notes.setdefault(a, "")
            with contextlib.suppress(anthropic.APIError):
                notes[a] += "".join(
                    l + "\n"
                    for l in st(s, "Go ahead.", tools=[WEB]).splitlines()
                    if l.startswith("FACT:") and urls(l)
                )
        v = st(
            HUB,
            f"REVIEW\nTopic: {topic}\n" + "\n".join(f"### {a}\n{n or '(nothing)'}" for a, n in notes.items()),
            HUB_MODEL,
        )
        todo = [l.split("|")[0].strip() for l in v.splitlines() if "|" in l and "well-covered" not in l]
        if not todo:
            break
    for a in todo:
        notes.setdefault(a, "")
    rep = from_notes(topic, notes)
    for s in rep["sections"]:
        with contextlib.suppress(anthropic.APIError):
            s["text"] = st(
                f"You are a writing agent on a study of {topic}.",
                f"Draft the section on {s['title']} using only these facts:\n{s['text']}",
            )
    return rep
