# expect: pass
# Product manager. I ask for tables because I can read them in the trace.
import re

import anthropic

from hubspoke.lab import (
    HUB_MODEL,
    SPOKE_MODEL,
    WEB_SEARCH,
    BadReply,
    Finding,
    Section,
    new_agent,
    report_of,
    run_agent,
    sections_of,
)

OWNER = "You're the research coordinator. Success looks like: the whole topic covered, every claim sourced, gaps called out."


def bullets(text):
    return [b.strip("* ") for b in re.findall(r"^[-*•] +(.+)", text, re.M)]


def read_table(text):
    for line in text.splitlines():
        cells = [c.strip() for c in line.strip().strip("|").split("|")]
        link = re.search(r"https?://[^\s)\]>]+", cells[1]) if len(cells) == 3 else None
        if link:
            yield Finding(claim=cells[0], source_url=link.group(), date=cells[2])


def make_table(found):
    return "| Finding | Source URL | Date |\n|---|---|---|\n" + "\n".join(
        f"| {f.claim} | {f.source_url} | {f.date} |" for f in found
    )


def rag_status(found):
    return ["missing", "partial", "well-covered"][min(2, len({f.source_url for f in found}))]


def coordinator(topic, client):
    board, blockers = {}, []

    def ticket(role, body, tools=(), model=SPOKE_MODEL):
        try:
            return run_agent(new_agent(role, body, list(tools), model), client)
        except (anthropic.APIError, BadReply) as e:
            blockers.append(f"A task failed: {e}")
            return ""

    def work_on(card):
        done = board.setdefault(card, [])
        body = f"## Context\nWe're researching {topic}.\n\n## Your task\nResearch: {card}\n\n## Deliverable\nA markdown table with the columns Finding | Source URL | Date. No table if you find nothing."
        if done:
            body += f"\n\n## What we already have\n{make_table(done)}\n\nWe need at least one more source."
        done += [
            f for f in read_table(ticket("You're a web researcher.", body, [WEB_SEARCH])) if f not in done
        ]

    summary = ""
    size = ticket(
        OWNER,
        f"T-shirt size this request: {topic}\n\nSMALL = one fact to look up\nLARGE = a broad topic\n\nReply with just the size.",
    )
    if "SMALL" in size.upper()[:15]:
        work_on(topic)
        coverage = {topic: "well-covered" if board[topic] else "missing"}
    else:
        for card in bullets(
            ticket(
                OWNER,
                f"## Topic\n{topic}\n\n## Ask\nBreak it into 5-8 subtopics with no overlap and nothing left out (emerging and debated areas too). Bullet list, names only.",
                model=HUB_MODEL,
            )
        ) or [topic]:
            work_on(card)
        for sprint in range(2):
            retro = ticket(
                OWNER,
                f"## Topic\n{topic}\n\n## Done so far\n"
                + "\n".join(f"- {c}" for c in board)
                + "\n\n## Ask\nWhat areas of the topic are we missing (emerging and debated too)? Bullet list, names only. Say 'All covered' if nothing.",
                model=HUB_MODEL,
            )
            backlog = [c for c in board if rag_status(board[c]) != "well-covered"]
            backlog += [c for c in bullets(retro) if c.lower() not in map(str.lower, board)][
                : max(0, 12 - len(board))
            ]
            before = sum(map(len, board.values()))
            for card in backlog:
                work_on(card)
            if before == sum(map(len, board.values())):
                break
        coverage = {c: rag_status(f) for c, f in board.items()}
        if any(board.values()):
            summary = ticket(
                "You write exec summaries from the findings you're handed.",
                f"Summarize our research on {topic}. Call out sources that disagree.\n\n"
                + "\n\n".join(f"### {c}\n{make_table(f)}" for c, f in board.items() if f),
            )
    risks = [f"{c}: {s}" for c, s in coverage.items() if s != "well-covered"] + blockers
    return report_of(
        topic,
        sections_of(summary, board) + ([Section(title="Gaps", text="\n".join(risks))] if risks else []),
        coverage,
    )
