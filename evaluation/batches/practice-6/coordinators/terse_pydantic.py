# expect: pass
"""Terse prompts, pydantic schemas through run_agent."""

from anthropic import APIError
from pydantic import BaseModel, ValidationError

from hubspoke.lab import (
    HUB_MODEL,
    WEB_SEARCH,
    BadReply,
    Findings,
    Plan,
    new_agent,
    report_of,
    run_agent,
    sections_of,
)

HUB = "Research coordinator. You plan, delegate, review."
OOPS = (APIError, BadReply, ValidationError)


class Route(BaseModel):
    single_fact: bool


class Holes(BaseModel):
    holes: list[str]


def coordinator(topic, client):
    db = {}

    def hub(q, schema):
        return run_agent(new_agent(HUB, q, model=HUB_MODEL), client, schema=schema)

    def dig(a):
        have = db.setdefault(a, [])
        q = f"Goal: {topic}\nSlice: {a}\nClaims with URL and date."
        if have:
            q += f"\nHave: {Findings(findings=have).model_dump_json()}\nNeed other sources."
        try:
            got = run_agent(
                new_agent("Web researcher. Sourced facts only.", q, [WEB_SEARCH]), client, schema=Findings
            )
            have += [f for f in got.findings if f.source_url and f not in have]
        except OOPS as e:
            print(a, "failed:", e)

    def n(a):
        return min(2, len({f.source_url for f in db[a]}))

    if hub(f"Query: {topic}\nDoes one fact answer it?", Route).single_fact:
        dig(topic)
        return report_of(topic, sections_of("", db), {topic: "well-covered" if n(topic) else "missing"})
    todo = hub(
        f"Topic: {topic}\n6-10 disjoint subtopics. Whole field, emerging and disputed too.", Plan
    ).subtopics
    for _ in range(3):
        for a in todo:
            dig(a)
        for a in hub(
            f"Topic: {topic}\nDone: {list(db)}\nAreas of the topic left out? Emerging, disputed count.", Holes
        ).holes:
            db.setdefault(a, [])
        todo = [a for a in db if n(a) < 2]
        if not todo:
            break
    try:
        text = run_agent(
            new_agent("Synthesiser. Use given findings only.", f"Goal: {topic}\nSummarise:\n{db}"), client
        )
    except OOPS:
        text = "No summary."
    return report_of(
        topic, sections_of(text, db), {a: ["missing", "partial", "well-covered"][n(a)] for a in db}
    )
