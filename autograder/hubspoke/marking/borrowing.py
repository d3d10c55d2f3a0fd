"""In the student's process: telling the judge, as it happens, when the worked answers are reached for.

An audit hook cannot be removed, and what it has sent cannot be taken back.
"""

import os
import sys
import traceback
import warnings
from pathlib import Path
from types import FrameType
from typing import Any

from hubspoke.checks import reference
from hubspoke.checks.notebook.carry import carry_over
from hubspoke.checks.running.frames import is_learners, lines_of_thread
from hubspoke.course import paths
from hubspoke.course.outline import lesson_named
from hubspoke.marking.piped import Link

EVERYTHING = "__dict__"
# These read a lesson's source for reasons of their own, such as to quote a line in a traceback.
_READERS = {traceback.__file__, warnings.__file__, reference.__file__, lines_of_thread.__code__.co_filename}


def report_borrowing(link: Link, lesson: str) -> None:
    names = {exercise.name for exercise in lesson_named(lesson).exercises}

    def tell(how: str, name: str, caller: FrameType) -> None:
        if lines := lines_of_thread(caller):
            line = next((each.text for each in reversed(lines) if each.text), "")  # `exec` leaves no text
            link.tell("borrowed", how=how, lesson=lesson, name=name, line=line)

    def called(caller: FrameType, its_lesson: str, name: str) -> None:
        link.tell("borrowed", how="called", lesson=its_lesson, name=name, line="")

    def taken(caller: FrameType, its_lesson: str, name: str) -> None:
        if its_lesson == lesson and (name in names or name == EVERYTHING) and caller.f_back:
            # A check that the student runs takes from the reference too, and libraries look into modules.
            taker = caller.f_back.f_code
            if is_learners(taker.co_filename) or taker is carry_over.__code__:
                tell("taken", name, caller)

    def opened(caller: FrameType, file: Any, *_how: object) -> None:
        if _is_solution(file, lesson):
            stack = {frame.f_code.co_filename for frame, _ in traceback.walk_stack(caller)}
            if stack.isdisjoint(_READERS):
                tell("read", "", caller)

    def compiled(caller: FrameType, source: object, file: object) -> None:
        asker = caller.f_code.co_filename
        is_own = is_learners(str(file) if asker.startswith("<frozen importlib") else asker)
        if is_own and isinstance(source, bytes | str):
            link.tell("compiled", source=os.fsdecode(source))

    events: dict[str, Any] = {
        reference.CALLED: called,
        reference.TAKEN: taken,
        "open": opened,
        "compile": compiled,
    }

    def hook(event: str, arguments: tuple[Any, ...]) -> None:
        if event in events:
            events[event](sys._getframe(1), *arguments)

    sys.addaudithook(hook)


def _is_solution(file: Any, lesson: str) -> bool:
    if isinstance(file, int) or lesson not in os.fsdecode(file):
        return False
    return Path(os.fsdecode(file)).resolve().is_relative_to(paths.SOLUTIONS)
