"""What grading left in a notebook for people to read: verdicts, holds, calls and oral questions."""

import re
from dataclasses import replace
from typing import Any

from hubspoke.classroom.marks import Marks
from hubspoke.course.progress import MAY_HAVE_MISREAD, VERDICTS, Verdict
from hubspoke.marking.notebook_file import Cell, Notebook, grading, is_check
from hubspoke.marking.results import Hold

_COLOUR = re.compile(r"\x1b\[[0-9;]*m")
Call = dict[str, Any]  # its number, label, request and reply
_MISREAD = "The offline model may have misread a prompt."


def verdicts_in(notebook: Notebook) -> dict[str, Verdict]:
    """Whether we or nbgrader's kernel ran it. Marks that were given by hand are in the gradebook."""
    found = {}
    for cell in filter(is_check, notebook["cells"]):
        name, points = grading(cell)["grade_id"], grading(cell).get("points", 0)
        status, message = _status_and_message(cell)
        found[name] = Verdict(name, status, message, points if status == "passed" else 0, points)
    return found


def _status_and_message(cell: Cell) -> tuple[str, str]:
    if mark := cell["metadata"].get("hubspoke"):
        return (mark["status"], mark["message"])
    outputs = cell.get("outputs", [])
    errors = [output_text(output) for output in outputs if output["output_type"] == "error"]
    for output in reversed(outputs):
        match output.get("data", {}).get(VERDICTS):
            case {"verdicts": [{"status": str(status), "message": str(message)}]} if (
                status == "passed"
            ) != bool(errors):
                return (status, message)
    return ("failed", errors[0]) if errors else ("passed", "")


def output_text(output: dict[str, Any]) -> str:
    """Any output as text. Markup is returned as its source."""
    if output["output_type"] == "error":
        return _COLOUR.sub("", f"{output.get('ename')}: {output.get('evalue')}")
    data = output.get("data", {})
    plain = joined(output.get("text") or data.get("text/plain", ""))
    if not plain or plain.startswith("<IPython.core.display."):
        plain = next((joined(data[kind]) for kind in data if kind != "text/plain" and "text/" in kind), plain)
    return _COLOUR.sub("", plain)


def joined(text: object) -> str:
    """A notebook file may hold a text as a list of lines."""
    return "".join(map(str, text)) if isinstance(text, list) else str(text)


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
