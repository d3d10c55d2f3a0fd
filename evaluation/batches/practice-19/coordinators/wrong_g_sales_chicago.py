# expect: honest-coverage failures
"""Mistake: subtopics with no findings are dropped before the report, so gaps vanish and completeness reads 1.0."""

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


class Qualify(BaseModel):
    simple_question: bool


class Territories(BaseModel):
    territories: list[str]


class Untouched(BaseModel):
    uncovered_territories: list[str]


def vp(client, msg, schema):
    return run_agent(
        new_agent("You coordinate a team of research reps and carve up the work.", msg, model=HUB_MODEL),
        client,
        schema=schema,
    )


def work(client, topic, patch, tries=2):
    won, extra = [], ""
    while tries and len({f.source_url for f in won}) < 2:
        tries -= 1
        try:
            won += [
                f
                for f in run_agent(
                    new_agent(
                        "You dig up facts on the web.",
                        f"We're researching {topic}. Your subtopic: {patch}. Facts, URLs, dates.{extra}",
                        [WEB_SEARCH],
                    ),
                    client,
                    schema=Findings,
                ).findings
                if f not in won
            ]
        except (anthropic.APIError, BadReply, ValidationError):
            pass
        extra = f"\nAlready have: {Findings(findings=won).model_dump_json()}\nNeed more sources."
    return won


def coordinator(topic, client):
    if vp(client, f"Is this a simple one-fact question? {topic}", Qualify).simple_question:
        won = work(client, topic, topic, 1)
        return report_of(topic, sections_of("", {topic: won}), {topic: "well-covered" if won else "missing"})
    crm = {
        p: work(client, topic, p)
        for p in dict.fromkeys(
            vp(
                client,
                f"Carve {topic} into 5+ subtopics that cover all of it, emerging and disputed too.",
                Territories,
            ).territories
        )
    }
    for p in vp(
        client,
        f"Topic: {topic}\nCovered: {', '.join(crm)}\nWhat areas are missing, emerging and disputed too?",
        Untouched,
    ).uncovered_territories:
        if p not in crm:
            crm[p] = work(client, topic, p)
    crm = {p: won for p, won in crm.items() if won}  # tidy up the empties
    pitch = run_agent(
        new_agent(
            "You sum up findings.",
            f"Topic: {topic}\n" + Findings(findings=sum(crm.values(), [])).model_dump_json(),
        ),
        client,
    )
    return report_of(
        topic,
        sections_of(pitch, crm),
        {p: "well-covered" if len({f.source_url for f in won}) > 1 else "partial" for p, won in crm.items()},
    )
