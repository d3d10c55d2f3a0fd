# expect: sources
"""Mistake: to look tidy, the report cuts every citation down to the site's home page, which no subagent found (text)."""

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

DIRECTOR = "You're the content director, coordinating freelancers on a long-form guide. It should feel complete and be backed by sources."
URL = re.compile(r"https?://[^\s)\]>,]+")


def pretty(url):
    parts = urlsplit(url)
    return f"{parts.scheme}://{parts.netloc}/"


def coordinator(topic, client, log=None):
    log = [] if log is None else log
    outline, ghosted = {}, {}

    def commission(persona, brief, web=False):
        try:
            draft = run_agent(
                new_agent(
                    persona,
                    brief,
                    [WEB_SEARCH] if web else [],
                    HUB_MODEL if persona == DIRECTOR else SPOKE_MODEL,
                ),
                client,
            )
        except (anthropic.APIError, BadReply) as e:
            log.append({"brief": brief[:50], "outcome": str(e)})
            return ""
        log.append({"brief": brief[:50], "outcome": "ok"})
        return draft

    def pages(chapter):
        return {u.rstrip(".") for u in URL.findall("\n".join(outline[chapter]))}

    def source(chapter):
        brief = f"We're creating a guide to {topic}. Pull together key facts for the chapter on {chapter}: one bullet per fact, with (URL, date) closing the bullet."
        if outline[chapter]:
            brief += "\nLove what we have, but it's one source. Find fresh ones!\n" + "\n".join(
                outline[chapter]
            )
        draft = commission("You're a freelance web researcher who links every fact.", brief, True)
        ghosted[chapter] = not draft
        lines = [x.strip() for x in draft.splitlines() if URL.search(x) and x.strip() not in outline[chapter]]
        outline[chapter] += lines
        return len(lines)

    def brainstorm(brief):
        for line in commission(DIRECTOR, brief).splitlines():
            name = line.strip("-* ")
            if line.startswith("- ") and name.lower() not in map(str.lower, outline) and len(outline) < 12:
                outline[name] = []

    fit = commission(
        DIRECTOR,
        f'Does "{topic}" call for a guide (broad topic), a snippet (one fact) or a wave (just a greeting)? One-word answer!',
    ).lower()
    if "wave" in fit:
        return report_of(topic, [Section(title="Reply", text=commission(DIRECTOR, topic))], {})
    guide = "snippet" not in fit
    if guide:
        brainstorm(
            f'List 6-9 subtopics for a complete guide to {topic}, emerging and disputed ones included. Plain short names, each line starting with "- ".'
        )
    if not outline:
        outline[topic] = []
    for chapter in outline:
        source(chapter)
    if guide:
        brainstorm(
            f'Our guide to {topic} has {", ".join(outline)}. Which big subtopics are missing, emerging or disputed included? Names only after "- ", or tell me it\'s complete.'
        )
        for _ in range(2):
            if not sum(source(c) for c in outline if len(pages(c)) < 2):
                break

    sections = [
        Section(
            title=c,
            text=URL.sub(lambda m: pretty(m[0]), "\n".join(lines)),
            sources=sorted({pretty(u) for u in pages(c)}),
        )
        for c, lines in outline.items()
        if lines
    ]
    if guide and sections:
        raw = "\n\n".join(c + "\n" + "\n".join(lines) for c, lines in outline.items() if lines)
        intro = commission(
            "You're a copywriter who summarises research faithfully.",
            f"Write a summary for our guide to {topic}, owning up to any conflicting stats.\n\n{raw}",
        )
        sections.insert(0, Section(title="Summary", text=intro))
    coverage = {
        c: "well-covered" if len(pages(c)) >= 1 + guide else "partial" if pages(c) else "missing"
        for c in outline
    }
    todo = [
        f"{c}: {'research failed' if ghosted[c] else 'light on sources'}"
        for c in outline
        if coverage[c] != "well-covered"
    ]
    if todo:
        sections.append(Section(title="Gaps", text="\n".join(todo)))
    return report_of(topic, sections, coverage)
