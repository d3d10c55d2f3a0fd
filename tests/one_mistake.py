"""What the tests of several lessons ask of an exercise's verdicts."""

from hubspoke.checks.verdicts import verdicts
from hubspoke.course.outline import exercise_named


def named(name, function):
    function.__name__ = name
    return function


def judged(answer, seed=0, *, exercise=None):
    """All at once if the answer's name tells its exercise, or else one check at a time."""
    if exercise is None:
        return verdicts(answer, seed=seed)
    return [v for check in exercise_named(exercise).checks for v in verdicts(answer, check.id, seed)]


def failures(answer, *, exercise=None):
    return [v.message for v in judged(answer, exercise=exercise) if v.status == "failed"]


def assert_passes(answer, seed=0, *, exercise=None):
    found = judged(answer, seed, exercise=exercise)
    assert {v.status for v in found} == {"passed"}, [v.message for v in found if v.status != "passed"]


def assert_fails_once(answer, said, *, exercise=None):
    messages = failures(answer, exercise=exercise)
    assert len(messages) == 1 and said in messages[0], messages
