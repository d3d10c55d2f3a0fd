"""The learner's notebook and the worked one, from a lesson's source. Nothing is executed here."""

import hashlib
import re
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import Any

from nbformat import NotebookNode, from_dict

from hubspoke.authoring import regions
from hubspoke.course import paths
from hubspoke.course.errors import CommandError
from hubspoke.course.outline import Lesson
from hubspoke.course.source import SOLUTION_MARK

FORMAT = 1
KERNEL = {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"}
LANGUAGE = {"name": "python", "file_extension": ".py", "pygments_lexer": "ipython3"}
ANSWERS = {"exercise": "answer", "step": "step"}  # the source's key: the prefix of the cell's id


def learner_notebook(lesson: Lesson) -> NotebookNode:
    notebook = _notebook(lesson, regions.starter)
    below_an_answer = False
    for cell in notebook.cells:
        tags = cell.metadata.get("tags", [])
        if cell.metadata.get("nbgrader", {}).get("solution"):
            below_an_answer = True
        elif cell.cell_type == "code" and (below_an_answer or "demo" in tags):
            # A check raises until it passes, and so does a cell that calls a starter. Run All carries on.
            cell.metadata.tags = list(dict.fromkeys([*tags, "raises-exception"]))
    return notebook


def worked_notebook(lesson: Lesson) -> NotebookNode:
    return _notebook(lesson, regions.worked)


def _notebook(lesson: Lesson, answer: Callable[[str], str]) -> NotebookNode:
    path = paths.SOURCES / f"{lesson.name}.py"
    if not path.is_file():
        raise CommandError(f"it is in the outline, but solutions/src/{path.name} is missing")
    import jupytext  # `class init` needs this module, but not jupytext

    cells = jupytext.reads(path.read_text(encoding="utf-8-sig"), fmt="py:percent").cells
    _compare_with_outline(cells, lesson)
    seen: Counter[str] = Counter()
    for cell in cells:
        try:
            _convert(cell, lesson, answer)
        except (CommandError, SyntaxError) as error:
            raise CommandError(f"{error}, in the cell that starts {cell.source[:50]!r}") from error
        seen[cell.id] += 1
        if seen[cell.id] > 1:
            cell.id += f"-{seen[cell.id]}"
            if "nbgrader" in cell.metadata:
                cell.metadata.nbgrader.grade_id = cell.id
    return _with_cells(cells, hubspoke={"format": FORMAT, "lesson": lesson.name})


def _with_cells(cells: list[Any], **more: object) -> NotebookNode:
    metadata = {**more, "kernelspec": KERNEL, "language_info": LANGUAGE}
    notebook: NotebookNode = from_dict(
        {"cells": cells, "metadata": metadata, "nbformat": 4, "nbformat_minor": 5}
    )
    return notebook


def _convert(cell: NotebookNode, lesson: Lesson, answer: Callable[[str], str]) -> None:
    """Turn the source's own cell options into nbgrader's, and give the cell an id that lasts."""
    options = cell.metadata
    cell.metadata = {key: options[key] for key in ("tags", "jupyter") if key in options}
    cell.id = hashlib.sha256(cell.source.encode()).hexdigest()[:8]
    if kind := next((key for key in ANSWERS if key in options), None):
        cell.id = re.sub(r"[^\w-]", "-", f"{ANSWERS[kind]}-{options[kind]}")
        cell.source = answer(cell.source)
        cell.metadata.nbgrader = nbgrader_label(cell.id, solution=True)
    elif "check" in options:
        check = next(check for check in lesson.checks if check.id == options.check)
        cell.id = f"check-{check.id}"
        cell.metadata.nbgrader = nbgrader_label(check.id, grade=True, locked=True, points=check.points)
        cell.metadata.update(deletable=False, editable=False)
    elif SOLUTION_MARK.search(cell.source):
        raise CommandError("only an exercise or a step may have a solution region")


def nbgrader_label(grade_id: str, **fields: float) -> dict[str, object]:
    plain = {"grade": False, "locked": False, "solution": False, "task": False, "schema_version": 3}
    return {**plain, "grade_id": grade_id, **fields}


def _compare_with_outline(cells: list[NotebookNode], lesson: Lesson) -> None:
    outline = {
        "exercise": [exercise.name for exercise in lesson.exercises],
        "check": [check.id for check in lesson.checks],
    }
    for kind, names in outline.items():
        found = [cell.metadata[kind] for cell in cells if kind in cell.metadata]
        if sorted(found) != sorted(names):
            raise CommandError(f"the source has {kind} cells {found}, but the outline has {names}")
    sources = {cell.metadata.check: cell.source for cell in cells if "check" in cell.metadata}
    for exercise in lesson.exercises:
        for check in exercise.checks:
            named = rf'\s*,\s*"{check.id}"' + ("" if len(exercise.checks) > 1 else "|")
            if not re.search(rf"^check\(\s*{exercise.name}(?:{named})\s*\)", sources[check.id], re.M):
                raise CommandError(f'the cell of {check.id} must call check({exercise.name}, "{check.id}")')


def page_notebook(source: Path) -> NotebookNode:
    """One cell for each section of a Markdown file."""
    sections = re.split(r"\n+(?=##+ )", source.read_text(encoding="utf-8-sig").strip())
    return _with_cells(
        [
            {"cell_type": "markdown", "id": f"section-{number}", "metadata": {}, "source": text}
            for number, text in enumerate(sections)
        ]
    )
