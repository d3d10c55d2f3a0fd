# expect: pass
"""Layla, 30, management consultant. Everything is a Markdown table."""

import anthropic

from hubspoke.lab import (
    HUB_MODEL,
    WEB_SEARCH,
    BadReply,
    Finding,
    new_agent,
    report_of,
    run_agent,
    sections_of,
)

EM = "You are the engagement manager coordinating a team of analysts. Be MECE and call out white space."
PROMPTS = {
    "size": "Client ask: {t}\nSize it. Respond QUICK for a single data point or DEEP for a broad topic. One word.",
    "tree": "Client ask: {t}\nBuild the issue tree: 5+ workstreams (subtopics) spanning the entire landscape, emerging and contested plays included. Output only a Markdown table with columns Workstream | Rationale. Keep names short.",
    "white": "Client ask: {t}\nStaffed workstreams: {w}\nWhere is the white space versus the full topic, emerging and contested included? Output only a Markdown table with columns Missing area | Rationale. Leave it without rows if there is none.",
    "dig": "Context: {t}\nYour workstream: {w}\nDeliverable: a Markdown table with columns Insight | Source URL | Date. Bare URLs.",
}


def table(md):
    rows = [[c.strip(" *") for c in l.strip().strip("|").split("|")] for l in md.splitlines() if "|" in l]
    return [r for r in rows if r[0].strip("-: ")][1:]


def coordinator(topic, client):
    deck = {}
    em = lambda key: run_agent(
        new_agent(EM, PROMPTS[key].format(t=topic, w=", ".join(deck)), model=HUB_MODEL), client
    )
    depth = lambda w: len({f.source_url for f in deck[w]})
    recap = lambda w: "\n".join(f"- {f.claim} ({f.source_url}, {f.date})" for f in deck[w])

    def staff(w):
        ask = PROMPTS["dig"].format(t=topic, w=w)
        if w in deck:
            ask += f"\nAlready in the deck:\n{recap(w)}\nWe need to triangulate: bring net-new sources."
        slide = deck.setdefault(w, [])
        try:
            rows = table(
                run_agent(
                    new_agent("You are an analyst doing desk research on the web.", ask, [WEB_SEARCH]), client
                )
            )
        except (anthropic.APIError, BadReply):
            rows = []
        new = [
            Finding(claim=r[0], source_url=r[1], date=r[2])
            for r in rows
            if len(r) > 2 and r[1].startswith("http")
        ]
        slide += [f for f in new if f not in slide]

    if "QUICK" in em("size").upper():
        staff(topic)
        return report_of(topic, sections_of("", deck), {topic: "well-covered" if deck[topic] else "missing"})
    for step in ("tree", "white"):
        for name, *_ in table(em(step)):
            if name not in deck and name.lower() not in ("none", "n/a"):
                staff(name)
    for w in [w for w in deck if depth(w) < 2]:
        staff(w)
    so_what = run_agent(
        new_agent(
            "You synthesize analysts' insights into an executive summary.",
            f"Context: {topic}\nGive me the so-what, using only this:\n" + "\n".join(map(recap, deck)),
        ),
        client,
    )
    return report_of(
        topic,
        sections_of(so_what, deck),
        {w: "well-covered" if depth(w) > 1 else "partial" if depth(w) else "missing" for w in deck},
    )
