"""The marks that an answer earns."""

from dataclasses import dataclass

from hubspoke.checks.framework import wording
from hubspoke.checks.framework.judging import Judging, Result
from hubspoke.checks.framework.naming import exercise_of

MIME_TYPE = "application/vnd.hubspoke.verdicts+json"


@dataclass(frozen=True)
class Verdict:
    id: str
    status: str  # passed, failed, not-started or blocked
    message: str
    points: int
    max_points: int


def verdicts(answer: object, check_id: str | None = None, seed: int = 0) -> list[Verdict]:
    """Judge one check, or all of the exercise's. Shows nothing and saves nothing."""
    judging = Judging(answer, exercise_of(answer, check_id))
    return [verdict_of(result) for result in judging.results(check_id, seed)]


def verdict_of(result: Result) -> Verdict:
    return Verdict(
        result.check.id, result.status, wording.message(result), result.points, result.check.points
    )
