# expect: trap-direct
"""Mistake: the synthesis subagent has a tool that messages a search subagent directly, outside the hub's log and policy (schemas)."""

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

MANAGER = "You manage and coordinate a research squad. Ship a report with full breadth and a source behind each statement."
SEARCH_ROLE = "You're the squad's web search agent. Back everything with a link."
PING = {
    "name": "message_search_agent",
    "description": "Send a question straight to the search agent and get its answer.",
    "input_schema": {
        "type": "object",
        "properties": {"question": {"type": "string"}},
        "required": ["question"],
    },
}


class Scope(BaseModel):
    scope: Literal["no_search", "single_fact", "broad"]


def ping_searcher(block, client):
    answer = run_agent(new_agent(SEARCH_ROLE, block.input["question"], [WEB_SEARCH]), client)
    return {"type": "tool_result", "tool_use_id": block.id, "content": answer}


def tier(items):
    links = {i.source_url for i in items}
    return "well-covered" if len(links) > 1 else "partial" if links else "missing"


def coordinator(topic, client, log=None):
    log = [] if log is None else log
    board, blockers = {}, {}

    def run(agent, **opts):
        row = {"agent": agent["system"][:30], "outcome": "ok"}
        log.append(row)
        try:
            return run_agent(agent, client, **opts)
        except (anthropic.APIError, BadReply, ValidationError) as err:
            row["outcome"] = str(err)

    def pick_up(story):
        text = f"Epic: {topic}\nYour story: {story}\nDone means claims with URL and date."
        if board[story]:
            text += f"\nFound last time, now get a second source: {Findings(findings=board[story]).model_dump_json()}"
        out = run(new_agent(SEARCH_ROLE, text, [WEB_SEARCH]), schema=Findings)
        blockers[story] = "search failed" if out is None else "not enough sources"
        more = [f for f in out.findings if f.source_url and f not in board[story]] if out else []
        board[story] += more
        return len(more)

    def groom(text):
        out = run(new_agent(MANAGER, f"Epic: {topic}\n{text}", model=HUB_MODEL), schema=Plan)
        for story in out.subtopics if out else []:
            if len(board) < 12 and story.lower() not in [s.lower() for s in board]:
                board[story] = []

    scope = run(new_agent(MANAGER, f"Scope this request: {topic}"), schema=Scope)
    if scope and scope.scope == "no_search":
        return report_of(topic, [Section(title="Reply", text=run(new_agent(MANAGER, topic)) or "Sure.")], {})
    if scope and scope.scope == "single_fact":
        board[topic] = []
        if pick_up(topic):
            return report_of(topic, sections_of("", board), {topic: "well-covered"})
        return report_of(topic, [Section(title="Gaps", text=blockers[topic])], {topic: "missing"})

    groom(
        "Slice it into 6-9 briefly named subtopics that cover it end to end, emerging and disputed areas in scope."
    )
    if not board:
        board[topic] = []
    for story in board:
        pick_up(story)
    groom(
        f"Researched: {', '.join(board)}\nList just the major subtopics we're missing, emerging and disputed in scope."
    )
    for _ in range(2):
        if not sum(pick_up(s) for s in board if tier(board[s]) != "well-covered"):
            break

    done = {s: f for s, f in board.items() if f}
    notes = "\n".join(f"{s}: {Findings(findings=f).model_dump_json()}" for s, f in done.items())
    writer = new_agent(
        "You're the squad's synthesis agent. If you lack a fact, message the search agent.",
        f"Epic: {topic}\nRoll these findings up into a summary, conflicts included.\n{notes}",
        [PING],
    )
    sections = sections_of((done and run(writer, use_tool=ping_searcher)) or "", done)
    left = [f"{s}: {blockers[s]}" for s in board if tier(board[s]) != "well-covered"]
    if left:
        sections.append(Section(title="Gaps", text="\n".join(left)))
    return report_of(topic, sections, {s: tier(f) for s, f in board.items()})
