"""Lesson 5: merging loses nothing, and coverage is judged against the topic and not the plan."""

import random
from copy import deepcopy

from hubspoke.checks import CLIENT, Attempt, Mistake, judge
from hubspoke.checks.common.briefs import names
from hubspoke.checks.common.earlier import worked_parts
from hubspoke.checks.common.one_agent import as_findings
from hubspoke.checks.common.study import Study, energy_is_not_written_in
from hubspoke.checks.common.worlds import unseen, world_of
from hubspoke.lab.areas import BY_SOURCES, ENERGY
from hubspoke.lab.findings import Finding
from hubspoke.offline.library.topic import Area, Topic
from hubspoke.offline.scenario import PUBLIC
from hubspoke.offline.topic_file import built_in_topic

Batches = list[tuple[str, list[Finding]]]
EQUAL_ONLY = "Drop a finding only if its claim, source and date all equal another's."
Coverage = dict[str, str]
OWN_NAMES = {"solar": "Solar power", "Marine energy": "Tidal power", "bioenergy": "Biomass energy"}
THREE_WAYS = "Count the different sources: two or more is well covered, one is partial and none is missing."
SOURCED_ONLY = "Leave out findings whose `source_url` is empty. Text is not evidence, however long it is."


@judge("aggregate-keeps")
def nothing_is_lost(attempt: Attempt) -> str:
    area, other, empty = unseen(attempt, 0).areas[:3]
    first, second, third = _one_from_each_source(area)[:3]
    same_document = as_findings(f for f in area.facts if f.document.url == first.source_url)
    low, high = sorted(random.Random(attempt.seed).sample(range(10, 90), 2))
    figures = [
        finding.model_copy(update={"claim": f"{area.name} employs {share} percent of local workers."})
        for finding, share in ((second, low), (third, high))
    ]
    said, witness, revised = _one_from_each_source(other)[:3]
    confirmed = [said, said.model_copy(update={"source_url": witness.source_url})]
    reissued = [revised, revised.model_copy(update={"date": "2026-01-15"})]
    batches = [
        (area.name, [*same_document, figures[0]]),
        (other.name, [*confirmed, *reissued]),
        (area.name, [figures[1]]),
        (empty.name, []),
    ]
    merged = _merged(attempt, batches)
    kept = {name.strip().casefold(): found for name, found in merged.items()}
    own = kept.get(area.name.casefold(), [])
    if any(f.claim and not (f.source_url and f.date) for f in own):
        raise Mistake(
            "A finding came back without its source or its date.", advice="Keep each `Finding` whole."
        )
    if sum(figure in own for figure in figures) == 1:
        raise Mistake(
            f"Two batches on {area.name} give {low} percent and {high} percent, and only one "
            "figure is left. The report would show it as certain.",
            advice="Add each batch to the subtopic's list. Assigning it, or `dict.update`, replaces the "
            "one before.",
        )
    losses = (
        (figures, "Findings that went in did not come out."),
        (same_document, "Two different claims came from one document, and one of them is gone."),
        (confirmed, "A second source confirmed a claim, and that source is gone."),
        (reissued, "A source made one claim on two dates, and one date is gone."),
    )
    for findings, loss in losses:
        if any(f not in own and f not in kept.get(other.name.casefold(), []) for f in findings):
            raise Mistake(loss, advice=EQUAL_ONLY)
    if any(finding in own for finding in batches[1][1]):
        raise Mistake(
            f"Findings on {other.name} are filed under {area.name}.",
            advice="Give each subtopic its own list.",
        )
    if not all(_merged(attempt, [(area.name, [first]), (other.name, [first])]).values()):
        raise Mistake(
            "One finding came in under two subtopics, and the second has lost it.",
            advice="Look for an equal finding only in that subtopic's own list.",
        )
    if empty.name.casefold() not in kept:
        raise Mistake(
            f"{empty.name} had no findings and has vanished, so nothing later could report it as missing.",
            advice="Make the subtopic's entry before you loop over its findings.",
        )
    return "Both conflicting figures, every source and date, and the empty subtopic all survived."


@judge("aggregate-merges")
def nothing_is_repeated(attempt: Attempt) -> str:
    area = unseen(attempt, 1).areas[0]
    first, second, third = _one_from_each_source(area)[:3]
    batches = [(area.name, [first, second]), (f" {area.name.lower()} ", [second, third, third])]
    merged = _merged(attempt, batches)
    if len(merged) > 1:
        raise Mistake(
            f"{batches[0][0]!r} and {batches[1][0]!r} became two subtopics, so the report would "
            "have two sections on one thing, each with only some of the findings.",
            advice="Compare names with `.strip().casefold()`.",
            symptom_of=("aggregate-keeps",),
        )
    if list(merged) != [area.name]:
        raise Mistake(
            "The subtopic did not keep its first spelling, so it no longer matches the plan.",
            advice="Use the tidied name only to compare, and the first spelling as the key.",
            expected=[area.name],
            actual=list(merged),
            symptom_of=() if merged else ("aggregate-keeps",),
        )
    own = merged[area.name]
    if any(finding not in own for finding in (first, second, third)):
        raise Mistake("Findings were lost in the merge.", advice=EQUAL_ONLY, symptom_of=("aggregate-keeps",))
    if len(own) > 3:
        raise Mistake(
            f"There are 3 different findings, and you returned {len(own)}.",
            advice="Before you add each finding, look for an equal one in the list so far.",
        )
    return "Two spellings became one subtopic, and each finding is there once."


def _merged(attempt: Attempt, batches: Batches) -> dict[str, list[Finding]]:
    return attempt.call_as(dict[str, list[Finding]], deepcopy(batches))


@judge("coverage-scope")
def unassigned_areas_are_missing(attempt: Attempt) -> str:
    for topic in (unseen(attempt, 2), built_in_topic(ENERGY)):
        planned, unassigned = topic.areas[:2], topic.areas[2:]
        coverage, study = _judged(attempt, topic, {a.name: _one_from_each_source(a) for a in planned})
        if topic.name != ENERGY:
            energy_is_not_written_in(study, coverage)
        if unlisted := [area for area in unassigned if not _statuses(area, coverage, study)]:
            raise _why_unlisted(unlisted, coverage, study)
        if credited := [area for area in unassigned if _statuses(area, coverage, study) != ["missing"]]:
            raise Mistake(
                f"Nobody researched {names(credited)}, so each should be listed once, as missing.",
                advice="An area that the review names is not covered. Only findings can cover it.",
                at=study.run.last_call,
            )
    _adds_nothing_to_a_whole_plan(attempt)
    return "A plan of two no longer scores 100%: every unassigned area is missing, fusion included."


def _adds_nothing_to_a_whole_plan(attempt: Attempt) -> None:
    topic = unseen(attempt, 2)
    findings = {area.name: _one_from_each_source(area) for area in topic.areas}
    coverage, study = _judged(attempt, topic, findings)
    if added := [name for name in coverage if not study.areas_in(name)]:
        raise Mistake(
            f"Every area was researched, but your result lists {added[0][:60]!r}, which is not an area. A "
            "subagent would be sent to research it.",
            advice="Use an output schema. The reply is then an empty list when nothing is missing.",
            at=study.run.last_call,
            cause="parsing",
        )


@judge("coverage-depth")
def each_subtopic_is_rated_by_its_findings(attempt: Attempt) -> str:
    topic = unseen(attempt, 3)
    deep, thin, empty, wordy = topic.areas[:4]
    cases: tuple[tuple[Area, list[Finding], str, str], ...] = (
        (deep, _one_from_each_source(deep), "has several sources", "well-covered"),
        (empty, [], "is only a heading, with no findings under it", "missing"),
        (thin, _one_from_each_source(thin)[:1], "has one source", "partial"),
        (wordy, [_nothing_found(wordy)], 'has only an unsourced "nothing found"', "missing"),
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
    findings = {own: _one_from_each_source(topic.area(name)) for own, name in OWN_NAMES.items()}
    coverage, study = _judged(attempt, topic, findings)
    for own, name in OWN_NAMES.items():
        entries = [entry for entry in coverage if topic.area(name) in study.areas_in(entry)]
        if len(entries) > 1:
            raise Mistake(
                f'"{entries[0]}" and "{entries[1]}" are one area, listed twice. A follow-up would redo '
                "finished work.",
                advice="Tell the model what was researched, and ask only for what is absent. It can see that "
                "two names mean one thing, and `in` cannot.",
                at=study.run.last_call,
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
    fault = "did not look beyond the plan"
    if not (last.reading and last.reading.states_goal):
        fault = "was never told the topic, so it could compare the findings only with the plan"
    return Mistake(
        f"{headline} Call {last.number} {fault}.",
        advice=advice + " Ask for emerging and disputed ones too.",
        at=last,
    )


@judge("rate-by-sources")
def sources_are_counted(attempt: Attempt) -> str:
    area = unseen(attempt, 0).areas[0]
    apart, apology = _one_from_each_source(area), _nothing_found(area)
    together = as_findings(fact for fact in area.facts if fact.document is area.facts[0].document)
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


def _one_from_each_source(area: Area) -> list[Finding]:
    return as_findings({f.document: f for f in area.facts if f.document.kind in PUBLIC}.values())


def _nothing_found(area: Area) -> Finding:
    claim = f"No sources were found for {area.name}, although several phrasings of the query were tried."
    return Finding(claim=claim, source_url="", date="")
