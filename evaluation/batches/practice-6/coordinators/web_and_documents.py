# expect: pass
"""The course's documents tool beside web search, with agent selection by schema."""

from concurrent.futures import ThreadPoolExecutor
from typing import Literal

import anthropic
from pydantic import BaseModel

from hubspoke.lab import (
    DOCUMENTS_TOOL,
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

HUB = (
    "You are the coordinator of a research team. A good report covers the whole topic and cites every claim."
)
TEAM = {
    "web": ("You are a web search subagent.", [WEB_SEARCH]),
    "docs": (
        "You are a document analysis subagent. Read papers and internal files with your tool.",
        [DOCUMENTS_TOOL],
    ),
}


class Crew(BaseModel):
    needed: list[Literal["web_search", "document_analysis", "synthesis"]]


class LeftOut(BaseModel):
    left_out: list[str]


def coordinator(topic, client):
    shelves = {"web": {}, "docs": {}}

    def job(kind, name):
        mine = shelves[kind].setdefault(name, [])
        brief = (
            f"Research goal: {topic}\nYour subtopic: {name}\nGive each claim with its source URL and date."
        )
        if mine:
            brief += f"\nAlready known: {Findings(findings=mine).model_dump_json()}\nMissing: another source."
        try:
            mine += [
                f
                for f in run_agent(
                    new_agent(TEAM[kind][0], brief, TEAM[kind][1]), client, schema=Findings
                ).findings
                if f.source_url and f not in mine
            ]
        except (anthropic.APIError, BadReply, ValueError) as error:
            print(kind, name, error)

    def merged():
        return {
            n: fs + [f for f in shelves["docs"].get(n, []) if f not in fs] for n, fs in shelves["web"].items()
        }

    def rated():
        return {
            n: ["missing", "partial", "well-covered"][min(2, len({f.source_url for f in fs}))]
            for n, fs in merged().items()
        }

    crew = run_agent(
        new_agent(
            HUB,
            f"Select subagents for: {topic}\nA greeting needs none, one fact needs only web_search, a broad topic needs all.",
        ),
        client,
        schema=Crew,
    ).needed
    if not crew:
        return report_of(topic, [Section(title="Reply", text=run_agent(new_agent(HUB, topic), client))], {})
    if crew == ["web_search"]:
        job("web", topic)
        return report_of(topic, sections_of("", merged()), rated())
    names = run_agent(
        new_agent(
            HUB,
            f"Divide {topic} into at least six distinct subtopics, including emerging and disputed areas.",
            model=HUB_MODEL,
        ),
        client,
        schema=Plan,
    ).subtopics
    for _ in range(3):
        jobs = [(k, n) for n in names for k in TEAM if k == "web" or n not in shelves["docs"]]
        with ThreadPoolExecutor(8) as pool:
            list(pool.map(lambda pair: job(*pair), jobs))
        question = f"Topic: {topic}\nResearched: {list(merged())}\nWhich areas of the topic are left out, including emerging and disputed ones?"
        for name in run_agent(new_agent(HUB, question, model=HUB_MODEL), client, schema=LeftOut).left_out:
            shelves["web"].setdefault(name, [])
        names = [n for n, r in rated().items() if r != "well-covered"]
        if not names:
            break
    text = run_agent(
        new_agent(
            "You are a synthesis subagent.",
            f"Research goal: {topic}\nCombine, and show conflicts:\n{merged()}",
        ),
        client,
    )
    return report_of(topic, sections_of(text, merged()), rated())
