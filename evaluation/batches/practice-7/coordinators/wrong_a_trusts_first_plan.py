# expect: trap-narrow
"""Mistake: it refines only the subtopics of its first plan, and never asks what that plan left out (schemas)."""

from typing import Literal

import anthropic
from pydantic import BaseModel, ValidationError

from hubspoke.lab import (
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

LEAD = "You coordinate researchers. Good work is wide-ranging, sourced and upfront about what's unknown."


class Size(BaseModel):
    size: Literal["greeting", "one_fact", "broad_topic"]


def grade(found):
    return {0: "missing", 1: "partial"}.get(len({f.source_url for f in found}), "well-covered")


def coordinator(topic, client, log=None):
    log = [] if log is None else log

    def attempt(agent, **how):
        try:
            value = run_agent(agent, client, **how)
        except (anthropic.APIError, BadReply, ValidationError) as error:
            value = None
            log.append({"role": agent["system"], "outcome": str(error)})
        else:
            log.append({"role": agent["system"], "outcome": "ok"})
        return value

    def research(part, tries):
        found, why = [], "too few sources"
        for _ in range(tries):
            ask = f"Main topic: {topic}\nThe part you cover: {part}\nGive claims with URLs and dates."
            if found:
                ask += "\nWe want sources beyond this one: " + Findings(findings=found).model_dump_json()
            got = attempt(
                new_agent("You research one thing on the web and cite it.", ask, [WEB_SEARCH]),
                schema=Findings,
            )
            why = "too few sources" if got else "search failed"
            new = [f for f in got.findings if f.source_url and f not in found] if got else []
            found += new
            if not new or grade(found) == "well-covered":
                break
        return found, why

    size = attempt(new_agent(LEAD, f"How big a request is this? {topic}"), schema=Size)
    if size and size.size == "greeting":
        return report_of(
            topic, [Section(title="Reply", text=attempt(new_agent(LEAD, topic)) or "Hello.")], {}
        )
    if size and size.size == "one_fact":
        found, why = research(topic, 1)
        return report_of(
            topic,
            sections_of("", {topic: found}) if found else [Section(title="Gaps", text=why)],
            {topic: "well-covered" if found else "missing"},
        )

    ask = (
        f"Lay out six to ten short subtopics covering the whole of {topic}, with emerging and disputed areas."
    )
    plan = attempt(new_agent(LEAD, ask, model=HUB_MODEL), schema=Plan)
    results = {part: research(part, 3) for part in dict.fromkeys(plan.subtopics[:12] if plan else [topic])}
    findings = {part: found for part, (found, _) in results.items() if found}
    material = "\n".join(
        f"{part}: {Findings(findings=found).model_dump_json()}" for part, found in findings.items()
    )
    summary = findings and attempt(
        new_agent(
            "You merge research into a summary.",
            f"Main topic: {topic}\nMerge these, noting conflicts.\n{material}",
        )
    )
    sections = sections_of(summary or "", findings)
    gaps = [f"{part}: {why}" for part, (found, why) in results.items() if grade(found) != "well-covered"]
    if gaps:
        sections.append(Section(title="Gaps", text="\n".join(gaps)))
    return report_of(topic, sections, {part: grade(found) for part, (found, _) in results.items()})
