"""Tables, and text or code that has to be shown exactly as it is."""

import inspect
from collections.abc import Iterable, Mapping
from typing import Any

from hubspoke.course import display
from hubspoke.lab.views.view import View, listed, note_view, page


def show_table(rows: Iterable[Mapping[str, object]], title: str = "") -> None:
    """Show one row for each dict. The keys are the columns."""
    rows = list(rows)
    if not all(isinstance(row, Mapping) for row in rows):
        raise TypeError('A table is a list of dicts, such as [{"agent": "search", "calls": 2}].')
    if not rows:
        note_view(f"{title}: no rows." if title else "No rows.").show()
        return
    columns = list(dict.fromkeys(column for row in rows for column in row))
    values = [[row.get(column) for row in rows] for column in columns]
    cells = list(zip(*map(_written, values), strict=True))
    numeric = [all(map(_is_number_or_gap, column)) for column in values]
    lines = [[" ".join(str(cell).split()) for cell in line] for line in (columns, *cells)]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    text = "\n".join("  ".join(map(str.ljust, line, widths)).rstrip() for line in lines)
    shown = {"title": title, "columns": columns, "rows": cells, "numeric": numeric}
    page("table.html", f"{title}\n{text}" if title else text, **shown).show()


def _written(column: list[object]) -> list[str]:
    """Its floats all get the decimals that any of them needs, so that they can be compared at a glance."""
    written = [_cell(value) for value in column]
    floats = {n for n, value in enumerate(column) if isinstance(value, float) and "e" not in written[n]}
    decimals = max((len(written[n].partition(".")[2]) for n in floats), default=0)
    return [f"{column[n]:,.{decimals}f}" if n in floats else text for n, text in enumerate(written)]


def _is_number_or_gap(value: object) -> bool:
    return isinstance(value, int | float | None) and not isinstance(value, bool)


def _cell(value: object) -> str:
    match value:
        case None:
            return ""
        case bool():
            return "yes" if value else "no"
        case int():
            return f"{value:,}" if abs(value) >= 10_000 else str(value)  # a year takes no comma
        case float():
            return f"{value:,.2f}" if abs(value) >= 1 else f"{value:.3g}"
        case set() | frozenset():
            return ", ".join(sorted(map(_cell, value)))
        case list() | tuple():
            return ", ".join(map(_cell, value))
    return str(value)


def text_view(text: str, title: str = "") -> View:
    return page("text.html", f"{title}\n{text}" if title else str(text), text=text, title=title)


def show_text(text: str, title: str = "") -> None:
    """Show a prompt or a reply, wrapped and otherwise untouched."""
    text_view(text, title).show()


def show_code(*provided: Any) -> None:
    """Show how these functions or classes are written."""
    title = f"The code of {listed(each.__name__ for each in provided)}"
    display.show_code(title, "\n\n".join(map(inspect.getsource, provided)))
