# expect: pass
"""Regula, 44, actuary. Schemas; a flat ledger from which everything else is derived."""

from concurrent.futures import ThreadPoolExecutor
from typing import Literal

import anthropic
from pydantic import BaseModel, ValidationError

from hubspoke.lab import HUB_MODEL, WEB_SEARCH, BadReply, new_agent, run_agent

LEAD = "You coordinate a small research unit. You value exhaustive, mutually exclusive classifications and state all uncertainty."
LOSSES = (anthropic.APIError, BadReply, ValidationError)


class Triage(BaseModel):
    request_class: Literal["single_fact", "broad_study"]


class Segmentation(BaseModel):
    segments: list[str]


class Residual(BaseModel):
    unexamined_segments: list[str]


class Observation(BaseModel):
    statement: str
    url: str
    as_of: str


class Observations(BaseModel):
    observations: list[Observation]


def coordinator(topic, client):
    ledger, remarks = [], {}

    def lead(text, schema):
        return run_agent(new_agent(LEAD, text, model=HUB_MODEL), client, schema=schema)

    def rows(segment):
        return [o for s, o in ledger if s == segment]

    def urls(segment):
        return sorted({o.url for o in rows(segment)})

    def listing(segment):
        return "\n".join(f"{o.statement} ({o.url}, {o.as_of})" for o in rows(segment))

    def observe(segment):
        text = f"The study concerns: {topic}\nThe segment allotted to you: {segment}\nRecord each observation with its URL and date."
        if segment in remarks:
            text += f"\nAlready booked:\n{listing(segment) or 'nothing'}\nThis is insufficient. Further, independent sources are required."
        try:
            got = run_agent(
                new_agent(
                    "You collect evidence from the web. Estimates of your own are not admissible.",
                    text,
                    [WEB_SEARCH],
                ),
                client,
                schema=Observations,
            )
        except LOSSES as error:
            return [], f"The search failed ({type(error).__name__})."
        return [o for o in got.observations if o.url], "The search found no sources."

    small = (
        run_agent(
            new_agent(
                LEAD, f"Classify this request: does it ask for a single fact or for a broad study?\n{topic}"
            ),
            client,
            schema=Triage,
        ).request_class
        == "single_fact"
    )
    segments = (
        [topic]
        if small
        else list(
            dict.fromkeys(
                lead(
                    f"Segment the topic '{topic}' exhaustively into at least five non-overlapping subtopics. Include emerging and borderline ones. Short names.",
                    Segmentation,
                ).segments
            )
        )
    )
    need = 1 if small else 2
    for period in range(1 if small else 3):
        due = [s for s in segments if len(urls(s)) < need]
        with ThreadPoolExecutor(6) as pool:
            results = list(pool.map(observe, due))
        for s, (found, remark) in zip(due, results):
            remarks[s] = remark
            ledger.extend((s, o) for o in found if o not in rows(s))
        if not small:
            try:
                extra = lead(
                    f"Topic: {topic}\nExamined so far: {'; '.join(segments)}\nMeasured against the whole topic, which segments remain unexamined, emerging and disputed ones included? An empty list is acceptable.",
                    Residual,
                ).unexamined_segments
            except LOSSES:
                extra = []
            segments += [e for e in dict.fromkeys(extra) if e.casefold() not in map(str.casefold, segments)]
    sections = [
        {"title": s, "text": listing(s) or remarks.get(s, "Not examined."), "sources": urls(s)}
        for s in segments
    ]
    if ledger and not small:
        try:
            summary = run_agent(
                new_agent(
                    "You consolidate evidence into a management summary.",
                    f"Study: {topic}\nSummarise the evidence. Where figures conflict, state both.\n"
                    + "\n".join(map(listing, segments)),
                ),
                client,
            )
            sections.insert(0, {"title": "Management summary", "text": summary, "sources": []})
        except LOSSES:
            pass
    coverage = {
        s: "well-covered" if len(urls(s)) >= need else "partial" if urls(s) else "missing" for s in segments
    }
    return {
        "topic": topic,
        "sections": sections,
        "coverage": coverage,
        "completeness": list(coverage.values()).count("well-covered") / len(coverage),
    }
