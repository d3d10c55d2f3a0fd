"""`try_capstone_checks`: how far the coordinator at the end of a lesson has come."""

import io
from collections.abc import Callable
from contextlib import redirect_stdout
from dataclasses import replace
from typing import Any

from hubspoke.checks.framework.judging import Judging
from hubspoke.checks.notebook.carry import carry_over
from hubspoke.checks.running.carried import own_work_kept
from hubspoke.checks.verdicts import shown
from hubspoke.course import display, source
from hubspoke.course.outline import COORDINATOR, Check, exercise_named
from hubspoke.lab.areas import ENERGY
from hubspoke.lab.client import connect

SO_FAR = "coordinator_so_far"


def try_capstone_checks(coordinator: Callable[..., object] | str) -> None:
    """Show which capstone checks a coordinator passes. No marks are given.

    For the name of a lesson, it tries the coordinator at the end of that lesson, made of your answers.
    """
    if display.is_marking():
        return
    function = coordinator_of(coordinator) if isinstance(coordinator, str) else coordinator
    function(ENERGY, connect())  # so that an error is shown as an error, and not as eleven failures
    problems = capstone_problems(function)
    passed = list(problems.values()).count("")
    heading = f"Your coordinator passes {passed} of the capstone's {len(problems)} checks."
    lines = [f"  {'Not yet' if problem else 'Passes'}: {check.title}" for check, problem in problems.items()]
    display.show("\n".join([heading, *lines]), "so_far.html", heading=heading, problems=problems)


def capstone_problems(coordinator: Callable[..., object]) -> dict[Check, str]:
    """For each check, what went wrong. That is empty if it passes."""
    # Outside the capstone, a worked answer may take the place of one that the learner has not passed.
    exercise = replace(exercise_named(COORDINATOR), lesson="")
    judging = Judging(coordinator, exercise)
    with own_work_kept():
        mistakes = {check: judging.mistake(check) for check in exercise.checks}
    return {check: shown(mistake.message) if mistake else "" for check, mistake in mistakes.items()}


def coordinator_of(lesson: str) -> Any:
    names: dict[str, Any] = {"__name__": f"hubspoke_so_far_{lesson}"}
    with redirect_stdout(io.StringIO()):
        for cell in source.cells(lesson):
            if cell.exercise:
                names[cell.exercise] = carry_over(cell.exercise)
            elif cell.in_reference or f"def {SO_FAR}(" in cell.source:
                exec(compile(cell.source, f"<{lesson}>", "exec", dont_inherit=True), names)
    return names[SO_FAR]
