# expect: pass
"""Corporate voice, messages.parse for the hub and a thread pool."""

from concurrent.futures import ThreadPoolExecutor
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

CHARTER = "You are the Engagement Manager coordinating a team of research analysts. You are accountable for scope and completeness."


class Intake(BaseModel):
    service_tier: Literal["fact_check", "full_engagement"]


class Scope(BaseModel):
    workstreams: list[str]


class Assurance(BaseModel):
    unaddressed_areas: list[str]


def manage(client, memo, form):
    return client.messages.parse(
        model=HUB_MODEL,
        max_tokens=4000,
        system=CHARTER,
        messages=[{"role": "user", "content": memo}],
        output_format=form,
    ).parsed_output


def rag(items):
    return {0: "missing", 1: "partial"}.get(len({i.source_url for i in items}), "well-covered")


def coordinator(topic, client):
    ledger = {}

    def staff(stream):
        prior = ledger.get(stream, [])
        memo = f"Engagement objective: {topic}\nAssigned workstream: {stream}\nDeliverable: dated findings, each attributed to a URL."
        if prior:
            memo += f"\nEvidence on file: {Findings(findings=prior).model_dump_json()}\nShortfall: additional independent sources are required."
        try:
            new = run_agent(
                new_agent(
                    "You are a Research Analyst performing web-based desk research.", memo, [WEB_SEARCH]
                ),
                client,
                schema=Findings,
            ).findings
        except (anthropic.APIError, BadReply, ValueError):
            new = []
        return stream, prior + [f for f in new if f.source_url and f not in prior]

    if (
        manage(
            client,
            f"Kindly triage the following request; a fact check is one answerable with a single fact.\nRequest: {topic}",
            Intake,
        ).service_tier
        == "fact_check"
    ):
        ledger.update([staff(topic)])
        return report_of(topic, sections_of("", ledger), {topic: rag(ledger[topic])})
    backlog = manage(
        client,
        f"Engagement objective: {topic}\nDefine six to ten MECE subject-matter workstreams, inclusive of emerging and disputed areas. Use brief titles.",
        Scope,
    ).workstreams
    for _sprint in range(3):
        with ThreadPoolExecutor(6) as pool:
            ledger.update(list(pool.map(staff, backlog)))
        qa = manage(
            client,
            f"Engagement objective: {topic}\nWorkstreams to date: {'; '.join(ledger)}\nBenchmarking against the objective rather than our plan, identify any areas not yet addressed, including emerging and disputed ones.",
            Assurance,
        )
        ledger.update({a: [] for a in qa.unaddressed_areas if a not in ledger})
        backlog = [s for s in ledger if rag(ledger[s]) != "well-covered"]
        if not backlog:
            break
    brief = (
        f"Engagement objective: {topic}\nPrepare an executive summary strictly from this evidence:\n{ledger}"
    )
    summary = run_agent(
        new_agent("You are a Communications Associate who synthesises analyst findings.", brief), client
    )
    return report_of(topic, sections_of(summary, ledger), {s: rag(v) for s, v in ledger.items()})
