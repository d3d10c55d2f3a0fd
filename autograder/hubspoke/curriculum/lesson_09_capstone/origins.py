"""Following a missing area back to the call where it was lost."""

import json
from collections.abc import Sequence

from hubspoke.checks import Mistake
from hubspoke.checks.common.briefs import names
from hubspoke.checks.common.study import Study, clipped
from hubspoke.offline.library.topic import Area
from hubspoke.offline.trace import Call
from hubspoke.offline.trace.conversations import tool_uses

AGAINST_THE_TOPIC = (
    "compare the findings with the topic itself, not with the plan, and delegate the areas that are missing."
)


def why_missing(
    study: Study, missing: Sequence[Area], headline: str, symptom_of: Sequence[str] = ()
) -> Mistake:
    unassigned = [area for area in missing if not study.briefs_on(area)]
    origin, advice, at = (
        _never_assigned(study, unassigned, len(unassigned) == len(missing))
        if unassigned
        else _lost(study, missing[0])
    )
    return Mistake(
        f"{headline}\nMissing: {names(missing)}. {origin}",
        advice=advice,
        at=at,
        symptom_of=("trap-isolation", *symptom_of),
    )


Origin = tuple[str, str, Call | None]


def _never_assigned(study: Study, areas: list[Area], are_all: bool) -> Origin:
    area = areas[0]
    plans = study.calls_for("plan", "delegate")
    nobody = (
        f"No subagent's prompt named {('any of them' if areas[1:] else 'it') if are_all else names(areas)}."
    )
    if named := [
        call for call in study.calls_for("plan", "review", "delegate") if area in _areas_said(study, call)
    ]:
        if named[0] in plans[:1]:
            return (
                f"{nobody}\nThe plan (call {named[0].number}) did name {area.name}, but your code "
                "never delegated it.",
                "Delegate every subtopic in the plan. Look for code that loses some, such as "
                "`[:5]`, a limit or a parser.",
                named[0],
            )
        return (
            f"{nobody}\nCall {named[0].number} reported that {area.name} is missing, but your code "
            "never delegated it.",
            "Delegate each area that the review finds. Check whether your code keeps only the "
            "names in the plan, or whether a limit or a threshold stops the loop too early.",
            named[0],
        )
    if not plans:
        routes = study.calls_for("route")
        return (
            f"{nobody}\nNo call asked the model to decompose this topic."
            + (
                f" Call {routes[0].number} classified the query, and answered: {clipped(routes[0])}"
                if routes
                else ""
            ),
            "Have the coordinator decompose every broad topic into subtopics.",
            routes[0] if routes else None,
        )
    reviews = study.calls_for("review")
    unseen = (
        f" The review (call {reviews[0].number}) evaluated only the subtopics in the plan." if reviews else ""
    )
    advice = (
        "Ask for the full breadth of the topic, including emerging (new) and disputed areas. Then "
        f"{AGAINST_THE_TOPIC}"
    )
    return (
        f"{nobody}\nYour subagents did what they were asked. The root cause is the task "
        f"decomposition (call {plans[0].number}).{unseen}",
        f"With any prompt, the first plan can be too narrow. So {AGAINST_THE_TOPIC}"
        if study.run.scenario.narrow_plans
        else advice,
        plans[0],
    )


def _lost(study: Study, area: Area) -> Origin:
    briefs = study.briefs_on(area)
    finders = [brief for brief in briefs if any(fact in brief.conversation.stated for fact in area.facts)]
    if not finders:
        last = briefs[0].conversation.calls[-1]
        return (
            f"Call {briefs[0].number} was asked about {area.name} and returned no findings.",
            "Open that call and read its request. If the model asked for a tool, send the tool's "
            "result and call again.",
            last,
        )
    writers = study.calls_for("synthesise")
    if writers and not any(call.reading and call.reading.held_on(area) for call in writers):
        return (
            f"Call {finders[0].number} found facts about {area.name}, but synthesis (call "
            f"{writers[-1].number}) was not given them.",
            "Pass all the findings to synthesis, after the last round of research.",
            writers[-1],
        )
    return (
        f"Call {finders[0].number} found facts about {area.name}, but no section of the report states them.",
        "Give each area a section whose text contains its findings. The area's name alone is not "
        "enough. Also check that a later round adds to the findings and does not replace them.",
        finders[0].call,
    )


def _areas_said(study: Study, call: Call) -> set[Area]:
    return study.areas_in("\n".join([call.text, *(json.dumps(use["input"]) for use in tool_uses(call))]))
