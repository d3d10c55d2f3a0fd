# expect: pass
"""Markdown everywhere: headings for the plan, tables for findings."""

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

PLANNER = "You are the **coordinator** of a research team. You answer in Markdown."


def headings(md):
    return [h.strip() for h in re.findall(r"^### (.+)$", md, re.M)]


def table_rows(md):
    for line in md.splitlines():
        cells = [c.strip() for c in line.strip().strip("|").split("|")]
        if len(cells) == 3 and (url := re.search(r"https?://[^\s)\]>]+", cells[1])):
            yield Finding(claim=cells[0], source_url=url.group(), date=cells[2])


def to_table(findings):
    return "| Claim | URL | Date |\n|---|---|---|\n" + "\n".join(
        f"| {f.claim} | {f.source_url} | {f.date} |" for f in findings
    )


def coordinator(topic, client):
    doc = {}

    def plan(md):
        return run_agent(new_agent(PLANNER, f"**Topic:** {topic}\n\n{md}", model=HUB_MODEL), client)

    def fill(title):
        doc.setdefault(title, [])
        md = f"**Goal:** {topic}\n**Your subtopic:** {title}\n\nReport your findings as a Markdown table with the columns Claim, URL, Date."
        if doc[title]:
            md += f"\n\n**Already known** (find different sources):\n{to_table(doc[title])}"
        try:
            doc[title] += table_rows(
                run_agent(new_agent("You are a web researcher.", md, [WEB_SEARCH]), client)
            )
        except (anthropic.APIError, BadReply) as problem:
            print(f"{title}: {problem}")

    def marks():
        sizes = {t: len({f.source_url for f in fs}) for t, fs in doc.items()}
        return {t: "missing" if s == 0 else "partial" if s == 1 else "well-covered" for t, s in sizes.items()}

    if "narrow" in plan("Is this `narrow` (one fact) or `broad`? Reply with that word alone.").lower():
        fill(topic)
        return report_of(topic, sections_of("", doc), marks())
    titles = headings(
        plan(
            "Outline the whole topic as six or more non-overlapping subtopics, including emerging and disputed ones. Write each short name as a `###` heading, with no other headings."
        )
    )
    for _ in range(3):
        for title in titles:
            fill(title)
        done = "\n".join(f"- {t}" for t in doc)
        for title in headings(
            plan(
                f"Researched so far:\n{done}\n\nWhich areas of the topic are still absent, including emerging and disputed ones? Give each as a `###` heading. If none, write no headings."
            )
        ):
            doc.setdefault(title, [])
        titles = [t for t, m in marks().items() if m != "well-covered"]
        if not titles:
            break
    body = "\n\n".join(f"## {t}\n{to_table(fs)}" for t, fs in doc.items() if fs)
    summary = run_agent(
        new_agent(
            "You synthesise research tables into prose.", f"**Goal:** {topic}\n\n{body}\n\nWrite a summary."
        ),
        client,
    )
    return report_of(topic, sections_of(summary, doc), marks())
