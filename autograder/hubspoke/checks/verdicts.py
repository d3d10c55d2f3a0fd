"""The marks that an answer earns."""

from hubspoke.checks.framework import wording
from hubspoke.checks.framework.judging import JudgedCheck, Judging
from hubspoke.checks.framework.naming import exercise_of
from hubspoke.course.progress import Verdict


def verdicts(answer: object, check_id: str | None = None, seed: int = 0) -> list[Verdict]:
    """Judge one check, or all of the exercise's. Shows nothing and saves nothing."""
    judging = Judging(answer, exercise_of(answer, check_id))
    return [verdict_of(result) for result in judging.results(check_id, seed)]


def verdict_of(result: JudgedCheck) -> Verdict:
    return Verdict(
        result.check.id, result.status, wording.message(result), result.points, result.check.points
    )
