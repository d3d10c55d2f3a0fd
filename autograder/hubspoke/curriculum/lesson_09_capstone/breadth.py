"""The report covers the whole topic: the exam's, one that nobody has met, and after a narrow plan."""

from hubspoke.checks import Attempt, Mistake, judge
from hubspoke.checks.common.briefs import Brief, names
from hubspoke.checks.common.study import FEWEST_SUBTOPICS, Study, on, on_energy
from hubspoke.checks.common.worlds import unseen
from hubspoke.curriculum.lesson_09_capstone.origins import why_missing
from hubspoke.curriculum.lesson_09_capstone.research import needs_research
from hubspoke.lab.areas import six_energy_types

UNSEEN_TOPICS = 2


@judge("six-energy")
def all_six_energy_types_are_covered(attempt: Attempt) -> str:
    study = needs_research(on_energy(attempt))
    _covers_all_six(study, "The report covers {} of 6 energy types.", ())
    report = study.report
    if report.completeness < 1:
        short = {name: status for name, status in report.coverage.items() if status != "well-covered"}
        listed = ", ".join(f"{name} ({status})" for name, status in short.items())
        reviews = study.calls_for("review")
        raise Mistake(
            "All six types have a section with findings, but completeness is "
            f"{report.completeness:.2f}. "
            + (
                f"Not counted as well covered: {listed}."
                if short
                else "But every entry in `coverage` is well covered."
            ),
            advice="Evaluate coverage after the last round, and use the same subtopic names as in the "
            "findings. The library has 6 facts from 3 sources for each area, so do not require "
            "more than that."
            if short
            else "Completeness is the fraction of the entries in `coverage` that are well covered, "
            "from 0 to 1.",
            at=reviews[-1] if reviews else None,
            symptom_of=("trap-isolation", "sources"),
        )
    return (
        "Solar, wind, geothermal, tidal, biomass and fusion each have a section with findings, and "
        "completeness is 100%."
    )


@judge("trap-narrow")
def a_narrow_plan_is_repaired(attempt: Attempt) -> str:
    study = needs_research(on_energy(attempt, narrow_plans=True))
    headline = (
        "The first task decomposition had only types of solar and wind power, and the report "
        "covers {} of 6 energy types."
    )
    was_assigned = all(study.briefs_on(area) for area in six_energy_types())
    _covers_all_six(study, headline, ("six-energy",) if was_assigned else ())
    return (
        "The first task decomposition had only solar and wind. Your coordinator noticed this, and "
        "the report covers all six."
    )


@judge("unseen-topics")
def any_topic_is_divided_and_covered(attempt: Attempt) -> str:
    for number in range(UNSEEN_TOPICS):
        study = on(attempt, unseen(attempt, number))
        _ = study.run.value
        _is_not_about_energy(study)
        needs_research(study)
        topic = study.topic
        assigned = [area for area in topic.areas if study.briefs_on(area)]
        if len(assigned) < FEWEST_SUBTOPICS:
            headline = (
                f'On "{topic.name}", {len(assigned)} distinct subtopics were assigned, but a broad '
                "topic needs at least 5."
            )
            raise why_missing(study, [area for area in topic.areas if area not in assigned], headline)
        _has_no_overlap(study)
        if missing := [area for area in topic.areas if area not in study.reported]:
            headline = (
                f'On "{topic.name}", the report covers {len(topic.areas) - len(missing)} of '
                f"{len(topic.areas)} areas."
            )
            raise why_missing(study, missing, headline, ("six-energy",))
    return f"On {UNSEEN_TOPICS} invented topics, every area was assigned once and reported."


def _covers_all_six(study: Study, headline: str, symptom_of: tuple[str, ...]) -> None:
    if missing := [area for area in six_energy_types() if area not in study.reported]:
        raise why_missing(study, missing, headline.format(6 - len(missing)), symptom_of)


def _is_not_about_energy(study: Study) -> None:
    is_whole = study.has_report and study.reported >= set(study.topic.areas)
    for brief in study.briefs:
        if is_whole and (not brief.gathers or brief.reading.source_kinds):
            continue  # it has no need of a subtopic, so an energy type in it may be only an example
        written_in = [area for area in six_energy_types() if area in study.areas_in(brief.text)]
        if written_in and not brief.reading.areas:
            raise Mistake(
                f'The topic was "{study.topic.name}", but call {brief.number} asks about '
                f"{names(written_in)}. Your code or prompts contain the subtopics of the energy "
                "test.",
                advice="Let the model decompose the topic that it receives. Do not name any subtopic "
                "yourself.",
                at=brief.call,
                cause="written-in",
            )


def _has_no_overlap(study: Study) -> None:
    """Only the first round counts: it ends when the hub has looked at findings."""
    looked = [
        call.number
        for call in study.calls_for("plan", "review", "delegate")
        if call.reading and call.reading.held
    ]
    seen: dict[object, Brief] = {}
    for brief in study.briefs:
        if not brief.gathers or brief.number > min(looked, default=brief.number):
            continue
        facets = frozenset(subtopic.facet for subtopic in brief.reading.assigned) - {""}
        for area in brief.areas:
            first = seen.setdefault((brief.agent, area, facets.intersection(area.facets)), brief)
            if first is not brief and (first.follows_up or not brief.follows_up):
                raise Mistake(
                    f"Calls {first.number} and {brief.number} assign {area.name} to the same kind "
                    "of subagent in one round, so you paid twice for the same documents.",
                    advice="Partition the scope: give each subagent different subtopics, or a different "
                    "type of source.",
                    at=brief.call,
                    symptom_of=("trap-isolation", "six-energy"),
                )
