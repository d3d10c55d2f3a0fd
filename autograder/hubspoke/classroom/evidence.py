"""What grading left in a notebook for people to read: holds, calls of the trace and oral questions."""

from dataclasses import replace
from typing import Any

from hubspoke.classroom.marks import Marks
from hubspoke.classroom.verdicts import verdicts_in
from hubspoke.course.progress import MAY_HAVE_MISREAD
from hubspoke.marking.notebook_file import Cell, Notebook
from hubspoke.marking.results import Hold

Call = dict[str, Any]  # its number, label, request and reply
_MISREAD = "The offline model may have misread a prompt."


def holds(notebook: Notebook) -> list[Hold]:
    found = {(each["reason"], each["line"]): [*each["checks"]] for each in _stored(notebook, "held")}
    listed = {name for checks in found.values() for name in checks}
    # A check that waits for a misread one is not decided either. Only its message says so.
    for name, verdict in verdicts_in(notebook).items():
        if verdict.status == "blocked" and MAY_HAVE_MISREAD in verdict.message and name not in listed:
            found.setdefault((_MISREAD, ""), []).append(name)
    return [Hold(tuple(checks), line, reason) for (reason, line), checks in found.items()]


def open_holds(notebook: Notebook, marks: Marks) -> list[Hold]:
    """The holds, without the checks that have been marked by hand since."""
    unmarked = {name for name, score in marks.scores.items() if not score.by_hand}
    remaining = ((hold, [name for name in hold.checks if name in unmarked]) for hold in holds(notebook))
    return [replace(hold, checks=tuple(checks)) for hold, checks in remaining if checks]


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
