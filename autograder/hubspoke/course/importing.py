"""Importing a heavy module at the moment that a lesson first asks for one of its names."""

import gc
from importlib import import_module
from typing import Any


def name_from(module: str, name: str) -> Any:
    collecting = gc.isenabled()
    gc.disable()  # imports make many objects and little garbage
    try:
        return getattr(import_module(module), name)
    finally:
        if collecting:
            gc.enable()
