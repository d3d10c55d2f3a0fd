"""Writing a CSV in which a student's text stays text."""

import csv
import io
from collections.abc import Iterable, Sequence


def to_csv(rows: Iterable[Sequence[str | None]]) -> str:
    text = io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_ALL)  # or a spreadsheet set to semicolons could split a name
    writer.writerows([_as_text(cell or "") for cell in row] for row in rows)
    return text.getvalue()


def _as_text(value: str) -> str:
    """A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first."""
    return f"'{value}" if value.lstrip().startswith(("=", "+", "-", "@")) else value
