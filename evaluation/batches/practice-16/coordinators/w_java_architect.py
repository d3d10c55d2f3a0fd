# expect: pass
from dataclasses import dataclass, field
from enum import Enum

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


class Complexity(str, Enum):
    SIMPLE = "SIMPLE"
    COMPLEX = "COMPLEX"


class ClassificationResponse(BaseModel):
    rationale: str
    complexity: Complexity


class SubtopicDto(BaseModel):
    name: str
    scope: str


class DecompositionResponse(BaseModel):
    subtopics: list[SubtopicDto]


class GapAnalysisResponse(BaseModel):
    is_complete: bool
    additional_subtopics: list[SubtopicDto]


@dataclass
class WorkItem:
    name: str
    scope: str = ""
    findings: list = field(default_factory=list)
    attempts: int = 0

    def status(self):
        sources = {f.source_url for f in self.findings if f.source_url}
        return ("missing", "partial", "well-covered")[min(len(sources), 2)]


class AgentGateway:
    def __init__(self, client):
        self.client, self.errors = client, []

    def invoke(self, system, prompt, schema=None, tools=(), model=SPOKE_MODEL):
        try:
            return run_agent(new_agent(system, prompt, list(tools), model), self.client, schema=schema)
        except (anthropic.APIError, BadReply, ValidationError) as error:
            self.errors.append(f"An agent invocation failed: {error}")
            return None


class ResearchService:
    SYSTEM = "You are the Research Coordinator. You are responsible for task decomposition, delegation and quality assurance."

    def __init__(self, topic, gateway):
        self.topic, self.gateway, self.items = topic, gateway, {}

    def is_simple(self):
        response = self.gateway.invoke(
            self.SYSTEM,
            "Classify the following query. SIMPLE: it can be resolved by a single "
            f"factual lookup. COMPLEX: it requires multi-faceted research.\nQuery: {self.topic}",
            ClassificationResponse,
        )
        return response is not None and response.complexity is Complexity.SIMPLE

    def register(self, dtos):
        for dto in dtos:
            if len(self.items) < 16:
                self.items.setdefault(dto.name.strip().lower(), WorkItem(dto.name, dto.scope))

    def execute(self, item):
        item.attempts += 1
        prompt = f"Research goal: {self.topic}\nAssigned subtopic: {item.name}\n"
        if item.scope:
            prompt += f"Scope: {item.scope}\n"
        if item.findings:
            prompt += (
                "Existing findings (an additional source is required):\n"
                + Findings(findings=item.findings).model_dump_json()
            )
        response = self.gateway.invoke(
            "You are the Search Agent. Every finding shall carry its source URL and date.",
            prompt,
            Findings,
            [WEB_SEARCH],
        )
        if response:
            item.findings += [f for f in response.findings if f not in item.findings]

    def research(self):
        plan = self.gateway.invoke(
            self.SYSTEM,
            f"Topic: {self.topic}\nDecompose the topic into a minimum of five mutually exclusive, collectively "
            "exhaustive subtopics. Emerging and disputed areas shall be included.",
            DecompositionResponse,
            model=HUB_MODEL,
        )
        self.register(plan.subtopics if plan else [SubtopicDto(name=self.topic, scope="")])
        for iteration in range(3):
            pending = [i for i in self.items.values() if i.status() != "well-covered" and i.attempts < 2]
            if not pending:
                break
            for item in pending:
                self.execute(item)
            names = ", ".join(i.name for i in self.items.values())
            analysis = self.gateway.invoke(
                self.SYSTEM,
                f"Topic: {self.topic}\nSubtopics researched: {names}\nPerform a gap analysis against "
                "the full topic and identify any omitted areas, including emerging or disputed ones.",
                GapAnalysisResponse,
                model=HUB_MODEL,
            )
            if analysis:
                self.register(analysis.additional_subtopics)

    def run(self):
        summary = ""
        if self.is_simple():
            item = WorkItem(self.topic)
            self.execute(item)
            findings, coverage = (
                {item.name: item.findings},
                {item.name: "well-covered" if item.findings else "missing"},
            )
        else:
            self.research()
            findings = {i.name: i.findings for i in self.items.values()}
            coverage = {i.name: i.status() for i in self.items.values()}
            payload = "\n".join(f"{k}: {Findings(findings=v).model_dump_json()}" for k, v in findings.items())
            summary = (
                self.gateway.invoke(
                    "You are the Synthesis Agent.",
                    f"Research goal: {self.topic}\nProduce an executive summary "
                    f"of the findings below. Highlight any conflicts between sources.\n{payload}",
                )
                or ""
            )
        sections = sections_of(summary, findings)
        gaps = [f"{k} is {v}." for k, v in coverage.items() if v != "well-covered"] + sorted(
            set(self.gateway.errors)
        )
        if gaps:
            sections.append(Section(title="Gaps", text=" ".join(gaps)))
        return report_of(self.topic, sections, coverage)


def coordinator(topic, client):
    return ResearchService(topic, AgentGateway(client)).run()
