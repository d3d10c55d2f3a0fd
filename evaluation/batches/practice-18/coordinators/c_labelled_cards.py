# expect: pass
"""Index cards: every reply is LABEL: value lines. A work queue drives the run."""

import re
from collections import deque

import anthropic

from hubspoke.lab import (
    HUB_MODEL,
    SPOKE_MODEL,
    WEB_SEARCH,
    BadReply,
    Finding,
    Section,
    new_agent,
    report_of,
    run_agent,
    sections_of,
)

HEAD = (
    "You are the coordinator of a library's research service. Reply using only the labelled lines requested."
)


def labelled(text):
    for label, value in re.findall(r"\b(TYPE|SUBTOPIC|MISSING|CLAIM|SOURCE|DATE)\**:\**[ \t]*(.+)", text):
        yield label, value.strip()


def values(text, wanted):
    return [v for label, v in labelled(text) if label == wanted and v.lower().strip(".") != "none"]


def read_cards(text):
    cards = []
    for label, value in labelled(text):
        if label == "CLAIM":
            cards.append({})
        if cards:
            cards[-1][label] = value
    return [
        Finding(claim=c["CLAIM"], source_url=url.group(), date=c.get("DATE", ""))
        for c in cards
        if (url := re.search(r"https?://[^\s>)\]]+", c.get("SOURCE", "")))
    ]


def write_cards(cards):
    return "\n\n".join(f"CLAIM: {c.claim}\nSOURCE: {c.source_url}\nDATE: {c.date}" for c in cards)


def coordinator(topic, client, log=None):
    log = [] if log is None else log
    drawer, queue, summary = {}, deque(), ""

    def request(task, system, prompt, tools=(), model=SPOKE_MODEL):
        try:
            text, outcome = run_agent(new_agent(system, prompt, list(tools), model), client), "ok"
        except (anthropic.APIError, BadReply) as error:
            text, outcome = "", type(error).__name__
        log.append({"task": task, "outcome": outcome})
        return text

    def enqueue(headings):
        for heading in headings:
            if len(drawer) < 12 and heading.casefold() not in {h.casefold() for h in drawer}:
                drawer[heading] = []
                queue.append((heading, False))

    def status(heading):
        n = len({c.source_url for c in drawer[heading]})
        return "well-covered" if n >= (2 if broad else 1) else "partial" if n else "missing"

    kind = " ".join(
        values(
            request(
                "triage",
                HEAD,
                f"Enquiry: {topic}\nIs it a greeting, a request for one fact, or a broad topic?\n"
                "Reply as TYPE: greeting, TYPE: fact or TYPE: broad",
            ),
            "TYPE",
        )[:1]
    ).lower()
    if "greeting" in kind:
        return report_of(
            topic, [Section(title="Reply", text="You are most welcome to send an enquiry at any time.")], {}
        )
    broad = "fact" not in kind
    if broad:
        enqueue(
            values(
                request(
                    "plan",
                    HEAD,
                    f"Topic: {topic}\nKindly divide this into five to ten distinct subtopics covering the whole of it, "
                    "emerging and disputed areas included. One per line, as\nSUBTOPIC: short name",
                    model=HUB_MODEL,
                ),
                "SUBTOPIC",
            )
        )
    if not queue:
        enqueue([topic])
    reviews = 2 if broad else 0
    while queue:
        heading, repeat = queue.popleft()
        prompt = (
            f"The enquiry: {topic}\nYour subtopic: {heading}\nPlease give each finding as three lines, with a blank line between findings:\n"
            "CLAIM: one sentence\nSOURCE: the URL\nDATE: the publication date"
        )
        if repeat:
            prompt += "\n\nFurther sources are needed. We already hold:\n" + (
                write_cards(drawer[heading]) or "nothing"
            )
        cards = read_cards(
            request(heading, "You are a reference librarian who searches the web.", prompt, [WEB_SEARCH])
        )
        drawer[heading] += [c for c in cards if c not in drawer[heading]]
        if broad and not repeat and status(heading) != "well-covered":
            queue.append((heading, True))
        if not queue and reviews:
            reviews -= 1
            enqueue(
                values(
                    request(
                        "review",
                        HEAD,
                        f"Topic: {topic}\nAlready researched: {'; '.join(drawer)}\nWhich principal areas have been "
                        "overlooked, emerging and disputed ones included? One per line, as\nMISSING: short name\nor else MISSING: none",
                        model=HUB_MODEL,
                    ),
                    "MISSING",
                )
            )
    if broad and any(drawer.values()):
        summary = request(
            "synthesis",
            "You are a synthesis subagent who writes abstracts.",
            f"The enquiry: {topic}\nPlease summarise these "
            "findings in prose, noting where the sources differ.\n\n" + write_cards(sum(drawer.values(), [])),
        )
    coverage = {h: status(h) for h in drawer}
    notes = [f"{h}: {s}." for h, s in coverage.items() if s != "well-covered"]
    notes += [f"{t} failed ({o})." for t, o in {r["task"]: r["outcome"] for r in log}.items() if o != "ok"]
    sections = sections_of(summary, drawer)
    if notes:
        sections.append(Section(title="Gaps", text="\n".join(notes)))
    return report_of(topic, sections, coverage)
