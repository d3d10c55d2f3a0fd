# expect: pass
"""LangGraph-style: each node mutates the state and names the next node."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field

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

SUPERVISOR = "You are a supervisor managing research workers. Aim for a complete, well-sourced report."


class Route(BaseModel):
    needs_search: bool
    is_simple_question: bool


class Outline(BaseModel):
    sections: list[str]


class Reflection(BaseModel):
    is_sufficient: bool
    knowledge_gaps: list[str]


@dataclass
class State:
    topic: str
    client: object
    web: dict = field(default_factory=dict)
    docs: dict = field(default_factory=dict)
    errors: dict = field(default_factory=dict)
    loops: int = 0
    simple: bool = False
    summary: str = ""

    def invoke(self, key, agent, schema=None):
        try:
            return run_agent(agent, self.client, schema=schema)
        except (anthropic.APIError, BadReply, ValidationError) as e:
            self.errors[key] = repr(e)

    def merged(self):
        return {k: v + [f for f in self.docs.get(k, []) if f not in v] for k, v in self.web.items()}

    def coverage(self):
        n = {k: len({f.source_url for f in v}) for k, v in self.merged().items()}
        return {
            k: "missing"
            if not c
            else "partial"
            if (c == 1 and not self.simple) or k in self.errors
            else "well-covered"
            for k, c in n.items()
        }


def route(s):
    r = s.invoke(
        "route",
        new_agent(
            SUPERVISOR,
            f"Decide how to handle the query. A simple question is one that a single fact answers.\nQuery: {s.topic}",
        ),
        Route,
    )
    if r and not r.needs_search:
        s.summary = s.invoke("reply", new_agent(SUPERVISOR, s.topic)) or ""
        return None
    if r and r.is_simple_question:
        s.simple, s.web = True, {s.topic: []}
        return research
    return plan


def plan(s):
    o = s.invoke(
        "plan",
        new_agent(
            SUPERVISOR,
            f"Draft the outline for a comprehensive report on {s.topic}. Use 5 to 8 distinct section names that together span the whole subject, including emerging and disputed areas. No intro or conclusion.",
            model=HUB_MODEL,
        ),
        Outline,
    )
    s.web = {k: [] for k in (o.sections[:9] if o else [s.topic])}
    return research


def research(s):
    def worker(name):
        task = (
            f"Report topic: {s.topic}\nSection to research: {name}\nGive every finding a source URL and date."
        )
        known = s.web[name]
        extra = (
            f"\nExisting findings, which need corroboration from new sources:\n{Findings(findings=known).model_dump_json()}"
            if known
            else ""
        )
        out = s.invoke(
            name, new_agent("You are a web research worker.", task + extra, [WEB_SEARCH]), Findings
        )
        known += [f for f in (out.findings if out else []) if f.source_url and f not in known]
        if not s.simple and name not in s.docs:
            out = s.invoke(
                f"documents on {name}",
                new_agent(
                    "You are a document analysis worker. Read the internal files.", task, [DOCUMENTS_TOOL]
                ),
                Findings,
            )
            s.docs[name] = [f for f in out.findings if f.source_url] if out else []

    with ThreadPoolExecutor(8) as pool:
        list(
            pool.map(
                worker, [k for k, c in s.coverage().items() if c != "well-covered" and k not in s.errors]
            )
        )
    s.loops += 1
    return None if s.simple else reflect if s.loops < 3 else write


def reflect(s):
    status = "\n".join(f"- {k}" for k in s.web)
    r = s.invoke(
        "reflect",
        new_agent(
            SUPERVISOR,
            f"Reflect on our research into {s.topic}. Sections so far:\n{status}\nIdentify knowledge gaps: whole areas of the topic, even emerging or disputed ones, with no section. Give each as a short section name.",
            model=HUB_MODEL,
        ),
        Reflection,
    )
    for gap in r.knowledge_gaps if r else []:
        if gap.lower() not in map(str.lower, s.web) and len(s.web) < 12:
            s.web[gap] = []
    return (
        research if any(c != "well-covered" and k not in s.errors for k, c in s.coverage().items()) else write
    )


def write(s):
    context = "\n".join(
        f"[{k}] {f.claim} ({f.source_url}, {f.date})" for k, v in s.merged().items() for f in v
    )
    if context:
        s.summary = (
            s.invoke(
                "write",
                new_agent(
                    "You are a synthesis worker. Stay grounded in the context.",
                    f"Context:\n{context}\n\nSummarize what we learned about {s.topic}, with citations. Where numbers conflict, show both.",
                ),
            )
            or ""
        )


def coordinator(topic, client):
    s, node = State(topic, client), route
    while node:
        node = node(s)
    sections = sections_of(s.summary, s.merged())
    gaps = [f"{k} is {c}." for k, c in s.coverage().items() if c != "well-covered"] + [
        f"Error in {k}: {e}" for k, e in s.errors.items()
    ]
    return report_of(
        topic, sections + ([Section(title="Gaps", text=" ".join(gaps))] if gaps else []), s.coverage()
    )
