"""`carry_over`: an earlier exercise's answer, for a later lesson to build on."""

import inspect
from typing import Any

from hubspoke.checks import reference
from hubspoke.checks.notebook import saved
from hubspoke.checks.running import carried
from hubspoke.course.display import is_marking, notebook_folder
from hubspoke.course.outline import exercise_named


def carry_over(name: str) -> Any:
    """Your own answer if it passed its checks, and the reference if not. Checks always use the reference."""
    lesson = exercise_named(name).lesson
    worked = getattr(reference.reference(lesson), name)
    if reference.loading:  # a later lesson's reference is being made
        return worked
    answer, reason = _own_answer(name, worked)
    if reason:
        print(f"Using the reference {name} from {lesson}: {reason}.")
        return worked
    print(f"Using your own {name} from {lesson}.")
    return answer


def _own_answer(name: str, worked: object) -> tuple[Any, str]:
    """The learner's answer, or the reason for doing without it."""
    folder = notebook_folder()
    if is_marking():
        return None, "marking always does"
    if not saved.exists(folder, name):
        return None, "yours has not passed its checks yet"
    try:
        own = saved.load(folder, name)
    except Exception:
        return None, "yours passed, but cannot be loaded now"
    if inspect.iscoroutinefunction(own) != inspect.iscoroutinefunction(worked):
        return None, "yours passed, but only one of the two is async"
    return carried.stand_in(own, worked), ""
