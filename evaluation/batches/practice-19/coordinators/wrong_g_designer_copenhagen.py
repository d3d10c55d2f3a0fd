# expect: failures
"""Mistake: nothing catches a search subagent's error, so one failing subtopic ends the run and loses the rest."""

from concurrent.futures import ThreadPoolExecutor
from typing import Literal

from pydantic import BaseModel

from hubspoke.lab import HUB_MODEL, WEB_SEARCH, Findings, new_agent, report_of, run_agent, sections_of


class Scale(BaseModel):
    scale: Literal["one fact", "broad topic"]


class Themes(BaseModel):
    themes: list[str]


class BlindSpots(BaseModel):
    blind_spots: list[str]


def coordinator(topic, client):
    board = {}

    def lead(q, shape):
        return run_agent(
            new_agent(
                "You facilitate and coordinate a research sprint.",
                f"Our topic: {topic}\n{q}",
                model=HUB_MODEL,
            ),
            client,
            schema=shape,
        )

    def explore(theme):
        old = board.get(theme, [])
        note = (
            f"We want to understand {topic}. Your theme is {theme}. One insight per note, with URL and date."
        )
        if theme in board:
            note += (
                f"\nAlready on the wall: {Findings(findings=old).model_dump_json()}\nWe need other sources."
            )
        return old + [
            f
            for f in run_agent(
                new_agent("You do desk research on the web.", note, [WEB_SEARCH]), client, schema=Findings
            ).findings
            if f not in old
        ]

    def sprint(themes):
        themes = list(dict.fromkeys(themes))
        with ThreadPoolExecutor(6) as pool:
            board.update(zip(themes, list(pool.map(explore, themes))))

    voices = lambda t: len({f.source_url for f in board[t]})
    if lead("Is this one fact or a broad topic?", Scale).scale == "one fact":
        sprint([topic])
        return report_of(
            topic, sections_of("", board), {topic: "well-covered" if board[topic] else "missing"}
        )
    sprint(
        lead("Map all of it in five or more distinct themes, with emerging and disputed ones.", Themes).themes
    )
    sprint(
        t
        for t in lead(
            f"We explored {', '.join(board)}. Which areas are missing, emerging and disputed too?", BlindSpots
        ).blind_spots
        if t not in board
    )
    sprint(t for t in board if voices(t) < 2)
    story = run_agent(
        new_agent(
            "You synthesise notes into a summary.",
            f"Topic: {topic}\n" + Findings(findings=sum(board.values(), [])).model_dump_json(),
        ),
        client,
    )
    return report_of(
        topic,
        sections_of(story, board),
        {t: ["missing", "partial", "well-covered"][min(2, voices(t))] for t in board},
    )
