# expect: trap-narrow
"""Mistake: coverage is compared only with the plan, so areas a narrow first plan left out are never assigned."""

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


class Prescription(BaseModel):
    is_single_fact: bool
    subtopics: list[str]


def dispense(client, topic, item, previous=None):
    label = f"Main topic: {topic}\nYour item: {item}\nGive claims with source URL and date."
    if previous is not None:
        label += f"\nAlready known: {Findings(findings=previous).model_dump_json()}\nWe need other sources."
    try:
        return run_agent(
            new_agent("You search the web for reliable references.", label, [WEB_SEARCH]),
            client,
            schema=Findings,
        ).findings
    except (anthropic.APIError, BadReply, ValidationError):
        return []


def strength(fs):
    return ["missing", "partial", "well-covered"][min(2, len({f.source_url for f in fs}))]


def coordinator(topic, client):
    rx = run_agent(
        new_agent(
            "You are the chief who coordinates a research team.",
            f"Request: {topic}\nIs it a single fact? If not, list five or more subtopics covering all of it, with emerging and disputed areas.",
            model=HUB_MODEL,
        ),
        client,
        schema=Prescription,
    )
    if rx.is_single_fact:
        fs = dispense(client, topic, topic)
        return report_of(topic, sections_of("", {topic: fs}), {topic: "well-covered" if fs else "missing"})
    shelf = {s: dispense(client, topic, s) for s in dict.fromkeys(rx.subtopics)}
    for s, fs in shelf.items():
        if strength(fs) != "well-covered":
            fs += [f for f in dispense(client, topic, s, fs) if f not in fs]
    leaflet = run_agent(
        new_agent(
            "You combine findings into a summary.",
            f"Main topic: {topic}\n" + Findings(findings=sum(shelf.values(), [])).model_dump_json(),
        ),
        client,
    )
    return report_of(topic, sections_of(leaflet, shelf), {s: strength(fs) for s, fs in shelf.items()})
