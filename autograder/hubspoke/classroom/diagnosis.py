"""The diagnosis lesson as an assignment: the class's own cases, and whose cases a hand-in answers."""

import json
import re

from hubspoke.classroom.hand_ins import HandIn
from hubspoke.classroom.marks import enrolled
from hubspoke.classroom.people import Person, plain
from hubspoke.marking.notebook_file import CLASS_CASES, Notebook, grading, is_check, new_cell
from hubspoke.marking.results import Hold, MarkedHandIn

DIAGNOSIS = "10_diagnosis"
WORKED_ID = "worked-example"
_CASES_CELL = """\
# Run this cell too. It contains your class's own cases.
from hubspoke import check_case

CLASS_CASES = "{}\""""
_CHECK_CELL = """\
check_case(
    case_{number}, "case-{number}",
    ### BEGIN HIDDEN TESTS
    key={key},
    ### END HIDDEN TESTS
)"""


def use_class_cases(notebook: Notebook, seed: int) -> None:
    """Change the instructor's copy. Its worked answers become those for the worked example's id."""
    from hubspoke.lab.diagnosis import graded
    from hubspoke.lab.diagnosis.views import as_shown

    table = graded.class_table(seed)
    keys = [[graded.key_to(case) for case in column] for column in table]
    cells = notebook["cells"]
    for cell in cells:
        if not (named := re.fullmatch(r"(?:answer-case_|case-)(\d+)", grading(cell).get("grade_id", ""))):
            continue
        number = int(named[1])
        if is_check(cell):
            cell["source"] = _CHECK_CELL.format(number=number, key=json.dumps(keys))
            continue
        key = graded.chosen(keys, WORKED_ID, number)
        answer = {"component": key["component"], "call": str(*key["calls"][:1]), "fix": key["fix"]}
        source = re.sub(r"\{.*\}", json.dumps(answer), cell["source"])
        cell["source"] = source.replace("STUDENT_ID)", "STUDENT_ID, CLASS_CASES)")
    shown = graded.packed([[as_shown(case) for case in column] for column in table])
    label = {"grade": False, "locked": True, "solution": False, "task": False, "schema_version": 3}
    metadata = {"nbgrader": label | {"grade_id": CLASS_CASES}, "jupyter": {"source_hidden": True}}
    place = next(at for at, cell in enumerate(cells) if grading(cell).get("grade_id") == "step-STUDENT_ID")
    cells.insert(place + 1, new_cell("code", _CASES_CELL.format(shown), CLASS_CASES, metadata))


def answers_other_cases(hand_in: HandIn, notebook: Notebook, result: MarkedHandIn) -> Hold | None:
    """`notebook` is as it was handed in."""
    started = tuple(mark.id for mark in result.marks if mark.status in ("passed", "failed"))
    has_own_cases = any(grading(cell).get("grade_id") == CLASS_CASES for cell in result.notebook["cells"])
    if has_own_cases and not any("CLASS_CASES" in cell["source"] for cell in notebook["cells"]):
        return Hold(started, "", "The notebook is the public lesson, whose cases are not this class's.")
    if result.student_ids:
        folders = (path.name for path in (hand_in.course.root / "submitted").iterdir())
        others = {WORKED_ID, *folders, *(person.id for person in enrolled(hand_in.course))}
        if Person(hand_in.student).is_anonymous:  # any id on the roster may be this student's own
            others = {WORKED_ID}
        taken = {plain(each) for each in others} - {plain(hand_in.student), ""}
        for given in (each for each in result.student_ids if plain(each) in taken):
            reason = "The notebook answers the cases of another student, or of the worked example."
            return Hold(started, f"STUDENT_ID = {given[:100]!r}", reason)
    return None
