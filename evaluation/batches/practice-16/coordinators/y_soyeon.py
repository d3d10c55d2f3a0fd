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

PM = "You are the coordinator of a research project. You keep the checklist and make sure it is complete."


def request(client, agent):
    try:
        return run_agent(agent, client)
    except (anthropic.APIError, BadReply):
        return ""


def unchecked(text):
    return list(dict.fromkeys(t.strip(" *") for t in re.findall(r"\[ \]\s*(.+)", text)))[:8]


def desk_research(client, topic, item, notes):
    brief = f"## Goal\n{topic}\n\n## Your subtopic\n{item}\n\n## Format\nA numbered list. Each line: 1. claim — URL — date"
    if notes:
        brief += "\n\n## Already known (please find other sources)\n" + "\n".join(
            f"{n.claim} ({n.source_url})" for n in notes
        )
    text = request(client, new_agent("You are a web search subagent.", brief, [WEB_SEARCH]))
    for c, u, d in re.findall(r"^\s*\d+\.\s*(.+?)\s+[—–-]\s+(http\S+)\s+[—–-]\s+(.+)$", text, re.M):
        note = Finding(claim=c, source_url=u, date=d.strip())
        if note not in notes:
            notes.append(note)
    return notes


def label(notes):
    return {0: "missing", 1: "partial"}.get(len({n.source_url for n in notes}), "well-covered")


def coordinator(topic, client):
    size = request(
        client,
        new_agent(
            PM,
            f"## Query\n{topic}\n\n## Task\nSize this query. SMALL means one fact. LARGE means a broad topic. Reply with just the size.",
        ),
    )
    if "SMALL" in size.upper():
        notes = desk_research(client, topic, topic, [])
        return report_of(
            topic, sections_of("", {topic: notes}), {topic: "well-covered" if notes else "missing"}
        )
    todo = unchecked(
        request(
            client,
            new_agent(
                PM,
                f"## Topic\n{topic}\n\n## Task\nMake a checklist of 5-8 subtopics that cover the whole topic, including emerging and disputed areas.\n\n## Format\n- [ ] short name",
                model=HUB_MODEL,
            ),
        )
    )
    board = {item: desk_research(client, topic, item, []) for item in todo or [topic]}
    done = "\n".join(f"- {item}" for item in board)
    for item in unchecked(
        request(
            client,
            new_agent(
                PM,
                f"## Topic\n{topic}\n\n## Already researched\n{done}\n\n## Task\nList the areas of the topic that are still missing, including emerging and disputed areas. If none, say All done.\n\n## Format\n- [ ] short name",
                model=HUB_MODEL,
            ),
        )
    ):
        board.setdefault(item, [])
    for sprint in range(2):
        for item, notes in board.items():
            if label(notes) != "well-covered":
                desk_research(client, topic, item, notes)
    wall = "\n".join(f"- {n.claim} ({n.source_url}, {n.date})" for notes in board.values() for n in notes)
    insight = request(
        client,
        new_agent(
            "You are a synthesis subagent.",
            f"## Goal\n{topic}\n\n## Task\nSummarize the key insights and any conflicts.\n\n## Findings\n{wall}",
        ),
    )
    coverage = {item: label(notes) for item, notes in board.items()}
    sections = sections_of(insight, board)
    if backlog := [f"{i}: {s}" for i, s in coverage.items() if s != "well-covered"]:
        sections.append(Section(title="Gaps", text="\n".join(backlog)))
    return report_of(topic, sections, coverage)
