# expect: pass
# instructor-style: a pydantic class becomes a forced tool
from concurrent.futures import ThreadPoolExecutor
from typing import Literal

import anthropic
from pydantic import BaseModel, ValidationError

from hubspoke.lab import (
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

PM = "You're the PM coordinating a research sprint. Ship a complete, well-sourced readout."


class SizeTicket(BaseModel):
    """Size the incoming ask."""

    size: Literal["just_chatting", "one_lookup", "full_research"]


class CreateBacklog(BaseModel):
    """Create one workstream per subtopic."""

    workstreams: list[str]


class RunRetro(BaseModel):
    """Log the subtopics we missed."""

    missed: list[str]


class PublishReadout(BaseModel):
    """Publish the summary of the findings."""

    tldr: str
    conflicts: list[str]


def coordinator(topic, client):
    board, events = {}, []

    def tracked(label, fn, *args):
        try:
            out = fn(*args)
            events.append((label, "done"))
            return out
        except (anthropic.APIError, BadReply, ValidationError) as e:
            events.append((label, f"failed ({type(e).__name__})"))

    def force(cls, prompt, system=PM):
        tool = dict(name=cls.__name__, description=cls.__doc__, input_schema=cls.model_json_schema())
        r = client.messages.create(
            model=SPOKE_MODEL,
            max_tokens=4096,
            system=system,
            tools=[tool],
            tool_choice={"type": "any"},
            messages=[dict(role="user", content=prompt)],
        )
        return cls.model_validate(next((b.input for b in r.content if b.type == "tool_use"), {}))

    def search(ws):
        card = f"Epic: {topic}\nYour workstream: {ws}\nDefinition of done: facts from at least two sources, each with URL and date."
        if ws in board:
            card += f"\nReopened because it's under-sourced. Find something new. What we have: {Findings(findings=board[ws]).model_dump_json()}"
        return run_agent(
            new_agent("You're the web researcher on the team.", card, [WEB_SEARCH]), client, schema=Findings
        ).findings

    def sprint(names):
        names, velocity = list(dict.fromkeys(names))[:12], 0
        with ThreadPoolExecutor(6) as pool:
            results = list(pool.map(lambda ws: tracked(ws, search, ws) or [], names))
        for ws, got in zip(names, results):
            new = [f for f in got if f.source_url and f not in board.get(ws, [])]
            board[ws] = board.get(ws, []) + new
            velocity += len(new)
        return velocity

    def points(ws):
        return len({f.source_url for f in board[ws]})

    size = getattr(
        tracked("sizing", force, SizeTicket, f"How big is this ask?\n\n{topic}"), "size", "full_research"
    )
    tldr, bar = "", 1
    if size == "just_chatting":
        tldr = "Cheers! Ping me when you have something to research."
    elif size == "one_lookup":
        sprint([topic])
    else:
        bar = 2
        plan = tracked(
            "backlog",
            force,
            CreateBacklog,
            f"Epic: {topic}\nCarve it into 5+ short-named subtopics. No overlap, full coverage, and don't skip emerging or disputed stuff.",
        )
        sprint(getattr(plan, "workstreams", None) or [topic])
        for _ in range(2):
            retro = tracked(
                "retro",
                force,
                RunRetro,
                f"Epic: {topic}\nWe researched: {', '.join(board)}\nThinking about the whole epic, emerging and disputed areas too, what major subtopics did we miss? Empty is OK.",
            )
            if not sprint(
                [w for w in board if points(w) < 2]
                + [w for w in getattr(retro, "missed", []) if w.lower() not in map(str.lower, board)]
            ):
                break
        facts = Findings(findings=sum(board.values(), []))
        if facts.findings and (
            r := tracked(
                "readout",
                force,
                PublishReadout,
                f"Epic: {topic}\nSummarize these findings and flag conflicts.\n{facts.model_dump_json()}",
                "You're the synthesis writer. Stick to the findings.",
            )
        ):
            tldr = "\n\n".join([r.tldr, *r.conflicts])
    cov = {w: "well-covered" if points(w) >= bar else "partial" if points(w) else "missing" for w in board}
    sections = sections_of(tldr, board)
    if risks := [f"{k}: {v}" for k, v in [*cov.items(), *events] if v not in ("done", "well-covered")]:
        sections.append(Section(title="Gaps", text="\n".join(risks)))
    return report_of(topic, sections, cov)
