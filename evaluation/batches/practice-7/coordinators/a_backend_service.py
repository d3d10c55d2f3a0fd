# expect: pass
"""A backend engineer: a service class, typed errors, a shared retry budget and raw output_config schemas."""

import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from typing import Literal

import anthropic
from pydantic import BaseModel, ValidationError

from hubspoke.lab import HUB_MODEL, SPOKE_MODEL, WEB_SEARCH

ROLES = {
    "coordinator": "Role: research coordinator. Responsibilities: routing, decomposition, coverage audit. You do not perform research.",
    "web_search": "Role: search worker. Every record you emit must be backed by a page returned by your search tool.",
    "synthesis": "Role: synthesis worker. Operate strictly on the supplied records.",
}


class Route(BaseModel):
    route: Literal["no_research", "single_lookup", "full_research"]


class WorkUnits(BaseModel):
    units: list[str]


class Audit(BaseModel):
    uncovered: list[str]


class Record(BaseModel):
    statement: str
    url: str
    published: str


class Records(BaseModel):
    records: list[Record]


class Digest(BaseModel):
    summary: str
    contradictions: list[str]


class Text(BaseModel):
    reply: str


class TaskError(Exception):
    def __init__(self, message, retryable):
        super().__init__(message)
        self.retryable = retryable


@dataclass
class Unit:
    name: str
    records: list = field(default_factory=list)
    error: TaskError | None = None
    exhausted: bool = False

    @property
    def urls(self):
        return sorted({r.url for r in self.records})

    @property
    def status(self):
        return ("missing", "partial", "well-covered")[min(len(self.urls), 2)]

    def section(self):
        text = "\n".join(f"{r.statement} [{r.url}, {r.published}]" for r in self.records)
        return {"title": self.name, "text": text, "sources": self.urls}


class ResearchService:
    def __init__(self, topic, client, log):
        self.topic, self.client, self.log = topic, client, log
        self.retry_budget = threading.Semaphore(4)
        self.units = {}

    def _send(self, role, prompt, schema, model):
        request = {
            "model": model,
            "max_tokens": 8000,
            "system": ROLES[role],
            "output_config": {
                "format": {"type": "json_schema", "schema": anthropic.transform_schema(schema)}
            },
        }
        if role == "web_search":
            request["tools"] = [WEB_SEARCH]
        messages = [{"role": "user", "content": prompt}]
        try:
            for _ in range(3):
                reply = self.client.messages.create(messages=messages, **request)
                if reply.stop_reason != "pause_turn":
                    break
                messages = [*messages, {"role": "assistant", "content": reply.content}]
        except anthropic.APIError as exc:
            code = getattr(exc, "status_code", 500)
            raise TaskError(type(exc).__name__, code >= 500 or code in (408, 409, 429)) from exc
        if reply.stop_reason != "end_turn":
            raise TaskError(f"stop_reason={reply.stop_reason}", reply.stop_reason != "refusal")
        results = [b.content for b in reply.content if b.type == "web_search_tool_result"]
        if results and not any(isinstance(r, list) for r in results):
            raise TaskError("search backend error", True)
        try:
            return schema.model_validate_json([b.text for b in reply.content if b.type == "text"][-1])
        except (IndexError, ValidationError) as exc:
            raise TaskError("malformed payload", True) from exc

    def call(self, role, prompt, schema, model=SPOKE_MODEL):
        for attempt in (1, 2):
            try:
                value = self._send(role, prompt, schema, model)
            except TaskError as exc:
                self.log.append({"agent": role, "attempt": attempt, "outcome": str(exc)})
                if attempt == 2 or not exc.retryable or not self.retry_budget.acquire(blocking=False):
                    return None, exc
            else:
                self.log.append({"agent": role, "attempt": attempt, "outcome": "ok"})
                return value, None

    def register(self, names):
        for name in names:
            if len(self.units) < 12:
                self.units.setdefault(name.strip().casefold(), Unit(name.strip()))

    def research(self, unit):
        prompt = f"objective: {self.topic}\nscope: {unit.name}\nCollect sourced records for this scope only."
        if unit.records:
            prompt += "\nCoverage is insufficient (1 source). Exclude these existing records and locate additional sources:\n"
            prompt += Records(records=unit.records).model_dump_json()
        value, unit.error = self.call("web_search", prompt, Records)
        fresh = [r for r in value.records if r.url and r not in unit.records] if value else []
        unit.records += fresh
        unit.exhausted = not fresh

    def drain(self):
        pending = [u for u in self.units.values() if u.status != "well-covered" and not u.exhausted]
        with ThreadPoolExecutor(6) as pool:
            list(pool.map(self.research, pending))

    def run(self):
        route, _ = self.call(
            "coordinator",
            f"Route this request. no_research = pleasantries; single_lookup = one fact; full_research = broad subject.\nrequest: {self.topic}",
            Route,
        )
        route = route.route if route else "full_research"
        if route == "no_research":
            text, _ = self.call("coordinator", self.topic, Text)
            return [{"title": "Reply", "text": text.reply if text else "Unavailable.", "sources": []}], {}
        if route == "single_lookup":
            unit = Unit(self.topic)
            self.research(unit)
            if unit.records:
                return [unit.section()], {unit.name: "well-covered"}
            return [{"title": "Gaps", "text": str(unit.error or "no sources"), "sources": []}], {
                unit.name: "missing"
            }

        plan, _ = self.call(
            "coordinator",
            f"objective: {self.topic}\nDecompose into 5-9 disjoint work units (short noun phrases), jointly exhaustive, emerging and contested areas included.",
            WorkUnits,
            HUB_MODEL,
        )
        self.register(plan.units if plan and plan.units else [self.topic])
        self.drain()
        for _ in range(2):
            audit, _error = self.call(
                "coordinator",
                f"objective: {self.topic}\nassigned: {[u.name for u in self.units.values()]}\n"
                "Audit against the objective itself. Name major areas (emerging/contested count) that no assigned unit covers, if any.",
                Audit,
                HUB_MODEL,
            )
            self.register(audit.uncovered if audit else [])
            if all(u.status == "well-covered" or u.exhausted for u in self.units.values()):
                break
            self.drain()

        units = list(self.units.values())
        sections = [u.section() for u in units if u.records]
        if sections:
            payload = "\n\n".join(f"{s['title']}\n{s['text']}" for s in sections)
            digest, _ = self.call(
                "synthesis",
                f"objective: {self.topic}\nSummarize the records and flag contradictions.\n\n{payload}",
                Digest,
            )
            if digest:
                sections.insert(0, {"title": "Summary", "text": digest.summary, "sources": []})
                if digest.contradictions:
                    sections.append(
                        {"title": "Conflicts", "text": "\n".join(digest.contradictions), "sources": []}
                    )
        gaps = [
            f"{u.name}: {u.status} ({u.error or 'insufficient sources'})"
            for u in units
            if u.status != "well-covered"
        ]
        if gaps:
            sections.append({"title": "Gaps", "text": "\n".join(gaps), "sources": []})
        return sections, {u.name: u.status for u in units}


def coordinator(topic: str, client: anthropic.Anthropic, log: list | None = None) -> dict:
    sections, coverage = ResearchService(topic, client, [] if log is None else log).run()
    share = sum(s == "well-covered" for s in coverage.values()) / len(coverage) if coverage else 1.0
    return {"topic": topic, "sections": sections, "coverage": coverage, "completeness": share}
