# expect: failures
"""Mistake: one try/except surrounds the whole pool, so one failing search throws away every result of its batch (schemas)."""

from concurrent.futures import ThreadPoolExecutor
from typing import Literal

import anthropic
from pydantic import BaseModel

from hubspoke.lab import (
    HUB_MODEL,
    WEB_SEARCH,
    BadReply,
    Findings,
    Plan,
    Section,
    new_agent,
    report_of,
    run_agent,
    sections_of,
)

MAIN = "You're the coordinator agent in my research app. You split up topics and keep an eye on what's still missing."


class Effort(BaseModel):
    effort: Literal["just_chat", "one_search", "full_research"]


class StillNeeded(BaseModel):
    missing_topics: list[str]


def get_status(items):
    total = len(set(i.source_url for i in items))
    return "well-covered" if total > 1 else "partial" if total == 1 else "missing"


def coordinator(topic, client, log=None):
    log = [] if log is None else log
    data, problems = {}, []

    def one_off(system, text, schema=None):
        log.append({"prompt": text[:60]})
        try:
            return run_agent(new_agent(system, text, model=HUB_MODEL), client, schema=schema)
        except (anthropic.APIError, BadReply) as e:
            problems.append(f"A step failed: {type(e).__name__}")

    def fetch(sub):
        text = f"Main topic: {topic}\nSubtopic for you: {sub}\nGrab some facts and include the url + date."
        if data[sub]:
            text += (
                "\nI need more sources than this one I already have: "
                + Findings(findings=data[sub]).model_dump_json()
            )
        log.append({"prompt": text[:60]})
        found = run_agent(
            new_agent("You're the web search agent in my research app.", text, [WEB_SEARCH]),
            client,
            schema=Findings,
        ).findings
        return data[sub] + [f for f in found if f.source_url and f not in data[sub]]

    def fetch_all(new):
        for sub in new[:9]:
            if sub.lower() not in [d.lower() for d in data]:
                data[sub] = []
        subs = [s for s in data if get_status(data[s]) != "well-covered"]
        try:
            with ThreadPoolExecutor() as pool:
                results = list(pool.map(fetch, subs))
            data.update(zip(subs, results))
        except (anthropic.APIError, BadReply) as e:
            problems.append(f"Searching failed: {type(e).__name__}")

    choice = one_off(
        MAIN,
        f"How much effort does this need? Greetings are just chat, a single fact is one search, anything broad is full research.\n\n{topic}",
        Effort,
    )
    effort = choice.effort if choice else "full_research"
    if effort == "just_chat":
        return report_of(topic, [Section(title="Reply", text=one_off(MAIN, topic) or "")], {})
    summary = ""
    if effort == "one_search":
        fetch_all([topic])
        coverage = {topic: "well-covered" if data[topic] else "missing"}
    else:
        plan = one_off(
            MAIN,
            f"Give me 6 to 8 different subtopics that cover everything about {topic}, emerging and disputed stuff included.",
            Plan,
        )
        fetch_all(plan.subtopics if plan else [topic])
        more = one_off(
            MAIN,
            f"Main topic: {topic}\nI've researched {', '.join(data)}. What big areas of the main topic are still missing (emerging or disputed too)?",
            StillNeeded,
        )
        fetch_all(more.missing_topics if more else [])
        coverage = {s: get_status(f) for s, f in data.items()}
        if blob := "\n".join(s + " " + Findings(findings=f).model_dump_json() for s, f in data.items() if f):
            summary = (
                one_off(
                    "You're the summary agent in my research app.",
                    f"Main topic: {topic}\nTurn these findings into a summary and mention conflicts.\n{blob}",
                )
                or ""
            )
    sections = list(sections_of(summary, {s: f for s, f in data.items() if f}))
    problems += [f"{s} is {c}" for s, c in coverage.items() if c != "well-covered"]
    if problems:
        sections.append(Section(title="Gaps", text="\n".join(problems)))
    return report_of(topic, sections, coverage)
