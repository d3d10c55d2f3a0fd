"""Which exercise a learner means."""

import inspect
from collections.abc import Iterable
from types import FrameType

from hubspoke.course import outline
from hubspoke.course.errors import UnknownName
from hubspoke.course.outline import Exercise


def names_holding(value: object, caller: FrameType) -> list[str]:
    """Those that the caller's code mentions come first, since every untouched value is the same `...`."""
    namespace = {**caller.f_globals, **caller.f_locals}
    names = [name for name, held in namespace.items() if held is value and not name.startswith("_")]
    return sorted(names, key=lambda name: name not in caller.f_code.co_names)


def exercise_of(answer: object, check_id: str | None = None, held_as: Iterable[str] = ()) -> Exercise:
    """Go by the check's id, the function's name, a name that holds the value, or the function's shape."""
    if check_id is not None:
        return outline.exercise_with_check(check_id)
    known = outline.exercises()
    names = [getattr(answer, "__name__", ""), *held_as]
    for name in names:
        if name in known:
            return known[name]
    if _takes_two_arguments(answer):
        return outline.exercise_named(outline.COORDINATOR)
    if name := next(filter(str.isidentifier, names), None):
        raise outline.unknown("exercise", name, known)
    raise UnknownName(
        f"Cannot tell which exercise this {type(answer).__name__} answers. "
        "Pass your answer by its name, without quotes or a call, as in check(coordinator)."
    )


def _takes_two_arguments(answer: object) -> bool:
    try:
        inspect.signature(answer).bind("topic", "client")  # type: ignore[arg-type]
    except (TypeError, ValueError):
        return False
    return True
