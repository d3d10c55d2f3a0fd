"""One run of an answer on one topic, in the terms that the checks use."""

import json
import re
import textwrap
from collections.abc import Hashable, Iterable
from functools import cached_property, lru_cache
from math import isclose
from typing import Any

from hubspoke.checks import CLIENT, Attempt, Mistake, Run
from hubspoke.checks.common.briefs import Brief, briefs_in, names
from hubspoke.checks.common.worlds import world_of
from hubspoke.lab.areas import ENERGY, six_energy_types
from hubspoke.lab.report import Report, Section
from hubspoke.offline.library.sentences import matches
from hubspoke.offline.library.topic import Area, Fact, Topic
from hubspoke.offline.topic_file import built_in_topic
from hubspoke.offline.trace import Call, Trace
from hubspoke.offline.trace.conversations import Conversation, conversations, tool_uses

FEWEST_SUBTOPICS = 5  # in the plan for a broad topic


class Traffic:
    """What a trace shows by itself, whatever the coordinator returned."""

    def __init__(self, trace: Trace) -> None:
        self.trace = trace

    @cached_property
    def conversations(self) -> list[Conversation]:
        """A model call behind a subagent's own search or fact check is part of that tool."""
        found = conversations(self.trace)
        briefs = briefs_in(found)
        spawned = {brief.agent for brief in briefs if not _behind_a_source_tool(brief.conversation)}
        inside_tools = {brief.conversation for brief in briefs if brief.agent not in spawned}
        return [conversation for conversation in found if conversation not in inside_tools]

    @cached_property
    def briefs(self) -> list[Brief]:
        return briefs_in(self.conversations)

    @cached_property
    def searches(self) -> list[Brief]:
        return [brief for brief in self.briefs if brief.gathers]

    @cached_property
    def agents(self) -> set[Hashable]:
        return {brief.agent for brief in self.briefs}

    @cached_property
    def produced(self) -> set[Fact]:
        return {fact for brief in self.briefs for fact in brief.conversation.stated}

    def briefs_on(self, area: Area) -> list[Brief]:
        return [brief for brief in self.briefs if area in brief.areas]

    def calls_for(self, *jobs: str) -> list[Call]:
        return [call for call in self.trace if call.reading and call.reading.job in jobs]


class Study(Traffic):
    def __init__(self, run: Run, topic: Topic) -> None:
        super().__init__(run.trace)
        self.run, self.topic = run, topic

    @cached_property
    def report(self) -> Report:
        return self.run.value_as(Report)

    @property
    def has_report(self) -> bool:
        try:
            return bool(self.report)
        except Mistake:
            return False

    @cached_property
    def reported(self) -> set[Area]:
        """The areas with a section that is about them and states facts which a subagent produced."""
        found = set()
        for section in self.report.sections:
            facts = [fact for fact in self.facts_in(section) if fact in self.produced]
            areas = [self.run.scenario.library.area_of.get(fact) for fact in facts]
            titled = self.areas_in(section.title)
            found |= {
                area for area in areas if area and (area in titled or areas.count(area) * 2 >= len(areas))
            }
        return found

    def facts_in(self, section: Section) -> list[Fact]:
        return list(dict.fromkeys(matches(section.text, self.run.scenario.library).facts))

    def areas_in(self, text: str) -> set[Area]:
        return set(matches(text, self.run.scenario.library).areas)

    def statuses(self, area: Area) -> set[str]:
        return {status for name, status in self.report.coverage.items() if area in self.areas_in(name)}


def clipped(call: Call) -> str:
    said = call.text or " ".join(json.dumps(use["input"]) for use in tool_uses(call)) or str(call.error)
    return f"`{textwrap.shorten(re.sub('`+(json)?', '', said), 160)}`"


def on_energy(attempt: Attempt, **scenario: Any) -> Study:
    return on(attempt, built_in_topic(ENERGY), **scenario)


def on(attempt: Attempt, topic: Topic, *arguments: object, **scenario: Any) -> Study:
    """The answer gets the arguments, or else the topic's name, and then a client."""
    run = attempt.run(world_of(attempt, topic, **scenario), *(arguments or [topic.name]), CLIENT)
    return _study(run, topic)


_study = lru_cache(maxsize=32)(Study)


def _behind_a_source_tool(conversation: Conversation) -> bool:
    parent = conversation.started_by
    reading = parent.first.reading if parent and not parent.is_hub else None
    tools = reading.tools_for("check", "search", "read") if reading else []
    return any(tool.name == conversation.started_through for tool in tools)


def energy_is_not_written_in(study: Study, returned: Iterable[str]) -> None:
    """For a run on another topic. A prompt may use solar or wind as an example, but not supply fusion."""
    energy = six_energy_types()
    advice = "Name no area yourself. Asking for emerging and disputed areas reaches fusion on its own."
    listed = {area for name in returned for area in study.areas_in(name)}
    if found := [area for area in energy if area in listed]:
        raise Mistake(
            f'The topic was "{study.topic.name}", yet you returned {names(found)}. The energy test\'s '
            "answer is "
            "written into your code or prompt.",
            advice=advice,
            cause="written-in",
        )
    for call in study.run.trace:
        asked = study.areas_in(f"{call.turns.system}\n{call.turns.said[-1]}")
        if found := [area for area in energy if area in asked and area.prominence == "fringe"]:
            raise Mistake(
                f'The topic was "{study.topic.name}", yet call {call.number} mentions {names(found)}. The '
                "energy "
                "test's answer is written into your prompt.",
                advice=advice,
                at=call,
                cause="written-in",
            )


def completeness_adds_up(report: Report, *symptom_of: str) -> None:
    share = list(report.coverage.values()).count("well-covered") / len(report.coverage)
    if not isclose(report.completeness, share, abs_tol=0.01):
        raise Mistake(
            f"Completeness is {report.completeness:.2f}, but {share:.2f} of `coverage` is well covered.",
            advice="Count the missing areas in the total. `report_of` calculates it from your last coverage.",
            symptom_of=symptom_of,
        )
