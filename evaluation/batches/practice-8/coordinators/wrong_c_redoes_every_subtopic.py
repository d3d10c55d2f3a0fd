# expect: refinement
"""Mistake: while any gap remains, each round searches every subtopic again, the well-covered ones too (schemas)."""

import anthropic
from pydantic import BaseModel, ValidationError

from hubspoke.lab import (
    HUB_MODEL,
    SPOKE_MODEL,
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

GM = "You are the coordinator of a party of research agents. Explore the whole map and be honest about what's unexplored."


class Party(BaseModel):
    needs_search: bool
    is_broad_topic: bool


class Fog(BaseModel):
    missing_areas: list[str]


def rank(loot):
    urls = {x.source_url for x in loot}
    return "well-covered" if len(urls) >= 2 else "partial" if urls else "missing"


def coordinator(topic, client, log=None):
    history, wipes, zones = [] if log is None else log, {}, {}

    def turn(name, system, text, tools=(), model=SPOKE_MODEL, **kw):
        history.append({"turn": name})
        try:
            return run_agent(new_agent(system, text, list(tools), model), client, **kw)
        except (anthropic.APIError, BadReply, ValidationError) as e:
            wipes[name] = type(e).__name__

    def scout(zone):
        text = f"Main goal: {topic}\nYour area: {zone}\nBring back claims with a source URL and date."
        if zones[zone]:
            text += f"\nAlready collected, so find additional sources: {Findings(findings=zones[zone]).model_dump_json()}"
        got = turn(zone, "You are a scout agent with web search.", text, [WEB_SEARCH], schema=Findings)
        drops = [x for x in got.findings if x.source_url and x not in zones[zone]] if got else []
        zones[zone] += drops
        return len(drops)

    party, recap = turn("party", GM, f"Work out what this query needs: {topic}", schema=Party), ""
    if party and not party.needs_search and not party.is_broad_topic:
        return report_of(topic, [Section(title="Reply", text=turn("reply", GM, topic) or "")], {})
    if party and not party.is_broad_topic:
        zones[topic] = []
        coverage = {topic: "well-covered" if scout(topic) else "missing"}
    else:
        plan = turn(
            "map",
            GM,
            f"Map out {topic} as 5 to 8 different short subtopics. Cover everything, emerging and disputed areas as well.",
            model=HUB_MODEL,
            schema=Plan,
        )
        zones.update({z: [] for z in (plan.subtopics if plan else [topic])})
        for level in range(3):
            if not sum(scout(zone) for zone in zones) and level:
                break
            fog = turn(
                "fog",
                GM,
                f"Topic: {topic}\nExplored: {', '.join(zones)}\nWhich areas are missing? Emerging and disputed ones count.",
                model=HUB_MODEL,
                schema=Fog,
            )
            zones.update(
                {
                    z: []
                    for z in (fog.missing_areas[:8] if fog else [])
                    if z.lower() not in map(str.lower, zones)
                }
            )
            if all(rank(loot) == "well-covered" for loot in zones.values()):
                break
        coverage = {z: rank(loot) for z, loot in zones.items()}
        if any(zones.values()):
            recap = (
                turn(
                    "recap",
                    "You are the synthesis agent. Only use the findings given.",
                    f"Recap {topic}, conflicts included:\n"
                    + "\n".join(
                        z + " " + Findings(findings=loot).model_dump_json() for z, loot in zones.items()
                    ),
                )
                or ""
            )
    sections = sections_of(recap, {z: loot for z, loot in zones.items() if loot})
    todo = [f"{z} is {c}." for z, c in coverage.items() if c != "well-covered"] + [
        f"{n} failed: {e}." for n, e in wipes.items()
    ]
    if todo:
        sections.append(Section(title="Gaps", text=" ".join(todo)))
    return report_of(topic, sections, coverage)
