# expect: sources
"""A designer. Mistake: citations are shortened to the site's home page, which is not a source that any subagent found."""

import re
from urllib.parse import urlsplit

import anthropic

from hubspoke.lab import HUB_MODEL, WEB_SEARCH, BadReply, Section, new_agent, report_of, run_agent

DIRECTOR = (
    "You coordinate a small research studio. Reports should show the whole picture and credit their sources."
)
URL = re.compile(r"https?://[^\s)\]>,]*[^\s)\]>,.]")


def pretty(url):
    return f"https://{urlsplit(url).netloc}"


def coordinator(topic, client):
    wall, snags = {}, []

    def brief(role, words, **k):
        try:
            return run_agent(new_agent(role, f"Theme: {topic}\n{words}", **k), client)
        except (anthropic.APIError, BadReply) as e:
            snags.append(f"A request failed ({type(e).__name__}).")
            return ""

    found = lambda c: set(URL.findall("\n".join(wall[c])))

    def explore(c):
        cards = wall.setdefault(c, [])
        again = "\nAlready known, so look for other sources:\n" + "\n".join(cards) if cards else ""
        cards += [
            l
            for l in brief(
                "You do desk research on the web.",
                f"Your subtopic: {c}\nWrite each fact on one line with its URL and date.{again}",
                tools=[WEB_SEARCH],
            ).splitlines()
            if URL.search(l) and l not in cards
        ]

    def cluster(words):
        for c in re.findall(
            r"(?m)^\d+\. +(.+?)\s*$",
            brief(DIRECTOR, words + " Use a numbered list of short names.", model=HUB_MODEL),
        )[:10]:
            if c not in wall:
                explore(c)

    small = (
        "small"
        in brief(
            DIRECTOR, "Reply SMALL if this asks for one fact, or LARGE if it is a broad topic. One word."
        ).lower()[:12]
    )
    panels = []
    if small:
        explore(topic)
    else:
        cluster("Map the whole theme into six to ten subtopics, including emerging and disputed ones.")
        cluster(
            f"Explored: {', '.join(wall)}\nWhich areas are missing, including emerging and disputed ones? If none, give no list."
        )
        for c in wall:
            if len(found(c)) < 2:
                explore(c)
        panels.append(
            Section(
                title="Summary",
                text=brief(
                    "You synthesise research notes.",
                    "Summarise these findings and show where they disagree.\n"
                    + "\n".join(sum(wall.values(), [])),
                ),
            )
        )
    panels += [
        Section(
            title=c,
            text=URL.sub(lambda m: pretty(m[0]), "\n".join(cards)),
            sources=sorted({pretty(u) for u in found(c)}),
        )
        for c, cards in wall.items()
        if cards
    ]
    cov = {
        c: "missing" if not found(c) else "well-covered" if small or len(found(c)) > 1 else "partial"
        for c in wall
    }
    snags += [f"{c}: {s}." for c, s in cov.items() if s != "well-covered"]
    return report_of(topic, panels + ([Section(title="Gaps", text=" ".join(snags))] if snags else []), cov)
