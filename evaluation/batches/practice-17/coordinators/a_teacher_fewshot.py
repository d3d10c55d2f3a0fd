# expect: pass
# I teach secondary school, and everyone does better with a worked example.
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

TEACHER = "You are the coordinator of a group research project. You share out the work fairly and check that the whole topic gets covered."

SORT = """Sort the request into QUESTION (one fact answers it) or PROJECT (it needs broad research). Reply with that one word.

For example, "How tall is Ben Nevis?" is a QUESTION and "life in Roman Britain" is a PROJECT.

Request: {topic}"""

SHARE_OUT = """Our topic is: {topic}

Split it into five to eight parts which cover all of it. Remember newer areas and ones people argue about.
Set it out like this, with short names only:

Part 1: Name of the first part
Part 2: Name of the second part"""

MARK = """Our topic is: {topic}
The parts we have done are: {done}

Check these against the whole topic. Is anything left out, including newer areas and ones people argue about?
Write each one like this:

Left out: Name of the area

If nothing is left out, write "Full marks"."""

HOMEWORK = """Our topic is: {topic}
Your part is: {part}

Search the web, and write up every fact you find like this:

Fact: The fact, in one sentence.
Website: the full address
Date: when it was published
"""


def write_out(facts):
    return "\n\n".join(f"Fact: {f.claim}\nWebsite: {f.source_url}\nDate: {f.date}" for f in facts)


def grade(facts):
    websites = len({f.source_url for f in facts})
    if websites >= 2:
        return "well-covered"
    return "partial" if websites == 1 else "missing"


def coordinator(topic, client):
    folder, comments = {}, []

    def ask(role, words, tools=(), model=SPOKE_MODEL):
        try:
            return run_agent(new_agent(role, words, list(tools), model), client).replace("**", "")
        except (anthropic.APIError, BadReply) as error:
            comments.append(f"One piece of work failed: {error}")
            return ""

    def set_homework(part):
        facts = folder.setdefault(part, [])
        words = HOMEWORK.format(topic=topic, part=part)
        if facts:
            words += "\nWe already have this, so please find a different website:\n" + write_out(facts)
        handed_in = ask("You are a careful researcher who searches the web.", words, [WEB_SEARCH])
        for claim, url, date in re.findall(
            r"Fact:\s*(.+?)\s*Website:\s*(http\S+)\s*Date: *([^\n]*)", handed_in, re.S
        ):
            fact = Finding(claim=claim, source_url=url, date=date)
            if fact not in facts:
                facts.append(fact)

    summary = ""
    if ask(TEACHER, SORT.format(topic=topic)).strip().upper().startswith("QUESTION"):
        set_homework(topic)
        coverage = {topic: "well-covered" if folder[topic] else "missing"}
    else:
        # Step 1: first draft
        for part in re.findall(
            r"Part \d+: *(.+)", ask(TEACHER, SHARE_OUT.format(topic=topic), model=HUB_MODEL)
        ) or [topic]:
            set_homework(part.strip())
        # Step 2: anything we forgot
        for part in re.findall(
            r"Left out: *(.+)",
            ask(TEACHER, MARK.format(topic=topic, done=", ".join(folder)), model=HUB_MODEL),
        ):
            if part.strip() not in folder and len(folder) < 12:
                set_homework(part.strip())
        # Step 3: one resit each
        for part in folder:
            if grade(folder[part]) != "well-covered":
                set_homework(part)
        coverage = {part: grade(facts) for part, facts in folder.items()}
        if any(folder.values()):
            summary = ask(
                "You write clear summaries using only the facts provided.",
                f"Our topic is: {topic}\nSummarise these facts, and say if any sources disagree.\n\n"
                + write_out(sum(folder.values(), [])),
            )
    comments += [f"{part} is {mark}." for part, mark in coverage.items() if mark != "well-covered"]
    sections = sections_of(summary, folder)
    if comments:
        sections.append(Section(title="Gaps", text="\n".join(comments)))
    return report_of(topic, sections, coverage)
