"""Importing a heavy module at the moment that a lesson first asks for one of its names."""

import gc
from collections.abc import Callable

import lazy_loader


def lazy_names(package: str, file: str) -> tuple[Callable[[str], object], Callable[[], list[str]], list[str]]:
    """A package's `__getattr__`, `__dir__` and `__all__`, for the names in its `__init__.pyi`."""
    find, list_names, names = lazy_loader.attach_stub(package, file)

    def find_without_collecting(name: str) -> object:
        collecting = gc.isenabled()
        gc.disable()  # imports make many objects and little garbage
        try:
            return find(name)
        finally:
            if collecting:
                gc.enable()

    return find_without_collecting, list_names, names
