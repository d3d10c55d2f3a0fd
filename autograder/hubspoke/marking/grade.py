"""`hubspoke grade`: mark a learner's own notebooks or script."""

import json
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from hubspoke.course import paths
from hubspoke.course.outline import Lesson, lessons
from hubspoke.marking import summary
from hubspoke.marking.check_cells import read_check_cell
from hubspoke.marking.notebook_file import (
    CLASS_CASES,
    NotALesson,
    Unreadable,
    grading,
    is_check,
    read_notebook,
    recognise,
)
from hubspoke.marking.repair import repair
from hubspoke.marking.results import MarkedHandIn
from hubspoke.marking.runner import Runner

PASSED, NOT_PASSED, UNREADABLE = 0, 1, 2


@dataclass(frozen=True)
class Graded:
    path: str
    result: MarkedHandIn | Unreadable
    lesson: Lesson | None = None

    @property
    def status(self) -> int:
        if isinstance(self.result, Unreadable):
            return UNREADABLE
        return PASSED if all(mark.status == "passed" for mark in self.result.marks) else NOT_PASSED


def grade(given: list[str], *, as_json: bool, seed: int = 0) -> int:
    status = PASSED
    with Runner() as runner:
        for argument, group in _grouped(runner, given, seed):
            status = max(status, *(each.status for each in group))
            if as_json:
                lines = [json.dumps(summary.record(each.path, each.result)) for each in group]
                for each in group:
                    if isinstance(each.result, Unreadable):
                        print(summary.details(each.path, each.result), file=sys.stderr)
            elif Path(argument).is_dir():
                lines = _folder_summary(group)
            else:
                lines = [summary.details(each.path, each.result) for each in group]
            print("\n".join(lines), flush=True)
    return status


def _grouped(runner: Runner, given: list[str], seed: int) -> Iterator[tuple[str, list[Graded]]]:
    """Grade every file side by side, and give each argument's results in the order of the arguments."""
    files = {argument: _files(argument) for argument in given}
    everything = dict.fromkeys(path for group in files.values() for path in group)
    finishing = runner.each(lambda path: _grade_file(runner, path, seed), everything)
    done: dict[str, Graded] = {}
    for argument, group in files.items():
        while not done.keys() >= set(group):
            path, future = next(finishing)
            done[path] = future.result()
        # A folder may hold the learner's other notebooks too.
        kept = [
            done[path] for path in group if path == argument or not isinstance(done[path].result, NotALesson)
        ]
        yield argument, kept or [Graded(argument, Unreadable("The folder holds no notebook of this course."))]


def _files(argument: str) -> list[str]:
    if not Path(argument).is_dir():
        return [argument]
    found = sorted(Path(argument).iterdir())
    return [str(path) for path in found if path.suffix.lower() == ".ipynb" and not path.name.startswith(".")]


def _grade_file(runner: Runner, path: str, seed: int) -> Graded:
    try:
        if Path(path).suffix.lower() == ".py":
            return Graded(path, runner.run_script(Path(path), seed))
        notebook = read_notebook(Path(path))
        lesson = recognise(notebook)
        if any(grading(cell).get("grade_id") == CLASS_CASES for cell in notebook["cells"]):
            raise Unreadable("It has a class's own cases, which only that class's instructor can mark.")
        repaired = repair(notebook, read_notebook(paths.LESSONS / f"{lesson.name}.ipynb"))
        for cell in filter(is_check, repaired["cells"]):
            calls, _ = read_check_cell(cell["source"])
            cell["source"] = "\n".join(f"check({each.name}, {each.check_id!r}, {seed=})" for each in calls)
        return Graded(path, runner.run(repaired), lesson)
    except Unreadable as error:
        return Graded(path, error)


def _folder_summary(group: list[Graded]) -> list[str]:
    """What went wrong, file by file, and then the course map with the best marks for each lesson."""
    best: dict[Lesson, MarkedHandIn] = {}
    lines = []
    for each in group:
        if isinstance(each.result, Unreadable) or summary.needs_attention(each.result):
            lines += [summary.details(each.path, each.result), ""]
        if each.lesson and isinstance(each.result, MarkedHandIn):
            best[each.lesson] = max(each.result, best.get(each.lesson, each.result), key=lambda r: r.score)
    return [*lines, summary.course_map(lessons(), best)] if best else lines[:-1]
