# expect: pass
"""Show, don't tell: prompts teach their format by example. The review is a tick-list."""

import re
from collections import defaultdict, deque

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

TEACHER = "You coordinate a group research project. Copy the layout of the examples, never their content."

SORT = """Label the last query as narrow (one fact) or wide (a whole subject). Reply with the label alone.

Query: How tall is the Eiffel Tower?
Label: narrow

Query: the history of jazz
Label: wide

Query: {topic}
Label:"""

PLAN = """Make a to-do list of at least five subtopics that cover all of this topic, with newer and debated areas as well.
Topic: {topic}

Example layout:
- [ ] First short name
- [ ] Second short name"""

MARK = """Topic: {topic}
Here is our checklist so far:
{ticked}

Think about the whole topic. Add an unticked line, "- [ ] short name", for each major area that is missing (newer and debated areas count). Add nothing if the list is complete."""

FIND = """Our project is about: {topic}
Your part: {part}
{known}
Search, then write each fact on its own line in the layout of this example:
The fact goes here. :: https://example.org/page :: 2020-01-31

If you find no sources, just tell me that."""


def coordinator(topic, client):
    board, tries, trouble = {}, defaultdict(int), {}

    def say(job, agent):
        try:
            return run_agent(agent, client)
        except (anthropic.APIError, BadReply) as e:
            trouble[job] = type(e).__name__
            return ""

    def unticked(job, prompt):
        boxes = re.findall(r"\[ \]\s*(.+)", say(job, new_agent(TEACHER, prompt, model=HUB_MODEL)))
        return [
            b for b in dict.fromkeys(x.strip(" *") for x in boxes) if b.lower() not in map(str.lower, board)
        ][:10]

    def written(part):
        return "\n".join(f"{f.claim} :: {f.source_url} :: {f.date}" for f in board[part])

    def find(part):
        tries[part] += 1
        mine = board.setdefault(part, [])
        known = f"We already know this, and need a different source:\n{written(part)}\n" if mine else ""
        text = say(
            part,
            new_agent(
                "You are the group's web searcher.",
                FIND.format(topic=topic, part=part, known=known),
                [WEB_SEARCH],
            ),
        )
        for claim, url, date in re.findall(r"^(.+?)\s*::\s*(http\S+)\s*::[ \t]*(.*)$", text, re.M):
            if (f := Finding(claim=claim, source_url=url, date=date)) not in mine:
                mine.append(f)

    def grade(part):
        return ("missing", "partial", "well-covered")[min(2, len({f.source_url for f in board[part]}))]

    summary = ""
    if "narrow" in say("sorting", new_agent(TEACHER, SORT.format(topic=topic))).lower():
        find(topic)
        marks = {topic: "well-covered" if board[topic] else "missing"}
    else:
        queue, reviews = deque(unticked("planning", PLAN.format(topic=topic)) or [topic]), 0
        while queue:
            find(queue.popleft())
            if not queue and reviews < 2:
                reviews += 1
                queue.extend(p for p in board if grade(p) != "well-covered" and tries[p] < 2)
                queue.extend(
                    unticked(
                        "review", MARK.format(topic=topic, ticked="\n".join(f"- [x] {p}" for p in board))
                    )
                )
        marks = {p: grade(p) for p in board}
        if notes := "\n\n".join(f"{p}\n{written(p)}" for p in board if board[p]):
            summary = say(
                "summary",
                new_agent(
                    "You are the group's writer. You combine everyone's findings.",
                    f"Our project is about: {topic}\nSummarise these findings clearly, and mention any that contradict each other.\n\n{notes}",
                ),
            )
    todo = [f"{p} is {m}." for p, m in marks.items() if m != "well-covered"] + [
        f"{j} failed ({e})." for j, e in trouble.items()
    ]
    return report_of(
        topic, sections_of(summary, board) + [Section(title="Gaps", text=" ".join(todo))] * bool(todo), marks
    )
