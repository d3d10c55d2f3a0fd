# expect: sources
"""Mistake: the report tidies each link down to the site's home page, so it cites addresses that no subagent found (text)."""

import re
from urllib.parse import urlsplit

import anthropic

from hubspoke.lab import HUB_MODEL, SPOKE_MODEL, WEB_SEARCH, BadReply, new_agent, run_agent

DIRECTOR = "You direct and coordinate research for a design studio. You want a rounded view of any subject, with references."


def inside(tag, text):
    return [t.strip() for t in re.findall(f"<{tag}>(.+?)</{tag}>", text, re.S)]


def pretty(link):
    parts = urlsplit(link)
    return f"{parts.scheme}://{parts.netloc}/"


def coordinator(topic, client, log=None):
    log = [] if log is None else log
    cards, hiccups = {}, {}

    def chat(name, system, words, tools=(), model=SPOKE_MODEL):
        log.append({"name": name})
        hiccups.pop(name, None)
        try:
            return run_agent(new_agent(system, words, list(tools), model), client)
        except (anthropic.APIError, BadReply) as e:
            hiccups[name] = type(e).__name__
            return ""

    def spell_out(name):
        return "\n".join(f"{fact} ({link}, {date})" for fact, link, date in cards[name])

    def browse(name):
        words = f"The project is about {topic}, and your subtopic is {name}. Put each discovery in the form <item><fact>...</fact><link>...</link><date>...</date></item>."
        if name in cards:
            words += (
                f"\nIt needs a wider range of sources. Collected already:\n{spell_out(name) or 'nothing yet'}"
            )
        deck = cards.setdefault(name, [])
        for item in inside("item", chat(name, "You hunt down references on the web.", words, [WEB_SEARCH])):
            card = tuple("".join(inside(t, item)[:1]) for t in ("fact", "link", "date"))
            if card[0] and card[1] and card not in deck:
                deck.append(card)

    def browse_all(names):
        for name in names[:9]:
            if name.lower() not in [c.lower() for c in cards]:
                browse(name)

    def variety(name):
        return len({card[1] for card in cards[name]})

    feel = "".join(
        inside(
            "kind",
            chat(
                "kind",
                DIRECTOR,
                f"Someone asked: {topic}\nInside <kind> tags, say whether that is a greeting, a fact question or a broad subject, using the word greeting, fact or broad.",
            ),
        )
    ).lower()
    sections, goal = [], 2
    if feel == "greeting":
        sections.append({"title": "Reply", "text": chat("reply", DIRECTOR, topic), "sources": []})
    elif feel == "fact":
        goal = 1
        browse(topic)
    else:
        browse_all(
            inside(
                "area",
                chat(
                    "map",
                    DIRECTOR,
                    f"Map all of {topic} as six to eight separate subtopics, not forgetting emerging or disputed ones. Each short name goes inside <area> tags.",
                    model=HUB_MODEL,
                ),
            )
            or [topic]
        )
        browse_all(
            inside(
                "area",
                chat(
                    "crit",
                    DIRECTOR,
                    f"On {topic} we have explored {', '.join(cards)}. Which big areas are missing, emerging or disputed ones too? Only missing names go inside <area> tags.",
                    model=HUB_MODEL,
                ),
            )
        )
        for name in [n for n in cards if variety(n) < 2]:
            browse(name)
        if wall := "\n\n".join(f"{n}\n{spell_out(n)}" for n in cards if cards[n]):
            sections.append(
                {
                    "title": "Summary",
                    "sources": [],
                    "text": chat(
                        "summary",
                        "You distil research into a short story.",
                        f"Summarise these findings about {topic}, keeping any contradictions visible.\n\n{wall}",
                    ),
                }
            )
    for name, deck in cards.items():
        if deck:
            sections.append(
                {
                    "title": name,
                    "text": " ".join(f"{f} ({pretty(u)}, {d})" for f, u, d in deck),
                    "sources": sorted({pretty(u) for _, u, _ in deck}),
                }
            )
    coverage = {
        n: "well-covered" if variety(n) >= goal else "partial" if cards[n] else "missing" for n in cards
    }
    loose = [f"{n} is {c}." for n, c in coverage.items() if c != "well-covered"]
    if loose or hiccups:
        sections.append(
            {
                "title": "Gaps",
                "text": " ".join(loose + [f"{n} failed ({e})." for n, e in hiccups.items()]),
                "sources": [],
            }
        )
    return {
        "topic": topic,
        "sections": sections,
        "coverage": coverage,
        "completeness": 1 - len(loose) / (len(cards) or 1),
    }
