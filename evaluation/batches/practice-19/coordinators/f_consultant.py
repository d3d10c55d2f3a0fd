# expect: pass
"""A strategy consultant: issue tree, workstreams with key questions, desk research plus data room. Schemas."""

from typing import Literal

import anthropic
from pydantic import BaseModel, ValidationError

from hubspoke.lab import (
    DOCUMENTS_TOOL,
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

EM = "You're the engagement manager coordinating a team of analysts. Think MECE. The client expects no white space and a source for every number."


class Sizing(BaseModel):
    effort: Literal["quick_answer", "full_study"]


class Workstream(BaseModel):
    name: str
    key_question: str


class IssueTree(BaseModel):
    workstreams: list[Workstream]


def coordinator(topic, client):
    web, room, caveats = {}, {}, []

    def staff(who, agent, schema=None, otherwise=None):
        try:
            return run_agent(agent, client, schema=schema)
        except (anthropic.APIError, BadReply, ValidationError) as e:
            caveats.append(f"{who} did not deliver ({type(e).__name__}).")
            return otherwise

    def analyst(w, book, role, tool):
        so_far = book.get(w.name, [])
        ask = f"Client ask: {topic}\nYour workstream: {w.name}\nKey question: {w.key_question}\nBring back a fact base with URLs and dates."
        if so_far:
            ask += (
                "\nAlready in the deck; triangulate with new sources:\n"
                + Findings(findings=so_far).model_dump_json()
            )
        got = staff(w.name, new_agent(role, ask, [tool]), Findings, Findings(findings=[])).findings
        book[w.name] = so_far + [f for f in got if f.source_url and f not in so_far]

    desk = lambda w: analyst(
        w, web, "You're a desk research analyst working from the public web.", WEB_SEARCH
    )
    tree = lambda ask: staff(
        "Scoping",
        new_agent(EM, f"Client ask: {topic}\n{ask}", model=HUB_MODEL),
        IssueTree,
        IssueTree(workstreams=[]),
    ).workstreams[:9]
    facts = lambda n: web[n] + [f for f in room.get(n, []) if f not in web[n]]
    status = lambda n: ("missing", "partial", "well-covered")[min(2, len({f.source_url for f in facts(n)}))]
    whole = Workstream(name=topic, key_question=topic)

    size = staff(
        "Sizing",
        new_agent(
            EM, f"Client ask: {topic}\nSize it: quick_answer if it's one data point, full_study otherwise."
        ),
        Sizing,
        Sizing(effort="full_study"),
    )
    if size.effort == "quick_answer":
        desk(whole)
        return report_of(
            topic, sections_of(" ".join(caveats), web), {topic: "well-covered" if web[topic] else "missing"}
        )
    streams = {}
    for phase in (1, 2):
        new = (
            (
                tree(
                    "Break it into 6-9 MECE workstreams with short names. Include frontier and debated areas."
                )
                or [whole]
            )
            if phase == 1
            else tree(
                f"Staffed so far: {', '.join(streams)}\nWhere's the white space? Return only workstreams that are missing, frontier and debated areas included; none is a fine answer."
            )
        )
        for w in new:
            if w.name not in streams:
                streams[w.name] = w
                desk(w)
                analyst(
                    w,
                    room,
                    "You're a document analyst working through the client's data room.",
                    DOCUMENTS_TOOL,
                )
    for n, w in streams.items():
        if status(n) != "well-covered":
            desk(w)
    base = {n: facts(n) for n in streams}
    memo = staff(
        "Synthesis",
        new_agent(
            "You write executive summaries, answer first, from the fact base only.",
            f"Client ask: {topic}\nWrite the exec summary and flag numbers that don't tie out.\n"
            + Findings(findings=sum(base.values(), [])).model_dump_json(),
        ),
        otherwise="",
    )
    caveats += [f"{n} is {status(n)}." for n in streams if status(n) != "well-covered"]
    return report_of(
        topic,
        sections_of(memo, base) + ([Section(title="Gaps", text=" ".join(caveats))] if caveats else []),
        {n: status(n) for n in streams},
    )
