# expect: pass
"""A startup founder who read lesson 12 first: the model drives and code keeps the books."""

from concurrent.futures import ThreadPoolExecutor

import anthropic
from pydantic import ValidationError

from hubspoke.lab import (
    HUB_MODEL,
    WEB_SEARCH,
    BadReply,
    Findings,
    Section,
    new_agent,
    report_of,
    run_agent,
    sections_of,
)

SYSTEM = """You're the coordinator of a research team; you never research yourself.
For a one-fact question, dispatch exactly one researcher. For a broad topic, dispatch one researcher per subtopic,
at least six, covering the whole thing including emerging and disputed areas. When results are back, compare them with
the topic itself: dispatch for any area you missed, and once more (same name) for any subtopic with under two sources.
Leave well-covered subtopics alone. Stop when nothing more can be gained."""
TOOL = {
    "name": "dispatch_researcher",
    "description": "Send a fresh web research subagent after one subtopic. Returns its findings.",
    "input_schema": {
        "type": "object",
        "properties": {"subtopic": {"type": "string", "description": "Short name"}},
        "required": ["subtopic"],
    },
}


def coordinator(topic, client):
    book, runs, issues = {}, {}, []

    def rating(s):
        return ["missing", "partial", "well-covered"][min(2, len({f.source_url for f in book[s]}))]

    def dispatch(s):
        known = book.setdefault(s, [])
        runs[s] = runs.get(s, 0) + 1
        if runs[s] > 2 or rating(s) == "well-covered" or len(book) > 16:
            return f"{s}: closed, no more searches."
        brief = f"Big picture: {topic}\nYou own: {s}\nGet me facts with URLs and dates."
        if known:
            brief += (
                "\nWe've got these already, find other sources:\n"
                + Findings(findings=known).model_dump_json()
            )
        try:
            got = run_agent(
                new_agent("You're a web researcher. Only report what you can link.", brief, [WEB_SEARCH]),
                client,
                schema=Findings,
            )
        except (anthropic.APIError, BadReply, ValidationError) as e:
            issues.append(f"Search on {s} failed ({type(e).__name__}).")
            return issues[-1]
        known += [f for f in got.findings if f.source_url and f not in known]
        return f"{s}: {rating(s)}\n{Findings(findings=known).model_dump_json()}"

    chat, last = [{"role": "user", "content": topic}], ""
    for _ in range(6):
        try:
            r = client.messages.create(
                model=HUB_MODEL, max_tokens=8000, system=SYSTEM, tools=[TOOL], messages=chat
            )
        except anthropic.APIError as e:
            issues.append(f"Coordination stopped early ({type(e).__name__}).")
            break
        last = "".join(b.text for b in r.content if b.type == "text")
        if r.stop_reason != "tool_use":
            break
        calls = [b for b in r.content if b.type == "tool_use"]
        with ThreadPoolExecutor(8) as pool:
            outs = list(pool.map(lambda b: dispatch(b.input.get("subtopic", topic)), calls))
        chat += [
            {"role": "assistant", "content": r.content},
            {
                "role": "user",
                "content": [
                    {"type": "tool_result", "tool_use_id": b.id, "content": o} for b, o in zip(calls, outs)
                ],
            },
        ]
    cov = {s: "well-covered" if len(book) == 1 and book[s] else rating(s) for s in book}
    if len(book) > 1:
        try:
            last = run_agent(
                new_agent(
                    "You're a synthesis writer. Stick to the findings.",
                    f"Write the TL;DR on {topic}. Call out conflicting numbers.\n"
                    + Findings(findings=sum(book.values(), [])).model_dump_json(),
                ),
                client,
            )
        except (anthropic.APIError, BadReply):
            issues.append("The writer failed.")
    issues += [f"{s} is {c}." for s, c in cov.items() if c != "well-covered"]
    return report_of(
        topic,
        sections_of(last, book) + ([Section(title="Gaps", text=" ".join(issues))] if issues else []),
        cov,
    )
