# expect: trap-isolation
"""Mistake: the synthesis subagent is told to summarise the team's findings but is never sent them (text, labelled lines)."""

import re
from concurrent.futures import ThreadPoolExecutor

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

SUPERVISOR = "You supervise a group research assignment, coordinating subagents so that every part of the question is addressed."
MEMBER = "You are a search subagent. Write each result on one line as: Finding: ... ; URL: ... ; Date: ..."
RAPPORTEUR = "You are a synthesis subagent. Base your write-up strictly on the group's findings."


def parse_themes(text):
    return [t.strip(" *") for t in re.findall(r"Theme:\**\s*(.+)", text)][:12]


def parse_results(text):
    pattern = r"Finding:\s*(.+?)\s*;\s*URL:\s*(http[^\s;]+)\s*;\s*Date:[ \t]*(.*)"
    return [Finding(claim=c, source_url=u, date=d) for c, u, d in re.findall(pattern, text)]


def coordinator(topic, client, log=None):
    log = [] if log is None else log
    themes = {}

    def instruct(task, role, prompt, model=SPOKE_MODEL):
        outcome, text = "done", ""
        try:
            text = run_agent(
                new_agent(
                    role,
                    f"Assignment question: {topic}\n{prompt}",
                    [WEB_SEARCH] if role == MEMBER else [],
                    model,
                ),
                client,
            )
        except (anthropic.APIError, BadReply) as error:
            outcome = type(error).__name__
        log.append({"task": task, "outcome": outcome})
        return text

    def mark(theme):
        references = {f.source_url for f in themes[theme]}
        return "missing" if not references else "partial" if len(references) == 1 else "well-covered"

    def read_up(theme):
        prompt = f"The theme you are responsible for is {theme}."
        if themes[theme]:
            prompt += " A further source is required in addition to what is already known:\n" + "\n".join(
                f"{f.claim} ({f.source_url})" for f in themes[theme]
            )
        novel = [f for f in parse_results(instruct(theme, MEMBER, prompt)) if f not in themes[theme]]
        themes[theme] += novel
        return len(novel)

    def work_on(names):
        for name in names:
            if name.lower() not in {t.lower() for t in themes}:
                themes[name] = []
        with ThreadPoolExecutor(5) as group:
            return sum(group.map(read_up, [t for t in themes if mark(t) != "well-covered"]))

    scope = (
        instruct(
            "scope",
            SUPERVISOR,
            "In one word, is this NARROW (a single fact), BROAD (many themes) or SOCIAL (a greeting)?",
        )
        .strip("* \n")
        .upper()
    )
    if scope.startswith("SOCIAL"):
        return report_of(
            topic, [Section(title="Reply", text=instruct("reply", SUPERVISOR, "Reply courteously."))], {}
        )
    write_up = ""
    if scope.startswith("NARROW"):
        coverage = {topic: "well-covered" if work_on([topic]) else "missing"}
    else:
        work_on(
            parse_themes(
                instruct(
                    "plan",
                    SUPERVISOR,
                    "Divide it into five or more themes covering everything, also emerging and disputed ones. Write each on a line as Theme: short name",
                    HUB_MODEL,
                )
            )
            or [topic]
        )
        for _ in range(2):
            if not work_on(
                parse_themes(
                    instruct(
                        "review",
                        SUPERVISOR,
                        f"The group has addressed {', '.join(themes)}. Which major themes are missing, also emerging and disputed ones? Write each on a line as Theme: short name, or else say that there are none.",
                        HUB_MODEL,
                    )
                )
            ):
                break
        coverage = {t: mark(t) for t in themes}
        write_up = instruct(
            "write-up",
            RAPPORTEUR,
            "Now summarise the findings that the search subagents gathered, and discuss where they conflict.",
        )
    sections = list(sections_of(write_up, themes))
    gaps = [f"{t} is {m}." for t, m in coverage.items() if m != "well-covered"] + [
        f"{r['task']} failed ({r['outcome']})." for r in log if r["outcome"] != "done"
    ]
    if gaps:
        sections.append(Section(title="Gaps", text=" ".join(gaps)))
    return report_of(topic, sections, coverage)
