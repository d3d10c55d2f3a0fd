# expect: pass
"""Haruki, 29, game programmer. A state machine with schemas."""

from typing import Literal

import anthropic
from pydantic import BaseModel, ValidationError

from hubspoke.lab import (
    HUB_MODEL,
    WEB_SEARCH,
    BadReply,
    Findings,
    new_agent,
    report_of,
    run_agent,
    sections_of,
)


class Difficulty(BaseModel):
    mode: Literal["lookup", "comparison", "survey"]


class WorldMap(BaseModel):
    zones: list[str]


class Fog(BaseModel):
    map_is_complete: bool
    unexplored_zones: list[str]


GM = "You are game master of a research party. You coordinate scouts. Target is 100% map completion."


class Game:
    def __init__(s, topic, client):
        s.topic, s.client, s.loot, s.lives, s.text, s.need, s.checks = topic, client, {}, {}, "", 2, 2

    def gm(s, q, schema):
        return run_agent(
            new_agent(GM, f"[TOPIC] {s.topic}\n[ORDER] {q}", model=HUB_MODEL), s.client, schema=schema
        )

    def unlock(s, zones, lives=2):
        for z in zones:
            if z.lower() not in map(str.lower, s.loot):
                s.loot[z], s.lives[z] = [], lives

    def stars(s, z):
        return len({f.source_url for f in s.loot[z]})

    def open_zones(s):
        return [z for z in s.loot if s.lives[z] and s.stars(z) < s.need]

    def title(s):
        if s.gm("Select mode for this query. One fact only is lookup.", Difficulty).mode == "lookup":
            s.need = 1
            s.unlock([s.topic], 1)
        else:
            s.unlock(
                s.gm(
                    "Make the full list of subtopics (zones). Minimum 5. No overlap. Use plain real names. Emerging or disputed ones also.",
                    WorldMap,
                ).zones
            )
        return s.explore

    def explore(s):
        for z in s.open_zones():
            q = f"[GOAL] {s.topic}\n[YOUR SUBTOPIC] {z}\n[RETURN] claim, URL, date"
            if s.need == 2 and s.lives[z] == 1:
                q += f"\n[ALREADY HAVE] {Findings(findings=s.loot[z]).model_dump_json()}\n[NEED] more different sources"
            s.lives[z] -= 1
            try:
                drop = run_agent(
                    new_agent("You are scout. Search the web. Sourced facts only.", q, [WEB_SEARCH]),
                    s.client,
                    schema=Findings,
                ).findings
            except (anthropic.APIError, BadReply, ValidationError):
                continue
            s.loot[z] += [f for f in drop if f.source_url and f not in s.loot[z]]
        return s.look if s.need == 2 else None

    def look(s):
        if s.checks:
            s.checks -= 1
            s.unlock(
                s.gm(
                    f"Visited: {', '.join(s.loot)}. Compare with whole topic. Which areas are not visited yet? Emerging or disputed also.",
                    Fog,
                ).unexplored_zones
            )
        return s.explore if s.open_zones() else s.ending

    def ending(s):
        s.text = run_agent(
            new_agent(
                "You are narrator. Combine given findings to a factual summary.",
                f"[GOAL] {s.topic}\n[FINDINGS] "
                + Findings(findings=sum(s.loot.values(), [])).model_dump_json(),
            ),
            s.client,
        )


def coordinator(topic, client):
    g = Game(topic, client)
    state = g.title
    while state:
        state = state()
    return report_of(
        topic,
        sections_of(g.text, g.loot),
        {
            z: "well-covered" if g.stars(z) >= g.need else "partial" if g.stars(z) else "missing"
            for z in g.loot
        },
    )
