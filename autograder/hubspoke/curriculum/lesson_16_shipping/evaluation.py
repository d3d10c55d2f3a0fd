"""Scoring a report, and choosing a design by its scores."""

from math import isclose
from random import Random

from pydantic import BaseModel

from hubspoke.checks import Attempt, Mistake, judge
from hubspoke.checks.common.one_agent import as_findings
from hubspoke.checks.common.worlds import invented
from hubspoke.lab.findings import Finding
from hubspoke.lab.report import Section, report_of, sections_of


class Scores(BaseModel):
    supported: float
    coverage: float


class Material:
    """Two true findings on each of three subtopics, and a word that only that subtopic's findings contain."""

    def __init__(self, attempt: Attempt) -> None:
        self.attempt = attempt
        self.topic, self.scenario = invented(attempt)
        areas = self.topic.areas[:3]
        self.words = [area.aliases[0] for area in areas]
        self.true = [as_findings([area.facts[0], area.facts[2]]) for area in areas]
        self.sources = {f.source_url: f"An opening. {f.claim} An ending." for each in self.true for f in each}

    def sections(self, found: list[Finding]) -> list[Section]:
        """The title, like the report's own coverage, claims everything, whatever the findings are."""
        return sections_of("", {", ".join(self.words): found})

    def expect(
        self, score: str, right: float, what: str, sections: list[Section], words: list[str], advice: str
    ) -> None:
        report = report_of(self.topic.name, sections, dict.fromkeys(self.words, "well-covered"))
        run = self.attempt.run(self.scenario, report, list(words), dict(self.sources))
        if isinstance(run.error, KeyError | ZeroDivisionError):
            raise Mistake(f"When {what}, {run.crash().message}", advice=advice, cause="crash")
        if not isclose(given := getattr(run.value_as(Scores), score), right, abs_tol=0.006):
            raise Mistake(
                f'When {what}, "{score}" should be {right:.2f}, but yours is {given:.2f}.',
                advice=advice,
                symptom_of="score-supported" if score == "coverage" else (),
            )


def _changed(finding: Finding, **changes: str) -> Finding:
    return finding.model_copy(update=changes)


@judge("score-supported")
def each_claim_is_compared_with_its_own_source(attempt: Attempt) -> str:
    material = Material(attempt)
    (*good, last), other = [*material.true[0], *material.true[1]], material.true[2][0]
    cases = [
        (1.0, "every claim is in its source", last, "Look for `claim.text` inside the text of the document."),
        (
            0.75,
            "one claim in four is not in its source",
            _changed(last, claim=f"It is false that {last.claim}"),
            "A citation is not enough. The document must contain the claim.",
        ),
        (
            0.75,
            "one claim in four cites the wrong document",
            _changed(last, source_url=other.source_url),
            "Look only in the documents that this claim cites.",
        ),
        (
            0.75,
            "one claim in four cites a URL that does not exist",
            _changed(last, source_url="https://nowhere.example/page"),
            'Use `sources.get(url, "")`. That claim is not supported.',
        ),
    ]
    for right, what, fourth, advice in cases:
        material.expect("supported", right, what, material.sections([*good, fourth]), material.words, advice)
    sources = [other.source_url, last.source_url, good[0].source_url]
    cites_several = [Section(title="Findings", text=last.claim, sources=sources)]
    advice = "One document that contains the claim is enough. Look in each of `claim.cites`."
    material.expect("supported", 1, "a claim cites three documents", cites_several, material.words, advice)
    material.expect("supported", 0, "there are no claims", [], material.words, "An empty report scores 0.")
    return "A changed claim, a wrong citation and an invented URL each lowered the score."


@judge("score-coverage")
def coverage_is_measured_against_the_case(attempt: Attempt) -> str:
    material = Material(attempt)
    (first, second, third), words = material.true, material.words
    false = [_changed(finding, claim=f"It is false that {finding.claim}") for finding in third]
    cases = [
        (
            1.0,
            "all three words are in supported claims",
            [*first, *second, *third],
            words,
            "Count each word once.",
        ),
        (
            1 / 3,
            "the claims contain one of three words, and the report calls itself complete",
            first,
            words,
            "Look only in the text of the claims. Do not use titles, `coverage` or `completeness`.",
        ),
        (
            2 / 3,
            "one of three words is only in claims that are not supported",
            [*first, *second, *false],
            words,
            "Look only in the supported claims. Otherwise an invented claim raises the score.",
        ),
        (
            1.0,
            "the words differ from the claims only in their capital letters",
            [*first, *second],
            [words[0].lower(), words[1].upper()],
            "Use `.lower()` on both the word and the claim.",
        ),
    ]
    for right, what, found, must_cover, advice in cases:
        material.expect("coverage", right, what, material.sections(found), must_cover, advice)
    return "Coverage came from the supported claims, and not from the report's opinion of itself."


@judge("design-choice")
def the_cheapest_design_that_passes_every_case_is_chosen(attempt: Attempt) -> str:
    random = Random(f"designs {attempt.seed}")
    minimum = random.choice((0.7, 0.75, 0.8))
    low = round(minimum - 0.1, 2)

    def scores(*costs: float, coverage: float = 1.0, supported: float = 1.0) -> list[dict[str, float]]:
        """Perfect, except perhaps in the second case."""
        rows = [{"coverage": 1.0, "supported": 1.0, "cost": cost} for cost in costs]
        rows[1] |= {"coverage": coverage, "supported": supported}
        return rows

    cheap, dear = (0.3, 0.1, 0.1), (0.1, 0.3, 0.3)
    every_case = "Both scores must reach `minimum` in every case. Do not use an average."
    cases = [
        (scores(*cheap, coverage=0.9), scores(*dear), "Both are good enough, so compare the total cost."),
        (scores(*dear), scores(*cheap, coverage=low), every_case),
        (scores(*dear), scores(*cheap, supported=low), every_case),
        (scores(*cheap, coverage=minimum), scores(*dear), "A score that equals `minimum` is good enough."),
    ]
    for number, (better, worse, advice) in enumerate(cases):
        right, other = random.sample(("star", "pipeline", "single agent"), 2)
        pairs = [(right, better), (other, worse)]
        _chooses(attempt, dict(pairs if number % 2 else pairs[::-1]), minimum, right, advice)
    neither = {"star": scores(*cheap, coverage=low), "pipeline": scores(*dear, supported=low)}
    _chooses(attempt, neither, minimum, None, "No design is good enough, so return `None`.")
    return "You chose the cheapest design that was good enough in every case."


def _chooses(
    attempt: Attempt,
    results: dict[str, list[dict[str, float]]],
    minimum: float,
    right: str | None,
    advice: str,
) -> None:
    described = [
        f"{name!r} has lowest coverage {min(row['coverage'] for row in rows)}, lowest supported "
        f"{min(row['supported'] for row in rows)} and total cost {sum(row['cost'] for row in rows):.1f}."
        for name, rows in results.items()
    ]
    if (chosen := attempt.call(results, minimum)) != right:
        raise Mistake(
            "\n".join(
                [f"With a minimum of {minimum}, you chose {chosen!r}. It should be {right!r}.", *described]
            ),
            advice=advice,
        )
