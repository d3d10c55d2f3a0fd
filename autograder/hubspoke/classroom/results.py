"""Our record of each graded hand-in: what its marks came from, and which marks its feedback shows.

Its history tells a regrade from new work, and says what the regrade did to its mark.
A record is removed first and written last, so a hand-in that was interrupted is simply graded again.
"""

import json
from dataclasses import asdict, dataclass

from hubspoke.classroom.feedback import feedback_page, page_path, read_graded, write_feedback
from hubspoke.classroom.fingerprint import digest
from hubspoke.classroom.folder import read_record, write_record
from hubspoke.classroom.hand_ins import HandIn
from hubspoke.classroom.marks import Marks, read_marks
from hubspoke.marking.notebook_file import Notebook


@dataclass(frozen=True)
class Inputs:
    """Digests of all that a hand-in's marks depend on."""

    course: str
    files: str


def still_stands(hand_in: HandIn, inputs: Inputs, marks: Marks | None) -> bool:
    """Whether the earlier result holds. If so, marks and comments made by hand since then reach the page."""
    record = read_record(hand_in.record("graded"))
    if not asdict(inputs).items() <= record.items():
        return False
    if "problem" in record:
        return page_path(hand_in).exists()
    if marks is None or marks.seconds_late != record["late"] or not hand_in.graded_notebook.exists():
        return False
    if record.get("notebook") != digest(
        hand_in.graded_notebook.read_bytes()
    ):  # something else graded it since
        return False
    if is_penalty_stale(hand_in, marks):
        return False
    if record["marks"] != _digest_of(marks) or not page_path(hand_in).exists():
        record_marks(hand_in, inputs, read_graded(hand_in), marks)
    return True


def forget(hand_in: HandIn) -> None:
    hand_in.record("graded").unlink(missing_ok=True)


def record_marks(hand_in: HandIn, inputs: Inputs, notebook: Notebook | None, marks: Marks) -> None:
    """With the notebook, write its feedback too."""
    if notebook:
        write_feedback(hand_in, feedback_page(hand_in, notebook, marks))
    record = {
        "late": marks.seconds_late,
        "marks": _digest_of(marks) if notebook else None,
        "notebook": digest(hand_in.graded_notebook.read_bytes()),
    }
    write_record(hand_in.record("graded"), asdict(inputs) | record)


def record_problem(hand_in: HandIn, inputs: Inputs, problem: str) -> None:
    forget(hand_in)
    write_feedback(hand_in, feedback_page(hand_in, None, None, problem))
    write_record(hand_in.record("graded"), asdict(inputs) | {"problem": problem})


def recorded_problem(hand_in: HandIn) -> str | None:
    return read_record(hand_in.record("graded")).get("problem")


def _digest_of(marks: Marks) -> str:
    return digest(json.dumps(asdict(marks), sort_keys=True))


def marks_for_this_work(hand_in: HandIn) -> Marks | None:
    """What the gradebook has, unless that is for work which the student has since replaced."""
    history = read_record(hand_in.record("history"))
    # hubspoke 0.1.0 kept no history.
    is_same = history["work"] == _work(hand_in) if history else _files_are_as_graded(hand_in)
    return (
        read_marks(hand_in.course, hand_in.assignment, hand_in.student).get(hand_in.student)
        if is_same
        else None
    )


def remember(hand_in: HandIn, earlier: Marks | None, marks: Marks) -> None:
    history = read_record(hand_in.record("history"))
    before = None
    if earlier:
        # The gradebook no longer has the points of a test that was removed.
        removed = (points for name, points in history.get("points", {}).items() if name not in earlier.scores)
        total = earlier.total + sum(removed)
        before = history.get("before") if total == marks.total else total
    if history != (now := {"work": _work(hand_in), "points": _points(marks), "before": before}):
        write_record(hand_in.record("history"), now)


def mark_before(hand_in: HandIn) -> float | None:
    """What the same work had until a regrade changed it."""
    return read_record(hand_in.record("history")).get("before")


def is_penalty_stale(hand_in: HandIn, marks: Marks) -> bool:
    """nbgrader works out a late penalty from the points, and not again when you mark by hand."""
    if not marks.is_penalised:
        return False
    return bool(read_record(hand_in.record("history")).get("points", _points(marks)) != _points(marks))


def _points(marks: Marks) -> dict[str, float]:
    return {name: score.points for name, score in marks.scores.items()}


def _work(hand_in: HandIn) -> str:
    """Running a notebook again, or changing its timestamp, does not make it new work."""
    return digest(*sorted({version.code for version in hand_in.candidates if version.lesson}))


def _files_are_as_graded(hand_in: HandIn) -> bool:
    return read_record(hand_in.record("graded")).get("files") == hand_in.digest()
