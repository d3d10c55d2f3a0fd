"""What Formgrader's marking page shows of a graded notebook. The file itself is not changed."""

import textwrap
from collections.abc import Iterator
from typing import Any

from bs4 import BeautifulSoup
from nbconvert.preprocessors import Preprocessor
from nbformat import NotebookNode
from nbformat.v4 import new_markdown_cell

from hubspoke.classroom.evidence import Call, calls, holds, trace
from hubspoke.classroom.pages import fenced, folded
from hubspoke.classroom.source import EXPLAIN_ID
from hubspoke.marking.notebook_file import grading

_COLUMNS = 95


class MarkersView(Preprocessor):
    def preprocess(self, notebook: NotebookNode, resources: Any) -> Any:
        if "hubspoke" in notebook.metadata:
            notebook.cells = [*map(new_markdown_cell, _holds(notebook)), *_cells(notebook)]
        return notebook, resources


def _holds(notebook: NotebookNode) -> Iterator[str]:
    for hold in holds(notebook):
        text = "\n".join(filter(None, (hold.reason, hold.line, f"Checks: {', '.join(hold.checks)}")))
        yield f"### Held until you mark it\n\n{fenced(text)}"


def _cells(notebook: NotebookNode) -> Iterator[NotebookNode]:
    for cell in notebook.cells:
        if grading(cell).get("grade_id") == EXPLAIN_ID:
            yield new_markdown_cell(_trace(trace(notebook)))
        for output in cell.get("outputs", []):
            _as_text(output.get("data", {}))
        yield cell
        if referred_to := calls(cell):
            yield new_markdown_cell(_calls(referred_to))


def _trace(run: list[Call]) -> str:
    if not run:
        return "*There is no trace: the coordinator made no call, or was graded by an earlier hubspoke.*"
    about = "This is a run from grading. The student's own run may have had another topic and other numbers."
    return f"### The trace of this student's coordinator\n\n{about}\n\n{_calls(run)}"


def _calls(run: list[Call]) -> str:
    return "\n\n".join(
        folded(
            f"Call {call['number']}: {call['label']}", f"SENT\n{call['request']}\n\nREPLY\n{call['reply']}"
        )
        for call in run
    )


def _as_text(data: dict[str, Any]) -> None:
    """Formgrader's sanitiser would show the tags that it does not know, such as <details>."""
    if (html := data.pop("text/html", None)) is not None:
        text = str(data.get("text/plain", ""))
        if not text or text.startswith("<"):  # as in <IPython.core.display.HTML object>
            data["text/plain"] = BeautifulSoup(html, "html.parser").get_text("\n", strip=True)
    if "text/plain" in data:  # the page does not wrap it
        lines = str(data["text/plain"]).split("\n")
        data["text/plain"] = "\n".join(textwrap.fill(line, _COLUMNS) for line in lines)
