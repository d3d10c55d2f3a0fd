# expect: pass
"""Marketer: punchy briefs and a fenced JSON array."""

import json
import re
from concurrent.futures import ThreadPoolExecutor

import anthropic

from hubspoke.lab import (
    HUB_MODEL,
    WEB_SEARCH,
    BadReply,
    Finding,
    Findings,
    Section,
    new_agent,
    report_of,
    run_agent,
    sections_of,
)

LEAD = (
    "You're the coordinator of an insights research team. We want the full landscape, backed by proof points."
)


def array(text):
    for chunk in re.findall(r"```(?:json)?(.*?)```", text, re.S)[::-1] + [
        text[text.find("[") : text.rfind("]") + 1]
    ]:
        try:
            if isinstance(data := json.loads(chunk), list):
                return data
        except ValueError:
            continue
    return []


def reach(proof, target=2):
    n = len({p.source_url for p in proof})
    return "well-covered" if n >= target else "partial" if n else "missing"


def coordinator(topic, client):
    tracker = []

    def brief(name, *a, **k):
        try:
            out, miss = run_agent(new_agent(*a, **k), client), None
        except (anthropic.APIError, BadReply) as e:
            out, miss = "", repr(e)
        tracker.append((name, miss))
        return out

    def dig(pair):
        segment, proof = pair
        if reach(proof) == "well-covered":
            return pair
        ask = f'Objective: understand {topic}\nYour focus: {segment}\nDeliverable: a JSON array in a ```json code block, each item with "insight", "link" and "published".'
        if proof:
            ask += (
                "\nWe already have this, but from just one source. Bring fresh ones!\n"
                + Findings(findings=proof).model_dump_json()
            )
        new = [
            Finding(claim=str(i["insight"]), source_url=i["link"], date=str(i.get("published") or ""))
            for i in array(
                brief(segment, "You're a web search subagent. Real sources, no fluff.", ask, [WEB_SEARCH])
            )
            if isinstance(i, dict) and i.get("insight") and str(i.get("link")).startswith("http")
        ]
        return segment, proof + [p for p in new if p not in proof]

    def wave(deck):
        with ThreadPoolExecutor(6) as pool:
            return dict(pool.map(dig, deck.items()))

    def segments(ask):
        return [
            s
            for s in array(
                brief(
                    "segments",
                    LEAD,
                    f"Topic: {topic}\n{ask} Think emerging and controversial too. Send back a JSON array of short names in a code block.",
                    model=HUB_MODEL,
                )
            )
            if isinstance(s, str)
        ]

    def wrap(headline, deck, target):
        coverage = {s: reach(p, target) for s, p in deck.items()}
        white = [f"{s}: {c}" for s, c in coverage.items() if c != "well-covered"] + [
            f"{n} failed: {m}" for n, m in tracker if m
        ]
        return report_of(
            topic,
            sections_of(headline, deck) + ([Section(title="Gaps", text="\n".join(white))] if white else []),
            coverage,
        )

    tag = brief(
        "qualify",
        LEAD,
        f"Query: {topic}\nTag it with exactly one hashtag: #greeting, #quickfact or #deepdive.",
    ).lower()
    if "#greeting" in tag:
        return wrap(brief("reply", LEAD, topic), {}, 1)
    if "#quickfact" in tag:
        return wrap("", wave({topic: []}), 1)
    deck = wave(
        {s: [] for s in segments("Map the whole landscape as 5-8 distinct subtopics.")[:9] or [topic]}
    )
    extra = [
        s
        for s in segments(
            f"Covered: {', '.join(deck)}\nWhere are our blind spots? List the missing areas; empty is fine."
        )
        if s.lower() not in map(str.lower, deck)
    ]
    deck |= {s: [] for s in extra[: 12 - len(deck)]}
    if (better := wave(deck)) != deck:
        deck = wave(better)
    body = "\n".join(f"{s}: {Findings(findings=p).model_dump_json()}" for s, p in deck.items() if p)
    return wrap(
        body
        and brief(
            "summary",
            "You're a synthesis subagent. Tell the story using only these findings.",
            f"Objective: understand {topic}\nWrite the executive summary and flag numbers that conflict.\n{body}",
        ),
        deck,
        2,
    )
