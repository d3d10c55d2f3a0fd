"""`class grade`: run the hand-ins that have changed, save their marks and write feedback."""

import json
from concurrent.futures import Future
from dataclasses import dataclass
from typing import TYPE_CHECKING

from tqdm import tqdm

from hubspoke.classroom import history, results
from hubspoke.classroom.fingerprint import fingerprint
from hubspoke.classroom.folder import Course
from hubspoke.classroom.hand_ins import STRAY, HandIn, hand_ins
from hubspoke.classroom.marks import read_marks
from hubspoke.classroom.results import Inputs
from hubspoke.course.errors import CommandError
from hubspoke.marking import confinement
from hubspoke.marking.limits import Limits
from hubspoke.marking.notebook_file import Notebook, Unreadable, grading, is_check
from hubspoke.marking.repair import repair
from hubspoke.marking.runner import Runner
from hubspoke.whole_file import write_whole

if TYPE_CHECKING:
    from hubspoke.classroom.save import Scribe


@dataclass(frozen=True)
class Grading:
    graded: int
    unchanged: int
    not_graded: dict[str, str]

    def lines(self) -> list[str]:
        counts = f"Graded: {self.graded}. Unchanged: {self.unchanged}. Not graded: {len(self.not_graded)}."
        return [counts, *(f"  {name}: {cause}" for name, cause in self.not_graded.items())]


def grade(
    course: Course,
    *,
    jobs: int | None = None,
    force: bool = False,
    confined: bool = True,
    limits: Limits = Limits(),  # noqa: B008 (it is frozen)
) -> Grading:
    if confined and confinement.UNAVAILABLE:
        raise CommandError(
            f"Nothing was graded, because students' code cannot be confined here: {confinement.UNAVAILABLE}. "
            "Grade elsewhere, or add --unconfined to let their code reach your files and the network."
        )
    found, strays = hand_ins(course)
    if changed := _changed(course, found, force=force):
        hook = f"{confinement.__name__}:confine" if confined else None
        readable = confinement.readable_paths(course.root)
        # The instructor's matplotlib folder is out of a confined child's reach.
        with Runner(limits, hook, {"readable": readable}, env={"MPLCONFIGDIR": ""}) as runner:
            _grade_each(course, changed, runner, jobs)
    problems = {each: problem for each in found if (problem := results.recorded_problem(each))}
    graded = len(changed.keys() - problems.keys())
    causes = {f"{each.student}/{each.assignment}": problem for each, problem in problems.items()}
    causes |= {path.as_posix(): STRAY for path in strays}
    return Grading(graded, len(found) - len(problems) - graded, causes)


def _changed(course: Course, found: list[HandIn], *, force: bool) -> dict[HandIn, Inputs]:
    changed = {}
    for assignment in sorted({hand_in.assignment for hand_in in found}):
        setting, marks = fingerprint(course, assignment), read_marks(course, assignment)
        for hand_in in (each for each in found if each.assignment == assignment):
            inputs = Inputs(setting, hand_in.digest())
            if force or not results.still_stands(hand_in, inputs, marks.get(hand_in.student)):
                changed[hand_in] = inputs
    return changed


def _grade_each(course: Course, changed: dict[HandIn, Inputs], runner: Runner, jobs: int | None) -> None:
    # nbgrader is slow to import. Here that overlaps with the runner's own imports.
    from hubspoke.classroom.gradebook import open_gradebook
    from hubspoke.classroom.save import Scribe

    with open_gradebook(course) as gradebook:
        scribe = Scribe(course, gradebook)
        masters = {name: scribe.master(name) for name in {hand_in.assignment for hand_in in changed}}
        finished = runner.each(lambda each: _run(each, masters[each.assignment], runner), changed, jobs=jobs)
        for hand_in, future in tqdm(
            finished, total=len(changed), unit=" hand-ins", disable=None, leave=False
        ):
            _save(hand_in, changed[hand_in], future, scribe)


def _run(hand_in: HandIn, master: Notebook, runner: Runner) -> Notebook:
    notebook, notes = hand_in.read()
    result = runner.run(repair(notebook, master))
    marks = {mark.id: mark for mark in result.marks}
    for cell in filter(is_check, result.notebook["cells"]):
        mark = marks[grading(cell)["grade_id"]]
        cell["metadata"]["hubspoke"] = {"status": mark.status, "message": mark.message}
    result.notebook["metadata"]["hubspoke"]["notes"] = [*notes, *result.notes]
    return result.notebook


def _save(hand_in: HandIn, inputs: Inputs, future: Future[Notebook], scribe: "Scribe") -> None:
    earlier = history.marks_for_this_work(hand_in)
    results.forget(hand_in)
    try:
        notebook, timestamp = future.result(), hand_in.timestamp()
    except Unreadable as error:
        results.record_problem(hand_in, inputs, str(error))
    except RecursionError:
        results.record_problem(hand_in, inputs, "Something in it is nested too deeply to be read.")
    else:
        marks = scribe.save(hand_in, notebook, timestamp, earlier)
        history.remember(hand_in, earlier, marks)
        write_whole(hand_in.graded_notebook, json.dumps(notebook))
        hand_in.copy_labels("autograded")
        results.record_marks(hand_in, inputs, notebook, marks)
