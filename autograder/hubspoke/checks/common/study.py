"""One run of a coordinator on one topic, in the terms that the checks use."""

import json
import textwrap
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from functools import cached_property, lru_cache, wraps
from typing import Any

from hubspoke.checks import CLIENT, Attempt, Mistake, Run, judge
from hubspoke.checks.common.briefs import Brief, briefs_in
from hubspoke.lab.energy import ENERGY
from hubspoke.lab.report import Report, Section
from hubspoke.offline.conversations import Conversation, conversations, tool_uses
from hubspoke.offline.invented import invent_topic
from hubspoke.offline.scenario import Scenario
from hubspoke.offline.text.meanings import say
from hubspoke.offline.topic import Area, Fact, Topic
from hubspoke.offline.topic_file import built_in_topics
from hubspoke.offline.trace import Call
from hubspoke.offline.understand.passage import material_of

TOPICS_FOR_EACH_SEED = 10


@dataclass(frozen=True, eq=False)
class Study:
    run: Run
    topic: Topic

    @cached_property
    def report(self) -> Report:
        return self.run.value_as(Report)

    @cached_property
    def conversations(self) -> list[Conversation]:
        """A model call behind a subagent's own search or fact check is part of that tool."""
        found = conversations(self.run.trace)
        briefs = briefs_in(found)
        spawned = {brief.agent for brief in briefs if not _behind_a_source_tool(brief.conversation)}
        inside_tools = {brief.conversation for brief in briefs if brief.agent not in spawned}
        return [conversation for conversation in found if conversation not in inside_tools]

    @cached_property
    def briefs(self) -> list[Brief]:
        return briefs_in(self.conversations)

    @cached_property
    def agents(self) -> set[Hashable]:
        return {brief.agent for brief in self.briefs}

    @cached_property
    def produced(self) -> set[Fact]:
        return {fact for brief in self.briefs for fact in brief.conversation.stated}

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
        placed = material_of(section.text, self.run.scenario.library).placed
        return list(dict.fromkeys(fact for part in placed for fact in part.clause.facts))

    def areas_in(self, text: str) -> set[Area]:
        placed = material_of(text, self.run.scenario.library).placed
        return {mention.named.area for part in placed for mention in part.clause.mentions}

    def statuses(self, area: Area) -> set[str]:
        return {status for name, status in self.report.coverage.items() if area in self.areas_in(name)}

    def briefs_on(self, area: Area) -> list[Brief]:
        return [brief for brief in self.briefs if area in brief.areas]

    def calls_for(self, *jobs: str) -> list[Call]:
        return [call for call in self.run.trace if call.reading and call.reading.job in jobs]

    def needs_research(self) -> "Study":
        """No check passes for want of anything to judge."""
        _ = self.report
        if self.produced:
            return self
        if not self.run.trace.calls:
            raise Mistake(
                "`coordinator` made no request, so nothing in its report was researched in this run.",
                advice="Plan with the `client` that you are handed, and have subagents research each part.",
                cause="no-research",
            )
        if not any(brief.gathers for brief in self.briefs):
            planning = self.calls_for("plan", "delegate") or self.run.trace.calls
            raise Mistake(
                f"No subagent was asked to research anything. Call {planning[0].number} answered: "
                f"{clipped(planning[0])}",
                advice="Check that your code can read that reply. Then brief a subagent on each part: a "
                "`client.messages.create` call with its own system prompt.",
                at=planning[0],
                cause="no-research",
            )
        last = next(brief for brief in self.briefs if brief.gathers).conversation.calls[-1]
        waiting = last.response and last.response["stop_reason"] == "tool_use"
        raise Mistake(
            f"Call {last.number} asked to use a tool and was never given the result, so no subagent "
            "found anything."
            if waiting
            else f"No subagent came back with a finding. Call {last.number} answered: {clipped(last)}",
            advice="While `stop_reason` is `tool_use`, run the tools, append the results and call again."
            if waiting
            else "Open that call. A brief needs the research goal and one of the plan's subtopics.",
            at=last,
            cause="no-findings",
            symptom_of=() if waiting else ("trap-isolation", "unseen-topics"),
        )


def clipped(call: Call) -> str:
    said = call.text or " ".join(json.dumps(use["input"]) for use in tool_uses(call)) or str(call.error)
    return f"`{textwrap.shorten(said.replace('`', ''), 160)}`"


def on_energy(attempt: Attempt, **scenario: Any) -> Study:
    return on(attempt, built_in(ENERGY), **scenario)


def on(attempt: Attempt, topic: Topic, query: str = "", **scenario: Any) -> Study:
    extra = () if topic in built_in_topics() else (topic,)
    world = Scenario(seed=attempt.seed, topics=extra, cut_offs=False, **scenario)
    return _study(attempt.run(world, query or topic.name, CLIENT), topic)


def unseen(attempt: Attempt, number: int) -> Topic:
    """Each scenario has a topic of its own, so that nothing remembered from one run helps in the next."""
    return invent_topic(attempt.seed * TOPICS_FOR_EACH_SEED + number)


def built_in(name: str) -> Topic:
    return next(topic for topic in built_in_topics() if topic.name == name)


def capstone_judge(check_id: str) -> Callable[[Callable[[Attempt], str]], object]:
    """If the model did not understand a request, that comes first: the learner's logic may be sound."""

    def register(rule: Callable[[Attempt], str]) -> object:
        @wraps(rule)
        def judged(attempt: Attempt) -> str:
            try:
                return rule(attempt)
            except Mistake as mistake:
                calls = (call for run in attempt.runs for call in run.trace)
                if not (call := next((c for c in calls if c.reading and c.reading.job == "unclear"), None)):
                    raise
                raise Mistake(
                    f"The offline model did not understand call {call.number}, so this could not be judged. "
                    "Your logic may well be right.",
                    advice=say("foreign" if call.reading and call.reading.is_foreign else "unclear"),
                    at=call,
                    cause="unclear",
                ) from mistake

        return judge(check_id)(judged)

    return register


_study = lru_cache(maxsize=32)(Study)


def _behind_a_source_tool(conversation: Conversation) -> bool:
    parent = conversation.started_by
    reading = parent.first.reading if parent and not parent.is_hub else None
    tools = reading.tools_for("check", "search", "read") if reading else []
    return any(tool.name == conversation.started_through for tool in tools)
