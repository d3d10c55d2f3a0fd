"""What each check said in a graded notebook, whether `class grade` or nbgrader's own kernel ran it."""

import re
from typing import Any

from hubspoke.course.progress import VERDICTS, Verdict
from hubspoke.marking.notebook_file import Cell, Notebook, grading, is_check

_COLOUR = re.compile(r"\x1b\[[0-9;]*m")


def verdicts_in(notebook: Notebook) -> dict[str, Verdict]:
    """The points are the check's own. Marks that were given by hand are in the gradebook."""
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
