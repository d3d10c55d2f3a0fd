"""A judge's arguments on their way to the student's function, and what it changed in them on the way back."""

import io
import pickle
import threading
from collections.abc import Callable
from contextlib import ExitStack, suppress
from types import MappingProxyType
from typing import Any

from hubspoke.checks import CLIENT
from hubspoke.checks.framework.proxy import NeedsOneProcess
from hubspoke.checks.reference import PREFIX, reference
from hubspoke.marking.plain import LookAlike

Arguments = tuple[tuple[Any, ...], dict[str, Any]]

_LOCK = type(threading.RLock())


def packed(arguments: Arguments) -> bytes:
    class Packer(pickle.Pickler):
        def persistent_id(self, value: object) -> str | None:
            return "client" if value is CLIENT else "lock" if type(value) is _LOCK else None

        def reducer_override(self, value: Any) -> Any:
            return (dict, (dict(value),)) if type(value) is MappingProxyType else NotImplemented

    file = io.BytesIO()
    try:
        Packer(file).dump(arguments)
    except (pickle.PicklingError, AttributeError, TypeError):
        raise NeedsOneProcess from None
    return file.getvalue()


def unpacked(data: bytes, client: Callable[[], object]) -> Arguments:
    class Unpacker(pickle.Unpickler):
        def persistent_load(self, name: str) -> object:
            return client() if name == "client" else threading.RLock()

        def find_class(self, module: str, name: str) -> Any:
            if module.startswith(PREFIX):
                reference(module.removeprefix(PREFIX))
            return super().find_class(module, name)

    arguments: Arguments = Unpacker(io.BytesIO(data)).load()
    return arguments


def copy_changes(own: Any, theirs: Any, undo: ExitStack) -> None:
    """A judge may have passed something that it keeps, so `undo` puts it back for the next hand-in."""
    if isinstance(own, list | dict | set):
        if type(own) is type(theirs):
            undo.callback(_fill, own, own.copy())
            _fill(own, theirs)
    elif hasattr(own, "__dict__") and not isinstance(own, type):
        for name, before in list(vars(own).items()):
            after = getattr(theirs, name, before)
            if not (name.startswith("_") or isinstance(after, LookAlike)):
                with suppress(AttributeError, ValueError):  # it is frozen
                    setattr(own, name, after)
                    undo.callback(setattr, own, name, before)


def _fill(container: Any, contents: Any) -> None:
    container.clear()
    (container.extend if isinstance(container, list) else container.update)(contents)
