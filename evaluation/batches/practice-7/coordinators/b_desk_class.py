# expect: pass
"""A careful student: one Desk class over the course's helpers, output schemas, web and document subagents."""

from concurrent.futures import ThreadPoolExecutor
from typing import Literal

import anthropic
from pydantic import BaseModel, ValidationError

from hubspoke.lab import (
    DOCUMENTS_TOOL,
    HUB_MODEL,
    SPOKE_MODEL,
    WEB_SEARCH,
    BadReply,
    Budget,
    Findings,
    Plan,
    Section,
    new_agent,
    report_of,
    run_agent,
    sections_of,
)

ROLES = {
    "coordinator": "You are the coordinator of a small research desk. You split work among subagents and "
    "make sure that the final report is complete, sourced and honest about what it lacks.",
    "web_search": "You are the desk's web search subagent. Never state anything you did not read in a source.",
    "document_analysis": "You are the desk's document analysis subagent. You read papers and internal files.",
    "synthesis": "You are the desk's synthesis subagent. You work only from the material handed to you.",
}
TOOLS = {"web_search": [WEB_SEARCH], "document_analysis": [DOCUMENTS_TOOL]}


class Triage(BaseModel):
    query_type: Literal["greeting", "single_fact", "broad_topic"]


class Overlooked(BaseModel):
    overlooked_areas: list[str]


class Digest(BaseModel):
    summary: str
    conflicts: list[str]


class Desk:
    def __init__(self, topic, client, log):
        self.topic, self.client, self.log = topic, client, log
        self.retries = Budget(4)
        self.web, self.files, self.errors = {}, {}, {}
        self.given_up = set()

    def run(self, role, task, brief, schema=None, big=False):
        while True:
            agent = new_agent(ROLES[role], brief, TOOLS.get(role, []), HUB_MODEL if big else SPOKE_MODEL)
            try:
                result = run_agent(agent, self.client, schema=schema)
            except (anthropic.APIError, BadReply, ValidationError) as error:
                status = getattr(error, "status_code", 500)
                permanent = getattr(error, "kind", "") == "permanent" or (
                    status < 500 and status not in (408, 409, 429)
                )
                self.log.append({"agent": role, "task": task, "outcome": type(error).__name__})
                if not permanent and self.retries.take():
                    continue
                if permanent:
                    self.given_up.add((role, task))
                self.errors[role, task] = f"{type(error).__name__}: {error}"
                return None
            self.errors.pop((role, task), None)
            self.log.append({"agent": role, "task": task, "outcome": "ok"})
            return result

    def investigate(self, name, with_files=True):
        brief = (
            f"Overall goal: {self.topic}\nThe subtopic assigned to you: {name}\n"
            "Give me each finding as one claim together with its source URL and its date."
        )
        if name not in self.web and with_files:
            read = self.run("document_analysis", name, brief, Findings)
            self.files[name] = read.findings if read else []
        if name in self.web:
            brief += "\nWe are still short of two independent sources on this, so look for new ones."
            if self.web[name]:  # web findings only: the files stay in the building
                brief += "\nWhat we already know:\n" + Findings(findings=self.web[name]).model_dump_json()
        got = self.run("web_search", name, brief, Findings)
        have = self.web.setdefault(name, [])
        fresh = [f for f in (got.findings if got else []) if f.source_url and f not in have]
        have += fresh
        return len(fresh)

    def evidence(self, name):
        return self.web[name] + [
            f for f in self.files.get(name, []) if f.source_url and f not in self.web[name]
        ]

    def status(self, name):
        count = len({f.source_url for f in self.evidence(name)})
        if ("web_search", name) in self.errors:
            count = min(count, 1)
        return ["missing", "partial", "well-covered"][min(count, 2)]

    def wave(self, names):
        unique = {}
        for name in names:
            unique.setdefault(name.strip().lower(), name.strip())
        with ThreadPoolExecutor(6) as pool:
            return sum(pool.map(self.investigate, unique.values()))

    def broad(self):
        ask = (
            f"Topic: {self.topic}\nBreak this into five to eight non-overlapping subtopics that span the whole "
            "of it, not forgetting emerging or disputed areas. Short names, please."
        )
        plan = self.run("coordinator", "plan", ask, Plan, big=True)
        self.wave(plan.subtopics[:10] if plan and plan.subtopics else [self.topic])
        for number in (1, 2):
            ask = (
                f"Topic: {self.topic}\nResearched so far: {'; '.join(self.web)}\nThinking about the topic as a "
                "whole, which major areas have we overlooked? Emerging and disputed ones count. The list may be empty."
            )
            review = self.run("coordinator", f"review {number}", ask, Overlooked, big=True)
            seen = {name.lower() for name in self.web}
            new = [a for a in (review.overlooked_areas if review else []) if a.strip().lower() not in seen]
            weak = [
                n
                for n in self.web
                if self.status(n) != "well-covered" and ("web_search", n) not in self.given_up
            ]
            if not self.wave(weak + new[:8]):
                break
        findings = {name: self.evidence(name) for name in self.web}
        coverage = {name: self.status(name) for name in self.web}
        if not any(findings.values()):
            return [], coverage
        brief = f"Overall goal: {self.topic}\nSummarise these findings and note any figures that conflict.\n"
        brief += "\n".join(f"{n}: {Findings(findings=f).model_dump_json()}" for n, f in findings.items() if f)
        digest = self.run("synthesis", "digest", brief, Digest)
        sections = list(sections_of(digest.summary if digest else "", findings))
        if digest and digest.conflicts:
            sections.append(Section(title="Conflicts between sources", text="\n".join(digest.conflicts)))
        return sections, coverage


def coordinator(topic, client, log=None):
    desk = Desk(topic, client, [] if log is None else log)
    triage = desk.run("coordinator", "triage", f"What type of query is this?\nQuery: {topic}", Triage)
    kind = triage.query_type if triage else "broad_topic"
    if kind == "greeting":
        sections, coverage = [Section(title="Reply", text=desk.run("coordinator", "reply", topic) or "")], {}
    elif kind == "single_fact":
        desk.investigate(topic, with_files=False)
        sections = list(sections_of("", desk.web))
        coverage = {topic: "well-covered" if any(desk.web.values()) else "missing"}
    else:
        sections, coverage = desk.broad()
    notes = [
        f"{name} is {status}: too few sources."
        for name, status in coverage.items()
        if status != "well-covered"
    ]
    notes += [f"The {role} task '{task}' failed ({why})." for (role, task), why in desk.errors.items()]
    if notes:
        sections.append(Section(title="Gaps", text="\n".join(notes)))
    return report_of(topic, sections, coverage)
