# expect: pass
"""A product manager: tickets on a board, sprints for refinement, user-story prompts and output schemas."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from typing import Literal

import anthropic
from pydantic import BaseModel, Field, ValidationError

from hubspoke.lab import (
    HUB_MODEL,
    SPOKE_MODEL,
    WEB_SEARCH,
    BadReply,
    Findings,
    Section,
    new_agent,
    report_of,
    run_agent,
    sections_of,
)

OWNER = "You own a research backlog and coordinate the agents who work on it. Success = a stakeholder finds no part of their topic unaddressed."


class Intake(BaseModel):
    size: Literal["no_work", "quick_answer", "epic"] = Field(
        description="no_work: greeting or thanks. quick_answer: one fact. epic: a broad topic."
    )


class Backlog(BaseModel):
    workstreams: list[str] = Field(description="Short subtopic names")


class Retro(BaseModel):
    overlooked: list[str] = Field(description="Short names of areas not on the board; empty if none")


class OnePager(BaseModel):
    tldr: str
    conflicts: list[str] = Field(description="Where sources disagree, with both links")


@dataclass
class Ticket:
    title: str
    evidence: list = field(default_factory=list)
    sprints: int = 0

    @property
    def status(self):
        links = {e.source_url for e in self.evidence}
        return "missing" if not links else "partial" if len(links) == 1 else "well-covered"


def coordinator(topic, client, log=None):
    activity = log if log is not None else []
    blockers, board = {}, {}

    def assign(name, role, ask, shape, model=SPOKE_MODEL, tools=()):
        agent, result = new_agent(role, ask, list(tools), model), None
        try:
            result = run_agent(agent, client, schema=shape) if shape else run_agent(agent, client)
            blockers.pop(name, None)
        except (anthropic.APIError, BadReply, ValidationError) as err:
            blockers[name] = type(err).__name__
        activity.append({"ticket": name, "state": blockers.get(name, "done")})
        return result

    def work(ticket):
        story = (
            f"Context: we are researching {topic}.\nTicket: {ticket.title}\nAcceptance criteria:\n"
            "- every claim has a source URL and a date\n- two or more independent sources where they exist\n- stay within this ticket"
        )
        if ticket.sprints:
            story += (
                "\nReopened because it is short of sources. We need new ones. Delivered so far:\n"
                + Findings(findings=ticket.evidence).model_dump_json()
            )
        ticket.sprints += 1
        done = assign(
            ticket.title,
            "You are a market researcher with web search. Evidence over opinion.",
            story,
            Findings,
            tools=[WEB_SEARCH],
        )
        fresh = [e for e in done.findings if e.source_url and e not in ticket.evidence] if done else []
        ticket.evidence += fresh
        return bool(fresh)

    def groom(titles):
        for title in titles:
            board.setdefault(title.strip().lower(), Ticket(title.strip()))

    intake = assign("intake", OWNER, f"New request: {topic}\nSize it so we don't over-staff it.", Intake)
    size, coverage = intake.size if intake else "epic", {}
    if size == "no_work":
        doc = [Section(title="Reply", text=assign("reply", OWNER, topic, None) or "")]
    elif size == "quick_answer":
        ticket = Ticket(topic)
        coverage[topic] = "well-covered" if work(ticket) else "missing"
        doc = sections_of("", {topic: ticket.evidence})
    else:
        backlog = assign(
            "planning",
            OWNER,
            f"Epic: {topic}\nBreak this down into 6-8 workstreams. Must-haves: the full landscape is covered, "
            "zero overlap, emerging and controversial areas are in scope, no 'misc' bucket.",
            Backlog,
            HUB_MODEL,
        )
        groom(backlog.workstreams if backlog and backlog.workstreams else [topic])
        for sprint in range(3):
            open_tickets = [t for t in list(board.values())[:16] if t.status != "well-covered"]
            with ThreadPoolExecutor(6) as team:
                moved = list(team.map(work, open_tickets))
            if sprint and not any(moved):
                break
            listing = "\n".join(f"- {t.title}" for t in board.values())
            retro = assign(
                "retro",
                OWNER,
                f"Epic: {topic}\nOn the board:\n{listing}\nWhat key areas of the epic did we overlook? "
                "Consider emerging and controversial ones too.",
                Retro,
                HUB_MODEL,
            )
            groom(retro.overlooked if retro else [])
        coverage = {t.title: t.status for t in board.values()}
        shipped = {t.title: t.evidence for t in board.values() if t.evidence}
        pack = "\n".join(f"{title}: {Findings(findings=e).model_dump_json()}" for title, e in shipped.items())
        pager = (
            assign(
                "one-pager",
                "You synthesize research for busy executives, from the evidence provided only.",
                f"Give me the TL;DR on {topic}, and call out conflicting sources.\nEvidence:\n{pack}",
                OnePager,
            )
            if shipped
            else None
        )
        doc = sections_of(pager.tldr if pager else "", shipped)
        if pager and pager.conflicts:
            doc.append(Section(title="Conflicts", text="\n".join(pager.conflicts)))

    risks = [f"{title} did not meet the bar ({s})." for title, s in coverage.items() if s != "well-covered"]
    risks += [f"{name} failed, blocked by {why}." for name, why in blockers.items()]
    if risks:
        doc.append(Section(title="Known gaps", text="\n".join(risks)))
    return report_of(topic, doc, coverage)
