"""Worked answers for the parameters through which an exercise is handed earlier ones of its lesson."""

import inspect
from typing import Any

from hubspoke.checks.attempt import Attempt, is_async
from hubspoke.checks.reference import reference


def worked_parts(attempt: Attempt, *names: str) -> dict[str, Any]:
    """Keyword arguments for those of `names` that the answer takes. An async answer keeps its own helpers."""
    if not inspect.isfunction(attempt.answer) or is_async(attempt.answer):
        return {}
    taken = inspect.signature(attempt.answer).parameters
    return {name: getattr(reference(attempt.exercise.lesson), name) for name in names if name in taken}
