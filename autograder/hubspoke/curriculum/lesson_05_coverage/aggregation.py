"""Merging batches loses nothing and repeats nothing."""

import random
from copy import deepcopy

from hubspoke.checks import Attempt, Mistake, judge
from hubspoke.checks.common.worlds import unseen
from hubspoke.curriculum.lesson_05_coverage.samples import findings_of, one_from_each_source
from hubspoke.lab.findings import Finding
from hubspoke.offline.scenario import Scenario

Batches = list[tuple[str, list[Finding]]]
EQUAL_ONLY = "Drop a finding only if its claim, source and date all equal another's."


@judge("aggregate-keeps")
def nothing_is_lost(attempt: Attempt) -> str:
    area, other, empty = unseen(attempt, 0).areas[:3]
    first, second, third = one_from_each_source(area)[:3]
    same_document = findings_of(f for f in area.facts if f.document.url == first.source_url)
    low, high = sorted(random.Random(attempt.seed).sample(range(10, 90), 2))
    figures = [
        finding.model_copy(update={"claim": f"{area.name} employs {share} percent of local workers."})
        for finding, share in ((second, low), (third, high))
    ]
    said, witness, revised = one_from_each_source(other)[:3]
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
    first, second, third = one_from_each_source(area)[:3]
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
    return attempt.run(Scenario(seed=attempt.seed), deepcopy(batches)).value_as(dict[str, list[Finding]])
