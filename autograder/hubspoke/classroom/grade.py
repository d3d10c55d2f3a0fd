"""`class grade`: start the confined runner, bring every hand-in up to date, and count the results."""

from contextlib import ExitStack
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from hubspoke.classroom.folder import Course
from hubspoke.classroom.hand_ins import STRAY, hand_ins
from hubspoke.course.errors import CommandError
from hubspoke.marking import confinement
from hubspoke.marking.limits import Limits
from hubspoke.marking.runner import Runner


@dataclass
class Grading:
    graded: int = 0
    unchanged: int = 0
    not_graded: dict[str, str] = field(default_factory=dict)

    def lines(self) -> list[str]:
        counts = f"Graded: {self.graded}. Unchanged: {self.unchanged}. Not graded: {len(self.not_graded)}."
        return [counts, *(f"  {name}: {cause}" for name, cause in sorted(self.not_graded.items()))]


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
    result = Grading(not_graded=dict.fromkeys(map(Path.as_posix, strays), STRAY))
    with ExitStack() as stack:

        @cache
        def runner() -> Runner:
            if not confined:
                return stack.enter_context(Runner(limits=limits))
            readable = {"readable": confinement.readable_paths(course.root)}
            hook = f"{confinement.__name__}:confine"
            return stack.enter_context(Runner(limits=limits, confine=hook, confine_args=readable))

        if force or not all(hand_in.record("graded").exists() for hand_in in found):
            runner()  # its imports then overlap with nbgrader's
        from hubspoke.classroom.grading_run import bring_up_to_date

        for hand_in, was_run, problem in bring_up_to_date(course, found, runner, jobs=jobs, force=force):
            if problem:
                result.not_graded[f"{hand_in.student}/{hand_in.assignment}"] = problem
            else:
                result.graded += was_run
                result.unchanged += not was_run
    return result
