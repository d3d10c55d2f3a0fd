# expect: pass
"""Detective: the case is a generator of enquiries; the desk runs and logs them."""

import re

import anthropic

from hubspoke.lab import (
    HUB_MODEL,
    WEB_SEARCH,
    BadReply,
    Finding,
    Section,
    new_agent,
    report_of,
    run_agent,
    sections_of,
)

SIO = (
    "You are the coordinator of a research enquiry. Follow every reasonable line and corroborate everything."
)


def statement(items):
    return "\n".join(f"WHAT: {i.claim}\nWHERE: {i.source_url}\nWHEN: {i.date}" for i in items)


def corroboration(items):
    return len({i.source_url for i in items})


def canvass(topic, lead, board):
    items = board.setdefault(lead, [])
    action = f"Subject of the research: {topic}\nYour subtopic: {lead}\nLog each finding on three lines:\nWHAT: the claim\nWHERE: the source URL\nWHEN: the source's date"
    if items:
        action += (
            f"\nAlready established, on one source only. Get it corroborated elsewhere.\n{statement(items)}"
        )
    reply = yield (
        lead,
        new_agent("You are a web search subagent. Evidence only, no hearsay.", action, [WEB_SEARCH]),
    )
    new = [
        f
        for c, u, d in re.findall(r"WHAT: *(.+?)\s+WHERE: *(http\S+)\s+WHEN: *(.*)", reply)
        if (f := Finding(claim=c, source_url=u, date=d)) not in items
    ]
    items += new
    return len(new)


def briefing(topic, question, board):
    reply = yield (
        "briefing",
        new_agent(
            SIO,
            f"Topic: {topic}\n{question} Do not rule out emerging or disputed areas. One per line, as LEAD: short name",
            model=HUB_MODEL,
        ),
    )
    for lead in [x.strip() for x in re.findall(r"LEAD: *(.+)", reply)] or ([] if board else [topic]):
        if lead.lower() not in ["none", *map(str.lower, board)] and len(board) < 12:
            yield from canvass(topic, lead, board)


def case(topic, board):
    grade = (
        yield (
            "grading",
            new_agent(
                SIO,
                f"Query: {topic}\nGrade it. Reply VERDICT: GREETING, VERDICT: FACT (one fact answers it) or VERDICT: BROAD.",
            ),
        )
    ).upper()
    if "VERDICT: GREETING" in grade:
        return (yield "reply", new_agent(SIO, topic)), 1
    if "VERDICT: FACT" in grade:
        yield from canvass(topic, topic, board)
        return "", 1
    yield from briefing(topic, "Break the whole topic into five to eight separate subtopics.", board)
    yield from briefing(
        topic,
        f"Looked into so far: {'; '.join(board)}\nWhich areas have we overlooked? If none, say so.",
        board,
    )
    for lead in board:
        for _ in range(2):
            if corroboration(board[lead]) > 1 or not (yield from canvass(topic, lead, board)):
                break
    if not any(board.values()):
        return "", 2
    return (
        yield (
            "summary",
            new_agent(
                "You are a synthesis subagent. Keep to the evidence on file.",
                f"Subject of the research: {topic}\nSummarise the findings and point out accounts that conflict.\n"
                + "\n".join(f"{k}\n{statement(v)}" for k, v in board.items()),
            ),
        )
    ), 2


def coordinator(topic, client):
    board, log, reply = {}, [], None
    enquiries = case(topic, board)
    while True:
        try:
            ref, agent = enquiries.send(reply)
        except StopIteration as closed:
            summary, need = closed.value
            break
        try:
            reply, fault = run_agent(agent, client).replace("**", ""), ""
        except (anthropic.APIError, BadReply) as e:
            reply, fault = "", repr(e)
        log.append((ref, fault))
    coverage = {
        k: "well-covered" if corroboration(v) >= need else "partial" if v else "missing"
        for k, v in board.items()
    }
    loose = [f"{k}: {s}" for k, s in coverage.items() if s != "well-covered"] + [
        f"{r} failed: {f}" for r, f in log if f
    ]
    return report_of(
        topic,
        sections_of(summary, board) + ([Section(title="Gaps", text="\n".join(loose))] if loose else []),
        coverage,
    )
