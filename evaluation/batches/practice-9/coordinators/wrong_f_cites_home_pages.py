# expect: sources
"""Mistake: citations are tidied down to each site's home page, which no subagent found (text, dash-separated lines)."""

import re
from urllib.parse import urlsplit

import anthropic

from hubspoke.lab import (
    HUB_MODEL,
    SPOKE_MODEL,
    WEB_SEARCH,
    BadReply,
    Section,
    new_agent,
    report_of,
    run_agent,
)

LEAD = "You are the documentation lead. You coordinate the people who research and write a guide."
FINDER = "You research topics on the web. Put each fact on its own line in this form: fact -- URL -- date. Leave out anything that has no source."
AUTHOR = "You write overviews. Combine the facts that you receive, and use no others."


def tidy(url):
    """Long links clutter the page, so show only the site."""
    return f"https://{urlsplit(url).netloc}/"


def coordinator(topic, client, log=None):
    log = [] if log is None else log
    guide = {}

    def request(task, role, text, model=SPOKE_MODEL):
        try:
            reply = run_agent(new_agent(role, text, [WEB_SEARCH] if role == FINDER else [], model), client)
        except (anthropic.APIError, BadReply) as error:
            log.append({"task": task, "problem": type(error).__name__})
            return ""
        log.append({"task": task, "problem": ""})
        return reply

    def pages(chapter):
        return {url for _, url, _ in guide[chapter]}

    def written_out(chapter):
        return "\n".join(" -- ".join(fact) for fact in guide[chapter])

    def fill(numbered_list):
        for chapter in re.findall(r"^\d+\. +(.+)$", numbered_list, re.M)[:12]:
            if chapter.lower() not in map(str.lower, guide):
                guide[chapter] = []
        added = 0
        for chapter in [c for c in guide if len(pages(c)) < 2]:
            text = f"Guide subject: {topic}\nChapter to research: {chapter}"
            if guide[chapter]:
                text += f"\nFind another source. We already have the following:\n{written_out(chapter)}"
            for fact in re.findall(
                r"^(.+?) (?:--|—) (https?://\S+)(?: (?:--|—) (.*))?$", request(chapter, FINDER, text), re.M
            ):
                if fact not in guide[chapter]:
                    guide[chapter].append(fact)
                    added += 1
        return added

    kind = (
        request(
            "Triage",
            LEAD,
            f'Classify this request as "question" (one fact), "guide" (a broad subject), or "greeting". Return only that word.\n\n{topic}',
        )
        .strip('"*. \n')
        .lower()
    )
    if kind == "greeting":
        return report_of(topic, [Section(title="Reply", text=request("Reply", LEAD, topic))], {})
    sections = []
    if kind == "question":
        coverage = {topic: "well-covered" if fill(f"1. {topic}") else "missing"}
    else:
        fill(
            request(
                "Contents",
                LEAD,
                f"Create a numbered list of five or more subtopics that fully cover {topic}. Include emerging and disputed areas. Use short names only.",
                HUB_MODEL,
            )
            or f"1. {topic}"
        )
        for _ in range(2):
            if not fill(
                request(
                    "Review",
                    LEAD,
                    f"A guide to {topic} covers {', '.join(guide)}. Create a numbered list of the major subtopics that it's missing, including emerging and disputed areas. Use short names only. If it's complete, return \"Complete\".",
                    HUB_MODEL,
                )
            ):
                break
        coverage = {
            c: "well-covered" if len(pages(c)) > 1 else "partial" if guide[c] else "missing" for c in guide
        }
        sections.append(
            Section(
                title="Summary",
                text=request(
                    "Overview",
                    AUTHOR,
                    f"Guide subject: {topic}\nWrite an overview, and describe any disagreements between sources.\n\n"
                    + "\n".join(map(written_out, guide)),
                ),
            )
        )
    for chapter, facts in guide.items():
        if facts:
            text = "\n".join(f"{fact} ({tidy(url)}, {date})" for fact, url, date in facts)
            sections.append(
                Section(title=chapter, text=text, sources=sorted({tidy(url) for url in pages(chapter)}))
            )
    gaps = [f"{c} is {s}." for c, s in coverage.items() if s != "well-covered"] + [
        f"{r['task']} failed: {r['problem']}." for r in log if r["problem"]
    ]
    if gaps:
        sections.append(Section(title="Gaps", text="\n".join(gaps)))
    return report_of(topic, sections, coverage)
