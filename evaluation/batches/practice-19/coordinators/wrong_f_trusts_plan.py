# expect: trap-narrow
"""A project manager. Mistake: coverage is compared only with the first plan, so areas that it left out are never added."""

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

PM = "You coordinate a research project. Deliver the full scope, with sources."


class Intake(BaseModel):
    single_fact_request: bool


def coordinator(topic, client):
    risks = []

    def task(agent, schema=None):
        try:
            return run_agent(agent, client, schema=schema)
        except (anthropic.APIError, BadReply, ValidationError) as e:
            risks.append(f"A task failed: {type(e).__name__}.")

    def deliver(package, done):
        brief = f"Project: {topic}\nWork package: {package}\nDeliverable: findings with URL and date."
        if done:
            brief += "\nDelivered already; add further sources:\n" + Findings(findings=done).model_dump_json()
        r = task(new_agent("You are a web researcher.", brief, [WEB_SEARCH]), Findings)
        return done + [f for f in (r.findings if r else []) if f.source_url and f not in done]

    rag = lambda fs: ["missing", "partial", "well-covered"][min(2, len({f.source_url for f in fs}))]

    intake = task(new_agent(PM, f"Request: {topic}\nDoes this ask for a single fact?"), Intake)
    if intake and intake.single_fact_request:
        fs = deliver(topic, [])
        return report_of(topic, sections_of("", {topic: fs}), {topic: "well-covered" if fs else "missing"})
    wbs = task(
        new_agent(
            PM,
            f"Project: {topic}\nBreak it down into at least six subtopics covering the entire scope, including emerging and disputed areas.",
            model=HUB_MODEL,
        ),
        Plan,
    )
    board = {p: deliver(p, []) for p in dict.fromkeys(wbs.subtopics if wbs else [topic])}
    board = {p: fs if rag(fs) == "well-covered" else deliver(p, fs) for p, fs in board.items()}
    text = task(
        new_agent(
            "You write summaries from supplied findings.",
            f"Summarise for the sponsor of '{topic}', noting conflicts.\n"
            + Findings(findings=sum(board.values(), [])).model_dump_json(),
        )
    )
    risks += [f"{p} is {rag(fs)}." for p, fs in board.items() if rag(fs) != "well-covered"]
    return report_of(
        topic,
        sections_of(text or "", board) + ([Section(title="Gaps", text=" ".join(risks))] if risks else []),
        {p: rag(fs) for p, fs in board.items()},
    )
