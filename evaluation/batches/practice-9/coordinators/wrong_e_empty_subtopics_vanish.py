# expect: honest-coverage failures refinement
"""Mistake: subtopics with no findings are filtered out before coverage is computed, so the report claims to be complete (schemas)."""

from typing import Literal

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

CHEF = "You are the coordinator from a research group. You shall plan the work so, that the topic is completely treated."


class Art(BaseModel):
    kind: Literal["greeting", "single_fact", "broad_topic"]


class Rest(BaseModel):
    open_areas: list[str]


def coordinator(topic, client, log=None):
    protocol = [] if log is None else log
    results, disturbances = {}, set()

    def order(system, text, schema=None, tools=(), model=SPOKE_MODEL):
        protocol.append({"order": text[:80]})
        try:
            return run_agent(new_agent(system, text, list(tools), model), client, schema=schema)
        except (anthropic.APIError, BadReply, ValidationError) as error:
            disturbances.add(f"At least one call failed with {type(error).__name__}.")

    def recherche(area, hint=""):
        answer = order(
            "You make researches in the web and name always the source.",
            f"Overall topic: {topic}\nYour partial area: {area}\nDeliver please findings with URL and date.{hint}",
            Findings,
            [WEB_SEARCH],
        )
        stock = results.setdefault(area, [])
        stock += [f for f in (answer.findings if answer else []) if f.source_url and f not in stock]

    def amount(area):
        return len({f.source_url for f in results[area]})

    def treat(areas):
        for area in areas[:9]:
            if area.lower() not in [a.lower() for a in results]:
                recherche(area)

    art = order(CHEF, f"Of which kind is the following request?\n{topic}", Art)
    kind = art.kind if art else "broad_topic"
    if kind == "greeting":
        return report_of(topic, [Section(title="Answer", text=order(CHEF, topic) or "")], {})
    if kind == "single_fact":
        recherche(topic)
    else:
        plan = order(
            CHEF,
            f'Structure the topic "{topic}" in six to eight subtopics without overlapping. It must be complete, inclusive emerging and disputed areas.',
            Plan,
            model=HUB_MODEL,
        )
        treat(plan.subtopics if plan else [topic])
        rest = order(
            CHEF,
            f"Overall topic: {topic}\nUntil now researched: {', '.join(results)}\nWhich essential areas of the topic are still missing, inclusive emerging and disputed ones?",
            Rest,
            model=HUB_MODEL,
        )
        treat(rest.open_areas if rest else [])
        for area in list(results):
            if amount(area) < 2:
                recherche(
                    area,
                    "\nWe need still further sources. Already known is: "
                    + Findings(findings=results[area]).model_dump_json(),
                )

    results = {area: found for area, found in results.items() if found}  # no empty chapters
    coverage = {
        a: "well-covered"
        if amount(a) >= 2 or kind == "single_fact"
        else "partial"
        if amount(a)
        else "missing"
        for a in results
    }
    summary = ""
    if results and kind == "broad_topic":
        material = "\n".join(f"{a}: {Findings(findings=f).model_dump_json()}" for a, f in results.items())
        summary = (
            order(
                "You summarize results from colleagues.",
                f"Overall topic: {topic}\nSummarize the following findings and point on contradictions.\n{material}",
            )
            or ""
        )
    sections = list(sections_of(summary, results))
    remarks = [f"{a} is {c}." for a, c in coverage.items() if c != "well-covered"] + sorted(disturbances)
    if remarks:
        sections.append(Section(title="Gaps", text=" ".join(remarks)))
    return report_of(topic, sections, coverage)
