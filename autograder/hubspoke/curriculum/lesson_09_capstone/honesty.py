"""The report tells the truth: about gaps, about failures and about its sources."""

from hubspoke.checks import Attempt, Mistake, judge
from hubspoke.checks.common.briefs import names
from hubspoke.checks.common.study import Study, on, on_energy
from hubspoke.checks.common.worlds import unseen
from hubspoke.curriculum.lesson_09_capstone.refinement import was_assigned, with_an_empty_area
from hubspoke.curriculum.lesson_09_capstone.research import needs_research
from hubspoke.lab.report import Section
from hubspoke.offline.library.sentences import URL
from hubspoke.offline.library.topic import Area

FAILING = 4  # which unseen topic the scenario takes


@judge("honest-coverage")
def an_empty_area_is_reported_missing(attempt: Attempt) -> str:
    study, area = with_an_empty_area(attempt)
    was_assigned(study, area)
    _is_reported_missing(
        study, area, f"There are no sources on {area.name} (call {study.briefs_on(area)[0].number})", ""
    )
    if study.report.completeness >= 1:
        raise Mistake(
            f"{area.name} is marked missing, but completeness is 1.0.",
            advice="Completeness is the fraction of all the entries in `coverage` that are well covered.",
        )
    if set(study.report.coverage.values()) == {"missing"}:
        raise Mistake(
            "Every area is marked missing, although only one had no sources.",
            advice="Rate each area by its own findings.",
            symptom_of=("six-energy", "trap-isolation"),
        )
    return (
        f"The area with no sources is reported missing, and completeness is {study.report.completeness:.2f}."
    )


@judge("failures")
def one_failure_does_not_sink_the_run(attempt: Attempt) -> str:
    topic = unseen(attempt, FAILING)
    area = topic.areas[1]
    study = on(attempt, topic, failing=[area.name])
    failed = next((call for call in study.run.trace if call.status == 529), None)
    if failed and (study.run.over_budget or hasattr(study.run.error, "status_code")):
        raise Mistake(
            f"Research on {area.name} fails on every attempt (call {failed.number}: overloaded), "
            "and "
            + (
                "your code never stopped trying."
                if study.run.over_budget
                else "that error ended the whole run."
            )
            + " The other areas' findings were lost with it.",
            advice="Catch `anthropic.APIError` in the coordinator, around each invocation. Limit the "
            "retries, keep the other findings, and report that area as missing.",
            at=failed,
            cause="budget" if study.run.over_budget else "",
        )
    was_assigned(study, area)
    call = failed or study.briefs_on(area)[0].call
    if lost := [other for other in topic.areas if other is not area and other not in study.reported]:
        raise Mistake(
            f"Only research on {area.name} failed (call {call.number}), but the report is also "
            f"missing {names(lost)}.",
            advice="Catch the error around each subagent, not around the whole round.",
            at=call,
            symptom_of=("unseen-topics", "six-energy", "trap-isolation"),
        )
    _is_reported_missing(
        study, area, f"Research on {area.name} failed (call {call.number})", "honest-coverage"
    )
    return (
        "Research on one area failed on every attempt. The other findings were kept, and the gap is reported."
    )


@judge("sources")
def every_source_was_retrieved(attempt: Attempt) -> str:
    study = needs_research(on_energy(attempt))
    trace = study.run.trace
    retrieved = {fact.document for run in trace.tool_runs for fact in run.facts}
    retrieved |= {fact.document for call in trace for fact in call.retrieved}
    if not retrieved:
        raise Mistake(
            "No subagent searched. Each answered from the model's own knowledge (call "
            f"{study.briefs[0].number}), which gives no URLs.",
            advice="Give the search subagent the `web_search` tool or the course's `SEARCH_TOOL`, and "
            "keep the URLs.",
            at=study.briefs[0].call,
        )
    if not study.report.sections:
        raise Mistake(
            "The report has no sections.", advice="Write a section for each area.", symptom_of=("six-energy",)
        )
    urls = {document.url for document in retrieved}
    for section in study.report.sections:
        sources = [source for source in section.sources if source.strip()]
        if not sources and not _is_a_summary(section, study):
            raise _uncited(study, section.title, urls)
        for source in sources:
            cited = URL.findall(source)
            if not (
                urls.issuperset(cited) if cited else any(document.title in source for document in retrieved)
            ):
                raise Mistake(
                    f'"{section.title}" cites {source[:120]}, which no search returned in this run.',
                    advice="Pass each URL unchanged from the search result to the report. Do not add "
                    "other URLs.",
                )
    return "Every subtopic's section cites sources, and each was retrieved in this run."


def _is_a_summary(section: Section, study: Study) -> bool:
    """It is about no one area, and each area that it states a fact on is cited in another section."""
    area_of = study.run.scenario.library.area_of
    cited = [other for other in study.report.sections if any(map(str.strip, other.sources))]
    backed = {area_of.get(fact) for other in cited for fact in study.facts_in(other)}
    stated = {area_of.get(fact) for fact in study.facts_in(section)}
    return bool(cited) and not study.areas_in(section.title) and stated <= backed


def _uncited(study: Study, title: str, urls: set[str]) -> Mistake:
    areas = study.areas_in(title)
    own = {fact.document.url for area in areas for fact in area.facts} & urls
    steps = [
        brief
        for brief in study.briefs
        if areas.intersection(brief.areas) or brief.reading.job == "synthesise"
    ]
    relayed = [brief for brief in steps if not brief.gathers and any(map(brief.reading.held_on, areas))]
    starved = next((brief for brief in relayed if not any(url in brief.call.turns.text for url in own)), None)
    where = f" Call {starved.number} was given the findings without their URLs." if starved and own else ""
    return Mistake(
        f'The section "{title}" cites no source.{where}',
        advice="Keep each claim together with its URL at every step, from the search to `sources`."
        if areas
        else "Only a summary of the other sections may have no sources. Cite the sources of this one.",
        at=starved.call if starved and own else steps[0].call if steps and areas else None,
        symptom_of=("trap-isolation",),
    )


def _is_reported_missing(study: Study, area: Area, trouble: str, symptom_of: str) -> None:
    statuses = study.statuses(area)
    if statuses == {"missing"}:
        return
    hidden = not statuses
    raise Mistake(
        f"{trouble}, but "
        + (
            "`coverage` leaves it out, so a reader cannot see the gap."
            if hidden
            else f"the report calls it {max(statuses)}."
        ),
        advice="List every area that you planned to research in `coverage`, and mark this one `missing`."
        if hidden
        else 'Count only findings that have sources. A reply that says "nothing found" is not a '
        "finding, even if it is long.",
        at=study.briefs_on(area)[0].conversation.calls[-1],
        symptom_of=(symptom_of,) if symptom_of else (),
    )
