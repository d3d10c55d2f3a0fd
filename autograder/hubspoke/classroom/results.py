"""Our record of each graded hand-in: what its marks came from, and which marks its feedback shows.

A record is removed first and written last, so a hand-in that was interrupted is simply graded again.
"""

import json
from dataclasses import asdict, dataclass

from hubspoke.classroom.feedback import feedback_page, page_path, read_graded, write_feedback
from hubspoke.classroom.fingerprint import digest
from hubspoke.classroom.folder import read_record, write_record
from hubspoke.classroom.hand_ins import HandIn
from hubspoke.classroom.history import is_penalty_stale
from hubspoke.classroom.marks import Marks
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
