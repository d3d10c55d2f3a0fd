"""What the tests of several lessons ask of an exercise's verdicts."""

from hubspoke.checks.verdicts import verdicts
from hubspoke.course.outline import exercise_named


def judged(exercise, answer, seed=0):
    return [verdicts(answer, check.id, seed)[0] for check in exercise_named(exercise).checks]


def assert_passes(exercise, answer, seed=0):
    assert [v.message for v in judged(exercise, answer, seed) if v.status != "passed"] == []


def assert_fails_once(exercise, answer, said):
    failures = [v.message for v in judged(exercise, answer) if v.status == "failed"]
    assert len(failures) == 1 and said in failures[0], failures
