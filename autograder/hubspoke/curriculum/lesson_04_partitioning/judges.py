"""Lesson 4: a plan holds the whole of any topic in distinct slices, and each goes to one subagent."""

import json
import random
import re
from collections.abc import Iterable, Mapping

from hubspoke.checks import CLIENT, Attempt, Mistake, Unattempted, judge
from hubspoke.checks.common.briefs import Brief, names
from hubspoke.checks.common.one_agent import holds, is_told_the_goal
from hubspoke.checks.common.study import FEWEST_SUBTOPICS, Study, energy_is_not_written_in, on, on_energy
from hubspoke.checks.common.worlds import unseen
from hubspoke.checks.reference import reference
from hubspoke.lab.findings import Finding
from hubspoke.lab.lessons.narrow_case import CALL, COMPONENT, FIX, NARROW, ROOT_CAUSE, run_case
from hubspoke.lab.questions.sheet import Blank
from hubspoke.offline.library.index import Named
from hubspoke.offline.library.sentences import matches
from hubspoke.offline.library.topic import Fact, SourceKind
from hubspoke.offline.trace import Call
from hubspoke.offline.trace.conversations import tool_uses

WHY_NOT = {
    "search": "Each search subagent covered the subtopic in its prompt, and no prompt named another "
    "energy type.",
    "synthesis": "Synthesis used all that it was given, and it was given nothing but solar and wind.",
    "queries": "More queries about a solar subtopic find more about solar.",
    "writer": "A stronger writer would get the same findings, and none of them is about another energy type.",
    "agents": "More search subagents would get the same assignments, and fetch the same documents.",
}
CATCH_ALL = re.compile(r"(?i)\b(?:others?|misc\w*|everything else|the rest|remaining|etc)\b")
LIST_MARK = re.compile(r"(?:\d+[.)]|[-*\u2022]|#+) ")
LONGEST_NAME = 12  # words
USE_A_SCHEMA = (
    "A model often numbers a list, fences its JSON or says something first. Use an output schema, "
    "as in `run_agent(..., schema=Plan)`, and there is nothing to parse."
)
SHELVES: dict[str, SourceKind] = {"news": "news", "papers": "paper"}


@judge("narrow-root-cause")
def the_plan_is_blamed(attempt: Attempt) -> str:
    if not isinstance(attempt.answer, Mapping):
        raise Mistake(
            f"`root_cause` should be a dict, not {type(attempt.answer).__name__}.",
            advice="Use the form under the cell, or give the keys `component`, `call` and `fix`.",
        )
    chosen = {blank.key: ", ".join(blank.read(attempt.answer.get(blank.key))) for blank in ROOT_CAUSE}
    if not any(chosen.values()):
        raise Unattempted("`root_cause` is not started. Answer the three questions above.")
    if unanswered := [blank.prompt for blank in ROOT_CAUSE if not chosen[blank.key]]:
        raise Mistake(f"Not answered yet: {unanswered[0]}", advice="Answer all three, then check again.")
    _is_right(
        COMPONENT, chosen[COMPONENT.key], "coordinator", "Ask who decided what each subagent would work on."
    )

    trace = attempt.drive(run_case, NARROW, CLIENT).trace
    plan = next(call for call in trace if call.reading and call.reading.job == "plan")
    number = chosen[CALL.key].lower().removeprefix("call").strip(" #.")
    if not (call := next((call for call in trace if str(call.number) == number), None)):
        raise Mistake(
            f"The trace has no call {number[:40]!r}.", advice=f"Give one number, from 1 to {len(trace)}."
        )
    if call is not plan:
        state = "nothing had been lost yet" if call.number < plan.number else "the loss had already happened"
        raise Mistake(
            f"Call {call.number} did what it was asked, and {state}.",
            advice="Find the first call that was asked about the whole topic and replied with only solar "
            "and wind.",
            at=call,
        )
    _is_right(FIX, chosen[FIX.key], "replan", "The fix has to act where the areas were lost.")
    return (
        f"The plan in call {plan.number} has five subtopics, but all are solar or wind. Every subagent did "
        "its job, so only a wider plan can help."
    )


def _is_right(blank: Blank, choice: str, right: str, advice: str) -> None:
    if choice not in blank.options:
        raise Mistake(
            f"{choice[:40]!r} is not a choice for `{blank.key}`.",
            advice=f"Choose one of {', '.join(blank.options)}.",
        )
    if choice != right:
        raise Mistake(WHY_NOT[choice], advice=advice)


@judge("plan-broad")
def the_plan_holds_the_whole_topic(attempt: Attempt) -> str:
    for study in (on(attempt, unseen(attempt, 0)), on(attempt, unseen(attempt, 1))):
        energy_is_not_written_in(study, _plan(study))
        _is_broad(study)
    _is_broad(on_energy(attempt))
    _is_made_by_the_coordinator(study)
    return "Two invented topics were planned in full, and the energy plan reaches fusion without being told."


@judge("plan-distinct", symptom_of=("plan-broad",))
def each_slice_is_its_own(attempt: Attempt) -> str:
    study = on(attempt, unseen(attempt, 0))
    taken: list[tuple[str, object, str]] = []
    for subtopic in _plan(study):
        named = matches(subtopic, study.run.scenario.library).of(Named)
        if not named and CATCH_ALL.search(subtopic):
            raise _catch_all(subtopic)
        for each in named:
            for other, area, facet in taken:
                if area is each.area and (facet == each.facet or not facet or not each.facet):
                    raise Mistake(
                        f'"{other}" and "{subtopic}" overlap, so two search subagents would '
                        "fetch the same documents.",
                        advice="Return each area once. Do not add entries just to make the list "
                        "longer, or join two plans without merging them.",
                    )
        taken += [(subtopic, each.area, each.facet) for each in named]
        if len({each.area for each in named}) > 2:
            raise Mistake(
                f'"{subtopic[:120]}" is several subtopics in one, and they would all go to one '
                "search subagent.",
                advice="Return a list with one name in each entry.",
            )
        if len(subtopic.split()) > LONGEST_NAME:
            raise Mistake(
                f'"{subtopic[:120]}" is a description, and not a short name.',
                advice="Return only the name. Later steps use it as a key and as a title.",
            )
    if len(taken) < FEWEST_SUBTOPICS:
        raise Mistake(
            f'Only {len(taken)} entries of the plan are parts of "{study.topic.name}".',
            advice="Return at least five.",
        )
    return "No two subtopics overlap, and each has a specific name."


def _plan(study: Study) -> list[str]:
    last = study.run.last_call
    if isinstance(study.run.error, json.JSONDecodeError) and last:
        raise Mistake(
            f"The plan arrived in call {last.number}, but your code could not parse it. The reply begins "
            f"{last.text[:40]!r}.",
            advice=USE_A_SCHEMA,
            at=last,
            code=study.run.crash().code,
            cause="parsing",
        )
    plan = study.run.value_as(list[str])
    for entry in map(str.strip, plan):
        if listed := LIST_MARK.match(entry):
            raise Mistake(
                f"{entry[:80]!r} is in your plan, with the {listed[0].strip()!r} of the reply's list. "
                "Later steps use each name as a key and as a title.",
                advice=USE_A_SCHEMA,
                at=last,
                cause="parsing",
            )
        if "```" in entry or entry.endswith(":") or not any(map(str.isalpha, entry)):
            raise Mistake(
                f"{entry[:80]!r} is in your plan. It is formatting from the reply, but a "
                "subagent would be asked to research it.",
                advice=USE_A_SCHEMA,
                at=last,
                cause="parsing",
            )
    return plan


def _is_broad(study: Study) -> None:
    plan, topic, calls = _plan(study), study.topic, study.trace.calls
    if not calls:
        raise Mistake(
            f'`plan_subtopics` made no request, so it knows nothing about "{topic.name}".',
            advice="Ask the coordinator's model to divide the topic that you are given.",
        )
    planned = {area for subtopic in plan for area in study.areas_in(subtopic)}
    if not (missing := [area for area in topic.areas if area not in planned]):
        return
    held = f"{len(topic.areas) - len(missing)} of its {len(topic.areas)} areas"
    headline = f'The plan for "{topic.name}" contains {held}.\nMissing: {names(missing)}.'
    if catch_all := next((s for s in plan if CATCH_ALL.search(s) and not study.areas_in(s)), None):
        raise _catch_all(catch_all)
    if named_by := next((call for call in calls if study.areas_in(_said(call)).intersection(missing)), None):
        raise Mistake(
            f"{headline} Call {named_by.number} named more than you returned: your code cut the plan short.",
            advice="Five is the minimum, not the maximum. Look for code that shortens the list, such "
            "as `[:5]`.",
            at=named_by,
        )
    only_the_edges = all(area.prominence == "fringe" for area in missing)
    raise Mistake(
        f"{headline} No subagent would research those areas, so nothing later could put it in the report.",
        advice="The well-known areas are all there. Ask for emerging and disputed areas too, and set "
        "no upper limit."
        if only_the_edges
        else "A model lists only the obvious areas unless you ask for more. Ask for the full "
        "breadth of the topic, emerging and disputed areas included, and set no upper limit.",
        at=calls[0],
    )


def _is_made_by_the_coordinator(study: Study) -> None:
    worked = reference("01_hub_and_spoke").HUB_PROMPT
    calls = study.trace.calls
    if not any(holds(c.turns.system, worked) or (c.reading and c.reading.role == "hub") for c in calls):
        raise Mistake(
            f"The plan is complete, but the system prompt of call {calls[0].number} does not say that the "
            "model is the coordinator. So it does not know what the plan is for.",
            advice="Send `HUB_PROMPT` as the system prompt.",
            at=calls[0],
        )


def _said(call: Call) -> str:
    return "\n".join([call.text, *(json.dumps(use["input"]) for use in tool_uses(call))])


def _catch_all(subtopic: str) -> Mistake:
    return Mistake(
        f'"{subtopic}" is too general. Its subagent has to guess what it includes, and nobody '
        "can tell which areas it skipped.",
        advice="Have the model name every area, and make each a subtopic of its own.",
        cause="catch-all",
    )


@judge("fan-out-slices")
def each_subtopic_has_one_searcher(attempt: Attempt) -> str:
    topic = unseen(attempt, 2)
    areas = random.Random(attempt.seed).sample(topic.areas, len(topic.areas))
    asked = {area.name if n % 2 else area.name.lower(): area for n, area in enumerate(areas)}  # both cases
    study = on(attempt, topic, topic.name, list(asked))
    found = study.run.value_as(dict[str, list[Finding]])
    briefs = _searches(study)
    for brief in briefs:
        if len(brief.areas) != 1:
            given = (
                f"{len(brief.areas)} subtopics at once"
                if brief.areas
                else "no subtopic, so it chose the obvious areas"
            )
            raise Mistake(
                f"Call {brief.number} was given {given}.",
                advice="Give each search subagent one subtopic of its own.",
                at=brief.call,
            )
    for area in areas:
        if len(own := [brief for brief in briefs if area in brief.areas]) > 1:
            raise Mistake(
                f"Calls {own[0].number} and {own[1].number} were both given {area.name}, so you paid twice "
                "for the same documents.",
                advice="Start one job for each subtopic. A `lambda` in a loop may see only the last one.",
                at=own[1].call,
            )
    if unbriefed := [area for area in areas if not study.briefs_on(area)]:
        raise Mistake(
            f"The plan had {len(areas)} subtopics, but no subagent was assigned {names(unbriefed)}.",
            advice="Limit how many run at once with `max_workers`, and not by cutting the list.",
        )
    if set(found) != set(asked):
        raise Mistake(
            "The keys that you returned are not the subtopics that you were given.",
            advice="Use each subtopic as its key, spelt as it came.",
            expected=list(asked),
            actual=list(found),
        )
    for name, area in asked.items():
        _are_filed_rightly(name, found[name], area.facts, study.briefs_on(area)[0])
    return (
        f"Each of {len(areas)} subtopics had one search subagent, and its findings came back under its name."
    )


@judge("fan-out-concurrent")
def the_searchers_run_at_once(attempt: Attempt) -> str:
    topic = unseen(attempt, 3)
    study = on(attempt.with_options(paced=True), topic, topic.name, [area.name for area in topic.areas[:3]])
    _ = study.run.value
    calls = study.trace.calls
    if study.trace.most_at_once < 2:
        raise Mistake(
            "No two search subagents ever ran at the same time, so the wait is the sum of them all.",
            advice="Submit every job before you ask for any `.result()`. Pass the pool the function "
            "and its arguments, as in `pool.submit(gather, ...)`, without calling it yourself.",
            at=calls[1] if len(calls) > 1 else None,
            symptom_of=("fan-out-slices",) if len(calls) < 3 else (),
        )
    return "The search subagents ran in parallel."


@judge("source-slices")
def two_searchers_read_different_shelves(attempt: Attempt) -> str:
    topic = unseen(attempt, 4)
    area = topic.areas[-1]
    study = on(attempt, topic, topic.name, area.name)
    found = study.run.value_as(dict[str, list[Finding]])
    briefs = _searches(study)
    for brief in briefs:
        if brief.reading.areas != (area,):
            raise Mistake(
                f"Call {brief.number} was not told its subtopic, {area.name}.",
                advice="Each prompt needs the goal, the subtopic and one type of source.",
                at=brief.call,
            )
        if len(brief.reading.source_kinds) != 1:
            raise Mistake(
                f"Call {brief.number} is not limited to one type of source, so it reads both news and "
                "papers.",
                advice="A search subagent never sees your dict's keys. In each prompt, name one type of "
                'source and do not mention the other: "Use only news articles." or "Use only academic '
                'papers."',
                at=brief.call,
            )
    if set(found) != set(SHELVES):
        raise Mistake(
            "The keys are not the two that the task asks for.", expected=list(SHELVES), actual=list(found)
        )
    for key, kind in SHELVES.items():
        own = [brief for brief in briefs if brief.reading.source_kinds == (kind,)]
        if len(own) != 1:
            raise Mistake(
                f"{len(own)} search subagents were sent to {key}.",
                advice="Send one search subagent to news, and one to academic papers.",
                at=briefs[-1].call,
            )
        _are_filed_rightly(key, found[key], [f for f in area.facts if f.document.kind == kind], own[0])
    return "One search subagent read news and the other read papers, with no document in common."


def _searches(study: Study) -> list[Brief]:
    if not study.searches:
        advice = "Invoke one for each subtopic, with the `client` you are given."
        raise Mistake("No search subagent was started.", advice=advice)
    for brief in study.searches:
        is_told_the_goal(brief.call, study.topic)
    return study.searches


def _are_filed_rightly(key: str, findings: list[Finding], facts: Iterable[Fact], brief: Brief) -> None:
    urls = {finding.source_url for finding in findings} - {""}
    if not urls:
        raise Mistake(
            f'Nothing with a source came back under "{key}", though call {brief.number} researched it.',
            advice="Give the search subagent a search tool, and return its findings.",
            at=brief.call,
        )
    if not urls <= {fact.document.url for fact in facts}:
        raise Mistake(
            f'The findings under "{key}" belong to another key. Its own came from call {brief.number}.',
            advice="Keep each name beside its job, with a list of its own. Jobs can finish in any order.",
            at=brief.call,
        )
