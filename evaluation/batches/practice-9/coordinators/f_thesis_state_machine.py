# expect: pass
"""A computer-science master's student: an explicit state machine, formal prompts, and a rubric-style schema."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from typing import Literal

import anthropic
from pydantic import BaseModel, ValidationError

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

SUPERVISOR = "You act as the coordinator of a scoping review. Your objective is maximal coverage of the field, achieved by delegating to subagents."
RETRIEVER = "You act as a retrieval subagent. Consult the web and extract attributable claims."
AGGREGATOR = (
    "You act as a synthesis subagent. Integrate the supplied evidence; external knowledge is not admissible."
)


class Scope(BaseModel):
    label: Literal["social", "factoid", "survey"]


class Taxonomy(BaseModel):
    categories: list[str]


class Row(BaseModel):
    area: str
    already_investigated: bool


class Rubric(BaseModel):
    areas: list[Row]


@dataclass
class State:
    topic: str
    client: object
    log: list
    frontier: list = field(default_factory=list)
    corpus: dict = field(default_factory=dict)
    faults: dict = field(default_factory=dict)
    iteration: int = 0
    threshold: int = 2
    abstract: str = ""

    def query(self, name, system, prompt, schema=None, model=SPOKE_MODEL, tools=()):
        try:
            value = run_agent(new_agent(system, prompt, list(tools), model), self.client, schema=schema)
            self.faults.pop(name, None)
        except (anthropic.APIError, BadReply, ValidationError) as e:
            value, self.faults[name] = None, type(e).__name__
        self.log.append({"iteration": self.iteration, "task": name, "fault": self.faults.get(name)})
        return value

    def support(self, c):
        return len({f.source_url for f in self.corpus[c]})

    def enqueue(self, names):
        for n in names:
            if (
                n.casefold() not in {k.casefold() for k in [*self.corpus, *self.frontier]}
                and len(self.frontier) < 12
            ):
                self.frontier.append(n)


def classify(s):
    scope = s.query(
        "classification",
        SUPERVISOR,
        f"Assign a label to the query: social (no information need), factoid (a single fact suffices), or survey (several aspects must be investigated).\nQuery: {s.topic}",
        Scope,
    )
    if scope and scope.label == "social":
        s.abstract = s.query("reply", SUPERVISOR, s.topic) or ""
        return None
    if scope and scope.label == "factoid":
        s.threshold, s.frontier = 1, [s.topic]
        return retrieve
    return decompose


def decompose(s):
    t = s.query(
        "decomposition",
        SUPERVISOR,
        f"Construct a flat taxonomy of the following field: {s.topic}\nIt should have no fewer than five concisely named categories, be collectively exhaustive, and extend to emerging or contested categories.",
        Taxonomy,
        HUB_MODEL,
    )
    s.enqueue(t.categories if t and t.categories else [s.topic])
    return retrieve


def retrieve(s):
    def one(c):
        prompt = f"Field under review: {s.topic}\nCategory to investigate: {c}\nFor each claim, state the source URL and the publication date."
        if s.corpus.get(c):
            prompt += (
                "\nThe following evidence is already known and lacks corroboration; additional sources are required.\n"
                + Findings(findings=s.corpus[c]).model_dump_json()
            )
        return s.query(c, RETRIEVER, prompt, Findings, tools=[WEB_SEARCH])

    with ThreadPoolExecutor(5) as pool:
        replies = list(pool.map(one, s.frontier))
    delta = 0
    for c, reply in zip(s.frontier, replies):
        old = s.corpus.setdefault(c, [])
        new = [f for f in (reply.findings if reply else []) if f.source_url and f not in old]
        old.extend(new)
        delta += len(new)
    s.iteration += 1
    if s.threshold == 1:
        return None
    converged = s.iteration > 1 and delta == 0
    return synthesise if converged or s.iteration == 3 else evaluate


def evaluate(s):
    rubric = s.query(
        "evaluation",
        SUPERVISOR,
        f"Field under review: {s.topic}\nCategories investigated: {'; '.join(s.corpus)}\nIndependently enumerate the principal areas of the field, emerging and contested ones included, and indicate for each whether it was already investigated (under any name).",
        Rubric,
        HUB_MODEL,
    )
    s.frontier = [c for c in s.corpus if s.support(c) < 2]
    s.enqueue(r.area for r in (rubric.areas if rubric else []) if not r.already_investigated)
    return retrieve if s.frontier else synthesise


def synthesise(s):
    evidence = "\n".join(
        f"{c}: {Findings(findings=fs).model_dump_json()}" for c, fs in s.corpus.items() if fs
    )
    if evidence:
        s.abstract = (
            s.query(
                "synthesis",
                AGGREGATOR,
                f"Field under review: {s.topic}\nCompose an abstract of the evidence. Report contradictory results side by side, with their sources.\n{evidence}",
            )
            or ""
        )
    return None


def coordinator(topic, client, log=None):
    s, step = State(topic, client, [] if log is None else log), classify
    while step:
        step = step(s)
    if not s.corpus:
        return report_of(topic, [Section(title="Reply", text=s.abstract)], {})
    coverage = {
        c: "missing" if not s.support(c) else "partial" if s.support(c) < s.threshold else "well-covered"
        for c in s.corpus
    }
    limits = [f"{c}: {v}." for c, v in coverage.items() if v != "well-covered"] + [
        f"{k}: task failed ({v})." for k, v in s.faults.items()
    ]
    tail = [Section(title="Gaps", text="\n".join(limits))] if limits else []
    return report_of(topic, [*sections_of(s.abstract, s.corpus), *tail], coverage)
