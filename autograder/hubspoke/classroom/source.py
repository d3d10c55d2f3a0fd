"""The instructor's copy of a lesson: the worked answers, and checks that use the class's own seed."""

import ast
from pathlib import Path
from typing import Any

import nbformat
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell
from nbgrader.preprocessors import ClearSolutions, NbGraderPreprocessor
from nbgrader.utils import is_grade, is_solution

from hubspoke.authoring import regions
from hubspoke.classroom.diagnosis import DIAGNOSIS, use_class_cases
from hubspoke.classroom.live_cells import make_room
from hubspoke.course import paths
from hubspoke.course.outline import CAPSTONE
from hubspoke.course.source import SOLUTION_MARK, cells

PRACTICE = "11_practice_exam"  # its keys are public, so it carries no marks
EXPLAIN_ID = "explain-your-trace"
EXPLAIN_POINTS = 3
_NO_REVEAL = """\
# In this class, hints are on and worked answers are off.
from hubspoke.checks.assistance import turn_off_reveal

turn_off_reveal()"""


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
        use_class_cases(notebook, seed)
        notebook = nbformat.from_dict(notebook)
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


def _marked(cell: NotebookNode, grade_id: str, **fields: float) -> NotebookNode:
    cell.id = grade_id
    plain = {"grade": False, "locked": False, "solution": False, "task": False, "schema_version": 3}
    cell.metadata.nbgrader = {**plain, "grade_id": grade_id, **fields}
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
