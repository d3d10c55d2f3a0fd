"""Grading: run hand-ins, save their marks and write feedback. nbgrader's own commands come here too."""

import json
from collections.abc import Callable
from dataclasses import asdict, dataclass, field, replace
from functools import partial
from typing import TYPE_CHECKING

from tqdm import tqdm

from hubspoke.classroom import results
from hubspoke.classroom.fingerprint import fingerprint
from hubspoke.classroom.folder import Course
from hubspoke.classroom.hand_ins import STRAY, HandIn, hand_ins
from hubspoke.classroom.marks import read_marks
from hubspoke.classroom.provenance import answers_other_cases
from hubspoke.classroom.results import Inputs
from hubspoke.course.errors import CommandError
from hubspoke.marking import confinement
from hubspoke.marking.limits import Limits
from hubspoke.marking.notebook_file import Notebook, Unreadable, grading, is_check
from hubspoke.marking.processes import NoSpace
from hubspoke.marking.repair import repair
from hubspoke.marking.results import MarkedHandIn, withheld
from hubspoke.marking.runner import JudgeLost, Runner
from hubspoke.whole_file import write_whole

if TYPE_CHECKING:
    from hubspoke.classroom.gradebook import Scribe


@dataclass(frozen=True)
class Grading:
    graded: int
    unchanged: int
    not_graded: dict[str, str]
    held: dict[str, str] = field(default_factory=dict)  # of those just graded

    def lines(self) -> list[str]:
        counts = f"Graded: {self.graded}. Unchanged: {self.unchanged}. Not graded: {len(self.not_graded)}."
        lines = [counts, *(f"  {name}: {cause}" for name, cause in self.not_graded.items())]
        if self.held:
            lines.append(f"Held for you to mark in Formgrader: {len(self.held)}.")
        return [*lines, *(f"  {name}: {reasons}" for name, reasons in sorted(self.held.items()))]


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
    held = {}
    if changed := _changed(course, found, force=force):
        with runner_for(course, limits, confined=confined) as runner:
            held = _grade_each(course, changed, runner, jobs)
    problems = {each: problem for each in found if (problem := results.recorded_problem(each))}
    graded = len(changed.keys() - problems.keys())
    causes = {_name(each): problem for each, problem in problems.items()}
    causes |= {path.as_posix(): STRAY for path in strays}
    return Grading(graded, len(found) - len(problems) - graded, causes, held)


def runner_for(course: Course, limits: Limits, *, confined: bool) -> Runner:
    readable = confinement.readable_paths(course.root) if confined else None
    # The instructor's matplotlib folder is out of a confined process's reach.
    return Runner(limits, readable, env={"MPLCONFIGDIR": ""})


def mark(hand_in: HandIn, master: Notebook, runner: Runner) -> MarkedHandIn:
    """Of several notebooks, the one that can earn most."""
    marked = []
    for name, notebook in hand_in.versions():
        result = runner.run(repair(notebook, master))
        hold = answers_other_cases(hand_in, notebook, result)
        marked.append((name, withheld(result, hold) if hold else result))
    (name, best), *others = sorted(marked, key=lambda each: (-each[1].score_at_best, -each[1].score))
    if not others:
        return best
    passed_over = ", ".join(f"{other} ({result.score:g})" for other, result in others)
    return replace(best, notes=(f"Graded {name} ({best.score:g}), and not {passed_over}.", *best.notes))


def save(
    hand_in: HandIn,
    inputs: Inputs,
    marking: Callable[[], MarkedHandIn],
    scribe: "Scribe",
    *,
    feedback: bool = True,
) -> MarkedHandIn | None:
    """Put the marks in the gradebook and the notebook under autograded/, or record why there are none."""
    try:
        result, timestamp = marking(), hand_in.timestamp(scribe.exchange_zone)
    except (Unreadable, RecursionError) as error:
        problem = (
            str(error)
            if isinstance(error, Unreadable)
            else "Something in it is nested too deeply to be read."
        )
        results.record_problem(
            hand_in, replace(inputs, course="") if isinstance(error, JudgeLost) else inputs, problem
        )
        return None
    earlier = results.marks_for_this_work(hand_in)
    results.forget(hand_in)
    notebook = _with_results(result)
    marks = scribe.save(hand_in, notebook, timestamp, earlier)
    results.remember(hand_in, earlier, marks)
    write_whole(hand_in.graded_notebook, json.dumps(notebook))
    hand_in.copy_labels("autograded")
    results.record_marks(hand_in, inputs, notebook if feedback else None, marks)
    return result


def _changed(course: Course, found: list[HandIn], *, force: bool) -> dict[HandIn, Inputs]:
    changed = {}
    for assignment in sorted({hand_in.assignment for hand_in in found}):
        setting, marks = fingerprint(course, assignment), read_marks(course, assignment)
        for hand_in in (each for each in found if each.assignment == assignment):
            inputs = Inputs(setting, hand_in.digest())
            if force or not results.still_stands(hand_in, inputs, marks.get(hand_in.student)):
                changed[hand_in] = inputs
    return changed


def _grade_each(
    course: Course, changed: dict[HandIn, Inputs], runner: Runner, jobs: int | None
) -> dict[str, str]:
    """Returns why each hand-in that is held is."""
    # nbgrader is slow to import. Here that overlaps with the runner's own imports.
    from hubspoke.classroom.gradebook import Scribe, open_gradebook

    held, crowded = {}, []
    with open_gradebook(course) as gradebook:
        scribe = Scribe(course, gradebook)
        masters = {name: scribe.master(name) for name in {hand_in.assignment for hand_in in changed}}

        def marked(hand_in: HandIn) -> MarkedHandIn:
            return mark(hand_in, masters[hand_in.assignment], runner)

        def finish(hand_in: HandIn, marking: Callable[[], MarkedHandIn]) -> None:
            if (result := save(hand_in, changed[hand_in], marking, scribe)) and result.holds:
                held[_name(hand_in)] = " ".join(dict.fromkeys(hold.reason for hold in result.holds))

        finished = runner.each(marked, changed, jobs=jobs)
        for hand_in, future in tqdm(
            finished, total=len(changed), unit=" hand-ins", disable=None, leave=False
        ):
            if _may_have_lacked_space(future.exception() or future.result()):
                crowded.append(hand_in)
            else:
                finish(hand_in, future.result)
        for hand_in in crowded:  # alone, so that no classmate's files can be the cause
            finish(hand_in, partial(marked, hand_in))
    return held


def _may_have_lacked_space(outcome: MarkedHandIn | BaseException) -> bool:
    if isinstance(outcome, MarkedHandIn):
        return outcome.was_short_of_space and outcome.score < outcome.max_score
    return isinstance(outcome, NoSpace)


def _with_results(result: MarkedHandIn) -> Notebook:
    """The notebook, with all that feedback and the report show in its metadata."""
    notebook, marks = result.notebook, {each.id: each for each in result.marks}
    for cell in filter(is_check, notebook["cells"]):
        own = marks[grading(cell)["grade_id"]]
        calls = result.calls[own.id] if own.status != "held" else []
        cell["metadata"]["hubspoke"] = {"status": own.status, "message": own.message, "calls": calls}
    notebook["metadata"]["hubspoke"] |= {
        "notes": [*result.notes],
        "held": [asdict(hold) | {"checks": [*hold.checks]} for hold in result.holds],
        "oral": [*result.questions],
        "trace": [*result.trace],
    }
    return notebook


def _name(hand_in: HandIn) -> str:
    return f"{hand_in.student}/{hand_in.assignment}"
