# expect: pass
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

CHARGE = "You are the coordinator of a research team. Like a charge nurse, you triage, allocate and review."
SEARCHER = """You are a web search subagent. Chart only what your sources say.
Always chart in this format, one line for each finding:
- <finding> (Source: <URL>, Date: <date>)
If there is nothing to chart, write NO FINDINGS."""
LINE = re.compile(r"^[-* ]*(.+?)\s*\(Source:\s*(http\S+?),\s*Date:\s*(.*?)\)", re.M)


def handover(agent, client):
    try:
        return run_agent(agent, client).replace("**", "")
    except (anthropic.APIError, BadReply):
        return ""


def assess(topic, area, chart, client):
    note = f"Situation: we are researching {topic}.\nYour subtopic: {area}"
    if chart:
        note += (
            "\nBackground, already known:\n"
            + "\n".join(f"- {f.claim} ({f.source_url})" for f in chart)
            + "\nRecommendation: find a second, different source."
        )
    new = [
        Finding(claim=c, source_url=u, date=d)
        for c, u, d in LINE.findall(handover(new_agent(SEARCHER, note, [WEB_SEARCH]), client))
    ]
    return chart + [f for f in new if f not in chart]


def condition(chart):
    count = len({f.source_url for f in chart})
    if count >= 2:
        return "well-covered"
    return "partial" if count else "missing"


def coordinator(topic, client):
    triage = handover(
        new_agent(
            CHARGE,
            f"Triage this query: {topic}\nReply 'Category: simple' if it asks for one fact, or 'Category: complex' if it is a broad topic.",
        ),
        client,
    )
    if "category: simple" in triage.lower():
        chart = assess(topic, topic, [], client)
        return report_of(
            topic, sections_of("", {topic: chart}), {topic: "well-covered" if chart else "missing"}
        )
    plan = handover(
        new_agent(
            CHARGE,
            f"Topic: {topic}\nDivide it into five to eight subtopics covering it head to toe, with emerging and disputed areas. Use this format, names only:\nSubtopic 1: <name>\nSubtopic 2: <name>",
            model=HUB_MODEL,
        ),
        client,
    )
    areas = dict.fromkeys(a.strip() for a in re.findall(r"Subtopic \d+:\s*(.+)", plan)[:8]) or [topic]
    ward = {a: assess(topic, a, [], client) for a in areas}
    review = handover(
        new_agent(
            CHARGE,
            f"Topic: {topic}\nAlready researched: {', '.join(ward)}\nReassess against the whole topic, including emerging and disputed areas. For each area we missed, write a line 'Gap: <short name>'. If we missed nothing write 'No gaps'.",
            model=HUB_MODEL,
        ),
        client,
    )
    for a in re.findall(r"Gap:\s*(.+)", review)[:6]:
        ward.setdefault(a.strip(), [])
    for ward_round in range(2):
        for a in ward:
            if condition(ward[a]) != "well-covered":
                ward[a] = assess(topic, a, ward[a], client)
    notes = "\n".join(f"- {f.claim} ({f.source_url}, {f.date})" for c in ward.values() for f in c)
    summary = handover(
        new_agent(
            "You are a synthesis subagent.",
            f"We are researching {topic}. Summarise these findings and flag any conflicts.\n{notes}",
        ),
        client,
    )
    coverage = {a: condition(c) for a, c in ward.items()}
    outstanding = "; ".join(f"{a} is {s}" for a, s in coverage.items() if s != "well-covered")
    return report_of(
        topic,
        sections_of(summary, ward) + ([Section(title="Gaps", text=outstanding)] if outstanding else []),
        coverage,
    )
