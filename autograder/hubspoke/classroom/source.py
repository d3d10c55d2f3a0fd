"""An assignment: the instructor's copy of a lesson, with the class's own seed, and its release."""

import ast
import copy
import json
import re
from pathlib import Path
from typing import Any

import nbformat
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell
from nbgrader.api import Comment, Grade, MissingEntry
from nbgrader.preprocessors import (
    CheckCellMetadata,
    ClearSolutions,
    IncludeHeaderFooter,
    NbGraderPreprocessor,
    SaveCells,
)
from nbgrader.utils import is_grade, is_solution

from hubspoke.authoring import regions
from hubspoke.authoring.notebooks import nbgrader_label
from hubspoke.classroom.gradebook import all_or_nothing
from hubspoke.classroom.provenance import WORKED_ID
from hubspoke.course import paths
from hubspoke.course.outline import CAPSTONE
from hubspoke.course.source import SOLUTION_MARK, cells
from hubspoke.marking.notebook_file import CLASS_CASES, grading, is_check

DIAGNOSIS = "10_diagnosis"
PRACTICE = "11_practice_exam"  # its keys are public, so it carries no marks
EXPLAIN_ID = "explain-your-trace"
EXPLAIN_POINTS = 3
_NO_REVEAL = """\
# In this class, hints are on and worked answers are off.
from hubspoke.checks.assistance import turn_off_reveal

turn_off_reveal()"""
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
# For each kind of cell, the rows that every submission has for it.
_ROWS = {"grade": (Grade,), "solution": (Comment,), "task": (Grade, Comment), "source": ()}


def source_notebook(lesson: str, seed: int, *, reveal: bool, explain: bool) -> NotebookNode:
    notebook: NotebookNode = nbformat.read(paths.LESSONS / f"{lesson}.ipynb", as_version=4)
    answers = [cell.source for cell in cells(lesson) if cell.exercise or cell.step]
    for cell, answer in zip(filter(is_solution, notebook.cells), answers, strict=True):
        cell.source = answer
    for cell in filter(is_grade, notebook.cells):
        cell.source = with_hidden_seed(cell.source, seed)
        if lesson == PRACTICE:
            cell.metadata.nbgrader.points = 0
    if lesson == DIAGNOSIS:
        _use_class_cases(notebook, seed)
    if not reveal:
        first = next(index for index, cell in enumerate(notebook.cells) if cell.cell_type == "code")
        notebook.cells.insert(first, _marked(new_code_cell(_NO_REVEAL), "class-setup", locked=True))
    if explain and lesson == CAPSTONE:
        question = Path(__file__).with_name("templates").joinpath("explain.md").read_text(encoding="utf-8")
        answer_cell = new_markdown_cell("Write your explanation here.")
        notebook.cells += [
            _marked(new_markdown_cell(question.strip()), f"{EXPLAIN_ID}-question", locked=True),
            _marked(answer_cell, EXPLAIN_ID, grade=True, solution=True, points=EXPLAIN_POINTS),
        ]
    return notebook


def with_hidden_seed(source: str, seed: int) -> str:
    """Hide only the seed, so that a check runs once: with the public seed, or when marked with this one."""
    lines = source.split("\n")
    for node in reversed(ast.parse(source).body):
        match node:
            case ast.Expr(ast.Call(ast.Name("check"), arguments)):
                given = ", ".join(ast.get_source_segment(source, each) or "" for each in arguments)
                hidden = ["    ### BEGIN HIDDEN TESTS", f"    seed={seed},", "    ### END HIDDEN TESTS"]
                lines[node.lineno - 1 : node.end_lineno] = ["check(", f"    {given},", *hidden, ")"]
    return "\n".join(lines)


def _use_class_cases(notebook: NotebookNode, seed: int) -> None:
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
    cell = new_code_cell(_CASES_CELL.format(shown), metadata={"jupyter": {"source_hidden": True}})
    place = next(at for at, cell in enumerate(cells) if grading(cell).get("grade_id") == "step-STUDENT_ID")
    cells.insert(place + 1, _marked(cell, CLASS_CASES, locked=True))


def _marked(cell: NotebookNode, grade_id: str, **fields: float) -> NotebookNode:
    cell.id = grade_id
    cell.metadata.nbgrader = nbgrader_label(grade_id, **fields)
    return cell


class ClearAnswers(NbGraderPreprocessor):  # type: ignore[misc]
    """Turn each worked answer into the lesson's own starter, which never raises when run untouched."""

    def preprocess(self, notebook: NotebookNode, resources: Any) -> Any:
        if "hubspoke" in notebook.metadata:
            make_room(notebook, resources, self.parent)
            return super().preprocess(notebook, resources)
        return ClearSolutions(parent=self).preprocess(notebook, resources)  # an instructor's own assignment

    def preprocess_cell(self, cell: NotebookNode, resources: Any, index: int) -> tuple[NotebookNode, Any]:
        if SOLUTION_MARK.search(cell.source):
            is_code = cell.cell_type == "code"
            cell.source = regions.starter(cell.source) if is_code else regions.REGION.sub("", cell.source)
        return cell, resources


def make_room(notebook: NotebookNode, resources: Any, parent: Any) -> None:
    """Give the gradebook the cells that the notebook now has, before nbgrader compares the two.

    Alone, nbgrader refuses to add a test to an assignment that has marks, or to remove one.
    """
    if (matcher := _MatchCells(parent=parent)).enabled:
        notebook = copy.deepcopy(notebook)
        for step in (IncludeHeaderFooter(parent=parent), CheckCellMetadata(parent=parent), matcher):
            notebook, _ = step.preprocess(notebook, resources)


class _MatchCells(SaveCells):  # type: ignore[misc]
    def _create_notebook(self, nb: NotebookNode) -> None:
        with all_or_nothing(self.gradebook):
            try:
                notebook = self.gradebook.find_notebook(self.notebook_id, self.assignment_id)
            except MissingEntry:
                return
            for kind in _ROWS if notebook.submissions else ():
                old = {cell.name: cell for cell in getattr(notebook, f"{kind}_cells")}
                new = getattr(self, f"new_{kind}_cells")
                for name in old.keys() - new.keys():
                    self._remove(old[name], notebook.submissions)
                for name in new.keys() - old.keys():
                    add = getattr(self.gradebook, f"add_{kind}_cell")
                    cell = add(name, self.notebook_id, self.assignment_id, **new[name])
                    for submission in notebook.submissions:
                        self.gradebook.db.add_all(
                            row(cell_id=cell.id, notebook=submission) for row in _ROWS[kind]
                        )
            self.gradebook.db.commit()

    def _remove(self, cell: Any, submissions: list[Any]) -> None:
        rows = [
            row for each in submissions for row in (*each.grades, *each.comments) if row.cell_id == cell.id
        ]
        by_hand = ("manual_score", "extra_credit", "manual_comment")
        if any(getattr(row, field, None) not in (None, "") for row in rows for field in by_hand):
            raise RuntimeError(
                f"The cell {cell.name} has marks or comments made by hand, so it cannot be removed. "
                "Put it back. To make it count for nothing, give it 0 points."
            )
        for each in (*rows, cell):
            self.gradebook.db.delete(each)
