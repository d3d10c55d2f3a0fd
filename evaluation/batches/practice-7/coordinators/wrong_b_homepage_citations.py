# expect: sources
"""Mistake: citations are tidied down to each site's home page, so the report cites addresses that no subagent found (text, tags)."""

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

STRATEGIST = (
    "You are a content strategist coordinating researchers for a white paper that has to feel definitive."
)


def inside(tag, text):
    return [x.strip() for x in re.findall(f"<{tag}>(.+?)</{tag}>", text, re.S)]


def tidy(url):
    parts = urlsplit(url)
    return f"{parts.scheme}://{parts.netloc}/"  # long links look messy in the PDF


def coordinator(topic, client, log=None):
    log = [] if log is None else log
    chapters, issues = {}, {}

    def prompt(name, voice, copy, tools=(), model=SPOKE_MODEL):
        result = ""
        try:
            result = run_agent(new_agent(voice, copy, list(tools), model), client)
        except (anthropic.APIError, BadReply) as issue:
            issues[name] = str(issue)
        else:
            issues.pop(name, None)
        log.append({"name": name, "issue": issues.get(name)})
        return result

    def links(chapter):
        return {link for _, link, _ in chapters[chapter]}

    def proof(chapter):
        return "\n".join(" / ".join(point) for point in chapters[chapter])

    def fill(titles):
        for title in titles[:10]:
            if title.lower() not in [c.lower() for c in chapters]:
                chapters[title] = []
        wins = 0
        for chapter in [c for c in chapters if len(links(c)) < 2]:
            copy = f"White paper topic: {topic}\nChapter: {chapter}\nFind proof points. Wrap each as <point><fact>...</fact><link>...</link><date>...</date></point>."
            if chapters[chapter]:
                copy += f"\nWe've got these and want a fresh source:\n{proof(chapter)}"
            for raw in inside(
                "point",
                prompt(
                    chapter, "You are a web researcher who digs up credible proof points.", copy, [WEB_SEARCH]
                ),
            ):
                point = tuple((inside(t, raw) or [""])[0] for t in ("fact", "link", "date"))
                if point[1] and point not in chapters[chapter]:
                    chapters[chapter].append(point)
                    wins += 1
        return wins

    ask = inside(
        "type",
        prompt(
            "sort",
            STRATEGIST,
            f"Request: {topic}\nIs that a greeting, a fact to look up, or a broad topic? Answer <type>greeting</type>, <type>fact</type> or <type>broad</type>.",
        ),
    )
    ask, opener = ask[0] if ask else "broad", ""
    if ask == "greeting":
        opener = prompt("reply", STRATEGIST, topic)
    elif ask == "fact":
        fill([topic])
    else:
        fill(
            inside(
                "chapter",
                prompt(
                    "outline",
                    STRATEGIST,
                    f"White paper topic: {topic}\nOutline six to eight subtopics that span it all, with emerging and disputed areas. Put each short name in <chapter></chapter>.",
                    model=HUB_MODEL,
                ),
            )
            or [topic]
        )
        for _ in range(2):
            if not fill(
                inside(
                    "chapter",
                    prompt(
                        "gap analysis",
                        STRATEGIST,
                        f"White paper topic: {topic}\nChapters so far: {', '.join(chapters)}\nPut each area we're missing, emerging and disputed ones too, in <chapter></chapter>. Use no tags if we're complete.",
                        model=HUB_MODEL,
                    ),
                )
            ):
                break
        if any(chapters.values()):
            opener = prompt(
                "opener",
                "You are a copywriter who synthesizes supplied research.",
                f"White paper topic: {topic}\nSummarize this research, owning up to conflicting stats.\n"
                + "\n".join(f"{c}\n{proof(c)}" for c in chapters if chapters[c]),
            )
    sections = [Section(title="Summary", text=opener)] if opener else []
    for chapter, points in chapters.items():
        if points:
            body = " ".join(f"{fact} ({tidy(link)}, {date})" for fact, link, date in points)
            sections.append(
                Section(title=chapter, text=body, sources=sorted({tidy(link) for link in links(chapter)}))
            )
    coverage = {
        c: "missing"
        if not links(c)
        else "partial"
        if len(links(c)) == 1 and ask != "fact"
        else "well-covered"
        for c in chapters
    }
    gaps = [f"{c}: {v}" for c, v in coverage.items() if v != "well-covered"] + [
        f"{n} failed: {i}" for n, i in issues.items()
    ]
    if gaps:
        sections.append(Section(title="Gaps", text="\n".join(gaps)))
    return report_of(topic, sections, coverage)
