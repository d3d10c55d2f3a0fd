"""Reading a hand-in, however it was saved. Notebooks are plain JSON here, which is much quicker."""

import json
import re
from pathlib import Path
from typing import Any

from hubspoke.course.errors import CommandError
from hubspoke.course.outline import Lesson, lessons
from hubspoke.decoding import decoded
from hubspoke.notebook_code.statements import names_in

Notebook = dict[str, Any]
Cell = dict[str, Any]

CLASS_CASES = "class-cases"  # the cell that holds a class's own diagnosis cases
MAX_BYTES = 25 * 1024 * 1024
MAX_CELLS = 2000
MAX_SOURCE_CHARS = 2_000_000


class Unreadable(CommandError):
    """The hand-in cannot be graded at all. The text gives the cause."""


class NotALesson(Unreadable):
    """A sound notebook, but about something else."""


def read_text(path: Path) -> str:
    try:
        if not path.is_file():
            raise Unreadable("It is not a file." if path.exists() else "There is no such file.")
        if path.stat().st_size > MAX_BYTES:
            raise Unreadable(
                f"The file is larger than {MAX_BYTES // 1024**2} MB. Clear its outputs and save it again."
            )
        data = path.read_bytes()
    except OSError as error:
        raise Unreadable(f"The file cannot be opened: {error.strerror}.") from error
    text = decoded(data)
    if not text.strip():
        raise Unreadable("The file is empty.")
    return text


def read_notebook(path: Path) -> Notebook:
    """The notebook's cells and metadata. Outputs are dropped: only running the code can earn marks."""
    text = read_text(Path(path))
    try:
        raw = json.loads(text, strict=False)
    except (ValueError, RecursionError) as error:
        raise Unreadable(_why_not_json(text, error)) from error
    if not isinstance(raw, dict) or not isinstance(raw.get("cells"), list):
        raise Unreadable("The file is not a notebook: it has no cells.")
    if len(raw["cells"]) > MAX_CELLS:
        raise Unreadable(f"The notebook has more than {MAX_CELLS} cells.")
    cells = [_cell(cell, number) for number, cell in enumerate(raw["cells"], 1)]
    if sum(len(cell["source"]) for cell in cells if cell["cell_type"] == "code") > MAX_SOURCE_CHARS:
        raise Unreadable(f"The notebook has more than {MAX_SOURCE_CHARS:,} characters of code.")
    return {"cells": cells, "metadata": _mapping(raw.get("metadata")), "nbformat": 4, "nbformat_minor": 5}


def new_cell(kind: str, source: str, cell_id: str = "", metadata: dict[str, Any] | None = None) -> Cell:
    cell: Cell = {"cell_type": kind, "id": cell_id, "metadata": metadata or {}, "source": source}
    return cell | {"execution_count": None, "outputs": []} if kind == "code" else cell


def grading(cell: Cell) -> dict[str, Any]:
    """The cell's nbgrader metadata, if it has any."""
    return _mapping(cell["metadata"].get("nbgrader"))


def is_check(cell: Cell) -> bool:
    return bool(grading(cell).get("grade") and not grading(cell).get("solution"))


def _cell(raw: object, number: int) -> Cell:
    cell = _mapping(raw)
    source = cell.get("source") or ""
    if isinstance(source, list) and all(isinstance(line, str) for line in source):
        source = "".join(source)
    if not cell or not isinstance(source, str):
        raise Unreadable(f"The notebook is damaged: cell {number} is not a cell.")
    source = re.sub(r"\r\n?", "\n", source).encode("utf-8", "replace").decode("utf-8")
    kind = cell["cell_type"] if cell.get("cell_type") in ("code", "markdown") else "raw"
    return new_cell(kind, source, str(cell.get("id") or ""), _mapping(cell.get("metadata")))


def _mapping(value: object) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}


def _why_not_json(text: str, error: Exception) -> str:
    if not text.lstrip().startswith("{") or not isinstance(error, json.JSONDecodeError):
        return "The file is not a notebook. Hand in the .ipynb file as JupyterLab saves it."
    if error.msg.startswith("Unterminated") or len(text[error.pos :].strip(" \t\r\n\0")) < len("false"):
        return "The notebook is cut short, as by a save or an upload that did not finish."
    return f"The notebook is damaged at line {error.lineno}: {error.msg}."


def recognise(notebook: Notebook) -> Lesson:
    """By what it holds, and not by what it is called."""
    cells = notebook["cells"]
    code = [cell["source"] for cell in cells if cell["cell_type"] == "code"]
    defined = {name for source in code for name in names_in(source).defines}
    checked = {name for source in code for name in re.findall(r"\bcheck\(\s*(\w+)", source)}
    graded = {str(grading(cell).get("grade_id")) for cell in cells}
    stamp = notebook["metadata"].get("hubspoke")
    stamped = stamp.get("lesson") if isinstance(stamp, dict) else None

    def evidence(lesson: Lesson) -> float:
        # Shares, so that a lesson with many exercises does not outweigh the capstone, which reuses names.
        names, ids = {exercise.name for exercise in lesson.exercises}, {check.id for check in lesson.checks}
        answers = (len(names & defined) + len(names & checked)) / max(len(names), 1)
        return answers + len(ids & graded) / max(len(ids), 1) + (lesson.name == stamped)

    # On a tie the later lesson wins, since it may hold copies of earlier answers.
    best = max(reversed(lessons()), key=evidence)
    if not evidence(best):
        raise NotALesson("The notebook is not a lesson of this course: it has none of the exercises.")
    return best
