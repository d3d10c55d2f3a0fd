"""Undoing monkeypatches of the package before a check runs.

This stops the patch that takes a minute to think of. It is no wall: a hand-in shares its process
with the checks.
"""

import sys
from types import FunctionType, ModuleType

_originals: dict[tuple[int, str], tuple[object, object]] = {}


def remember() -> None:
    """Note every function and class of the package that has been imported so far."""
    for name, module in list(sys.modules.items()):
        if name.partition(".")[0] == "hubspoke":
            _remember(module, name)


def restore() -> None:
    for (_, name), (owner, value) in _originals.items():
        now = getattr(owner, name) if isinstance(owner, FunctionType) else vars(owner).get(name)
        if now is not value:
            setattr(owner, name, value)


def _remember(owner: object, module: str) -> None:
    for name, value in vars(owner).items():
        if callable(value) or isinstance(value, property | ModuleType):
            _originals[id(owner), name] = owner, value
        if isinstance(value, FunctionType) and value.__module__ == module:
            _originals[id(value), "__code__"] = value, value.__code__
        elif isinstance(value, type) and isinstance(owner, ModuleType) and value.__module__ == module:
            _remember(value, module)
