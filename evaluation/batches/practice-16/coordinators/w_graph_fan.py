# expect: pass
"""I normally use LangGraph, so this is a little state graph: each node returns the next node."""

from typing import Literal

import anthropic
from pydantic import BaseModel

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

SUPERVISOR = (
    "You are a supervisor managing a team of research workers. Your goal is a thorough, cited report."
)


class RouteQuery(BaseModel):
    next: Literal["quick_answer", "full_research"]


class Outline(BaseModel):
    sections: list[str]


class Reflection(BaseModel):
    is_sufficient: bool
    knowledge_gaps: list[str]


def invoke(state, agent, schema=None):
    try:
        return run_agent(agent, state["client"], schema=schema)
    except (anthropic.APIError, BadReply, ValueError) as e:
        state["errors"].add(f"Worker error: {e}")


def n_sources(notes):
    return len({f.source_url for f in notes if f.source_url})


def router(state):
    out = invoke(
        state,
        new_agent(
            SUPERVISOR,
            f"Route the user question: quick_answer for a one-fact question, full_research for anything open-ended.\n\nQuestion: {state['topic']}",
        ),
        RouteQuery,
    )
    if out and out.next == "quick_answer":
        state.update(quick=True, notes={state["topic"]: []})
        return researcher
    return planner


def planner(state):
    out = invoke(
        state,
        new_agent(
            SUPERVISOR,
            f"Generate an outline for a report on {state['topic']}. Each section is a short subtopic name. Be comprehensive (5+), and don't skip emerging or disputed areas. No intro or conclusion.",
            model=HUB_MODEL,
        ),
        Outline,
    )
    state["notes"] = {s: [] for s in (out.sections[:12] if out else [state["topic"]])}
    return researcher


def researcher(state):
    gained = False
    for name, notes in state["notes"].items():
        if n_sources(notes) >= 2:
            continue
        prompt = f"<goal>{state['topic']}</goal>\n<subtopic>{name}</subtopic>\nSearch the web for your subtopic and return cited findings."
        if notes:
            prompt += f"\n<already_known>{Findings(findings=notes).model_dump_json()}</already_known>\nFind new sources."
        out = invoke(state, new_agent("You are a web research worker.", prompt, [WEB_SEARCH]), Findings)
        for f in out.findings if out else []:
            if f not in notes:
                notes.append(f)
                gained = True
    state["loops"] += 1
    if state["quick"]:
        return None
    return reflect if state["loops"] == 1 or (gained and state["loops"] < 3) else writer


def reflect(state):
    out = invoke(
        state,
        new_agent(
            SUPERVISOR,
            f"We are researching {state['topic']}. Sections so far: {list(state['notes'])}. Reflect: which subtopics are we missing, emerging and disputed ones included? Give short names only.",
            model=HUB_MODEL,
        ),
        Reflection,
    )
    for gap in out.knowledge_gaps[:6] if out else []:
        if gap.lower() not in [k.lower() for k in state["notes"]]:
            state["notes"][gap] = []
    return researcher if any(n_sources(n) < 2 for n in state["notes"].values()) else writer


def writer(state):
    context = "\n".join(
        f"{k}: {f.claim} [{f.source_url}, {f.date}]" for k, v in state["notes"].items() for f in v
    )
    if context:
        state["summary"] = (
            invoke(
                state,
                new_agent(
                    "You are a report writer. Use only the provided context.",
                    f"Summarize the research on {state['topic']}, noting where sources disagree.\n<context>\n{context}\n</context>",
                ),
            )
            or ""
        )


def coordinator(topic, client):
    state = dict(topic=topic, client=client, notes={}, errors=set(), loops=0, quick=False, summary="")
    node = router
    while node:
        node = node(state)
    enough = 1 if state["quick"] else 2
    coverage = {
        k: "well-covered" if n_sources(v) >= enough else "partial" if n_sources(v) else "missing"
        for k, v in state["notes"].items()
    }
    sections = sections_of(state["summary"], state["notes"])
    gaps = [f"{k} ({v})" for k, v in coverage.items() if v != "well-covered"] + sorted(state["errors"])
    if gaps:
        sections.append(Section(title="Gaps", text="; ".join(gaps)))
    return report_of(topic, sections, coverage)
