"""What grading left in a notebook for people to read: holds, calls of the trace and oral questions."""

from dataclasses import dataclass
from typing import Any

from hubspoke.classroom.marks import Marks
from hubspoke.classroom.outcomes import outcomes
from hubspoke.course.progress import MAY_HAVE_MISREAD
from hubspoke.marking.notebook_file import Cell, Notebook

Call = dict[str, Any]  # its number, label, request and reply


@dataclass(frozen=True)
class Hold:
    """Checks whose marks a person must give."""

    checks: list[str]
    reason: str
    line: str = ""


def holds(notebook: Notebook) -> list[Hold]:
    found = [Hold(each["checks"], each["reason"], each["line"]) for each in _stored(notebook, "held")]
    listed = {name for hold in found for name in hold.checks}
    # Grading under hubspoke 0.1.0 said this in the check's message alone.
    misread = [
        name
        for name, outcome in outcomes(notebook).items()
        if outcome.status == "blocked" and outcome.message.startswith(MAY_HAVE_MISREAD) and name not in listed
    ]
    return found + [Hold(misread, "The offline model may have misread a prompt.")] * bool(misread)


def open_holds(notebook: Notebook, marks: Marks) -> list[Hold]:
    """The holds, without the checks that have been marked by hand since."""
    unmarked = {name for name, score in marks.scores.items() if not score.by_hand}
    remaining = ((hold, [name for name in hold.checks if name in unmarked]) for hold in holds(notebook))
    return [Hold(checks, hold.reason, hold.line) for hold, checks in remaining if checks]


def calls(cell: Cell) -> list[Call]:
    """Those that a check's message refers to."""
    return _stored(cell, "calls")


def trace(notebook: Notebook) -> list[Call]:
    """One whole run of the student's coordinator."""
    return _stored(notebook, "trace")


def oral_questions(notebook: Notebook) -> list[dict[str, str]]:
    return _stored(notebook, "oral")


def run_notes(notebook: Notebook) -> list[str]:
    """What a person should know about how the notebook was read and run."""
    return _stored(notebook, "notes")


def _stored(holder: Notebook | Cell, name: str) -> list[Any]:
    return list(holder["metadata"].get("hubspoke", {}).get(name, []))
