"""Stand-ins for what `carry_over` returned: the learner's own work, but the reference during a check."""

import inspect
from collections.abc import Iterator
from contextlib import contextmanager
from functools import wraps
from types import FunctionType
from typing import Any

from hubspoke.checks.reference import has_identity
from hubspoke.checks.running.patching import Patches
from hubspoke.checks.running.quiet import is_checking

_values: dict[int, tuple[object, object]] = {}  # by id: the learner's value or class, and the reference's
_keeps_own = False


@contextmanager
def own_work_kept() -> Iterator[None]:
    """For runs that earn no marks, and are meant to try the learner's answers together."""
    global _keeps_own
    _keeps_own = True
    try:
        yield
    finally:
        _keeps_own = False


def _uses_the_reference() -> bool:
    return is_checking() and not _keeps_own


def stand_in(own: Any, worked: Any) -> Any:
    if not isinstance(worked, FunctionType):
        if not has_identity(own):  # it could not be told from an equal value during a check
            return worked
        _values[id(own)] = own, worked
        return own

    def plain(*args: Any, **kwargs: Any) -> Any:
        return (worked if _uses_the_reference() else own)(*args, **kwargs)

    async def awaited(*args: Any, **kwargs: Any) -> Any:
        return await plain(*args, **kwargs)

    return wraps(worked)(awaited if inspect.iscoroutinefunction(worked) else plain)


def use_reference_values(patches: Patches, namespaces: list[dict[str, Any]]) -> None:
    for namespace in namespaces if _values and _uses_the_reference() else ():
        for name in [name for name, value in namespace.items() if id(value) in _values]:
            patches.item(namespace, name, _values[id(namespace[name])][1])
