"""One run of the system, in a world where a subagent may be careless, and what can be read off its calls."""

import json
from dataclasses import dataclass, replace

from anthropic import Anthropic

from hubspoke.lab.client import client_for, trace_of
from hubspoke.lab.diagnosis.system import PEER_TOOL, Design, System, findings_form, sections_form
from hubspoke.lab.report import Report
from hubspoke.offline.api.blocks import Json, as_blocks, text_of
from hubspoke.offline.api.models import SPOKE_MODEL
from hubspoke.offline.library.topic import Area, Fact, Topic
from hubspoke.offline.reply import Reply
from hubspoke.offline.scenario import Scenario
from hubspoke.offline.stand_in import OfflineModel
from hubspoke.offline.trace import Call, Trace
from hubspoke.offline.trace.conversations import tool_uses

EDITABLE_FORMS = (findings_form(cites=True), sections_form(cites=True))


@dataclass(frozen=True)
class Omission:
    """On the small model, the subagent with this system prompt leaves these facts out of its reply."""

    system: str
    facts: tuple[Fact, ...]


class CarelessModel(OfflineModel):
    """The offline model is never careless unless it is made so here."""

    def __init__(self, scenario: Scenario, omission: Omission | None) -> None:
        super().__init__(scenario)
        self._omission = omission

    def _respond(self, request: Json) -> Reply:
        reply, omission = _uncited(super()._respond(request)), self._omission
        system = str(request.get("system"))
        if not omission or request["model"] != SPOKE_MODEL or omission.system not in system:
            return reply
        # A learner may replay a call with anything changed, and only the system's own forms can be edited.
        schema = ((request.get("output_config") or {}).get("format") or {}).get("schema")
        if reply.stop_reason != "end_turn" or reply.failed or schema not in EDITABLE_FORMS:
            return reply
        ((key, items),) = json.loads(text_of(reply.content)).items()
        kept = [rest for item in items if (rest := _without(item, omission.facts))]
        searches = [block for block in reply.content if block["type"] != "text"]
        return replace(reply, content=searches + as_blocks(json.dumps({key: kept}, ensure_ascii=False)))


def _uncited(reply: Reply) -> Reply:
    """Addresses in citations would make a reply that lacks them look like the coordinator's loss."""
    return replace(reply, content=[{k: v for k, v in b.items() if k != "citations"} for b in reply.content])


def _without(item: Json, facts: tuple[Fact, ...]) -> Json | None:
    """What is left of a finding or a section."""
    key = "claim" if "claim" in item else "text"
    rest = dict(item)
    for fact in facts:
        if fact.text in rest[key]:
            rest[key] = " ".join(rest[key].replace(fact.text, "").split())
            if "sources" in rest:
                rest["sources"] = [url for url in rest["sources"] if url != fact.document.url]
    return rest if rest[key] else None


@dataclass(frozen=True)
class World:
    """All that no fix can change."""

    query: str
    scenario: Scenario
    omission: Omission | None = None

    def connect(self) -> Anthropic:
        return client_for(CarelessModel(self.scenario, self.omission))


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
