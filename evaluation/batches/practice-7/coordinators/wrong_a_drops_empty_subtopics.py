# expect: honest-coverage failures refinement
"""Mistake: subtopics that end with no findings are filtered out before coverage is computed, so the report hides them (text)."""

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

TEACHER = "You coordinate a class research project, handing each pupil one piece so that the whole subject gets studied."


def read_homework(text):
    rows = [[p.strip() for p in line.split(";;")] for line in text.splitlines()]
    return [
        Finding(claim=r[0].lstrip("-* "), source_url=r[1], date=r[2])
        for r in rows
        if len(r) == 3 and r[1].startswith("http")
    ]


def show(facts):
    return "\n".join(f"{f.claim} ;; {f.source_url} ;; {f.date}" for f in facts)


def coordinator(topic, client, log=None):
    register, work = [] if log is None else log, {}

    def ask(role, words, tools=()):
        try:
            said = run_agent(
                new_agent(role, words, list(tools), HUB_MODEL if role == TEACHER else SPOKE_MODEL), client
            )
        except (anthropic.APIError, BadReply) as e:
            register.append({"task": words[:40], "outcome": str(e)})
            return ""
        register.append({"task": words[:40], "outcome": "ok"})
        return said

    def set_homework(piece):
        words = f"Our project is {topic}. Your piece is {piece}. Write one fact per line in the form: fact ;; web address ;; date"
        if work[piece]:
            words += f"\nWe have this much from one website. Please try for another.\n{show(work[piece])}"
        new = [
            f
            for f in read_homework(
                ask("You look facts up on the web and always say where from.", words, [WEB_SEARCH])
            )
            if f not in work[piece]
        ]
        work[piece] += new
        return len(new)

    def hand_out(words):
        for piece in re.findall(r"(?m)^\s*\d+\.\s*(.+?)\s*$", ask(TEACHER, words).replace("*", "")):
            if piece.lower() not in map(str.lower, work) and len(work) < 12:
                work[piece] = []

    def sites(piece):
        return len({f.source_url for f in work[piece]})

    sort = ask(
        TEACHER,
        f"Sort this into greeting, fact (one fact answers it) or project (a broad subject), in one word: {topic}",
    ).lower()
    if "greeting" in sort:
        return report_of(topic, [Section(title="Reply", text=ask(TEACHER, topic))], {})
    if "fact" in sort and "project" not in sort:
        work[topic] = []
        if set_homework(topic):
            return report_of(topic, sections_of("", work), {topic: "well-covered"})
        return report_of(topic, [Section(title="Gaps", text="No answer was obtained.")], {topic: "missing"})

    hand_out(
        f"Make a numbered list of six to nine subtopics that cover all of {topic}, new and disputed ones as well. Short titles only."
    )
    if not work:
        work[topic] = []
    for piece in work:
        set_homework(piece)
    hand_out(
        f"On {topic} the class has studied {', '.join(work)}. Number any main subtopics still missing (new or disputed too), titles only, or say there are none."
    )
    for _ in range(2):
        if not sum(set_homework(p) for p in work if sites(p) < 2):
            break

    work = {piece: facts for piece, facts in work.items() if facts}  # tidy away the blanks
    pages = "\n\n".join(f"{p}\n{show(f)}" for p, f in work.items())
    summary = (
        ask(
            "You write summaries from the facts in front of you.",
            f"Summarise our project on {topic}, and show where sources differ.\n\n{pages}",
        )
        if work
        else ""
    )
    coverage = {p: "well-covered" if sites(p) > 1 else "partial" for p in work}
    sections = sections_of(summary, work)
    if "partial" in coverage.values():
        sections.append(
            Section(title="Gaps", text="Only one source: " + ", ".join(p for p in work if sites(p) == 1))
        )
    return report_of(topic, sections, coverage)
