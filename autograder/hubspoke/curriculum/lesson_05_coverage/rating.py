"""Depth is the number of different sources."""

from hubspoke.checks import Attempt, Mistake, judge
from hubspoke.checks.common.worlds import unseen
from hubspoke.curriculum.lesson_05_coverage.samples import findings_of, nothing_found, one_from_each_source
from hubspoke.lab.areas import BY_SOURCES
from hubspoke.lab.findings import Finding

THREE_WAYS = "Count the different sources: two or more is well covered, one is partial and none is missing."
SOURCED_ONLY = "Leave out findings whose `source_url` is empty. Text is not evidence, however long it is."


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
