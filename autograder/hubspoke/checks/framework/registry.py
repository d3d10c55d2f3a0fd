"""Which function judges which check."""

from collections.abc import Callable
from importlib import import_module

from hubspoke.checks.framework.attempt import Attempt
from hubspoke.course.outline import exercise_with_check
from hubspoke.course.paths import lesson_folder

Judge = Callable[[Attempt], str | None]

_judges: dict[str, Judge] = {}


def judge(check_id: str) -> Callable[[Judge], Judge]:
    """Register a judge. It returns what to say on a pass, and raises `Mistake` otherwise."""

    def register(function: Judge) -> Judge:
        _judges[check_id] = function
        return function

    return register


def judge_of(check_id: str) -> Judge:
    if check_id not in _judges:
        folder = lesson_folder(exercise_with_check(check_id).lesson)
        for module in sorted(folder.glob("[a-z]*.py")):
            import_module(f"hubspoke.curriculum.{folder.name}.{module.stem}")
    return _judges[check_id]
