"""The learner's functions that an answer can reach."""

from functools import partial
from types import FunctionType, MethodType, ModuleType
from typing import Any

from hubspoke.checks.running.frames import is_learners, is_learners_class


def learners_functions(answer: object) -> list[FunctionType]:
    found = []
    seen: set[int] = set()
    queue: list[Any] = [answer, type(answer)]
    while queue:
        value = queue.pop()
        if id(value) in seen:
            continue
        seen.add(id(value))
        kind = type(value)  # `isinstance` would wake up lazy proxies
        if kind is partial:
            queue.append(value.func)
        elif kind in (MethodType, staticmethod, classmethod):
            queue.append(value.__func__)
        elif (issubclass(kind, type) and is_learners_class(value)) or (
            kind is ModuleType and is_learners(vars(value).get("__file__") or "<frozen>")
        ):
            queue.extend(vars(value).values())
        elif kind is FunctionType:
            queue.append(vars(value).get("__wrapped__"))
            if is_learners(value.__code__.co_filename):
                found.append(value)
                if id(value.__globals__) not in seen:
                    seen.add(id(value.__globals__))
                    queue.extend(value.__globals__.values())
    return found


def namespaces_of(functions: list[FunctionType]) -> list[dict[str, Any]]:
    return list({id(function.__globals__): function.__globals__ for function in functions}.values())
