# expect: pass
"""A LangGraph user: nodes that update a state and name the next node, with structured outputs."""

from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import anthropic
from pydantic import BaseModel, Field, ValidationError

from hubspoke.lab import (
    HUB_MODEL,
    SPOKE_MODEL,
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
    "You are a supervisor tasked with managing a team of research workers. Given a user request, "
    "decide what work to delegate and when the work is finished."
)
RESEARCHER = (
    "You are a research assistant with access to a web search tool. Ground every claim in a search result."
)
WRITER = "You are an expert technical writer. Answer using the provided context and nothing else."


class RouteQuery(BaseModel):
    """Route a user query to the cheapest path that can handle it."""

    needs_search: bool = Field(description="False for greetings and thanks")
    is_simple_question: bool = Field(description="True if a single fact answers the query")


class Topic(BaseModel):
    name: str = Field(description="Short section title")
    description: str = Field(description="One line on what the section covers")


class Outline(BaseModel):
    sections: list[Topic]


class Reflection(BaseModel):
    is_sufficient: bool
    knowledge_gaps: list[str] = Field(description="Short titles of areas absent from the outline")


def invoke(s, node, system, prompt, schema=None, tools=(), model=SPOKE_MODEL):
    try:
        output = run_agent(new_agent(system, prompt, list(tools), model), s.client, schema=schema)
    except (anthropic.APIError, BadReply, ValidationError) as e:
        s.errors[node] = repr(e)
        s.events.append({"node": node, "status": "error"})
        return None
    s.errors.pop(node, None)
    s.events.append({"node": node, "status": "ok"})
    return output


def n_sources(docs):
    return len({d.source_url for d in docs})


def enqueue(s, names):
    for name in names:
        if name.strip().lower() not in map(str.lower, s.docs):
            s.docs[name.strip()] = []


def router(s):
    r = invoke(s, "router", SUPERVISOR, f"Classify the user query.\n\nUser query: {s.topic}", RouteQuery)
    if r and not r.needs_search:
        s.answer = invoke(s, "respond", SUPERVISOR, s.topic) or ""
        return None
    if r and r.is_simple_question:
        s.enough = 1
        enqueue(s, [s.topic])
        return research
    return planner


def planner(s):
    prompt = (
        f"Generate the outline of a comprehensive report.\n\nReport topic: {s.topic}\n\n"
        "Use at least 5 and at most 9 sections, with no overlap. Cover established, emerging and disputed areas. "
        "Do not include an introduction or a conclusion."
    )
    outline = invoke(s, "planner", SUPERVISOR, prompt, Outline, model=HUB_MODEL)
    enqueue(s, [t.name for t in outline.sections] if outline and outline.sections else [s.topic])
    return research


def research(s):
    def send(name):
        prompt = f"Report topic: {s.topic}\nSection to research: {name}\nReturn claims with URL and publication date."
        if s.docs[name]:
            prompt += f"\n\nExisting context (one source only, find others):\n{[d.model_dump() for d in s.docs[name]]}"
        out = invoke(s, name, RESEARCHER, prompt, Findings, [WEB_SEARCH])
        return name, [d for d in out.findings if d.source_url] if out else []

    with ThreadPoolExecutor(8) as pool:
        updates = list(pool.map(send, [n for n, docs in s.docs.items() if n_sources(docs) < s.enough]))
    grew = False
    for name, docs in updates:
        for d in docs:
            if d not in s.docs[name]:
                s.docs[name].append(d)
                grew = True
    s.loops += 1
    if s.enough == 1:
        return None
    return reflect if s.loops == 1 or (grew and s.loops < 3) else write


def reflect(s):
    listing = "\n".join(f"- {name}" for name in s.docs)
    prompt = (
        f"Report topic: {s.topic}\n\nSections we have:\n{listing}\n\nReflect on the full breadth of the topic and "
        "identify knowledge gaps: whole areas, emerging or disputed ones too, that no section addresses."
    )
    r = invoke(s, "reflect", SUPERVISOR, prompt, Reflection, model=HUB_MODEL)
    enqueue(s, r.knowledge_gaps[:7] if r else [])
    return research if any(n_sources(d) < 2 for d in s.docs.values()) else write


def write(s):
    context = "\n".join(
        f"[{n}] {d.claim} | {d.source_url} | {d.date}" for n, docs in s.docs.items() for d in docs
    )
    if context:
        prompt = (
            f"Report topic: {s.topic}\n\nContext:\n{context}\n\nSynthesize the context into an executive summary. "
            "If sources contradict each other, present both values with their sources."
        )
        s.answer = invoke(s, "write", WRITER, prompt) or ""


def coordinator(topic, client, log=None):
    s = SimpleNamespace(topic=topic, client=client, docs={}, errors={}, loops=0, enough=2, answer="")
    s.events = log if log is not None else []
    node = router
    while node:
        node = node(s)
    coverage = {
        n: "missing" if not d else "well-covered" if n_sources(d) >= s.enough else "partial"
        for n, d in s.docs.items()
    }
    sections = list(sections_of(s.answer, s.docs)) if s.docs else [Section(title="Response", text=s.answer)]
    lines = [f"{n}: {c}" for n, c in coverage.items() if c != "well-covered"]
    lines += [f"Node '{n}' raised {e}" for n, e in s.errors.items()]
    if lines:
        sections.append(Section(title="Gaps", text="\n".join(lines)))
    return report_of(topic, sections, coverage)
