"""Worked answers for the parameters through which an exercise is handed earlier ones of its lesson."""

import inspect
from typing import Any

from hubspoke.checks.framework.attempt import Attempt, is_async


def worked_parts(attempt: Attempt, *names: str) -> dict[str, Any]:
    """Keyword arguments for those of `names` that the answer takes, and that a worked part can stand for."""
    try:
        taken = inspect.signature(attempt.answer).parameters
    except (TypeError, ValueError):  # not a function: the run will say so
        return {}
    parts = {name: getattr(attempt.lesson, name) for name in names if name in taken}
    return {name: part for name, part in parts.items() if _fits(part, taken[name].default, attempt.answer)}


def _fits(part: Any, own: object, answer: object) -> bool:
    """A worked part cannot be awaited, nor use the client that an async answer is handed."""
    return not is_async(own) and not (is_async(answer) and "client" in inspect.signature(part).parameters)
