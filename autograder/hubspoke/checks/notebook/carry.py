"""`carry_over`: an earlier exercise's answer, for a later lesson to build on."""

import inspect
from pathlib import Path
from typing import Any

from hubspoke.checks import reference
from hubspoke.checks.notebook.replay import replay
from hubspoke.checks.notebook.saved import NoOwnAnswer, own_source
from hubspoke.checks.running import carried
from hubspoke.course.display import is_marking, notebook_folder
from hubspoke.course.outline import exercise_named

_being_carried: set[str] = set()  # an answer's own source may carry it over, to build on an earlier version


def carry_over(name: str) -> Any:
    """Your own answer if it passed its checks, and the reference if not. Checks always use the reference."""
    lesson = exercise_named(name).lesson
    worked = getattr(reference.reference(lesson), name)
    if reference.loading or name in _being_carried:
        return worked
    _being_carried.add(name)
    try:
        answer = _own_answer(name, worked)
    except NoOwnAnswer as reason:
        print(f"Using the reference {name} from {lesson}: {reason}.")
        return worked
    finally:
        _being_carried.remove(name)
    print(f"Using your own {name} from {lesson}.")
    return answer


def _own_answer(name: str, worked: object) -> Any:
    if is_marking():
        raise NoOwnAnswer("marking always does")
    return carried.stand_in(usable_answer(notebook_folder(), name)[0], worked)


def usable_answer(folder: Path, name: str) -> tuple[Any, str]:
    """The learner's answer and its source, if other answers can be built on it. Raises `NoOwnAnswer`."""
    exercise = exercise_named(name)
    source = own_source(folder, exercise)
    # Made afresh, so that it holds nothing from the checks that it has just passed.
    names, _ = replay(source, name)
    if name not in names:
        raise NoOwnAnswer("yours passed, but cannot be run now")
    worked = getattr(reference.reference(exercise.lesson), name)
    if inspect.iscoroutinefunction(names[name]) != inspect.iscoroutinefunction(worked):
        raise NoOwnAnswer("yours passed, but only one of the two is async")
    return names[name], source
