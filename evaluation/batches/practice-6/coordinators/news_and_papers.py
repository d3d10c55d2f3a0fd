# expect: pass
"""Partitions by source type too: a news searcher and a paper searcher; schemas."""

from concurrent.futures import ThreadPoolExecutor
from itertools import product
from typing import Literal

from anthropic import APIError
from pydantic import BaseModel

from hubspoke.lab import (
    HUB_MODEL,
    WEB_SEARCH,
    BadReply,
    Findings,
    Plan,
    new_agent,
    report_of,
    run_agent,
    sections_of,
)

DESKS = {
    "news": "You are a news search subagent. Use only news sources.",
    "papers": "You are a literature search subagent. Use only academic papers.",
    "any": "You are a general web search subagent.",
}


class Kind(BaseModel):
    kind: Literal["lookup", "comparison", "broad"]


class Unassigned(BaseModel):
    unassigned_areas: list[str]


def coordinator(topic, client):
    pool_of = {}

    def hub(prompt, schema):
        return run_agent(
            new_agent(
                "You are the coordinator. You partition research so nobody repeats work.",
                prompt,
                model=HUB_MODEL,
            ),
            client,
            schema=schema,
        )

    def one(pair):
        area, desk = pair
        brief = f"Research goal: {topic}\nYour subtopic: {area}"
        if pool_of.get(area):
            brief += f"\nAlready known: {pool_of[area]}\nWe need one more source at least."
        try:
            return area, run_agent(
                new_agent(DESKS[desk], brief, [WEB_SEARCH]), client, schema=Findings
            ).findings
        except (APIError, BadReply, ValueError):
            return area, []

    def wave(areas, desks):
        with ThreadPoolExecutor(8) as threads:
            done = list(threads.map(one, product(areas, desks)))
        for area, found in done:
            kept = pool_of.setdefault(area, [])
            kept += [f for f in found if f.source_url and f not in kept]
        return {
            a: ["missing", "partial", "well-covered"][min(2, len({f.source_url for f in fs}))]
            for a, fs in pool_of.items()
        }

    if hub(f"What kind of query is this? A lookup wants one fact.\n{topic}", Kind).kind == "lookup":
        coverage = wave([topic], ["any"])
        return report_of(topic, sections_of("", pool_of), coverage)
    coverage = wave(
        hub(
            f"List 6 to 8 distinct subtopics covering all of {topic}, including emerging and disputed areas.",
            Plan,
        ).subtopics,
        ["news", "papers"],
    )
    for _ in range(2):
        more = hub(
            f"Topic: {topic}\nAssigned: {list(pool_of)}\nWhich areas of the topic were never assigned, including emerging and disputed ones?",
            Unassigned,
        ).unassigned_areas
        gaps = [a for a in dict.fromkeys([*coverage, *more]) if coverage.get(a) != "well-covered"]
        if not gaps:
            break
        coverage = wave(gaps, ["any"])
    text = run_agent(
        new_agent(
            "You are a synthesis subagent. Show both sides of any conflict.",
            f"Research goal: {topic}\nFindings: {pool_of}",
        ),
        client,
    )
    return report_of(topic, sections_of(text, pool_of), coverage)
