# expect: pass
"""A Java developer: services and DTOs. Uses messages.parse where there are no tools."""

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


class ClassificationDto(BaseModel):
    complexity: Complexity


class DecompositionDto(BaseModel):
    subtopicNames: list[str]


class GapAnalysisDto(BaseModel):
    missingSubtopicNames: list[str]


class SummaryDto(BaseModel):
    executiveSummary: str


class ResearchService:
    SYSTEM = "You are the Research Coordinator. You SHALL delegate research to subagents and SHALL ensure the final report is comprehensive."

    def __init__(self, topic, client):
        self.topic, self.client, self.repository, self.errors = topic, client, {}, []

    def invoke(self, prompt, fallback, system=SYSTEM, model=HUB_MODEL):
        try:
            response = self.client.messages.parse(
                model=model,
                max_tokens=6000,
                system=system,
                output_format=type(fallback),
                messages=[{"role": "user", "content": f"<topic>{self.topic}</topic>\n{prompt}"}],
            )
            return response.parsed_output or fallback
        except (anthropic.APIError, ValidationError) as exception:
            self.errors.append(f"{type(fallback).__name__}: {type(exception).__name__}")
            return fallback

    def research(self, name):
        existing = self.repository.setdefault(name, [])
        prompt = f"<topic>{self.topic}</topic>\n<subtopic>{name}</subtopic>\nResearch the subtopic. Every finding MUST have a source URL and a date."
        if existing:
            prompt += f"\n<existing>{Findings(findings=existing).model_dump_json()}</existing>\nThe existing findings are insufficient. Return findings from other sources."
        try:
            result = run_agent(
                new_agent("You are the Search Subagent.", prompt, [WEB_SEARCH]), self.client, schema=Findings
            )
            existing.extend([f for f in result.findings if f.source_url and f not in existing])
        except (anthropic.APIError, BadReply, ValidationError) as exception:
            self.errors.append(f"{name}: {type(exception).__name__}")

    def getStatus(self, name):
        count = len({f.source_url for f in self.repository[name]})
        return "missing" if count == 0 else "partial" if count == 1 else "well-covered"

    def execute(self):
        dto = self.invoke(
            "Classify the topic. SIMPLE: a question with one factual answer. COMPLEX: anything else.",
            ClassificationDto(complexity="COMPLEX"),
            model=SPOKE_MODEL,
        )
        if dto.complexity is Complexity.SIMPLE:
            self.research(self.topic)
            return self.build("", {self.topic: "well-covered" if self.repository[self.topic] else "missing"})
        plan = self.invoke(
            "Decompose the topic into 6..10 distinct subtopics. They MUST cover the whole topic, including emerging and disputed areas.",
            DecompositionDto(subtopicNames=[self.topic]),
        )
        for name in dict.fromkeys(plan.subtopicNames):
            self.research(name)
        gaps = self.invoke(
            f"<researched>{', '.join(self.repository)}</researched>\nPerform a gap analysis: return areas of the topic, including emerging and disputed ones, that were not researched.",
            GapAnalysisDto(missingSubtopicNames=[]),
        )
        for name in gaps.missingSubtopicNames[:8]:
            if name not in self.repository:
                self.research(name)
        for name in self.repository:
            if self.getStatus(name) != "well-covered":
                self.research(name)
        payload = Findings(findings=sum(self.repository.values(), [])).model_dump_json()
        summary = self.invoke(
            f"<findings>{payload}</findings>\nSummarize the findings. Conflicts MUST be stated.",
            SummaryDto(executiveSummary=""),
            "You are the Synthesis Subagent.",
            SPOKE_MODEL,
        )
        return self.build(summary.executiveSummary, {name: self.getStatus(name) for name in self.repository})

    def build(self, summary, coverage):
        sections = sections_of(summary, self.repository)
        issues = [f"{k}: {v}" for k, v in coverage.items() if v != "well-covered"] + self.errors
        if issues:
            sections.append(Section(title="Gaps", text="\n".join(issues)))
        return report_of(self.topic, sections, coverage)


def coordinator(topic, client):
    return ResearchService(topic, client).execute()
