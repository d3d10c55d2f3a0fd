"""A brief is judged by sending it to a searcher that has seen nothing else."""

import re
from dataclasses import replace

from hubspoke.checks import Attempt, Mistake, judge
from hubspoke.checks.common.one_agent import as_findings, holds, reading_of, sent, tried_out
from hubspoke.checks.common.worlds import invented
from hubspoke.offline.library.topic import Area, Topic
from hubspoke.offline.scenario import Scenario
from hubspoke.offline.trace import Call
from hubspoke.offline.trace.conversations import facts_stated

SEARCHER = "You are a web search subagent."
# The offline model gives a date with every source, so only the prompt shows whether one was asked for.
ABOUT_TIME = re.compile(r"(?i)(?<![a-z])(?:date|when|year|month|day|time|publi|issued|age\b|old|yyyy)")


def _tried(attempt: Attempt, scenario: Scenario, *arguments: object) -> Call:
    brief = attempt.run(scenario, *arguments).value_as(str)
    if not brief.strip():
        raise Mistake("The prompt is empty.", advice="Begin with the goal and the subtopic.", cause="empty")
    return tried_out(attempt, scenario, SEARCHER, brief, search=True)


@judge("brief-stands-alone")
def a_first_brief_stands_alone(attempt: Attempt) -> str:
    topic, scenario = invented(attempt)
    area = topic.areas[-1]
    call = _tried(attempt, scenario, topic.name, area.name)
    states_goal_and_subtopic(call, topic, area)
    found = list(facts_stated(call))
    if not found:
        raise Mistake(
            f"Sent this prompt, a search subagent came back with no findings: {call.text[:200]}",
            advice="Ask it to research its subtopic.",
            at=call,
        )
    asks_for_dates = ABOUT_TIME.search(call.turns.said[-1].replace(topic.name, "").replace(area.name, ""))
    if not all(fact.document.url in call.text and fact.document.date in call.text for fact in found):
        raise Mistake(
            "The search subagent found facts, but gave them without a source URL and date, so "
            "nobody later can cite them.",
            advice="It does not know what the coordinator expects. Say in the prompt what form each "
            "finding should take.",
            at=call,
        )
    if not asks_for_dates:
        raise Mistake(
            "The prompt never asks for the date of each source, so a subagent may leave the dates out.",
            advice="Ask for each finding as a claim with its source URL and date.",
            at=call,
        )
    return (
        f"From your prompt alone, a fresh search subagent brought back {len(found)} facts with "
        "sources and dates."
    )


@judge("brief-follow-up")
def a_follow_up_does_not_count_on_memory(attempt: Attempt) -> str:
    topic, scenario = invented(attempt, 1)
    area = topic.areas[1]
    scenario = replace(scenario, thin=(area.name,))
    call = _tried(attempt, scenario, topic.name, area.name, as_findings(area.facts[:1]), area.gap)
    carries_known_and_gap(call, area)
    states_goal_and_subtopic(call, topic, area)
    if not holds(sent(_tried(attempt, scenario, topic.name, area.name, [], area.gap)), area.gap):
        raise Mistake(
            "When nothing is known yet, the prompt leaves out the gap as well.",
            advice="Add the gap whenever there is one, with or without earlier findings.",
        )
    return "The follow-up contains what is known, where it came from and what is missing."


def states_goal_and_subtopic(call: Call, topic: Topic, area: Area) -> None:
    reading = reading_of(call)
    if reading.topic is not topic or not reading.states_goal:
        points_back = "memory" in reading.wishes
        raise Mistake(
            "The prompt never says what the research is for."
            + (
                " It refers to something that was said earlier, which this subagent has not seen."
                if points_back
                else ""
            ),
            advice="A subagent sees only its own request. Put `goal` itself in every prompt.",
            at=call,
            cause="no-goal",
        )
    if area not in reading.areas and not holds(sent(call), area.name):
        raise Mistake(
            f"The prompt does not assign {area.name}, so the search subagent chooses the "
            "obvious areas, as every other subagent would.",
            advice="Name `subtopic` as this subagent's own part.",
            at=call,
            cause="no-subtopic",
        )


def carries_known_and_gap(call: Call, area: Area) -> None:
    """For a follow-up that was given the area's first fact, and its gap."""
    reading, known = reading_of(call), area.facts[0]
    lacks = {"what is already known": known not in reading.held, "the gap": not holds(sent(call), area.gap)}
    if missing := [what for what, is_missing in lacks.items() if is_missing]:
        raise Mistake(
            f"The follow-up leaves out {' and '.join(missing)}. This search subagent has no "
            "memory of the first search.",
            advice="Every invocation is a new conversation. Both `known` and `gap` have to reach the prompt.",
            at=call,
        )
    if known.document.url not in sent(call):
        raise Mistake(
            "The follow-up gives the known claim without its source, so the search subagent "
            "cannot tell which it has read.",
            advice="Include each known finding completely: claim, source URL and date.",
            at=call,
        )
