"""Which function judges which check."""

from collections.abc import Callable
from importlib import import_module

from hubspoke.checks.framework.attempt import Attempt
from hubspoke.checks.framework.mistake import Mistake
from hubspoke.course.outline import exercise_with_check
from hubspoke.course.paths import lesson_folder

Judge = Callable[[Attempt], str | None]

_judges: dict[str, Judge] = {}


def judge(check_id: str, *, symptom_of: tuple[str, ...] = ()) -> Callable[[Judge], Judge]:
    """Register a judge. It returns what to say on a pass, and raises `Mistake` otherwise.

    `symptom_of` is added to every mistake that it raises.
    """

    def register(function: Judge) -> Judge:
        def registered(attempt: Attempt) -> str | None:
            try:
                return function(attempt)
            except Mistake as mistake:
                mistake.symptom_of += symptom_of
                raise

        _judges[check_id] = registered
        return function

    return register


def judge_of(check_id: str) -> Judge:
    if check_id not in _judges:
        folder = lesson_folder(exercise_with_check(check_id).lesson)
        for module in sorted(folder.glob("[a-z]*.py")):
            import_module(f"hubspoke.curriculum.{folder.name}.{module.stem}")
    return _judges[check_id]
