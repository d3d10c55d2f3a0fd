# expect: trap-narrow
"""Mistake: coverage is judged only against the first plan, so an area that the plan left out is never added."""

from concurrent.futures import ThreadPoolExecutor
from typing import Literal

import anthropic
from pydantic import BaseModel, ValidationError

from hubspoke.lab import (
    HUB_MODEL,
    WEB_SEARCH,
    BadReply,
    Findings,
    Section,
    new_agent,
    report_of,
    run_agent,
    sections_of,
)


class Approach(BaseModel):
    kind: Literal["greeting", "lookup", "broad"]
    greeting_reply: str
    subtopics: list[str]


class Overview(BaseModel):
    summary: str


def coordinator(topic, client, log=None):
    log, notes = [] if log is None else log, []

    def run(name, agent, schema):
        log.append({"task": name})
        try:
            return run_agent(agent, client, schema=schema)
        except (anthropic.APIError, BadReply, ValidationError) as error:
            notes.append(f"{name} failed ({type(error).__name__}).")

    approach = run(
        "planning",
        new_agent(
            "As research coordinator, you work out how a request should be staffed.",
            f"Request: {topic}\nSay what kind it is. If broad, name six to ten separate subtopics that do justice to its entire range, "
            "with emerging and disputed areas.",
            model=HUB_MODEL,
        ),
        Approach,
    )
    kind = approach.kind if approach else "broad"
    if kind == "greeting":
        return report_of(topic, [Section(title="Reply", text=approach.greeting_reply)], {})
    need = 1 if kind == "lookup" else 2

    def study(name):
        found = []
        for turn in range(need):
            prompt = f"We are studying {topic}.\nLook into this subtopic: {name}"
            if turn:
                prompt += f"\nWe need a second source. Find something other than {Findings(findings=found).model_dump_json()}"
            result = run(
                name,
                new_agent("You gather dated, sourced claims from the web.", prompt, [WEB_SEARCH]),
                Findings,
            )
            found += [f for f in (result.findings if result else []) if f.source_url and f not in found]
            if len({f.source_url for f in found}) >= need:
                return found, "well-covered"
        return found, "partial" if found else "missing"

    names = (
        list(dict.fromkeys(approach.subtopics))
        if approach and kind == "broad" and approach.subtopics
        else [topic]
    )
    with ThreadPoolExecutor(6) as pool:
        done = dict(zip(names, pool.map(study, names)))
    findings, coverage = {n: d[0] for n, d in done.items()}, {n: d[1] for n, d in done.items()}
    overview = None
    if kind == "broad" and any(findings.values()):
        material = "\n".join(f"{n}: {Findings(findings=f).model_dump_json()}" for n, f in findings.items())
        overview = run(
            "synthesis",
            new_agent(
                "You synthesise findings and note their conflicts.",
                f"We are studying {topic}.\nSummarise:\n{material}",
            ),
            Overview,
        )
    notes += [f"{n} is {c}." for n, c in coverage.items() if c != "well-covered"]
    gaps = [Section(title="Gaps", text=" ".join(notes))] if notes else []
    return report_of(topic, [*sections_of(overview.summary if overview else "", findings), *gaps], coverage)
