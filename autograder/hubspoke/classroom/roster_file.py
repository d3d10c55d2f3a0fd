"""The rows of a class list, as a spreadsheet or a learning platform saves it."""

import csv
import statistics
import tomllib
import unicodedata
from dataclasses import dataclass
from pathlib import Path

from hubspoke.classroom.people import plain
from hubspoke.course.errors import CommandError
from hubspoke.decoding import unicode_text

MAX_BYTES = 5_000_000
_HEADINGS = tomllib.loads(Path(__file__).with_name("roster_columns.toml").read_text(encoding="utf-8"))
_IDENTIFYING = {"login", "id", "number", "email", "github"}


@dataclass(frozen=True)
class _Row:
    line: int
    cells: list[str]
    text: list[str]  # the lines that it was read from


def read_rows(path: Path) -> list[tuple[int, dict[str, str]]]:
    """Each row's line and filled-in fields. The heading row is also what tells us the delimiter."""
    lines = _text(path).replace("\r\n", "\n").replace("\r", "\n").split("\n")
    found = []
    for delimiter in ",;\t|":
        rows = _split(path, [f"{line}\n" for line in lines], delimiter)
        for index, row in enumerate(rows[:20]):
            columns = _columns(row.cells)
            if columns.keys() & _IDENTIFYING:
                found.append((columns, delimiter, rows[index:]))
    if not found:
        raise CommandError(f"{path} has no heading row with a column called id, username or email.")
    columns, delimiter, (heading, *rest) = max(found, key=lambda candidate: len(set(candidate[0].values())))
    body = [row for row in rest if _columns(row.cells) != columns]  # two lists may be pasted together
    usual_width = statistics.median_low(len(row.cells) for row in (heading, *body, *body[:1]))
    for row in (heading, *body):
        if fault := _open_quote(row, columns, delimiter) or _spilt(row, heading, usual_width, delimiter):
            raise CommandError(f"{path}, line {row.line}: {fault}")
    return [(row.line, _fields(row.cells, columns)) for row in body]


def _text(path: Path) -> str:
    if not path.is_file():
        raise CommandError(f"There is no roster at {path}.")
    if path.stat().st_size > MAX_BYTES:
        raise CommandError(f"{path} is larger than {MAX_BYTES // 10**6} MB, too large for a roster.")
    data = path.read_bytes()
    try:
        # Unicode only. One byte is Ł in Poland and £ in Britain, and the file does not say which.
        return unicodedata.normalize("NFC", unicode_text(data))
    except UnicodeDecodeError as error:
        line = len(data[: error.start + 1].splitlines())
        raise CommandError(f"{path}, line {line}: this is not UTF-8. Save it as CSV (UTF-8).") from error


def _split(path: Path, lines: list[str], delimiter: str) -> list[_Row]:
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    rows, start = [], 0
    try:
        for cells in reader:
            if any(cell.strip() for cell in cells):
                rows.append(_Row(start + 1, cells, lines[start : reader.line_num]))
            start = reader.line_num
    except csv.Error as error:
        raise CommandError(
            f"{path}, line {start + 1}: {error}. Look for a quote that is not closed."
        ) from error
    return rows


def _columns(heading: list[str]) -> dict[str, int]:
    cells = [plain(cell) for cell in heading]
    columns = {}
    for field, headings in _HEADINGS.items():
        if found := [cells.index(each) for each in map(plain, headings) if each in cells]:
            columns[field] = found[0]
    # In Canvas's gradebook, and nowhere else, a plain ID is the number by which Canvas names its files.
    is_canvas = heading[0].strip() in ("Student", "LastName") and "section" in cells
    if "id" in cells and (is_canvas or {"sisloginid", "sisuserid"} & set(cells)):
        columns.setdefault("canvas", cells.index("id"))
    return columns


def _open_quote(row: _Row, columns: dict[str, int], delimiter: str) -> str:
    """A quoted note or name may run over several lines, but it must not swallow the next student."""
    further_lines = {at: cell.partition("\n")[2] for at, cell in enumerate(row.cells) if "\n" in cell}
    try:
        list(csv.reader(row.text if further_lines else [], delimiter=delimiter, strict=True))
    except csv.Error:
        return "a quote is not closed."
    for field, at in columns.items():
        if at in further_lines and (field in _IDENTIFYING or delimiter in further_lines[at]):
            return "a quote is not closed on its line."
    return ""


def _spilt(row: _Row, heading: _Row, usual_width: int, delimiter: str) -> str:
    width = len(heading.cells)
    if len(row.cells) > max(width, usual_width) or any(cell.strip() for cell in row.cells[width:]):
        return f"it has more cells than the heading row. Put quotes round a cell that holds {delimiter!r}."
    return ""


def _fields(cells: list[str], columns: dict[str, int]) -> dict[str, str]:
    values = {
        field: " ".join(cells[at].replace("\0", "").split()) if at < len(cells) else ""
        for field, at in columns.items()
    }
    return {field: value for field, value in values.items() if value or field == "canvas"}
