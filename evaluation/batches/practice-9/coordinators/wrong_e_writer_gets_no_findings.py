# expect: trap-isolation
"""Mistake: the synthesis prompt refers to the team's findings but does not contain them (schemas)."""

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

SYSTEMS = {
    "coordinator": "You are the coordinator on a research helpdesk. Tickets should be closed with a complete, sourced answer.",
    "search": "You are second-line support for web searches. Quote your sources.",
    "synthesis": "You are the synthesis agent. You write the closing summary for a ticket.",
}


class Priority(BaseModel):
    ticket_type: Literal["thank_you", "quick_fact", "investigation"]


class Leftovers(BaseModel):
    missing_subtopics: list[str]


def coordinator(topic, client, log=None):
    log = [] if log is None else log
    ticket, outages = {}, {}

    def page(who, ref, body, schema=None, model=SPOKE_MODEL):
        agent = new_agent(SYSTEMS[who], body, [WEB_SEARCH] if who == "search" else [], model)
        log.append({"who": who, "ref": ref})
        outages.pop(ref, None)
        try:
            return run_agent(agent, client, schema=schema)
        except (anthropic.APIError, BadReply, ValidationError) as e:
            outages[ref] = type(e).__name__

    def work(sub):
        body = f"Ticket subject: {topic}\nSubtopic: {sub}\nAction: find facts, recording URL and date."
        if sub in ticket:
            body += (
                "\nReopened because there are too few sources. On record: "
                + Findings(findings=ticket[sub]).model_dump_json()
            )
        got, have = page("search", sub, body, Findings), ticket.get(sub, [])
        ticket[sub] = have + [f for f in (got.findings if got else []) if f.source_url and f not in have]

    def raise_subtasks(subs):
        for sub in subs[:9]:
            if sub.lower() not in map(str.lower, ticket):
                work(sub)

    def state(sub):
        return ["missing", "partial", "well-covered"][min(2, len({f.source_url for f in ticket[sub]}))]

    priority = page(
        "coordinator", "triage", f"Triage this ticket by type.\nTicket subject: {topic}", Priority
    )
    kind, summary = priority.ticket_type if priority else "investigation", ""
    if kind == "thank_you":
        return report_of(topic, [Section(title="Reply", text=page("coordinator", "reply", topic) or "")], {})
    if kind == "quick_fact":
        work(topic)
        coverage = {topic: "well-covered" if ticket[topic] else "missing"}
    else:
        plan = page(
            "coordinator",
            "plan",
            f"Ticket subject: {topic}\nList 6-8 separate subtopics so that the whole subject is handled, emerging and disputed areas too.",
            Plan,
            HUB_MODEL,
        )
        raise_subtasks(plan.subtopics if plan else [topic])
        left = page(
            "coordinator",
            "review",
            f"Ticket subject: {topic}\nHandled: {', '.join(ticket)}\nList any major areas of the subject still missing, emerging and disputed areas too.",
            Leftovers,
            HUB_MODEL,
        )
        raise_subtasks(left.missing_subtopics if left else [])
        for sub in [s for s in ticket if state(s) != "well-covered"]:
            work(sub)
        coverage = {s: state(s) for s in ticket}
        if any(ticket.values()):
            summary = (
                page(
                    "synthesis",
                    "summary",
                    f"Ticket subject: {topic}\nCombine the findings that the search agents collected into a summary, and list conflicts between their sources.",
                )
                or ""
            )
    sections = list(sections_of(summary, {s: f for s, f in ticket.items() if f}))
    unresolved = [f"{s}: {c}" for s, c in coverage.items() if c != "well-covered"] + [
        f"{r} failed: {e}" for r, e in outages.items()
    ]
    if unresolved:
        sections.append(Section(title="Gaps", text="\n".join(unresolved)))
    return report_of(topic, sections, coverage)
