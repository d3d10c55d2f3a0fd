# expect: trap-narrow
"""Mistake: refinement only re-searches thin subtopics of the first plan, and never asks what the plan left out (schemas)."""

from concurrent.futures import ThreadPoolExecutor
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

HUB = (
    "As research coordinator, you divide a topic between subagents so that the report is thorough and honest."
)


class Need(BaseModel):
    need: Literal["greeting", "one_fact", "full_report"]


def coordinator(topic, client, log=None):
    log = [] if log is None else log

    def attempt(task, system, prompt, schema=None, tools=(), model=SPOKE_MODEL):
        try:
            result = run_agent(new_agent(system, prompt, list(tools), model), client, schema=schema)
        except (anthropic.APIError, BadReply, ValidationError) as error:
            log.append({"task": task, "error": type(error).__name__})
            return None
        log.append({"task": task, "error": None})
        return result

    def collect(name, known):
        prompt = f"Main topic: {topic}\nFocus on: {name}\nList claims with source URLs and dates."
        if known:
            prompt += f"\nMore sources are needed. These are already known: {Findings(findings=known).model_dump_json()}"
        reply = attempt(name, "You find evidence on the web.", prompt, Findings, [WEB_SEARCH])
        return known + [f for f in (reply.findings if reply else []) if f.source_url and f not in known]

    need = attempt("need", HUB, f"What does this message need? {topic}", Need)
    need = need.need if need else "full_report"
    if need == "greeting":
        return report_of(topic, [Section(title="Reply", text=attempt("reply", HUB, topic) or "")], {})
    summary = ""
    if need == "one_fact":
        found = {topic: collect(topic, [])}
        coverage = {topic: "well-covered" if found[topic] else "missing"}
    else:
        plan = attempt(
            "plan",
            HUB,
            f"Name at least six separate subtopics that span all of {topic}, with emerging and disputed areas.",
            Plan,
            model=HUB_MODEL,
        )
        found = {name: [] for name in (plan.subtopics if plan else [topic])}
        coverage = dict.fromkeys(found, "missing")
        for _ in range(2):
            weak = [name for name in found if coverage[name] != "well-covered"]
            with ThreadPoolExecutor(6) as pool:
                found.update(list(zip(weak, pool.map(lambda name: collect(name, found[name]), weak))))
            coverage = {
                n: ["missing", "partial", "well-covered"][min(2, len({f.source_url for f in fs}))]
                for n, fs in found.items()
            }
        everything = Findings(findings=[f for fs in found.values() for f in fs]).model_dump_json()
        summary = (
            attempt(
                "synthesis",
                "You synthesise evidence that others found.",
                f"Main topic: {topic}\nSummarise this, noting conflicts:\n{everything}",
            )
            or ""
        )
    gaps = [f"{n} is {c}." for n, c in coverage.items() if c != "well-covered"] + [
        f"{r['task']} failed: {r['error']}." for r in log if r["error"]
    ]
    return report_of(
        topic,
        sections_of(summary, found) + ([Section(title="Gaps", text=" ".join(gaps))] if gaps else []),
        coverage,
    )
