# expect: trap-narrow
"""Mistake: coverage is judged only against the first plan, so an area that the plan left out is never noticed (schemas)."""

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

CHIEF = "You coordinate several research subagents, aiming at a thorough and well-referenced report."


class Need(BaseModel):
    need: Literal["nothing", "one_fact", "research"]


def coordinator(topic, client, log=None):
    log = [] if log is None else log
    results, trouble = {}, {}

    def step(name, system, prompt, schema=None, tools=(), model=SPOKE_MODEL):
        value = None
        try:
            value = run_agent(new_agent(system, prompt, list(tools), model), client, schema=schema)
            trouble.pop(name, None)
        except (anthropic.APIError, BadReply, ValidationError) as error:
            trouble[name] = str(error)
        log.append({"step": name, "failed": value is None})
        return value

    def spread(name):
        return len({f.source_url for f in results[name]})

    def explore(name):
        mine = results.setdefault(name, [])
        prompt = f"We are studying: {topic}\nYou cover: {name}\nReport claims, each with URL and date."
        if mine:
            prompt += f"\nKnown so far, from one source; search harder for others: {Findings(findings=mine).model_dump_json()}"
        reply = step(
            name, "You are a subagent that searches the web exhaustively.", prompt, Findings, [WEB_SEARCH]
        )
        extra = [f for f in reply.findings if f.source_url and f not in mine] if reply else []
        mine += extra
        return len(extra)

    need = step("need", CHIEF, f"What does this query need from the team?\n{topic}", Need)
    need, text = need.need if need else "research", ""
    if need == "nothing":
        text = step("reply", CHIEF, topic)
    elif need == "one_fact":
        explore(topic)
    else:
        plan = step(
            "plan",
            CHIEF,
            f"Give five or more subtopics covering the entirety of {topic}, with emerging and disputed areas.",
            Plan,
            model=HUB_MODEL,
        )
        for name in dict.fromkeys(plan.subtopics[:12] if plan else [topic]):
            explore(name)
        for _ in range(2):
            if not sum(explore(name) for name in results if spread(name) < 2):
                break
        if any(results.values()):
            material = {name: [f.model_dump() for f in found] for name, found in results.items()}
            text = step(
                "synthesis",
                "You are a subagent that merges findings.",
                f"We are studying: {topic}\nMerge these into a summary that mentions conflicts.\n{material}",
            )
    coverage = {
        n: "missing"
        if not results[n]
        else "partial"
        if spread(n) == 1 and need == "research"
        else "well-covered"
        for n in results
    }
    sections = (
        list(sections_of(text or "", results)) if results else [Section(title="Reply", text=text or "")]
    )
    gaps = [f"{n}: {c}" for n, c in coverage.items() if c != "well-covered"] + [
        f"{n} failed: {e}" for n, e in trouble.items()
    ]
    return report_of(
        topic, sections + ([Section(title="Gaps", text="\n".join(gaps))] if gaps else []), coverage
    )
