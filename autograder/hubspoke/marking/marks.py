"""Turning what became of each cell into marks, notes and outputs that nbgrader reads the same way."""

import re
from dataclasses import dataclass, field

from hubspoke.course.progress import MAY_HAVE_MISREAD, Verdict
from hubspoke.marking.messages import Error, Finished
from hubspoke.marking.notebook_file import Cell, Notebook, grading, is_check
from hubspoke.marking.outputs import stopped_output
from hubspoke.marking.results import CallRecord, Hold, MarkedHandIn, outputs_of, withheld
from hubspoke.notebook_code.statements import names_in

UNDEFINED, UNJUDGED = "undefined", "unjudged"  # the answer does not exist; we could not judge it
SYNTAX_ERRORS = ("SyntaxError", "IndentationError", "TabError")
ADVICE = "Look for a loop that never ends, or for something that grows without limit."
_MISSING_NAME = re.compile(r"NameError: name '(\w+)' is not defined")


@dataclass(frozen=True)
class Checked:
    """What became of a check cell."""

    status: str
    message: str
    name: str = ""  # of the answer
    is_value: bool = False  # and not a function
    is_shared: bool = False  # the verdict was reached in the student's process
    calls: list[CallRecord] = field(default_factory=list)


# By a cell's position. A text says why it was stopped, and one that never ran has no entry.
Outcomes = dict[int, Checked | Finished | str]


def result(notebook: Notebook, outcomes: Outcomes) -> MarkedHandIn:
    cells = [dict(cell) for cell in notebook["cells"]]
    marks: list[Verdict] = []
    notes: list[str] = []
    unjudged: dict[str, list[str]] = {}  # checks, by the reason
    calls: dict[str, list[CallRecord]] = {}
    explained: dict[int, str] = {}  # each broken cell, and the check that has reported it
    for place, cell in enumerate(cells):
        outcome = outcomes.get(place)
        if isinstance(outcome, Finished):
            cell["outputs"] = [output.model_dump() for output in outcome.outputs]
        elif isinstance(outcome, str):
            cell["outputs"] = [stopped_output("Stopped", f"This cell {outcome}.")]
            notes.append(f"The cell that starts `{_first_line(cell)}` {outcome}. The rest ran without it.")
        if outcome or is_check(cell):
            cell["execution_count"] = place + 1
        if is_check(cell):
            name, points = grading(cell)["grade_id"], grading(cell)["points"]
            status, message = _verdict(cells, place, outcomes, explained)
            if status == UNJUDGED:
                unjudged.setdefault(message, []).append(name)
                status = "blocked"
            marks.append(Verdict(name, status, message, points * (status == "passed"), points))
            cell["outputs"] = outputs_of(marks[-1])
            calls[name] = outcome.calls if isinstance(outcome, Checked) else []
    doubted = tuple(m.id for m in marks if m.status == "blocked" and m.message.startswith(MAY_HAVE_MISREAD))
    holds = (Hold(doubted, "", "The offline model may have misread a prompt."),) if doubted else ()
    repairs = notebook.get("metadata", {}).get("hubspoke", {}).get("notes", [])
    marked = MarkedHandIn({**notebook, "cells": cells}, tuple(marks), (*repairs, *notes), holds, calls)
    for reason, checks in unjudged.items():
        marked = withheld(marked, Hold(tuple(checks), "", reason))
    return marked


def stopped(what: str, how: object) -> str:
    return f"{what} {how}, so it was stopped. {ADVICE}"


def error_in(outcome: Finished) -> str | None:
    errors = (output for output in outcome.outputs if isinstance(output, Error))
    return next((f"{error.ename}: {error.evalue}" for error in errors), None)


def _verdict(cells: list[Cell], place: int, outcomes: Outcomes, explained: dict[int, str]) -> tuple[str, str]:
    checked = outcomes.get(place)
    if not isinstance(checked, Checked):
        return "blocked", "Not judged, because the notebook had to be stopped too often or ran too long."
    lacking = checked.name if checked.status == UNDEFINED else _missing_name(checked.message)
    if checked.status != "passed" and lacking and (broken := _broken(cells, outcomes, lacking, place)):
        at, trouble = broken
        if at in explained:
            return "blocked", f"This waits for the check `{explained[at]}`, which has found the cause."
        explained[at] = grading(cells[place])["grade_id"]
        return "failed", trouble
    if checked.status == UNDEFINED:
        return "not-started", f"Not started: the notebook never defines `{checked.name}`."
    return checked.status, checked.message


def _broken(cells: list[Cell], outcomes: Outcomes, name: str, before: int) -> tuple[int, str] | None:
    """The cell that should have defined a name and did not finish, or the earlier one that broke it."""
    for place in reversed(range(before)):
        outcome, what = outcomes.get(place), f"The cell that defines `{name}`"
        if isinstance(outcome, Finished | str) and name in names_in(cells[place]["source"]).defines:
            if isinstance(outcome, str):
                return place, stopped(what, outcome)
            if error := error_in(outcome):
                earlier = _missing_name(error)
                cause = _broken(cells, outcomes, earlier, place) if earlier else None
                return cause or (place, f"{what} raised {error}")
    return None


def _missing_name(message: str) -> str | None:
    found = _MISSING_NAME.search(message)
    return found[1] if found else None


def _first_line(cell: Cell) -> str:
    line: str = cell["source"].strip().partition("\n")[0]
    return line[:60]
