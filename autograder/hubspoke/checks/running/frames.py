"""Telling the learner's code from ours and from libraries', on a stack or in what an answer can reach."""

import asyncio
import linecache
import os
import sys
import sysconfig
import traceback
from collections.abc import Iterable, Iterator
from functools import cache, partial
from pathlib import PurePath
from types import FrameType, FunctionType, MethodType, ModuleType
from typing import Any, NamedTuple

from hubspoke.course import paths

_PACKAGE = PurePath(__file__).parents[2]  # as frames name it, which may be through a link
_STANDARD_LIBRARY = {PurePath(os.__file__).parent, PurePath(sysconfig.get_path("stdlib"))}


class Line(NamedTuple):
    file: str
    number: int
    function: str
    text: str

    def __str__(self) -> str:
        where = f"{self.function}, line {self.number}"
        return f"{where}:  {self.text}" if self.text else where


@cache
def is_learners(file: str) -> bool:
    path = PurePath(file)
    return not (
        file.startswith("<frozen")
        or {"site-packages", "dist-packages"} & set(path.parts)
        or {_PACKAGE, paths.SOURCES, *_STANDARD_LIBRARY}.intersection(path.parents)
    )


def is_learners_class(kind: type) -> bool:
    file = getattr(sys.modules.get(kind.__module__), "__file__", None) or "<cell>"
    return kind.__module__ not in sys.stdlib_module_names and is_learners(file)


def lines_of_error(error: BaseException) -> list[Line]:
    """The learner's lines that an exception passed through, outermost first."""
    # One that was raised in another process has brought them along.
    return getattr(error, "learners_lines", None) or _lines(traceback.walk_tb(error.__traceback__))


def lines_of_thread(top: FrameType) -> list[Line]:
    """The learner's lines that a thread is in, outermost first."""
    return _lines(traceback.walk_stack(top))[::-1]


def lines_of_tasks(loop: asyncio.AbstractEventLoop) -> list[Line]:
    """Those of the task that waits deepest in the learner's code. Empty while a task of theirs is running."""
    tasks = {task: _lines(_awaiting(task.get_coro())) for task in asyncio.all_tasks(loop)}
    if any(lines for task, lines in tasks.items() if getattr(task.get_coro(), "cr_running", False)):
        return []
    return max(tasks.values(), key=len, default=[])


def quoted(lines: list[Line]) -> str:
    """The last few lines, each once: a recursion would repeat them a thousand times."""
    return "\n".join(map(str, list(dict.fromkeys(reversed(lines)))[:4][::-1]))


def _awaiting(coroutine: object) -> Iterator[tuple[FrameType, int]]:
    while frame := getattr(coroutine, "cr_frame", None):
        yield frame, frame.f_lineno
        coroutine = getattr(coroutine, "cr_await", None)


def _lines(stack: Iterable[tuple[FrameType, int | None]]) -> list[Line]:
    found = []
    for frame, line in stack:
        code = frame.f_code
        is_generated = code.co_filename == "<string>" and code.co_name.startswith(
            ("__", "<lambda>")
        )  # by dataclass
        if is_learners(code.co_filename) and not is_generated:
            number = line or code.co_firstlineno  # a loop's jump back may have no line
            text = linecache.getline(code.co_filename, number).strip()
            found.append(Line(code.co_filename, number, code.co_name, text[:200]))
    return found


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
