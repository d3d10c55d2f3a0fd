# expect: pass
"""Reference librarian: one catalogue card per finding."""

import re
from dataclasses import dataclass, field

import anthropic

from hubspoke.lab import (
    HUB_MODEL,
    WEB_SEARCH,
    BadReply,
    Finding,
    Section,
    new_agent,
    report_of,
    run_agent,
    sections_of,
)

DESK = "You are the coordinator of a reference desk's research team. A good answer is comprehensive and properly cited."
CARD = re.compile(r"Claim:\s*(.+?)\s*Source:\s*(https?://\S+)\s*Date:[ \t]*(.*)", re.I)


@dataclass
class Shelf:
    heading: str
    cards: list = field(default_factory=list)

    @property
    def depth(self):
        return len({c.source_url for c in self.cards})

    def __str__(self):
        return "\n\n".join(f"Claim: {c.claim}\nSource: {c.source_url}\nDate: {c.date}" for c in self.cards)


def coordinator(topic, client):
    slips, shelves = [], {}

    def request(label, *args, **kwargs):
        slip = {"label": label, "trouble": None}
        slips.append(slip)
        try:
            return run_agent(new_agent(*args, **kwargs), client).replace("**", "")
        except (anthropic.APIError, BadReply) as trouble:
            slip["trouble"] = repr(trouble)
            return ""

    def classify(question):
        reply = request(
            "headings",
            DESK,
            f"Topic: {topic}\n{question}\nPlease write each on its own line as 'Heading: <short name>'.",
            model=HUB_MODEL,
        )
        for h in re.findall(r"Heading:[ \t]*(.*\w\)?)", reply):
            if len(shelves) < 12 and h.lower() != "none":
                shelves.setdefault(h.lower(), Shelf(h))

    def stock(shelf):
        note = f"Our patron is researching: {topic}\nYour subtopic: {shelf.heading}\nPlease give each finding as three lines, with a blank line between findings:\nClaim: ...\nSource: (the URL)\nDate: ..."
        if shelf.cards:
            note += (
                f"\n\nWe already hold the following, from just one source. Please look for others.\n{shelf}"
            )
        reply = request(
            shelf.heading,
            "You are a web search subagent with a librarian's care for citations.",
            note,
            [WEB_SEARCH],
        )
        new = [
            card
            for c, u, d in CARD.findall(reply)
            if (card := Finding(claim=c, source_url=u, date=d)) not in shelf.cards
        ]
        shelf.cards += new
        return bool(new)

    kind = request(
        "interview",
        DESK,
        f"Query: {topic}\nIs this a pleasantry, a question about one fact, or a broad topic? Reply 'Type: pleasantry', 'Type: fact' or 'Type: broad'.",
    ).lower()
    if "type: pleasantry" in kind:
        return report_of(topic, [Section(title="Reply", text=request("reply", DESK, topic))], {})
    enough, abstract = (1 if "type: fact" in kind else 2), ""
    if enough == 2:
        classify(
            "Divide it into five to eight subtopics that cover the whole subject, with emerging and disputed areas too."
        )
    for shelf in (shelves := shelves or {topic.lower(): Shelf(topic)}).values():
        stock(shelf)
    if enough == 2:
        classify(
            "We have researched: "
            + "; ".join(s.heading for s in shelves.values())
            + "\nWhich areas of the topic, if any, are not represented? Consider emerging and disputed ones."
        )
        for _ in range(2):
            if not any([stock(s) for s in shelves.values() if s.depth < 2]):
                break
        holdings = "\n\n".join(f"## {s.heading}\n{s}" for s in shelves.values() if s.cards)
        if holdings:
            abstract = request(
                "abstract",
                "You are a synthesis subagent who writes abstracts from supplied findings.",
                f"Research goal: {topic}\nWrite a summary, noting where sources disagree.\n\n{holdings}",
            )
    coverage = {
        s.heading: "well-covered" if s.depth >= enough else "partial" if s.depth else "missing"
        for s in shelves.values()
    }
    sections = sections_of(abstract, {s.heading: s.cards for s in shelves.values()})
    wants = [f"Sources on {h}: {c}." for h, c in coverage.items() if c != "well-covered"] + [
        f"{s['label']} failed: {s['trouble']}" for s in slips if s["trouble"]
    ]
    return report_of(topic, sections + [Section(title="Gaps", text="\n".join(wants))] * bool(wants), coverage)
