"""One round: whom it asks, what it tells them and what it keeps."""

from hubspoke.checks import CLIENT, Attempt, Mistake, judge
from hubspoke.checks.common.briefs import Brief, names
from hubspoke.checks.reference import reference
from hubspoke.curriculum.lesson_06_refinement.first_pass import (
    FirstPass,
    first_pass,
    leaves_covered_areas_alone,
    searches_in,
)
from hubspoke.lab.findings import Finding

Found = dict[str, list[Finding]]
CARRY = "Pass that area's findings to `gather` as `known`, and say in `gap` what is lacking."


@judge("follow-up-targets")
def follow_ups_go_to_the_gaps_only(attempt: Attempt) -> str:
    start = first_pass(attempt.seed)
    _, searches = _round(attempt, start)
    leaves_covered_areas_alone(searches, start)
    skipped = {
        start.thin: ("is only partial", 'A partial area is a gap too. Skip only what is `"well-covered"`.'),
        start.empty: ("is missing", "Search again for a subtopic whose first search found nothing."),
        start.unassigned: ("is in `coverage` but not yet in `findings`", "Loop over `coverage`."),
    }
    for area, (state, advice) in skipped.items():
        if not any(area in brief.areas for brief in searches):
            raise Mistake(f"{area.name} {state}, and it was not re-delegated.", advice=advice)
    return "The three gaps were followed up, and nothing else was."


@judge("follow-up-brief")
def a_follow_up_carries_what_is_known(attempt: Attempt) -> str:
    start = first_pass(attempt.seed)
    _, searches = _round(attempt, start)
    area = start.thin
    brief = next((brief for brief in searches if area in brief.areas), None)
    if not brief:
        raise Mistake(
            f"There was no follow-up on {area.name}, which is partial, so there is no prompt to check.",
            advice="Re-delegate each subtopic that is not well covered.",
            symptom_of="follow-up-targets",
        )
    if not brief.reading.held_on(area):
        raise _carries_nothing(brief, area.name)
    if brief.text == reference("02_isolation").write_brief(
        start.topic.name, area.name, start.findings()[area.name]
    ):
        raise Mistake(
            f"The follow-up on {area.name} (call {brief.number}) says what is known, "
            "but not what is lacking: its `gap` is empty.",
            advice=CARRY,
            at=brief.call,
        )
    for each in searches:
        if not each.reading.states_goal:
            raise Mistake(
                f"Call {each.number} never says what the research is for.",
                advice="A follow-up subagent inherits nothing, like any other. Give it `topic` as its goal.",
                at=each.call,
            )
        others = [a for a in start.topic.areas if a not in each.areas and each.reading.held_on(a)]
        if others:
            raise Mistake(
                f"Call {each.number} is about {names(each.areas)}, but also contains the "
                f"findings on {names(others)}.",
                advice="Give each follow-up the findings on its own area only.",
                at=each.call,
            )
    return "The follow-up on the partial subtopic contained the goal and what was already known."


@judge("follow-up-merge")
def a_round_adds_to_the_last(attempt: Attempt) -> str:
    start = first_pass(attempt.seed)
    merged, searches = _round(attempt, start)
    for name, earlier in start.findings().items():
        if any(finding not in merged.get(name, []) for finding in earlier):
            raise Mistake(
                f"This round overwrote the last: what the first pass found on {name} is gone."
                if name in merged
                else f"{name} is not in what you returned, so the first pass's findings on it are lost.",
                advice="Start from a copy of `findings`, and add each area's new findings to its old ones.",
            )
    for brief in searches:
        for area in set(brief.areas).intersection(start.gaps):
            stated = {fact.text for fact in brief.conversation.stated if fact in area.facts}
            if stated and not stated & {finding.claim for finding in merged.get(area.name, [])}:
                raise Mistake(
                    f"Call {brief.number} found facts on {area.name}, and none is under that name in your "
                    "result.",
                    advice="Store what comes back under the area's name in `coverage`.",
                    at=brief.call,
                )
    # With nothing more to be found, a subagent reports again what it was told.
    known = start.findings()[start.thin.name]
    everything = {start.thin.name: merged.get(start.thin.name, known)}
    again = attempt.run(start.scenario, start.topic.name, everything, {start.thin.name: "partial"}, CLIENT)
    for name, found in (*merged.items(), *again.value_as(Found).items()):
        if len({(finding.claim, finding.source_url) for finding in found}) < len(found):
            raise Mistake(
                f"A follow-up on {name} came back with a finding that you already had, and now "
                "you have it twice. The loop would count that as progress.",
                advice="Add only the findings that are not already in the list.",
            )
    return "The new findings were added to the old, and none is there twice."


def _round(attempt: Attempt, start: FirstPass) -> tuple[Found, list[Brief]]:
    run = attempt.run(start.scenario, start.topic.name, start.findings(), start.coverage(), CLIENT)
    merged = run.value_as(Found)
    if not (searches := searches_in(run)):
        raise Mistake(
            f"There were gaps in {names(start.gaps)}, and none of them was re-delegated.",
            advice="Call `gather` for each area of `coverage` that is not well covered.",
            cause="no-follow-up",
        )
    return merged, searches


def _carries_nothing(brief: Brief, area: str) -> Mistake:
    if "memory" in brief.reading.wishes:
        fault = (
            "assumes memory. It refers to earlier work without including it, and this subagent "
            "has never seen that work."
        )
    elif "gap" in brief.reading.wishes:
        fault = (
            "says that there is a gap, but not what you already have, so it cannot tell what would be new."
        )
    else:
        fault = (
            "is the same prompt again. Nothing in it says what was found or what is lacking, "
            "so the subagent runs the same search and brings back the same one fact."
        )
    return Mistake(f"The follow-up on {area} (call {brief.number}) {fault}", advice=CARRY, at=brief.call)
