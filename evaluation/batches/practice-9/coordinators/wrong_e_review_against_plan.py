# expect: trap-narrow
"""Mistake: coverage is judged only against the plan, so an area that the first plan leaves out is never added (schemas)."""

from concurrent.futures import ThreadPoolExecutor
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

HUB = "You are the coordinator of an enterprise research service. Deliver broad, well-sourced answers by delegating."


class Category(BaseModel):
    category: Literal["greeting", "fact", "broad"]


def coordinator(topic, client, log=None):
    log = [] if log is None else log
    failures = {}

    def invoke(name, agent, schema=None):
        try:
            result = run_agent(agent, client, schema=schema)
            failures.pop(name, None)
        except (anthropic.APIError, BadReply, ValidationError) as e:
            result, failures[name] = None, type(e).__name__
        log.append({"name": name, "ok": result is not None})
        return result

    def lookup(item, prior=None):
        brief = f"Business question: {topic}\nSubtopic to investigate: {item}\nSupply findings together with URL and date."
        if prior is not None:
            brief += "\nThe evidence base is too thin; add sources that are new to us."
        if prior:
            brief += "\nCurrent evidence: " + Findings(findings=prior).model_dump_json()
        got = invoke(
            item, new_agent("You are the service's web search component.", brief, [WEB_SEARCH]), Findings
        )
        return (prior or []) + [
            f for f in (got.findings if got else []) if f.source_url and f not in (prior or [])
        ]

    def breadth(found):
        return min(2, len({f.source_url for f in found}))

    def deliver(item):
        found = lookup(item)
        return found if breadth(found) == 2 else lookup(item, found)

    kind = invoke(
        "categorise",
        new_agent(
            HUB, f"Categorise the following as a greeting, a request for one fact, or a broad topic: {topic}"
        ),
        Category,
    )
    if kind and kind.category == "greeting":
        return report_of(
            topic, [Section(title="Reply", text=invoke("reply", new_agent(HUB, topic)) or "")], {}
        )
    summary = ""
    if kind and kind.category == "fact":
        results = {topic: lookup(topic)}
        coverage = {topic: "well-covered" if results[topic] else "missing"}
    else:
        plan = invoke(
            "plan",
            new_agent(
                HUB,
                f"Produce a complete breakdown of {topic} into six to ten distinct subtopics, taking in emerging and disputed areas.",
                model=HUB_MODEL,
            ),
            Plan,
        )
        items = list(dict.fromkeys(plan.subtopics if plan else [topic]))
        with ThreadPoolExecutor(5) as pool:
            results = dict(zip(items, pool.map(deliver, items)))
        coverage = {i: ("missing", "partial", "well-covered")[breadth(results[i])] for i in items}
        if data := "\n".join(
            f"{i}: {Findings(findings=f).model_dump_json()}" for i, f in results.items() if f
        ):
            summary = (
                invoke(
                    "synthesis",
                    new_agent(
                        "You are the service's synthesis component.",
                        f"Business question: {topic}\nConsolidate these findings and note conflicts.\n{data}",
                    ),
                )
                or ""
            )
    sections = list(sections_of(summary, {i: f for i, f in results.items() if f}))
    notes = [f"{i} is {c}." for i, c in coverage.items() if c != "well-covered"] + [
        f"{n} failed ({e})." for n, e in failures.items()
    ]
    if notes:
        sections.append(Section(title="Gaps", text=" ".join(notes)))
    return report_of(topic, sections, coverage)
