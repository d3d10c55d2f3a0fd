"""`hint` and `reveal`."""

import sys
from collections import Counter
from types import FrameType

from hubspoke.checks.framework.naming import exercise_of, names_holding
from hubspoke.course import display, outline, source
from hubspoke.course.errors import PlainError
from hubspoke.course.outline import Exercise, Step

_given: Counter[Exercise | Step] = Counter()
_reveal_is_on = True


def hint(what: object, number: int | None = None) -> None:
    """Show the next hint for a function, its name or a check's id. `hint(what, 2)` shows the second."""
    task = _task(what, sys._getframe(1))
    total = len(task.hints)
    if number is None:
        number = _given[task] % total + 1
    if not isinstance(number, int) or not 1 <= number <= total:
        raise PlainError(f"{task.name} has hints 1 to {total}, so there is no hint {number!r}.")
    _given[task] = number

    after = "Run this again for the next hint."
    if number == total:
        name = (isinstance(task, Step) and task.key) or task.name
        after = "That is the last hint." + (
            f' `reveal("{name}")` shows a worked answer.' if _reveal_is_on else ""
        )
    title, text = f"Hint {number} of {total} for {task.name}", task.hints[number - 1].strip()
    display.show(f"{title}\n{text}\n{after}", "hint.html", title=title, pieces=_pieces(text), after=after)


def reveal(what: object) -> None:
    """Show the worked answer for a function, its name or a check's id."""
    task = _task(what, sys._getframe(1))
    if not _reveal_is_on or display.is_marking():  # what a marked notebook shows goes into its feedback
        text = "Worked answers are turned off in this class. `hint` still works."
        text = "Worked answers are not shown during marking." if display.is_marking() else text
        display.show(text, "hint.html", title="No worked answer", pieces=[text], after="")
        return
    cells = source.cells(task.lesson)
    worked = [cell for cell in cells if cell.exercise == task.name or cell.step]  # it is built from the steps
    if isinstance(task, Step):  # one that has only hints is answered by the whole
        worked = [cell for cell in worked if cell.step and cell.step in (task.name, task.key)] or worked
    code = "\n\n\n".join(cell.worked for cell in worked)
    display.show_code(f"A worked answer for {task.name}", code)


def turn_off_reveal() -> None:
    """Class copies call this. The solutions are public, so it removes a temptation and keeps no secret."""
    global _reveal_is_on
    _reveal_is_on = False


def _task(what: object, caller: FrameType) -> Exercise | Step:
    exercises = outline.exercises()
    steps = [step for lesson in outline.lessons() for step in lesson.steps]
    known: dict[str, Exercise | Step] = {
        **{check.id: exercise for exercise in exercises.values() for check in exercise.checks},
        **{step.name: step for step in steps},
        **exercises,
        **{step.key: step for step in steps if step.key},
    }
    held_as = names_holding(what, caller)
    for name in [what if isinstance(what, str) else getattr(what, "__name__", ""), *held_as]:
        if name in known:
            return known[name]
    if isinstance(what, str):
        raise outline.unknown("exercise or check", what, known)
    return exercise_of(what, held_as=held_as)


def _pieces(text: str) -> list[str]:
    """Prose and fenced code by turns."""
    return [piece.removeprefix("python\n").strip("\n") for piece in text.split("```")]
