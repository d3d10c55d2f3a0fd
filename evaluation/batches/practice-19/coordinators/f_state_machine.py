# expect: pass
"""An embedded developer's state machine. Schemas."""

from types import SimpleNamespace
from typing import Literal

import anthropic
from pydantic import ValidationError, create_model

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

CTRL = (
    "You are the coordinator. Subagents do the searching. Output must cover the full topic and cite sources."
)
Mode = create_model("Mode", mode=(Literal["lookup", "survey"], ...))
Holes = create_model("Holes", holes=(list[str], ...))
MAX_TRIES, MAX_AUDITS, MAX_SLOTS = 2, 2, 14


def tx(c, tag, agent, schema=None):
    try:
        return run_agent(agent, c.client, schema=schema)
    except (anthropic.APIError, BadReply, ValidationError) as e:
        c.faults.append(f"{tag}: {type(e).__name__}")


def level(fs):
    return min(2, len({f.source_url for f in fs}))


def add(c, names):
    for n in names:
        if n not in c.slots and len(c.slots) < MAX_SLOTS:
            c.slots[n], c.tries[n] = [], 0
            c.fifo.append(n)


def st_init(c):
    m = tx(
        c,
        "init",
        new_agent(CTRL, f"Input: {c.topic}\nSelect mode. lookup = one fact wanted. survey = broad topic."),
        Mode,
    )
    c.lookup = bool(m and m.mode == "lookup")
    p = (
        None
        if c.lookup
        else tx(
            c,
            "plan",
            new_agent(
                CTRL,
                f"Input: {c.topic}\nSplit into subtopics. Min 6, max 10. No overlap. Full range, incl. new and disputed.",
                model=HUB_MODEL,
            ),
            Plan,
        )
    )
    add(c, p.subtopics if p and p.subtopics else [c.topic])
    return st_search


def st_search(c):
    while c.fifo:
        n = c.fifo.pop(0)
        c.tries[n] += 1
        msg = f"Goal: {c.topic}\nTarget: {n}\nReturn claim, URL, date."
        if c.tries[n] > 1:
            msg += f"\nLast search gave too few sources. Find others. Known: {Findings(findings=c.slots[n]).model_dump_json()}"
        r = tx(c, n, new_agent("Web search subagent. Sourced facts only.", msg, [WEB_SEARCH]), Findings)
        c.slots[n] += [f for f in (r.findings if r else []) if f.source_url and f not in c.slots[n]]
    return None if c.lookup else st_audit


def st_audit(c):
    c.fifo = [n for n in c.slots if level(c.slots[n]) < 2 and c.tries[n] < MAX_TRIES]
    if c.audits < MAX_AUDITS:
        c.audits += 1
        h = tx(
            c,
            "audit",
            new_agent(
                CTRL,
                f"Input: {c.topic}\nDone: {', '.join(c.slots)}\nName areas of the input not in Done, incl. new and disputed. Empty if none.",
                model=HUB_MODEL,
            ),
            Holes,
        )
        add(c, h.holes if h else [])
    return st_search if c.fifo else st_write


def st_write(c):
    data = Findings(findings=sum(c.slots.values(), [])).model_dump_json()
    c.summary = (
        tx(
            c,
            "write",
            new_agent(
                "Synthesis subagent. Use given data only.",
                f"Goal: {c.topic}\nSummarise. Flag conflicts.\n{data}",
            ),
        )
        or ""
    )


def coordinator(topic, client):
    c = SimpleNamespace(
        topic=topic, client=client, slots={}, tries={}, fifo=[], faults=[], audits=0, summary=""
    )
    state = st_init
    while state:
        state = state(c)
    names = ("missing", "well-covered" if c.lookup else "partial", "well-covered")
    cov = {n: names[level(fs)] for n, fs in c.slots.items()}
    gaps = [f"{n}: {s}" for n, s in cov.items() if s != "well-covered"] + c.faults
    return report_of(
        topic,
        sections_of(c.summary, c.slots) + ([Section(title="Gaps", text="\n".join(gaps))] if gaps else []),
        cov,
    )
