# expect: pass
"""Social worker: plain sentences, one flat case record."""

import re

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

KEYWORKER = "You are the coordinator of a research team. Please look at the whole picture and be honest about what we don't know."


def coordinator(topic, client):
    contacts, needs, record = [], [], []

    def refer(about, *a, **k):
        try:
            heard, concern = run_agent(new_agent(*a, **k), client), ""
        except (anthropic.APIError, BadReply) as e:
            heard, concern = "", repr(e)
        contacts.append((about, concern))
        return heard

    def on(need):
        return [f for n, f in record if n == need]

    def voices(need):
        return len({f.source_url for f in on(need)})

    def retell(need):
        return "\n".join(f"According to {f.source_url} ({f.date}), {f.claim}" for f in on(need))

    def visit(need):
        words = f"We're trying to understand {topic}.\nCould you look into this part of it: {need}\nPlease write each thing you learn on its own line, worded like this: According to <URL> (<date>), <what it says>"
        if on(need):
            words += f"\nHere is what we already know. It comes from only one source, so we'd like to hear from others.\n{retell(need)}"
        for u, d, c in re.findall(
            r"According to <?(http[^\s>]+)>? \((.*?)\),? (.+)",
            refer(
                need, "You are a web search subagent. Keep fact separate from opinion.", words, [WEB_SEARCH]
            ),
        ):
            if (entry := (need, Finding(claim=c, source_url=u, date=d))) not in record:
                record.append(entry)

    def assess(words):
        heard = refer(
            "assessment",
            KEYWORKER,
            f"Topic: {topic}\n{words} Please include newer areas and ones people disagree about. A simple numbered list of short names is all I need.",
            model=HUB_MODEL,
        )
        for n in (x.strip("*. ") for x in re.findall(r"^\s*\d+[.)]\s+(.+)", heard, re.M)):
            if len(needs) < 12 and n.lower() not in ["none", *map(str.lower, needs)]:
                needs.append(n)

    level = (
        refer(
            "screening",
            KEYWORKER,
            f"Someone has asked: {topic}\nAre they just being friendly, after one fact, or asking about something broad? Please answer with just 'friendly', 'fact' or 'broad'.",
        )
        .lower()
        .strip("'*. \n")
    )
    if level == "friendly":
        return report_of(topic, [Section(title="Reply", text=refer("reply", KEYWORKER, topic))], {})
    if level != "fact":
        assess("Could you break this into five to eight subtopics, so that all of it is covered?")
    if not needs:
        needs.append(topic)
    for n in needs:
        visit(n)
    overview = ""
    if level != "fact":
        assess(
            f"So far we've looked at: {', '.join(needs)}\nAre there any areas we've overlooked? It's fine to say none."
        )
        reviews, before = 0, -1
        while reviews < 2 and len(record) > before:
            reviews, before = reviews + 1, len(record)
            for n in needs:
                if voices(n) < 2:
                    visit(n)
        if record:
            overview = refer(
                "overview",
                "You are a synthesis subagent. Please use only the findings shared with you.",
                f"We're trying to understand {topic}.\nPlease summarise these findings, giving both views where sources disagree.\n"
                + "\n".join(f"{n}\n{retell(n)}" for n in needs),
            )
    coverage = {
        n: "missing" if not voices(n) else "partial" if voices(n) == 1 and level != "fact" else "well-covered"
        for n in needs
    }
    unmet = [f"What we know about {n} is {c}." for n, c in coverage.items() if c != "well-covered"] + [
        f"{a} failed: {c}" for a, c in contacts if c
    ]
    return report_of(
        topic,
        sections_of(overview, {n: on(n) for n in needs})
        + ([Section(title="Gaps", text="\n".join(unmet))] if unmet else []),
        coverage,
    )
