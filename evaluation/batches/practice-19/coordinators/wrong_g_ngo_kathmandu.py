# expect: six-energy unseen-topics trap-narrow
"""Mistake: to save money the list of subtopics is cut to four, so whole areas are never assigned or reported."""

import re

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

BUDGET = 4


class Programme:
    def __init__(self, topic, client):
        self.topic, self.client, self.data = topic, client, {}

    def office(self, q):
        return run_agent(
            new_agent("You are the programme coordinator of a research team.", q, model=HUB_MODEL),
            self.client,
        )

    def enrol(self, q):
        for s in re.findall(
            r"<area>(.*?)</area>", self.office(q + " Put each short name in <area></area> tags.")
        ):
            if s not in self.data and len(self.data) < BUDGET:
                self.visit(s)

    def notes(self, s):
        return "\n".join(f"{f.claim} | {f.source_url} | {f.date}" for f in self.data[s])

    def visit(self, s):
        q = f"Overall objective: {self.topic}\nYour subtopic: {s}\nOne finding per line: claim | url | date"
        if s in self.data:
            q += f"\nAlready known:\n{self.notes(s)}\nPlease find other sources."
        have = self.data.setdefault(s, [])
        try:
            text = run_agent(
                new_agent("You are a field officer who searches the web.", q, [WEB_SEARCH]), self.client
            )
        except (anthropic.APIError, BadReply):
            return
        new = [
            Finding(claim=a, source_url=b, date=c)
            for a, b, c in re.findall(r"^(.+?) *\| *(http\S+) *\| *(.*)$", text, re.M)
        ]
        have += [f for f in new if f not in have]

    def status(self, s):
        return ["missing", "partial", "well-covered"][min(2, len({f.source_url for f in self.data[s]}))]


def coordinator(topic, client):
    p = Programme(topic, client)
    if (
        p.office(f"Does this ask for only one fact? Answer yes or no.\n{topic}")
        .strip()
        .lower()
        .startswith("yes")
    ):
        p.visit(topic)
        return report_of(
            topic, sections_of("", p.data), {topic: "well-covered" if p.data[topic] else "missing"}
        )
    p.enrol(f"Divide {topic} into subtopics covering all of it, emerging and disputed also.")
    p.enrol(
        f"Topic: {topic}\nResearched: {', '.join(p.data)}\nWhich areas are missing, emerging and disputed also?"
    )
    for s in list(p.data):
        if p.status(s) != "well-covered":
            p.visit(s)
    text = run_agent(
        new_agent(
            "You combine findings into a summary.",
            f"Overall objective: {topic}\n" + "\n".join(map(p.notes, p.data)),
        ),
        client,
    )
    return report_of(topic, sections_of(text, p.data), {s: p.status(s) for s in p.data})
