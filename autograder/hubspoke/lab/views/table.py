"""Tables, and text that has to be shown exactly as it is."""

from collections.abc import Iterable, Mapping

from hubspoke.lab.views.view import View, page


def show_table(rows: Iterable[Mapping[str, object]], title: str = "") -> None:
    """Show one row for each dict. The keys are the columns."""
    table_view(rows, title).show()


def show_text(text: str, title: str = "") -> None:
    """Show a brief or a reply, wrapped and otherwise untouched."""
    page("text.html", f"{title}\n{text}" if title else str(text), text=text, title=title).show()


def note_view(text: str) -> View:
    return page("note.html", text, text=text)


def table_view(rows: Iterable[Mapping[str, object]], title: str = "") -> View:
    rows = list(rows)
    if not all(isinstance(row, Mapping) for row in rows):
        raise TypeError('A table is a list of dicts, such as [{"agent": "search", "calls": 2}].')
    if not rows:
        return note_view(f"{title}: no rows." if title else "No rows.")
    columns = list(dict.fromkeys(column for row in rows for column in row))
    cells = [[_cell(row.get(column)) for column in columns] for row in rows]
    numeric = [all(_is_number(row.get(column, 0)) for row in rows) for column in columns]
    lines = [[str(column) for column in columns], *cells]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    text = "\n".join("  ".join(map(str.ljust, line, widths)).rstrip() for line in lines)
    values = {"title": title, "columns": columns, "rows": cells, "numeric": numeric}
    return page("table.html", f"{title}\n{text}" if title else text, **values)


def _is_number(value: object) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool)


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
