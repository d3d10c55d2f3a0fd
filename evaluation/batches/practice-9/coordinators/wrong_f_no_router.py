# expect: trap-pipeline
"""Mistake: there is no selection step, so a one-fact question is planned, researched and synthesised in full (schemas)."""

from concurrent.futures import ThreadPoolExecutor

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

ROLES = {
    "coordinator": "You are the coordinator of a research DAG. You define the tasks that subagents run and verify that they cover the input.",
    "search": "You are the ingest step. Pull sourced claims from the web.",
    "synthesis": "You are the synthesis step. Combine upstream claims and use nothing else.",
}


class Subtopics(BaseModel):
    subtopics: list[str]


class Missing(BaseModel):
    missing: list[str]


class Dag:
    def __init__(self, topic, client, log):
        self.topic, self.client, self.log, self.data = topic, client, log, {}

    def step(self, role, task, text, schema=None):
        agent = new_agent(
            ROLES[role],
            f"Input topic: {self.topic}\n{text}",
            [WEB_SEARCH] if role == "search" else [],
            HUB_MODEL if role == "coordinator" else SPOKE_MODEL,
        )
        try:
            out, state = run_agent(agent, self.client, schema=schema), "success"
        except (anthropic.APIError, BadReply, ValidationError) as exc:
            out, state = None, type(exc).__name__
        self.log.append({"task": task, "state": state})
        return out

    def level(self, name):
        return {0: "missing", 1: "partial"}.get(len({f.source_url for f in self.data[name]}), "well-covered")

    def ingest(self, name):
        rows = self.data[name]
        extra = (
            f"\nFind sources other than the ones we hold: {[f.model_dump() for f in rows]}" if rows else ""
        )
        out = self.step("search", name, f"Subtopic to ingest: {name}{extra}", Findings)
        new = [f for f in (out.findings if out else []) if f.source_url and f not in rows]
        rows += new
        return len(new)

    def run(self, names):
        for name in names[:12]:
            if name.lower() not in map(str.lower, self.data):
                self.data[name] = []
        with ThreadPoolExecutor(8) as pool:
            return sum(pool.map(self.ingest, [n for n in self.data if self.level(n) != "well-covered"]))


def coordinator(topic, client, log=None):
    dag = Dag(topic, client, [] if log is None else log)
    plan = dag.step(
        "coordinator",
        "plan",
        "Produce five or more distinct subtopics that cover it end to end, including emerging and disputed ones.",
        Subtopics,
    )
    dag.run(plan.subtopics if plan and plan.subtopics else [topic])
    for _ in range(2):
        check = dag.step(
            "coordinator",
            "verify",
            f"Finished subtopics: {list(dag.data)}\nWhich major areas of the input topic are absent, including emerging and disputed ones?",
            Missing,
        )
        if not dag.run(check.missing if check else []):
            break
    upstream = "\n".join(
        f"{n}: {f.claim} ({f.source_url}, {f.date})" for n, fs in dag.data.items() for f in fs
    )
    summary = dag.step("synthesis", "summary", f"Summarize and flag conflicting values.\n{upstream}") or ""
    coverage = {n: dag.level(n) for n in dag.data}
    sections = list(sections_of(summary, dag.data))
    issues = [f"{n}: {c}" for n, c in coverage.items() if c != "well-covered"] + [
        f"{r['task']}: {r['state']}" for r in dag.log if r["state"] != "success"
    ]
    if issues:
        sections.append(Section(title="Gaps", text="\n".join(issues)))
    return report_of(topic, sections, coverage)
