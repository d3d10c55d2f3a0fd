"""`carry_over`: an earlier exercise's answer, for a later lesson to build on."""

import inspect
from functools import wraps
from pathlib import Path
from typing import Any

from hubspoke.checks import reference
from hubspoke.checks.notebook.replay import replay
from hubspoke.checks.notebook.saved import NoOwnAnswer, own_source
from hubspoke.checks.running import carried
from hubspoke.checks.running.patching import Patches
from hubspoke.course.display import is_marking, notebook_folder
from hubspoke.course.errors import PlainError
from hubspoke.course.outline import exercise_named

_being_carried: set[str] = set()  # an answer's own source may carry it over, to build on an earlier version


def carry_over(name: str, **parts: object) -> Any:
    """Your own answer if it passed its checks, and the reference if not. Checks always use the reference.

    `parts` replace the helpers of those names, as in `carry_over("coordinator", gather=my_search)`.
    """
    lesson = exercise_named(name).lesson
    worked = _with_parts(getattr(reference.reference(lesson), name), parts, PlainError)
    if reference.loading or name in _being_carried:
        return worked
    _being_carried.add(name)
    try:
        answer = _own_answer(name, worked, parts)
    except NoOwnAnswer as reason:
        print(f"Using the reference {name} from {lesson}: {reason}.")
        return worked
    finally:
        _being_carried.remove(name)
    print(f"Using your own {name} from {lesson}.")
    return answer


def _own_answer(name: str, worked: object, parts: dict[str, object]) -> Any:
    if is_marking():
        raise NoOwnAnswer("marking always does")
    return carried.stand_in(
        _with_parts(usable_answer(notebook_folder(), name)[0], parts, NoOwnAnswer), worked
    )


def _with_parts(answer: Any, parts: dict[str, object], error: type[Exception]) -> Any:
    if not parts:
        return answer
    helpers = getattr(inspect.unwrap(answer), "__globals__", {})
    if lacking := [name for name in parts if name not in helpers]:
        raise error(f"there is no `{lacking[0]}` to replace in the answer that passed")

    @wraps(answer)
    def changed(*args: Any, **kwargs: Any) -> Any:
        with Patches() as patches:
            for name, part in parts.items():
                patches.item(helpers, name, part)
            return answer(*args, **kwargs)

    return changed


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
