"""Decide which hand-ins have changed, run those, and keep every feedback page in step with the gradebook.

A hand-in's record is removed first and written last, so one that was interrupted is simply graded again.
"""

import json
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from dataclasses import asdict
from typing import TYPE_CHECKING, NamedTuple

from nbgrader.api import Gradebook, MissingEntry
from tqdm import tqdm

from hubspoke.classroom.feedback import feedback_page, page_path, read_graded, write_feedback
from hubspoke.classroom.fingerprint import digest, fingerprint
from hubspoke.classroom.folder import Course, read_record, write_record, write_whole
from hubspoke.classroom.gradebook import Marks, open_gradebook, read_marks
from hubspoke.classroom.hand_ins import HandIn
from hubspoke.course.errors import CommandError
from hubspoke.marking.notebook_file import Notebook, Unreadable, grading, is_check
from hubspoke.marking.repair import repair
from hubspoke.marking.runner import Runner

if TYPE_CHECKING:
    from hubspoke.classroom.save import Scribe

Inputs = dict[str, str]  # digests of all that a hand-in's marks depend on


class Progress(NamedTuple):
    hand_in: HandIn
    was_run: bool
    problem: str = ""


def bring_up_to_date(
    course: Course, hand_ins: list[HandIn], runner: Callable[[], Runner], *, jobs: int | None, force: bool
) -> Iterator[Progress]:
    with open_gradebook(course) as gradebook:
        changed: dict[HandIn, Inputs] = {}
        for assignment in sorted({hand_in.assignment for hand_in in hand_ins}):
            setting, marks = _setting(course, gradebook, assignment), read_marks(gradebook, assignment)
            for hand_in in (each for each in hand_ins if each.assignment == assignment):
                inputs = {"setting": setting, "files": hand_in.digest()}
                if not force and (kept := _keep(hand_in, inputs, marks.get(hand_in.student))):
                    yield kept
                else:
                    changed[hand_in] = inputs
        if changed:
            yield from _grade(course, gradebook, changed, runner(), jobs)


def _setting(course: Course, gradebook: Gradebook, assignment: str) -> str:
    try:
        return fingerprint(course, gradebook, assignment)
    except MissingEntry as error:
        raise CommandError(
            f"The gradebook has no assignment {assignment}. Run `hubspoke class init` again to restore it."
        ) from error


def _keep(hand_in: HandIn, inputs: Inputs, marks: Marks | None) -> Progress | None:
    """The earlier result, if it still stands. Marks and comments made by hand since then reach the page."""
    record = read_record(hand_in.record("graded"))
    if not inputs.items() <= record.items():
        return None
    if record["problem"]:
        return Progress(hand_in, False, record["problem"])
    if marks is None or marks.seconds_late != record["late"] or not hand_in.graded_notebook.exists():
        return None
    if record["marks"] != _digest_of(marks) or not page_path(hand_in).exists():
        _finish(hand_in, inputs, read_graded(hand_in), marks)
    return Progress(hand_in, False)


def _grade(
    course: Course, gradebook: Gradebook, changed: dict[HandIn, Inputs], runner: Runner, jobs: int | None
) -> Iterator[Progress]:
    from hubspoke.classroom.save import Scribe  # nbconvert is slow to import, and often not needed

    scribe = Scribe(course, gradebook)
    masters = {name: scribe.master(name) for name in {hand_in.assignment for hand_in in changed}}
    finished = runner.each(lambda each: _run(each, masters[each.assignment], runner), changed, jobs=jobs)
    for hand_in, future in tqdm(finished, total=len(changed), unit=" hand-ins", disable=None, leave=False):
        yield _save(hand_in, changed[hand_in], future, scribe)


def _run(hand_in: HandIn, master: Notebook, runner: Runner) -> Notebook:
    notebook, notes = hand_in.read()
    try:
        repaired = repair(notebook, master)
    except (RecursionError, MemoryError) as error:
        raise Unreadable("Its code is nested too deeply to be read.") from error
    result = runner.run(repaired)
    marks = {mark.id: mark for mark in result.marks}
    for cell in filter(is_check, result.notebook["cells"]):
        mark = marks[grading(cell)["grade_id"]]
        cell["metadata"]["hubspoke"] = {"status": mark.status, "message": mark.message}
    result.notebook["metadata"].setdefault("hubspoke", {})["notes"] = [*notes, *result.notes]
    return result.notebook


def _save(hand_in: HandIn, inputs: Inputs, future: "Future[Notebook]", scribe: "Scribe") -> Progress:
    hand_in.record("graded").unlink(missing_ok=True)
    try:
        notebook, timestamp = future.result(), hand_in.timestamp()
    except Unreadable as error:
        write_feedback(hand_in, feedback_page(hand_in, None, None, str(error)))
        write_record(hand_in.record("graded"), {**inputs, "problem": str(error)})
        return Progress(hand_in, True, str(error))
    marks = scribe.save(hand_in, notebook, timestamp)
    write_whole(hand_in.graded_notebook, json.dumps(notebook))
    hand_in.copy_labels("autograded")
    _finish(hand_in, inputs, notebook, marks)
    return Progress(hand_in, True)


def _finish(hand_in: HandIn, inputs: Inputs, notebook: Notebook, marks: Marks) -> None:
    write_feedback(hand_in, feedback_page(hand_in, notebook, marks))
    record = {**inputs, "problem": "", "late": marks.seconds_late, "marks": _digest_of(marks)}
    write_record(hand_in.record("graded"), record)


def _digest_of(marks: Marks) -> str:
    return digest(json.dumps(asdict(marks), sort_keys=True))
