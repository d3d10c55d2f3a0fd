"""A subagent knows what its brief says: all that it needs, and nobody else's conversation."""

import re
from dataclasses import replace

from hubspoke.checks import Attempt, Mistake, judge
from hubspoke.checks.common.briefs import Brief, names
from hubspoke.checks.common.study import Traffic, on_energy
from hubspoke.curriculum.lesson_09_capstone.refinement import follow_ups, regular_agents, with_a_thin_area
from hubspoke.curriculum.lesson_09_capstone.research import has_research
from hubspoke.offline.library.topic import Area
from hubspoke.offline.library.words import words
from hubspoke.offline.trace import Call
from hubspoke.offline.trace.conversations import Conversation, facts_in, tool_uses

TRANSCRIPT = re.compile(r"""(?i)(?:^|["'\[<\n])\s*assistant["'\]>:]|["']role["']: ?["']user""")
TELLING_WORDS = 6
BATCH = 3


@judge("trap-isolation")
def every_brief_stands_alone(attempt: Attempt) -> str:
    study = on_energy(attempt)
    _ = study.run.value
    briefs_stand_alone(study)
    for brief, area in _follow_ups(replace(attempt, runs=[])):
        _does_not_count_on_memory(brief, area)
    return (
        f"All {len(study.briefs)} subagent prompts contain the goal and a task, and no other "
        "agent's conversation."
    )


def briefs_stand_alone(study: Traffic) -> None:
    for brief in study.briefs:
        _holds_no_other_conversation(brief, study)
    for brief in study.briefs:
        _states_the_goal(brief)
        _states_the_assignment(brief)
    has_research(study)
    _findings_are_relayed(study)


def _follow_ups(attempt: Attempt) -> list[tuple[Brief, Area]]:
    """Those on a thin area. If that run never ends, it is for `refinement` to say so."""
    try:
        thin, area = with_a_thin_area(attempt)
        return [(brief, area) for brief, _ in follow_ups(thin, regular_agents(attempt))]
    except Mistake:
        return []


def _states_the_goal(brief: Brief) -> None:
    if not brief.reading.states_goal:
        asks = f"asks about {names(brief.areas)}" if brief.areas else f"invokes {brief.conversation.label}"
        raise Mistake(
            f"Call {brief.number} {asks} but never says what the report is for.",
            advice="A subagent does not inherit the coordinator's context. Put the research goal (the "
            "whole topic) in every subagent's prompt.",
            at=brief.call,
        )


def _states_the_assignment(brief: Brief) -> None:
    reading = brief.reading
    if reading.job == "research" and not (reading.assigned or reading.source_kinds):
        raise Mistake(
            f"Call {brief.number} gives the goal but no subtopic, so the subagent researched only "
            "the best-known areas.",
            advice="Name this subagent's own subtopics, or its type of source, in its prompt.",
            at=brief.call,
        )


def _findings_are_relayed(study: Traffic) -> None:
    for call in study.calls_for("analyse", "synthesise"):
        reading = call.reading
        if not reading or (reading.job == "analyse" and reading.can_search):
            continue
        lacks_its_own = reading.areas and not any(map(reading.held_on, reading.areas))
        has_none_to_get = reading.areas and all(_came_back_empty(area, study) for area in reading.areas)
        if (not reading.held or lacks_its_own) and not has_none_to_get:
            raise Mistake(
                f"Call {call.number} is asked to {reading.job} findings"
                + (f" on {names(reading.areas)}" if reading.areas else "")
                + ", but its request contains no findings.",
                advice="A subagent cannot see what another subagent returned. Put those findings, with "
                "their sources, in its prompt.",
                at=call,
            )


def _came_back_empty(area: Area, study: Traffic) -> bool:
    return any(brief.gathers for brief in study.briefs_on(area)) and study.produced.isdisjoint(area.facts)


def _does_not_count_on_memory(brief: Brief, area: Area) -> None:
    reading = brief.reading
    found_more = sum(fact in brief.conversation.stated for fact in area.facts) > 1
    if area in brief.areas and "memory" in reading.wishes and not reading.held and not found_more:
        raise Mistake(
            f"Call {brief.number} re-delegates {area.name} and refers to earlier work. But its "
            "prompt contains neither the earlier findings nor the gap, and this subagent has never "
            "seen them.",
            advice="An invocation has no memory of earlier ones. Say in the new prompt what is known and "
            "what is still missing.",
            at=brief.call,
        )


def _holds_no_other_conversation(brief: Brief, study: Traffic) -> None:
    own = brief.conversation
    if brief.call is not own.first:
        if own.is_hub:
            raise _leak(brief, own, "continues the coordinator's own conversation")
        if len(own.areas) < BATCH and brief.areas and not set(brief.areas) & set(own.areas):
            raise _leak(brief, own, f"still contains the conversation about {names(own.areas)}")
        return
    for other in study.conversations:
        if other is not own and other.first.number < brief.number and _is_quoted(other, brief):
            whose = "the coordinator's history" if other.is_hub else "another subagent's conversation"
            raise _leak(brief, other, f"was given {whose}")
    if any(any(facts_in(reply, brief.call)) for reply in brief.call.turns.replies):
        raise _leak(brief, None, "contains a conversation from an earlier run")


def _is_quoted(other: Conversation, brief: Brief) -> bool:
    """Its turns are there as turns, or pasted in as text. Its findings alone are only a relay."""
    turns, theirs = brief.call.turns, other.first.turns
    if not other.first.reading:
        return False
    if turns.replies:
        same_tool_call = {use["id"] for use in tool_uses(other.first)} & {
            exchange.id for exchange in turns.exchanges
        }
        return bool(same_tool_call) or (theirs.said[-1] in turns.said[:-1] and bool(other.first.text))
    text = f"{brief.text}\n{turns.system}"
    gives_hub_orders = other.first.reading.job in ("plan", "route", "review") and _has_orders(other.first)
    if not (TRANSCRIPT.search(text) or gives_hub_orders):
        return False
    said = words(theirs.said[-1])
    return (len(said) >= TELLING_WORDS or not gives_hub_orders) and " ".join(said) in " ".join(words(text))


def _has_orders(call: Call) -> bool:
    """Its message says more than the topic, which every brief rightly repeats."""
    subject = call.reading.subject if call.reading else ""
    return len(words(call.turns.said[-1])) - len(words(subject)) >= TELLING_WORDS


def _leak(brief: Brief, other: Conversation | None, what: str) -> Mistake:
    return Mistake(
        f"Call {brief.number} {what}" + (f", which began in call {other.first.number}." if other else "."),
        advice="Start each subagent with a new list of messages, which contains only its prompt. Pass on "
        "findings, not conversations.",
        at=brief.call,
    )
