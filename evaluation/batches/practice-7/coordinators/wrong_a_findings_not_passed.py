# expect: trap-isolation
"""Mistake: the synthesis subagent is told to summarise what the team found, but its prompt holds none of the findings (text)."""

import re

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

CHAIR = "You chair and coordinate a committee of researchers, and it falls to you to see that every side of a matter receives attention."
CLERK = "You are a committee researcher who searches the web and gives chapter and verse for each statement."
SECRETARY = "You are the committee's synthesis writer, and prepare the summary of its findings."


def minuted(text):
    pattern = r"(?m)^[\s\-*\d.]*?([A-Za-z0-9].*?)\s*\(source:\s*(https?://[^\s;]+);\s*date:\s*([^)]*)\)"
    return [Finding(claim=claim, source_url=url, date=date) for claim, url, date in re.findall(pattern, text)]


def coordinator(topic, client, log=None):
    minutes, agenda, absent = [] if log is None else log, {}, {}

    def address(member, remarks):
        agent = new_agent(
            member,
            remarks,
            [WEB_SEARCH] if member == CLERK else [],
            HUB_MODEL if member == CHAIR else SPOKE_MODEL,
        )
        try:
            response = run_agent(agent, client)
        except (anthropic.APIError, BadReply) as mishap:
            minutes.append({"remarks": remarks[:50], "outcome": str(mishap)})
            return ""
        minutes.append({"remarks": remarks[:50], "outcome": "answered"})
        return response

    def refer(item):
        remarks = f"The committee is considering {topic}, and refers to you the item {item}. Set down each finding on a separate line, thus: The finding (source: URL; date: DATE)"
        if agenda[item]:
            remarks += "\nThe following is on record from one source, and a second is wanted:\n"
            remarks += "\n".join(f"{f.claim} (source: {f.source_url}; date: {f.date})" for f in agenda[item])
        response = address(CLERK, remarks)
        absent[item] = not response
        fresh = [f for f in minuted(response) if f not in agenda[item]]
        agenda[item] += fresh
        return len(fresh)

    def table(remarks):
        for item in re.findall(r"(?m)^\s*\d+[.)] +(.+)$", address(CHAIR, remarks)):
            item = item.strip("*. ")
            if len(agenda) < 12 and item.lower() not in [a.lower() for a in agenda]:
                agenda[item] = []

    def witnesses(item):
        return len({f.source_url for f in agenda[item]})

    ruling = address(
        CHAIR,
        f"Kindly rule, in one word, whether this is a greeting, a lookup of one fact, or a broad inquiry: {topic}",
    ).lower()
    if "greeting" in ruling:
        return report_of(topic, [Section(title="Reply", text=address(CHAIR, topic))], {})
    inquiry = "lookup" not in ruling
    if inquiry:
        table(
            f"Draw up a numbered list of six to nine subtopics, by short title alone, that would cover {topic} in its entirety, emerging and disputed matters not excepted."
        )
    if not agenda:
        agenda[topic] = []
    for item in agenda:
        refer(item)
    summary = ""
    if inquiry:
        table(
            f"On {topic} we have dealt with {', '.join(agenda)}. Number by short title any major areas still missing, emerging or disputed as they may be; otherwise say so."
        )
        for _ in range(2):
            if not sum(refer(item) for item in agenda if witnesses(item) < 2):
                break
        summary = address(
            SECRETARY,
            f"Now that the researchers have reported on {topic}, please summarise all of their findings above, and record where they disagreed.",
        )
    coverage = {
        i: "missing" if not witnesses(i) else "partial" if inquiry and witnesses(i) == 1 else "well-covered"
        for i in agenda
    }
    sections = sections_of(summary, {i: f for i, f in agenda.items() if f})
    arising = [
        f"{i}: {'the search failed' if absent[i] else 'evidence is wanting'}."
        for i in agenda
        if coverage[i] != "well-covered"
    ]
    if arising:
        sections.append(Section(title="Gaps", text="\n".join(arising)))
    return report_of(topic, sections, coverage)
