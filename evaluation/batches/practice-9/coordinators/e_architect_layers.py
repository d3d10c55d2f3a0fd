# expect: pass
"""Solutions architect: a gateway class for policy, an engagement class for flow, schemas, internal documents too."""

from concurrent.futures import ThreadPoolExecutor
from typing import Literal

import anthropic
from pydantic import BaseModel, ValidationError

from hubspoke.lab import (
    DOCUMENTS_TOOL,
    HUB_MODEL,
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

CHARTER = (
    "You are the coordinator for a research engagement. You own scope and quality; specialists own the legwork. "
    "The deliverable must be complete, traceable to sources and candid about its limits."
)
CHANNELS = {
    "web_search": (
        "You are the open-web research specialist. Every statement must be attributable.",
        WEB_SEARCH,
    ),
    "document_analysis": (
        "You are the document analysis specialist. Work from the document store.",
        DOCUMENTS_TOOL,
    ),
}


class Intake(BaseModel):
    tier: Literal["pleasantry", "single_fact", "full_study"]


class ScopeAudit(BaseModel):
    unaddressed_workstreams: list[str]


class Readout(BaseModel):
    executive_summary: str
    conflicting_evidence: list[str]


class Gateway:
    """All model traffic passes through here."""

    def __init__(self, client, log):
        self.client, self.log, self.retries, self.incidents = client, log, Budget(4), {}

    def invoke(self, agent, task, schema, *spec, **options):
        for attempt in (1, 2):
            try:
                result = run_agent(new_agent(*spec, **options), self.client, schema=schema)
            except (anthropic.APIError, BadReply, ValidationError) as error:
                status = getattr(error, "status_code", 500)
                transient = (
                    error.kind == "transient"
                    if isinstance(error, BadReply)
                    else status in (408, 429) or status >= 500
                )
                self.incidents[agent, task] = type(error).__name__
                self.log.append({"agent": agent, "task": task, "outcome": type(error).__name__})
                if attempt == 2 or not transient or not self.retries.take():
                    return None
            else:
                self.incidents.pop((agent, task), None)
                self.log.append({"agent": agent, "task": task, "outcome": "ok"})
                return result


class Engagement:
    def __init__(self, objective, gateway):
        self.objective, self.gateway = objective, gateway
        self.public, self.internal = {}, {}

    def decide(self, task, prompt, schema):
        return self.gateway.invoke("coordinator", task, schema, CHARTER, prompt, model=HUB_MODEL)

    def commission(self, channel, stream, addendum=""):
        role, tool = CHANNELS[channel]
        brief = (
            f"Engagement objective: {self.objective}\nYour workstream: {stream}\n"
            f"Deliverable: discrete findings for this workstream, each carrying its source URL and date.{addendum}"
        )
        result = self.gateway.invoke(channel, stream, Findings, role, brief, [tool])
        return [f for f in result.findings if f.source_url] if result else []

    def advance(self, stream):
        addendum = ""
        if stream not in self.internal:
            self.internal[stream] = self.commission("document_analysis", stream)
        elif self.public[stream]:  # internal material never goes to the open web
            held = Findings(findings=self.public[stream]).model_dump_json()
            addendum = f"\nAlready on file:\n{held}\nShortfall: we lack a second, independent source."
        else:
            addendum = "\nShortfall: a previous attempt yielded no sources. Vary the search terms."
        fresh = [f for f in self.commission("web_search", stream, addendum) if f not in self.public[stream]]
        self.public[stream] += fresh
        return len(fresh)

    def register(self, names):
        for name in map(str.strip, names):
            if name and len(self.public) < 16 and name.casefold() not in map(str.casefold, self.public):
                self.public[name] = []

    def evidence(self, stream):
        web = self.public[stream]
        return web + [f for f in self.internal.get(stream, []) if f not in web]

    def status(self, stream):
        return ("missing", "partial", "well-covered")[
            min(2, len({f.source_url for f in self.evidence(stream)}))
        ]

    def run(self):
        plan = self.decide(
            "decompose",
            f"Engagement objective: {self.objective}\nDecompose this into five to eight MECE subtopics with short "
            "titles. Span the entire landscape, with emerging and contested segments in scope.",
            Plan,
        )
        self.register(plan.subtopics if plan else [self.objective])
        for wave in range(3):
            backlog = [s for s in self.public if self.status(s) != "well-covered"]
            with ThreadPoolExecutor(6) as pool:
                gained = sum(pool.map(self.advance, backlog))
            if wave == 0:
                audit = self.decide(
                    "scope audit",
                    f"Engagement objective: {self.objective}\nWorkstreams researched to date: {'; '.join(self.public)}\n"
                    "Measured against the objective itself, which major areas are missing? Count emerging and contested "
                    "ones. Short titles; leave the list empty if scope is complete.",
                    ScopeAudit,
                )
                self.register(audit.unaddressed_workstreams if audit else [])
            elif not gained:
                break
        return {s: self.evidence(s) for s in self.public}


def coordinator(topic: str, client: anthropic.Anthropic, log: list | None = None):
    gateway = Gateway(client, [] if log is None else log)
    work = Engagement(topic, gateway)
    intake = gateway.invoke(
        "coordinator",
        "intake",
        Intake,
        CHARTER,
        f"Assign this inbound request to the lightest tier that serves it.\nRequest: {topic}",
    )
    tier = intake.tier if intake else "full_study"
    if tier == "pleasantry":
        reply = work.decide("reply", topic, None)
        return report_of(topic, [Section(title="Reply", text=reply or "Noted.")], {})
    if tier == "single_fact":
        found = work.commission("web_search", topic)
        sections, coverage = sections_of("", {topic: found}), {topic: "well-covered" if found else "missing"}
    else:
        evidence = work.run()
        coverage = {s: work.status(s) for s in evidence}
        evidence = {s: found for s, found in evidence.items() if found}
        pack = "\n".join(
            f"{s}: {Findings(findings=found).model_dump_json()}" for s, found in evidence.items()
        )
        readout = evidence and gateway.invoke(
            "synthesis",
            "readout",
            Readout,
            "You are the synthesis specialist. The evidence pack is your only input.",
            f"Engagement objective: {topic}\nProduce an executive summary and call out conflicting evidence.\n\nEvidence pack:\n{pack}",
        )
        sections = sections_of(readout.executive_summary if readout else "", evidence)
        if readout and readout.conflicting_evidence:
            sections = [
                *sections,
                Section(title="Conflicts between sources", text="\n".join(readout.conflicting_evidence)),
            ]
    risks = [f"{s}: coverage is {state}." for s, state in coverage.items() if state != "well-covered"]
    risks += [f"{agent} failed on '{task}' ({why})." for (agent, task), why in gateway.incidents.items()]
    if risks:
        sections = [*sections, Section(title="Gaps", text="\n".join(risks))]
    return report_of(topic, sections, coverage)
