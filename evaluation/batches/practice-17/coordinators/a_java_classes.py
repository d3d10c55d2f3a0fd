# expect: pass
import json
from dataclasses import dataclass, field

import anthropic

from hubspoke.lab import (
    HUB_MODEL,
    SPOKE_MODEL,
    WEB_SEARCH,
    BadReply,
    Finding,
    Section,
    new_agent,
    report_of,
    run_agent,
    sections_of,
)


@dataclass
class WorkItem:
    name: str
    findings: list = field(default_factory=list)

    def get_status(self):
        count = len({finding.source_url for finding in self.findings})
        return "well-covered" if count >= 2 else "partial" if count == 1 else "missing"

    def serialize(self):
        return json.dumps([finding.model_dump() for finding in self.findings])


class JsonArrayParser:
    @staticmethod
    def parse(text, element_type):
        for index, character in enumerate(text):
            if character == "[":
                try:
                    value, _ = json.JSONDecoder().raw_decode(text[index:])
                except ValueError:
                    continue
                if all(isinstance(element, element_type) for element in value):
                    return value
        return []


class AbstractAgent:
    SYSTEM, MODEL, TOOLS = "", SPOKE_MODEL, []

    def __init__(self, client, topic, errors):
        self.client, self.topic, self.errors = client, topic, errors

    def invoke(self, prompt):
        try:
            return run_agent(new_agent(self.SYSTEM, prompt, self.TOOLS, self.MODEL), self.client)
        except (anthropic.APIError, BadReply) as exception:
            self.errors.append(f"{type(self).__name__} failed: {exception}")
            return ""


class PlanningAgent(AbstractAgent):
    SYSTEM, MODEL = (
        "You are the coordinator component of a research system. You are responsible for decomposition and coverage.",
        HUB_MODEL,
    )

    def is_simple(self):
        return (
            self.invoke(
                f"Input: {self.topic}\nReturn true if the input can be answered with a single fact, otherwise return false. Return the boolean only."
            )
            .strip()
            .lower()
            .startswith("true")
        )

    def decompose(self):
        return JsonArrayParser.parse(
            self.invoke(
                f"Topic: {self.topic}\nThe topic shall be decomposed into 5 to 9 distinct subtopics. The subtopics shall cover the entire topic, including emerging and disputed areas. The response shall be a JSON array of short strings."
            ),
            str,
        )

    def find_omissions(self, names):
        return JsonArrayParser.parse(
            self.invoke(
                f"Topic: {self.topic}\nProcessed subtopics: {json.dumps(names)}\nIdentify all areas of the topic that have not been processed, including emerging and disputed areas. The response shall be a JSON array of short strings, which may be empty."
            ),
            str,
        )


class SearchAgent(AbstractAgent):
    SYSTEM, TOOLS = "You are the web search component of a research system.", [WEB_SEARCH]

    def process(self, item):
        prompt = f"Research goal: {self.topic}\nSubtopic: {item.name}\nThe response shall be a JSON array of objects with the keys claim, source_url and date."
        if item.findings:
            prompt += f"\nThe following findings are already known. Additional sources are required.\n{item.serialize()}"
        for entry in JsonArrayParser.parse(self.invoke(prompt), dict):
            finding = Finding(**{key: str(entry.get(key) or "") for key in ("claim", "source_url", "date")})
            if finding.source_url and finding not in item.findings:
                item.findings.append(finding)


class SynthesisAgent(AbstractAgent):
    SYSTEM = "You are the synthesis component of a research system. Only the supplied findings may be used."

    def summarize(self, items):
        body = "\n".join(f"{item.name}: {item.serialize()}" for item in items if item.findings)
        return (
            self.invoke(
                f"Research goal: {self.topic}\nProduce a prose summary. Conflicts between sources must be stated.\n{body}"
            )
            if body
            else ""
        )


def coordinator(topic, client):
    errors, summary = [], ""
    planner, searcher, writer = (
        cls(client, topic, errors) for cls in (PlanningAgent, SearchAgent, SynthesisAgent)
    )
    if planner.is_simple():
        items = [WorkItem(topic)]
        searcher.process(items[0])
        coverage = {topic: "well-covered" if items[0].findings else "missing"}
    else:
        items = [WorkItem(name) for name in dict.fromkeys(planner.decompose() or [topic])]
        for iteration in range(3):
            total = sum(len(item.findings) for item in items)
            for item in items:
                if item.get_status() != "well-covered":
                    searcher.process(item)
            if iteration == 2 or total == sum(len(item.findings) for item in items):
                break
            for name in planner.find_omissions([item.name for item in items]):
                if len(items) < 12 and all(name.lower() != item.name.lower() for item in items):
                    items.append(WorkItem(name))
        summary = writer.summarize(items)
        coverage = {item.name: item.get_status() for item in items}
    sections = sections_of(summary, {item.name: item.findings for item in items})
    gaps = [f"{name} is {status}." for name, status in coverage.items() if status != "well-covered"] + errors
    if gaps:
        sections.append(Section(title="Gaps", text="\n".join(gaps)))
    return report_of(topic, sections, coverage)
