# expect: trap-narrow
"""Mistake: gaps are looked for only among the planned subtopics, so an area that the first plan left out is never added (schemas)."""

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

LEAD = "You coordinate a consumer research unit. Aim for thorough, well-sourced reports."


class Depth(BaseModel):
    depth: Literal["greeting", "single_fact", "broad_topic"]


def coordinator(topic, client, log=None):
    log = [] if log is None else log
    results, failed = {}, []

    def run(name, system, prompt, tools=(), model=SPOKE_MODEL, **kw):
        log.append({"task": name})
        try:
            return run_agent(new_agent(system, prompt, list(tools), model), client, **kw)
        except (anthropic.APIError, BadReply, ValidationError) as e:
            failed.append(f"{name} failed: {type(e).__name__}")

    def search(sub):
        prompt = f"Study: {topic}\nFocus on: {sub}\nList claims, each with source URL and date."
        if sub in results:
            prompt += (
                "\nMore sources are needed, other than: " + Findings(findings=results[sub]).model_dump_json()
            )
        got = run(sub, "You research one subtopic using web search.", prompt, [WEB_SEARCH], schema=Findings)
        old = results.setdefault(sub, [])
        new = [f for f in got.findings if f.source_url and f not in old] if got else []
        old += new
        return len(new)

    def n(sub):
        return len({f.source_url for f in results[sub]})

    d = run("depth", LEAD, f"How deep does this query go? {topic}", schema=Depth)
    if d and d.depth == "greeting":
        return report_of(topic, [Section(title="Reply", text=run("reply", LEAD, topic) or "")], {})
    summary = ""
    if d and d.depth == "single_fact":
        coverage = {topic: "well-covered" if search(topic) else "missing"}
    else:
        plan = run(
            "plan",
            LEAD,
            f"Study: {topic}\nName at least five different subtopics which cover it entirely, with emerging and disputed areas.",
            model=HUB_MODEL,
            schema=Plan,
        )
        for sub in dict.fromkeys(plan.subtopics if plan else [topic]):
            search(sub)
        for _ in range(2):
            if not sum([search(sub) for sub in results if n(sub) < 2]):
                break
        coverage = {s: "well-covered" if n(s) > 1 else "partial" if n(s) else "missing" for s in results}
        if any(results.values()):
            summary = (
                run(
                    "synthesis",
                    "You synthesise findings supplied to you.",
                    f"Summarise for the study on {topic}, noting conflicts:\n"
                    + "\n".join(f"{s}: {Findings(findings=f).model_dump_json()}" for s, f in results.items()),
                )
                or ""
            )
    sections = sections_of(summary, {s: f for s, f in results.items() if f})
    gaps = [f"{s}: {c}" for s, c in coverage.items() if c != "well-covered"] + failed
    if gaps:
        sections.append(Section(title="Gaps", text="\n".join(gaps)))
    return report_of(topic, sections, coverage)
