"""Follow-ups go to the gaps, and the loop ends."""

from collections.abc import Hashable

from hubspoke.checks import Attempt, Mistake, judge
from hubspoke.checks.common.briefs import Brief, names
from hubspoke.checks.common.study import Study, Traffic, on
from hubspoke.checks.common.worlds import unseen
from hubspoke.curriculum.lesson_09_capstone.origins import why_missing
from hubspoke.curriculum.lesson_09_capstone.research import needs_research
from hubspoke.offline.library.topic import Area

THIN, EMPTY, MOSTLY_THIN = 2, 3, 5  # which unseen topic each scenario takes


def with_a_thin_area(attempt: Attempt) -> tuple[Study, Area]:
    topic = unseen(attempt, THIN)
    return on(attempt, topic, thin=[topic.areas[1].name]), topic.areas[1]


def with_an_empty_area(attempt: Attempt) -> tuple[Study, Area]:
    topic = unseen(attempt, EMPTY)
    return on(attempt, topic, empty=[topic.areas[1].name]), topic.areas[1]


def regular_agents(attempt: Attempt) -> set[Hashable]:
    """The kinds of subagent in a run that has no gaps."""
    return on(attempt, unseen(attempt, 0)).agents


def was_assigned(study: Study, area: Area) -> None:
    """A scenario's trouble is in one area, and shows nothing unless someone is sent there."""
    needs_research(study)
    if not study.briefs_on(area):
        headline = f"This check needs research on {area.name}, but that area was never researched."
        raise why_missing(study, [area], headline, ("unseen-topics", "six-energy", "trap-isolation"))


@judge("refinement")
def gaps_are_chased_until_there_is_no_point(attempt: Attempt) -> str:
    needs_research(on(attempt, unseen(attempt, 0)))
    regular = regular_agents(attempt)
    study, area = with_a_thin_area(attempt)
    _stops(study, area, "had too few findings")
    was_assigned(study, area)
    gaps = [area]
    if not follow_ups(study, regular) and not _is_filled(study, area):
        # One thin area in seven may be within the coordinator's threshold. Nearly all of them cannot be.
        topic = unseen(attempt, MOSTLY_THIN)
        gaps = list(topic.areas[1:])
        worse = on(attempt, topic, thin=[gap.name for gap in gaps])
        _stops(worse, gaps[0], "had too few findings")
        if not follow_ups(worse, regular):
            raise _one_pass(study, area, "had only one fact from one source")
        study = worse
    goes_to_gaps_only(study, gaps, regular)
    _stops_when_filled(study, gaps, regular)

    hopeless, empty = with_an_empty_area(attempt)
    _stops(hopeless, empty, "has no sources at all")
    was_assigned(hopeless, empty)
    goes_to_gaps_only(hopeless, [empty], regular)
    if not follow_ups(study, regular) and not follow_ups(hopeless, regular):
        raise _one_pass(hopeless, empty, "had no findings")
    if not _is_filled(study, gaps[0]):
        return (
            "Only the gaps were re-delegated, and the loop stopped. But nothing new was found. "
            "Re-delegation works better when the prompt says what is known and what is missing."
        )
    return (
        "Re-delegation filled the gap, and no other area was researched again. The loop also "
        "stopped when an area had no sources."
    )


def follow_ups(study: Traffic, regular: set[Hashable]) -> list[tuple[Brief, Area]]:
    """A second kind of subagent on the same area is a second stage, if a run without gaps uses it too."""
    found = []
    agents_on: dict[Area, set[Hashable]] = {}
    facets_on: set[tuple[Hashable, str]] = set()
    for brief in (brief for brief in study.briefs if brief.gathers):
        facets = {(brief.agent, subtopic.facet) for subtopic in brief.reading.assigned if subtopic.facet}
        is_another_slice = bool(facets - facets_on) and not brief.follows_up
        facets_on |= facets
        for area in brief.areas:
            before = agents_on.setdefault(area, set())
            if not is_another_slice and (brief.agent in before or (before and brief.agent not in regular)):
                found.append((brief, area))
            before.add(brief.agent)
    return found


def _found_before(study: Traffic, area: Area, brief: Brief) -> set[object]:
    earlier = [other for other in study.briefs_on(area) if other.number < brief.number]
    stated = (
        fact
        for other in earlier
        for fact in other.conversation.stated
        if other.conversation is not brief.conversation
    )
    return {fact.document for fact in (*stated, *brief.reading.held) if fact in area.facts}


def _is_filled(study: Study, area: Area) -> bool:
    return len(study.produced.intersection(area.facts)) > 1


def goes_to_gaps_only(study: Traffic, gaps: list[Area], regular: set[Hashable]) -> None:
    redone = [
        (brief, area)
        for brief, area in follow_ups(study, regular)
        if area not in gaps and len(_found_before(study, area, brief)) > 1
    ]
    if redone:
        areas = {area for _, area in redone}
        raise Mistake(
            (f"Only {names(gaps)} needed more work" if gaps else f"{redone[0][1].name} had several sources")
            + f", but call {redone[0][0].number} researches {redone[0][1].name} again"
            + (
                f", and {len(areas) - 1} other covered areas are also researched again."
                if len(areas) > 1
                else "."
            ),
            advice="Re-delegate only the areas that are partial or missing. If your code rated these "
            "areas as gaps, check that findings and coverage use the same names.",
            at=redone[0][0].call,
            symptom_of=("six-energy", "trap-isolation", *(("unseen-topics",) if len(areas) < 4 else ())),
        )


def _stops_when_filled(study: Study, gaps: list[Area], regular: set[Hashable]) -> None:
    asked: dict[tuple[Hashable, Area], list[Brief]] = {}
    for brief, area in follow_ups(study, regular):
        earlier = asked.setdefault((brief.agent, area), [])
        filled = [b for b in earlier if len(set(b.conversation.stated).intersection(area.facts)) > 2]
        same_again = any(b.text == brief.text for b in filled)
        if (
            area in gaps
            and filled
            and (same_again or len(brief.reading.held_on(area)) > 2 or len(filled) > 2)
        ):
            raise Mistake(
                f"Call {filled[0].number} filled the gap in {area.name}, but call {brief.number} "
                "researches it again.",
                advice="Evaluate coverage again after each round, and stop as soon as it is sufficient.",
                at=brief.call,
                symptom_of=("six-energy",),
            )
        earlier.append(brief)


def _stops(study: Study, area: Area, trouble: str) -> None:
    if study.run.over_budget and len(briefs := study.briefs_on(area)) > 3:
        raise Mistake(
            f"{area.name} {trouble}, and your loop never stopped. It had asked {len(briefs)} times "
            f"when the check stopped it at {study.run.budget} requests.",
            advice="Stop when a round finds nothing new, and set a maximum number of rounds. Then report "
            "the gap.",
            at=briefs[2].call,
            cause="budget",
        )


def _one_pass(study: Study, area: Area, trouble: str) -> Mistake:
    first = study.briefs_on(area)[0]
    called = study.has_report and "well-covered" in study.statuses(area)
    return Mistake(
        f"{area.name} {trouble} (call {first.number}), and it was never re-delegated. "
        + (
            "Your report calls it well covered."
            if called
            else "Iterative refinement needs a second round when there is a gap."
        ),
        advice=("Count one source as partial. " if called else "")
        + "Evaluate coverage. Re-delegate each gap, with the known findings in the prompt. Then "
        "evaluate coverage again.",
        at=first.call,
        symptom_of=("trap-isolation",),
    )
