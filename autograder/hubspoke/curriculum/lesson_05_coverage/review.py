"""Coverage is judged against the topic, under the names that the findings use."""

from copy import deepcopy

from hubspoke.checks import CLIENT, Attempt, Mistake, judge
from hubspoke.checks.common.briefs import names
from hubspoke.checks.common.earlier import worked_parts
from hubspoke.checks.common.study import Study, energy_is_not_written_in
from hubspoke.checks.common.worlds import unseen, world_of
from hubspoke.curriculum.lesson_05_coverage.samples import findings_of, nothing_found, one_from_each_source
from hubspoke.lab.areas import BY_SOURCES, ENERGY
from hubspoke.lab.findings import Finding
from hubspoke.offline.library.topic import Area, Topic
from hubspoke.offline.topic_file import built_in_topic

Coverage = dict[str, str]
OWN_NAMES = {"solar": "Solar power", "Marine energy": "Tidal power", "bioenergy": "Biomass energy"}
THREE_WAYS = "Count the different sources: two or more is well covered, one is partial and none is missing."
SOURCED_ONLY = "Leave out findings whose `source_url` is empty. Text is not evidence, however long it is."


@judge("coverage-scope")
def unassigned_areas_are_missing(attempt: Attempt) -> str:
    for topic in (unseen(attempt, 2), built_in_topic(ENERGY)):
        planned, unassigned = topic.areas[:2], topic.areas[2:]
        coverage, study = _judged(attempt, topic, {a.name: one_from_each_source(a) for a in planned})
        if topic.name != ENERGY:
            energy_is_not_written_in(study, coverage)
        if unlisted := [area for area in unassigned if not _statuses(area, coverage, study)]:
            raise _why_unlisted(unlisted, coverage, study)
        if credited := [area for area in unassigned if _statuses(area, coverage, study) != ["missing"]]:
            raise Mistake(
                f"Nobody researched {names(credited)}, so each should be listed once, as missing.",
                advice="An area that the review names is not covered. Only findings can cover it.",
                at=study.run.trace.calls[-1] if study.run.trace.calls else None,
            )
    return "A plan of two no longer scores 100%: every unassigned area is missing, fusion included."


@judge("coverage-depth")
def each_subtopic_is_rated_by_its_findings(attempt: Attempt) -> str:
    topic = unseen(attempt, 3)
    deep, thin, empty, wordy = topic.areas[:4]
    cases: tuple[tuple[Area, list[Finding], str, str], ...] = (
        (deep, one_from_each_source(deep), "has several sources", "well-covered"),
        (empty, [], "is only a heading, with no findings under it", "missing"),
        (thin, one_from_each_source(thin)[:1], "has one source", "partial"),
        (wordy, [nothing_found(wordy)], 'has only an unsourced "nothing found"', "missing"),
    )
    coverage, study = _judged(attempt, topic, {area.name: found for area, found, _, _ in cases})
    for area, _, what, wanted in cases:
        if wanted not in (statuses := _statuses(area, coverage, study)):
            raise Mistake(
                f"{area.name} {what}. It should be {wanted}, but is "
                f"{statuses[0] if statuses else 'not listed'}.",
                advice="Give every key of `findings` the status that `rate` gives its list.",
                cause="" if statuses else "dropped",
                symptom_of=() if coverage else ("coverage-scope",),
            )
    return "Each subtopic is rated by its number of sources, also when it has no findings."


@judge("coverage-names")
def the_findings_names_are_kept(attempt: Attempt) -> str:
    topic = built_in_topic(ENERGY)
    findings = {own: one_from_each_source(topic.area(name)) for own, name in OWN_NAMES.items()}
    coverage, study = _judged(attempt, topic, findings)
    for own, name in OWN_NAMES.items():
        entries = [entry for entry in coverage if topic.area(name) in study.areas_in(entry)]
        if len(entries) > 1:
            raise Mistake(
                f'"{entries[0]}" and "{entries[1]}" are one area, listed twice. A follow-up would redo '
                "finished work.",
                advice="Tell the model what was researched, and ask only for what is absent. It can see "
                "that two "
                "names mean one thing, and `in` cannot.",
                at=study.run.trace.calls[-1] if study.run.trace.calls else None,
                symptom_of=("coverage-scope",),
            )
        if entries != [own]:
            raise Mistake(
                f'The findings are under "{own}", but your result '
                + (f'calls that "{entries[0]}". ' if entries else "leaves it out. ")
                + "Later code could not match the two.",
                advice="Use the keys of `findings` exactly as they are.",
                cause="" if entries else "dropped",
                symptom_of=() if coverage else ("coverage-scope",),
            )
    return "Your result uses the findings' own names, and lists no area twice."


def _judged(attempt: Attempt, topic: Topic, findings: dict[str, list[Finding]]) -> tuple[Coverage, Study]:
    """With the reference `rate`, so that a mistake in the learner's own is not marked down twice."""
    world = world_of(attempt, topic)
    run = attempt.run(world, topic.name, deepcopy(findings), CLIENT, **worked_parts(attempt, "rate"))
    coverage = run.value_as(Coverage)
    if strange := [status for status in coverage.values() if status not in BY_SOURCES]:
        raise Mistake(
            f"{strange[0][:60]!r} is not a status.",
            advice='Use "well-covered", "partial" or "missing", with exactly this spelling.',
            cause="status",
        )
    return coverage, Study(run, topic)


def _statuses(area: Area, coverage: Coverage, study: Study) -> list[str]:
    return [status for name, status in coverage.items() if area in study.areas_in(name)]


def _why_unlisted(areas: list[Area], coverage: Coverage, study: Study) -> Mistake:
    topic, calls = study.topic, study.run.trace.calls
    good = list(coverage.values()).count("well-covered")
    headline = (
        f'Only 2 of the {len(topic.areas)} areas of "{topic.name}" were researched, and you report {good} of '
        f"{len(coverage)} well covered.\nNot listed: {names(areas)}."
    )
    advice = "Send the topic and what was researched, and ask which areas of the topic itself are missing."
    if not calls:
        return Mistake(
            f"{headline} You compared the findings only with the plan: no count of findings can "
            "show an area that nobody was assigned.",
            advice=advice,
        )
    if named := next((call for call in calls if study.areas_in(call.text).intersection(areas)), None):
        return Mistake(
            f"{headline} Call {named.number} found the gap, but your code left it out.",
            advice='Add every area that the review names, as "missing". Looping over `findings` sees '
            "only the plan.",
            at=named,
        )
    last = calls[-1]
    told = last.reading and last.reading.states_goal
    return Mistake(
        f"{headline} Call {last.number} "
        + (
            "did not look beyond the plan."
            if told
            else "was never told the topic, so it could compare the findings only with the plan."
        ),
        advice=advice + " Ask for emerging and disputed ones too.",
        at=last,
    )


@judge("rate-by-sources")
def sources_are_counted(attempt: Attempt) -> str:
    area = unseen(attempt, 0).areas[0]
    apart, apology = one_from_each_source(area), nothing_found(area)
    together = findings_of(fact for fact in area.facts if fact.document is area.facts[0].document)
    no_partial = (
        'Without "partial", a subtopic with one source is either ignored or researched from '
        "the beginning. " + THREE_WAYS
    )
    cases: tuple[tuple[list[Finding], str, str, str], ...] = (
        ([], "An empty list", "missing", THREE_WAYS),
        (apart, f"A subtopic with {len(apart)} sources", "well-covered", THREE_WAYS),
        (apart[:1], "A subtopic with one source", "partial", no_partial),
        (apart[:2], "A subtopic with two sources", "well-covered", THREE_WAYS),
        (together, "Two claims from one document", "partial", "Count different URLs, not findings."),
        ([apology], f'The unsourced text "{apology.claim}"', "missing", SOURCED_ONLY),
        ([apart[0], apology], 'One source and an unsourced "nothing found"', "partial", SOURCED_ONLY),
    )
    for findings, what, wanted, advice in cases:
        status = attempt.call([finding.model_copy() for finding in findings])
        if not isinstance(status, str) or status not in BY_SOURCES:
            raise Mistake(
                f"`rate` returned {status!r}, which is not a status.",
                advice='Return "well-covered", "partial" or "missing", with exactly this spelling.',
            )
        if status != wanted:
            raise Mistake(f"{what} came out as {status}, and should be {wanted}.", advice=advice)
    return "Two sources, one and none get different statuses, and text with no source does not count."
