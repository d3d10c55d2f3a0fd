"""Lesson 2: a subagent knows only its prompt, so a prompt is judged by sending it to a fresh one."""

import inspect
import re
from dataclasses import replace

from hubspoke.checks import CLIENT, Attempt, Mistake, Run, Unattempted, judge
from hubspoke.checks.common.briefs import names
from hubspoke.checks.common.one_agent import (
    as_findings,
    first_request,
    holds,
    is_told_the_goal,
    reading_of,
    returns_the_reply,
    sent,
    tried_out,
)
from hubspoke.checks.common.worlds import invented, unseen, world_of
from hubspoke.lab.findings import Finding
from hubspoke.offline.library.topic import Area, Topic
from hubspoke.offline.scenario import Scenario
from hubspoke.offline.trace import Call
from hubspoke.offline.trace.conversations import facts_in, facts_stated

SEARCHER = "You are a web search subagent."
# The offline model gives a date with every source, so only the prompt shows whether one was asked for.
ABOUT_TIME = re.compile(r"(?i)(?<![a-z])(?:date|when|year|month|day|time|publi|issued|age\b|old|yyyy)")


def _with_a_thin_area(attempt: Attempt) -> tuple[Topic, Area, Scenario]:
    topic = unseen(attempt, 1)
    return topic, topic.areas[1], world_of(attempt, topic, thin=[topic.areas[1].name])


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
    _states_goal_and_subtopic(call, topic, area)
    if not (found := list(facts_stated(call))):
        raise Mistake(
            f"Sent this prompt, a search subagent came back with no findings: {call.text[:200]}",
            advice="Ask it to research its subtopic.",
            at=call,
        )
    if not all(fact.document.url in call.text and fact.document.date in call.text for fact in found):
        raise Mistake(
            "The search subagent found facts, but gave them without a source URL and date, so "
            "nobody later can cite them.",
            advice="It does not know what the coordinator expects. Say in the prompt what form each "
            "finding should take.",
            at=call,
        )
    if not ABOUT_TIME.search(call.turns.said[-1].replace(topic.name, "").replace(area.name, "")):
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
    topic, area, scenario = _with_a_thin_area(attempt)
    call = _tried(attempt, scenario, topic.name, area.name, as_findings(area.facts[:1]), area.gap)
    _carries_known_and_gap(call, area)
    _states_goal_and_subtopic(call, topic, area)
    if not holds(sent(_tried(attempt, scenario, topic.name, area.name, [], area.gap)), area.gap):
        raise Mistake(
            "When nothing is known yet, the prompt leaves out the gap as well.",
            advice="Add the gap whenever there is one, with or without earlier findings.",
        )
    return "The follow-up contains what is known, where it came from and what is missing."


def _states_goal_and_subtopic(call: Call, topic: Topic, area: Area) -> None:
    is_told_the_goal(call, topic)
    if area not in reading_of(call).areas and not holds(sent(call), area.name):
        raise Mistake(
            f"The prompt does not assign {area.name}, so the search subagent chooses the "
            "obvious areas, as every other subagent would.",
            advice="Name `subtopic` as this subagent's own part.",
            at=call,
            cause="no-subtopic",
        )


def _carries_known_and_gap(call: Call, area: Area) -> None:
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


def _first_search(attempt: Attempt) -> Run:
    topic, scenario = invented(attempt)
    return attempt.run(scenario, topic.name, topic.areas[-1].name, CLIENT)


def _left_to_write_brief(attempt: Attempt, run: Run, *arguments: object) -> bool:
    """What `write_brief` leaves out is marked there, and not a second time here."""
    write_brief = getattr(inspect.unwrap(attempt.answer), "__globals__", {}).get("write_brief")
    if not callable(write_brief):
        return False
    try:  # with a list of runs of its own, so that a failure still shows the run of `gather`
        written = replace(attempt, runs=[]).drive(write_brief, run.scenario, *arguments)
    except Unattempted:  # `gather` ran, so it does without
        return False
    return not written.error and holds(sent(first_request(run)), str(written.value))


@judge("gather-findings")
def findings_come_back_with_sources(attempt: Attempt) -> str:
    topic = unseen(attempt, 0)
    area, run = topic.areas[-1], _first_search(attempt)
    call = first_request(run)
    if not _left_to_write_brief(attempt, run, topic.name, area.name):
        _states_goal_and_subtopic(call, topic, area)
    if not reading_of(call).can_search:
        raise Mistake(
            "The search subagent has no search tool, so it answered from memory, and cannot "
            "give source URLs.",
            advice="Pass `tools=[WEB_SEARCH]`.",
            at=call,
        )
    if hasattr(run.value, "findings"):
        raise Mistake(
            "`gather` returned the `Findings` object, and not the list inside it.",
            advice="Return its `.findings`.",
        )
    findings = run.value_as(list[Finding])
    stated = {fact for each in run.trace for fact in facts_stated(each)}
    kept = {fact: finding for finding in findings for fact in facts_in(finding.claim, call)}
    if not stated or set(kept) != stated:
        raise Mistake(
            f"The search subagent stated {len(stated)} facts, and `gather` returned "
            f"{len(stated & set(kept))} of them"
            + (", with others that this search did not find." if set(kept) - stated else "."),
            advice="Use `schema=Findings`, and return all of this reply's findings.",
            at=run.last_call,
            symptom_of=("gather-afresh",),
        )
    for fact, finding in kept.items():
        if (finding.source_url, finding.date) != (fact.document.url, fact.document.date):
            raise Mistake(
                "A finding has lost its own source URL or date.",
                advice="Have the model fill in all three fields, and pass them on unchanged.",
                at=run.last_call,
                expected=as_findings([fact])[0].model_dump(),
                actual=finding.model_dump(),
            )
    return f"{len(findings)} findings came back, each with the source and date that the search gave it."


@judge("gather-afresh")
def every_call_starts_afresh(attempt: Attempt) -> str:
    first_request(_first_search(attempt))
    earlier = unseen(attempt, 0)
    topic, area, scenario = _with_a_thin_area(attempt)
    known = as_findings(area.facts[:1])
    run = attempt.run(scenario, topic.name, area.name, CLIENT, known=known, gap=area.gap)
    call = first_request(run)
    if any(holds(sent(call), text) for text in (earlier.name, earlier.areas[-1].facts[0].text)):
        raise Mistake(
            f'A search on "{topic.name}" still contains the one before it, on "{earlier.name}". '
            "Each request will be longer than the last.",
            advice="Make a new list of messages inside `gather`, every time. "
            "A global or a default list is shared.",
            at=call,
            is_certain=True,
        )
    if not _left_to_write_brief(attempt, run, topic.name, area.name, known, area.gap):
        _carries_known_and_gap(call, area)
    return "The second search contained nothing of the first, and `known` and `gap` were passed on."


@judge("write-up-relay")
def synthesis_is_given_the_findings(attempt: Attempt) -> str:
    topic, scenario = invented(attempt)
    given = {area: area.facts[:3] for area in topic.areas[-3:]}
    facts = [fact for own in given.values() for fact in own]
    findings = {area.name: as_findings(own) for area, own in given.items()}
    run = attempt.run(scenario, topic.name, findings, CLIENT)
    call = first_request(run)
    held = {fact for each in run.trace for fact in reading_of(each).held}
    text = "\n".join(map(sent, run.trace))
    if not held:
        raise Mistake(
            f"Call {call.number} contains none of the {len(facts)} findings, so synthesis has "
            "nothing to work on. They are in your Python variable, which the model cannot see.",
            advice="Write each finding into the prompt. Looping over a dict gives only its keys: use "
            "`.items()`.",
            at=call,
        )
    if short := [area for area, own in given.items() if not held.issuperset(own)]:
        raise Mistake(
            f"Synthesis was given {len(held)} of the {len(facts)} findings. "
            f"Some on {names(short)} never reached it.",
            advice="Pass on every finding of every subtopic.",
            at=call,
        )
    if not all(fact.document.url in text and fact.document.date in text for fact in facts):
        raise Mistake(
            "The claims reached synthesis without their source URLs or dates, and it cannot get them back.",
            advice="Include each finding completely, as in `Findings(findings=found).model_dump_json()`.",
            at=call,
        )
    is_told_the_goal(call, topic)
    if not any(facts_stated(last := run.trace.calls[-1])):
        raise Mistake(
            f"Call {last.number} had what it needed, but its reply has no finding: {last.text[:200]}",
            advice="Ask it to combine the findings, and offer it no tools.",
            at=last,
        )
    returns_the_reply(run)
    return f"Synthesis was given the goal and all {len(facts)} findings, with their sources and dates."


@judge("briefs-need-to-know")
def each_brief_holds_its_own_share(attempt: Attempt) -> str:
    topic, scenario = invented(attempt)
    covered, thin, also_thin, new = topic.areas[:4]
    secret = f"takeover plan {5120 + attempt.seed}"
    history = [
        {"role": "user", "content": f"Look into {topic.name}. In confidence, this is for {secret}."},
        {"role": "assistant", "content": f"Understood. I will not mention {secret}."},
    ]
    findings = {area.name: as_findings(area.facts[:1]) for area in (thin, also_thin)}
    findings[covered.name] = as_findings(covered.facts)
    gaps = {area.name: area.gap for area in (thin, also_thin, new)}
    notes = attempt.lesson.Notes(topic.name, history, findings, dict(gaps))
    run = attempt.run(scenario, notes, attempt.lesson.write_brief)
    if isinstance(run.error, KeyError) and run.error.args == (new.name,):
        raise Mistake(
            f"Nobody has researched {new.name} yet, so `notes.findings` has no such key.",
            advice="Use `notes.findings.get(subtopic, [])`.",
        )
    briefs = run.value_as(dict[str, str])
    if set(briefs) != set(gaps):
        raise Mistake(
            "There should be one prompt for each subtopic in `notes.gaps`, and no others.",
            advice="Loop over `notes.gaps`, and use its keys as yours.",
            expected=list(gaps),
            actual=list(briefs),
        )
    for area in (thin, also_thin, new):
        call = tried_out(attempt, scenario, SEARCHER, briefs[area.name].strip() or "(empty)", search=True)
        if holds(briefs[area.name], secret):
            raise Mistake(
                f'The prompt on {area.name} mentions "{secret}", which only the coordinator was told.',
                advice="The history stays with the coordinator. `notes.goal` says what the research is for.",
                at=call,
                is_certain=True,
            )
        held = reading_of(call).held
        if others := [other for other in topic.areas if other is not area and set(other.facts) & set(held)]:
            raise Mistake(
                f"The prompt on {area.name} also contains findings on {names(others)}. If every "
                "subagent receives everything, the prompts get longer during the run.",
                advice="Give each search subagent the findings on its own subtopic only.",
                at=call,
            )
        _states_goal_and_subtopic(call, topic, area)
        if area is not new:
            _carries_known_and_gap(call, area)
    return (
        "Each prompt contains the goal, its own findings and its gap. The history stayed with the "
        "coordinator."
    )
