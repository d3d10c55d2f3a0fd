# expect: pass
"""Markdown task lists for plan and review; Markdown links for sources."""

import re
from concurrent.futures import ThreadPoolExecutor, as_completed

import anthropic

from hubspoke.lab import HUB_MODEL, WEB_SEARCH, BadReply, Section, new_agent, report_of, run_agent

PM = "You coordinate a research sprint and keep its checklist."


def unchecked(md):
    return [x.strip() for x in re.findall(r"- \[ \] (.+)", md)]


def link_targets(md):
    return sorted({u.rstrip(".,") for u in re.findall(r"https?://[^\s)\]]+", md)})


def work_ticket(epic, ticket, comments, client):
    body = f"Epic: {epic}\nTicket: research {ticket}\nDone when: each fact is a bullet ending in a Markdown link [title](url) and a date."
    if comments:
        body += f"\nReopened because it has one source only. Already found:\n{comments}"
    return run_agent(
        new_agent("You pick up research tickets and solve them with web search.", body, [WEB_SEARCH]), client
    )


def sprint(epic, tickets, board, client):
    with ThreadPoolExecutor(5) as pool:
        running = {pool.submit(work_ticket, epic, t, board[t], client): t for t in tickets}
        for future in as_completed(running):
            try:
                result = future.result()
            except (anthropic.APIError, BadReply):
                continue
            if link_targets(result):
                board[running[future]] += result + "\n"


def coordinator(topic, client):
    def pm(text):
        return run_agent(new_agent(PM, text, model=HUB_MODEL), client)

    top = []
    if (
        "small"
        in pm(
            f"Size this request: {topic}\nSay small if it is one fact, or large if it is a broad topic. One word."
        ).lower()
    ):
        board = {topic: ""}
        sprint(topic, [topic], board, client)
    else:
        board = dict.fromkeys(
            unchecked(
                pm(
                    f"Write a checklist of 6+ separate subtopics that cover all of {topic}, with emerging and disputed areas. Format: - [ ] Short name"
                )
            ),
            "",
        )
        for _ in range(3):
            tickets = [t for t in board if len(link_targets(board[t])) < 2]
            if not tickets:
                break
            sprint(topic, tickets, board, client)
            ticked = "\n".join(f"- [x] {t}" for t in board)
            for t in unchecked(
                pm(
                    f"Topic: {topic}\nResearched:\n{ticked}\nIs any area of the topic itself missing, such as an emerging or disputed one? Add each as - [ ] Short name. Otherwise say LGTM."
                )
            ):
                board.setdefault(t, "")
        top = [
            Section(
                title="Summary",
                text=run_agent(
                    new_agent(
                        "You write summaries from supplied findings.",
                        f"Summarise for {topic}:\n" + "".join(board.values()),
                    ),
                    client,
                ),
            )
        ]
    coverage = {
        t: {0: "missing", 1: "partial"}.get(len(link_targets(x)), "well-covered") for t, x in board.items()
    }
    return report_of(
        topic,
        top + [Section(title=t, text=x, sources=link_targets(x)) for t, x in board.items() if x],
        coverage,
    )
