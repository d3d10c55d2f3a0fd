# expect: refinement
"""Mistake: when any subtopic is a gap, the next round searches every subtopic again, the well-covered ones too."""

import anthropic

from hubspoke.lab import (
    HUB_MODEL,
    WEB_SEARCH,
    BadReply,
    Finding,
    new_agent,
    report_of,
    run_agent,
    sections_of,
)


def gaffer(client, q):
    return run_agent(
        new_agent(
            "You're the site foreman coordinating a research job. Answer plainly, no chat.",
            q,
            model=HUB_MODEL,
        ),
        client,
    ).strip()


def names(t):
    return [n.strip(" .") for n in t.split(",") if n.strip(" .").lower() not in ("", "none")]


def sheet(fs):
    return "\n".join(f"{f.claim} | {f.source_url} | {f.date}" for f in fs)


def test(client, topic, circuit, had):
    q = f"The job: {topic}\nYour bit: {circuit}\nOne finding per line: claim | url | date"
    if had:
        q += f"\nAlready got:\n{sheet(had)}\nFind other sources."
    try:
        out = run_agent(new_agent("You search the web.", q, [WEB_SEARCH]), client)
    except (anthropic.APIError, BadReply):
        return had
    rows = [[c.strip() for c in l.split("|")] for l in out.splitlines()]
    new = [
        Finding(claim=r[0], source_url=r[1], date=r[2])
        for r in rows
        if len(r) == 3 and r[1].startswith("http")
    ]
    return had + [f for f in new if f not in had]


def reading(fs):
    return ["missing", "partial", "well-covered"][min(2, len({f.source_url for f in fs}))]


def coordinator(topic, client):
    if (
        gaffer(client, f"Is this a simple question with one fact for an answer? Yes or no.\n{topic}")
        .lower()
        .startswith("yes")
    ):
        fs = test(client, topic, topic, [])
        return report_of(topic, sections_of("", {topic: fs}), {topic: "well-covered" if fs else "missing"})
    board = {
        n: []
        for n in names(
            gaffer(
                client,
                f"List all the subtopics of {topic}, five or more, emerging and disputed too. Comma-separated names only.",
            )
        )
    }
    for visit in range(3):
        board = {n: test(client, topic, n, had) for n, had in board.items()}
        for n in names(
            gaffer(
                client,
                f"Topic: {topic}\nDone: {', '.join(board)}\nWhich areas are missing, emerging and disputed too? Comma-separated names only, or none.",
            )
        ):
            board.setdefault(n, [])
        if all(reading(fs) == "well-covered" for fs in board.values()):
            break
    cert = run_agent(
        new_agent("You sum up findings.", f"The job: {topic}\n" + sheet(sum(board.values(), []))), client
    )
    return report_of(topic, sections_of(cert, board), {n: reading(fs) for n, fs in board.items()})
