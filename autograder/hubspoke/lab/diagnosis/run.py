"""One run of the system, and what can be read off its calls."""

from dataclasses import dataclass

from anthropic import Anthropic

from hubspoke.lab.client import client_for, trace_of
from hubspoke.lab.diagnosis.design import Design
from hubspoke.lab.diagnosis.forms import PEER_TOOL
from hubspoke.lab.diagnosis.slips import Slip, SlippingModel
from hubspoke.lab.diagnosis.system import System
from hubspoke.lab.report import Report
from hubspoke.offline.library.topic import Area, Topic
from hubspoke.offline.scenario import Scenario
from hubspoke.offline.trace import Call, Trace
from hubspoke.offline.trace.conversations import tool_uses


@dataclass(frozen=True)
class World:
    """All that no fix can change."""

    query: str
    scenario: Scenario
    slip: Slip | None = None

    def connect(self) -> Anthropic:
        return client_for(SlippingModel(self.scenario, self.slip))


@dataclass(frozen=True)
class SystemRun:
    design: Design
    report: Report
    trace: Trace

    def calls_of(self, subagent: str) -> list[Call]:
        system = getattr(self.design, subagent).system
        return [call for call in self.trace if call.request["system"].startswith(system)]

    @property
    def plans(self) -> list[Call]:
        return [call for call in self.trace if brief_of(call).startswith("Topic:")]

    def searches_on(self, area: Area) -> list[Call]:
        return [call for call in self.calls_of("search") if f"subtopic: {area.name}" in brief_of(call)]

    def repeats_in(self, topic: Topic) -> list[Call]:
        """The searches on an area after one had already brought back enough."""
        repeats = []
        for area in topic.areas:
            searches = self.searches_on(area)
            enough = (n for n, call in enumerate(searches, 1) if sources_in(call.text, area) >= 2)
            repeats += searches[next(enough, len(searches)) :]
        return sorted(repeats, key=lambda call: call.number)

    @property
    def peer_requests(self) -> list[Call]:
        return [call for call in self.trace if any(use["name"] == PEER_TOOL for use in tool_uses(call))]


def run_system(design: Design, world: World) -> SystemRun:
    client = world.connect()
    client.max_retries = design.retries
    return SystemRun(design, System(design, client, world.query).answer(), trace_of(client))


def brief_of(call: Call) -> str:
    return str(call.request["messages"][0]["content"])


def sources_in(text: str, area: Area) -> int:
    """How many of the area's documents the text states a fact from."""
    return len({fact.document for fact in area.facts if fact.text in text})
