"""A plan holds the whole of any topic, in distinct slices."""

import json
import re

from hubspoke.checks import Attempt, Mistake, judge
from hubspoke.checks.common.briefs import names
from hubspoke.checks.common.one_agent import holds
from hubspoke.checks.common.study import FEWEST_SUBTOPICS, Study, energy_is_not_written_in, on, on_energy
from hubspoke.checks.common.worlds import unseen
from hubspoke.checks.reference import reference
from hubspoke.offline.library.index import Named
from hubspoke.offline.library.sentences import matches
from hubspoke.offline.trace import Call
from hubspoke.offline.trace.conversations import tool_uses

CATCH_ALL = re.compile(r"(?i)\b(?:others?|misc\w*|everything else|the rest|remaining|etc)\b")
USE_A_SCHEMA = (
    "A model often wraps JSON in a code fence, or says something first. Use an output schema, "
    "as in `run_agent(..., schema=Plan)`, and there is nothing to parse."
)


@judge("plan-broad")
def the_plan_holds_the_whole_topic(attempt: Attempt) -> str:
    for study in (on(attempt, unseen(attempt, 0)), on(attempt, unseen(attempt, 1))):
        energy_is_not_written_in(study, _plan(study))
        _is_broad(study)
    _is_broad(on_energy(attempt))
    _is_made_by_the_coordinator(study)
    return "Two invented topics were planned in full, and the energy plan reaches fusion without being told."


@judge("plan-distinct")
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
                        symptom_of=("plan-broad",),
                    )
        taken += [(subtopic, each.area, each.facet) for each in named]
        if len({each.area for each in named}) > 2:
            raise Mistake(
                f'"{subtopic[:120]}" is several subtopics in one, and they would all go to one '
                "search subagent.",
                advice="Return a list with one name in each entry.",
                symptom_of=("plan-broad",),
            )
    if len(taken) < FEWEST_SUBTOPICS:
        raise Mistake(
            f'Only {len(taken)} entries of the plan are parts of "{study.topic.name}".',
            advice="Return at least five.",
            symptom_of=("plan-broad",),
        )
    return "No two subtopics overlap, and each has a specific name."


def _plan(study: Study) -> list[str]:
    last = study.run.trace.calls[-1] if study.run.trace.calls else None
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
    plan, topic, calls = _plan(study), study.topic, study.run.trace.calls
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
    calls = study.run.trace.calls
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
