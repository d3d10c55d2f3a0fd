"""Stand-ins for what `carry_over` returned: the learner's own work, but the reference during a check."""

import inspect
from functools import wraps
from types import FunctionType
from typing import Any

from hubspoke.checks.reference import has_identity
from hubspoke.checks.running.patching import Patches
from hubspoke.checks.running.quiet import is_checking

_values: dict[int, tuple[object, object]] = {}  # by id: the learner's value or class, and the reference's


def stand_in(own: Any, worked: Any) -> Any:
    if not isinstance(worked, FunctionType):
        if not has_identity(own):  # it could not be told from an equal value during a check
            return worked
        _values[id(own)] = own, worked
        return own

    def plain(*args: Any, **kwargs: Any) -> Any:
        return (worked if is_checking() else own)(*args, **kwargs)

    async def awaited(*args: Any, **kwargs: Any) -> Any:
        return await plain(*args, **kwargs)

    return wraps(worked)(awaited if inspect.iscoroutinefunction(worked) else plain)


def use_reference_values(patches: Patches, namespaces: list[dict[str, Any]]) -> None:
    for namespace in namespaces if _values else ():
        for name in [name for name, value in namespace.items() if id(value) in _values]:
            patches.item(namespace, name, _values[id(namespace[name])][1])
