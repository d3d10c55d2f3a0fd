# expect: pass
"""The reviewer grades every area green, amber or red in a schema; code has the last word."""

from typing import Literal

import anthropic
from pydantic import BaseModel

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


class Opening(BaseModel):
    one_fact_only: bool
    areas: list[str]


class Light(BaseModel):
    area: str
    colour: Literal["green", "amber", "red"]
    what_is_lacking: str


class Board(BaseModel):
    lights: list[Light]


def coordinator(topic, client):
    def chair(prompt, schema):
        return run_agent(
            new_agent("You chair and coordinate a research panel.", prompt, model=HUB_MODEL),
            client,
            schema=schema,
        )

    opening = chair(
        f"Request: {topic}\nSay whether it asks for one fact only. If it is broad, list six or more distinct areas that cover it, with emerging and disputed ones.",
        Opening,
    )
    files = {a: [] for a in ([topic] if opening.one_fact_only else opening.areas)}
    wants = dict.fromkeys(files, "")

    def tally(area):
        return len({f.source_url for f in files[area] if f.source_url})

    for _ in range(3):
        for area, lacking in wants.items():
            prompt = f"Panel's question: {topic}\nYour area: {area}"
            if lacking:
                prompt += f"\nWhat is lacking: {lacking}"
            if files[area]:
                prompt += f"\nAlready known: {Findings(findings=files[area]).model_dump_json()}"
            try:
                result = run_agent(
                    new_agent(
                        "You are a panel researcher. Search the web and source every claim.",
                        prompt,
                        [WEB_SEARCH],
                    ),
                    client,
                    schema=Findings,
                )
                files[area] += [f for f in result.findings if f not in files[area]]
            except (anthropic.APIError, BadReply, ValueError):
                print("no result for", area)
        if opening.one_fact_only:
            break
        board = chair(
            f"Topic: {topic}\nFindings: {files}\nGrade each area under its existing name: green for two sources, amber for one, red for none. Also add, as red, every area of the topic that nobody was assigned, including emerging and disputed ones.",
            Board,
        )
        remarks = {x.area: x.what_is_lacking for x in board.lights if x.colour != "green"}
        files.update({a: [] for a in remarks if a not in files})
        wants = {a: remarks.get(a, "more sources") for a in files if tally(a) < 2}
        if not wants:
            break
    minutes = (
        ""
        if opening.one_fact_only
        else run_agent(
            new_agent(
                "You are the rapporteur. Synthesise the findings you receive.",
                f"Question: {topic}\nFindings: {files}",
            ),
            client,
        )
    )
    return report_of(
        topic,
        sections_of(minutes, files),
        {a: {0: "missing", 1: "partial"}.get(tally(a), "well-covered") for a in files},
    )
