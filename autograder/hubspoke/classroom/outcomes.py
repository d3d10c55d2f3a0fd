"""What each check said in a graded notebook, whether `class grade` or nbgrader's own kernel ran it."""

import re
from dataclasses import dataclass
from typing import Any

from hubspoke.marking.notebook_file import Cell, Notebook, grading, is_check

VERDICTS = "application/vnd.hubspoke.verdicts+json"
_COLOUR = re.compile(r"\x1b\[[0-9;]*m")


@dataclass(frozen=True)
class Outcome:
    status: str
    message: str


def outcomes(notebook: Notebook) -> dict[str, Outcome]:
    return {grading(cell)["grade_id"]: _outcome(cell) for cell in notebook["cells"] if is_check(cell)}


def _outcome(cell: Cell) -> Outcome:
    if mark := cell["metadata"].get("hubspoke"):
        return Outcome(mark["status"], mark["message"])
    outputs = cell.get("outputs", [])
    errors = [output_text(output) for output in outputs if output["output_type"] == "error"]
    for output in reversed(outputs):
        match output.get("data", {}).get(VERDICTS):
            case {"verdicts": [{"status": str(status), "message": str(message)}]} if (
                status == "passed"
            ) != bool(errors):
                return Outcome(status, message)
    return Outcome("failed", errors[0]) if errors else Outcome("passed", "")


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
