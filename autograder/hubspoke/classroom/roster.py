"""A class list, as a spreadsheet or a platform saves it: who is on it, and the id that each gets."""

import csv
import re
import statistics
import tomllib
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from hubspoke.classroom.people import VALID_ID, Person, key, plain, slug, split_name
from hubspoke.course.errors import CommandError
from hubspoke.decoding import unicode_text

_STAFF = {"instructor", "teacher", "ta", "teachingassistant", "reader", "observer", "designer"}
_IDS = ("login", "id", "number", "canvas")
_ROUNDED = re.compile(r"\d[.,]\d+E\+?\d+|\dE\+\d+", re.I)
MAX_BYTES = 5_000_000
_HEADINGS = tomllib.loads(Path(__file__).with_name("roster_columns.toml").read_text(encoding="utf-8"))
_IDENTIFYING = {"login", "id", "number", "email", "github"}


def read_roster(path: Path, enrolled: Sequence[Person] = ()) -> list[Person]:
    """A student who is enrolled already keeps their id, even on another platform's list."""
    rows = [(line, _tidied(row)) for line, row in read_rows(path)]
    rows = [(line, row) for line, row in rows if _is_student(row)]
    addresses = {row.get("email") for _, row in rows} | {person.email for person in enrolled}
    local_parts = Counter(each.partition("@")[0] for each in {each.casefold() for each in addresses if each})
    known = defaultdict(list)
    for each in enrolled:
        for identifier in _identifiers(each):
            known[identifier].append(each)
    people: dict[str, Person] = {}
    for line, row in rows:
        person = _person(row, local_parts)
        if fault := _fault(row, person):
            raise CommandError(f"{path}, line {line}: {fault}")
        person = replace(person, id=_enrolled_id(person, known))
        if people.setdefault(person.id.casefold(), person) != person:
            raise CommandError(f"{path}, line {line}: two students have the id {person.id!r}.")
    if not people:
        raise CommandError(f"{path} lists no students.")
    return list(people.values())


def _tidied(row: dict[str, str]) -> dict[str, str]:
    row = dict(row)
    for field in row.keys() & _IDS:
        # Brightspace writes #9001. A spreadsheet writes 9001.0, or keeps it as text with '9001 or ="9001".
        row[field] = re.sub(r'^[#\']|^="(.*)"$|^(\d+)[.,]0$|^(\d+)\.00$', r"\1\2\3", row[field])
    if "canvas" in row and row.get("number") == row["canvas"]:
        row.pop("number")
    identifier = row.pop("identifier", "")
    if "@" in identifier:
        row["email"] = identifier
    elif identifier and not row.keys() & {"login", "id", "number", "email"}:
        row |= {"id": slug(identifier), "name": identifier} if " " in identifier else {"id": identifier}
    return row


def _is_student(row: dict[str, str]) -> bool:
    """Canvas adds rows such as "Points Possible", which have no id, and a student for instructors to try."""
    if "canvas" in row and (_names(row) == ("Test", "Student") or not any(map(row.get, (*_IDS, "email")))):
        return False
    return bool(row) and plain(row.get("role", "")) not in _STAFF


def _names(row: dict[str, str]) -> tuple[str | None, str | None]:
    first, last, name = row.get("first_name"), row.get("last_name"), row.get("name", "")
    if first and not last and first not in name:
        return first, name or None  # as in Name,Vorname
    return (first, last) if last or not name else split_name(name)


def _person(row: dict[str, str], local_parts: Counter[str]) -> Person:
    email = row.get("email", "")
    local = email.partition("@")[0]
    from_email = local if local_parts[local.casefold()] == 1 else email
    ids = (row.get("login"), row.get("id"), from_email, row.get("number"), row.get("github"))
    return Person(
        next(filter(None, ids), ""),
        *_names(row),
        email=email if "@" in email else None,
        lms_user_id=row.get("canvas") or None,
        login=row.get("login"),
        number=row.get("number"),
        github=row.get("github"),
    )


def _fault(row: dict[str, str], person: Person) -> str:
    if _ROUNDED.fullmatch(person.id):
        return f"a spreadsheet has rounded the id {person.id!r}. Type it again in a column of text."
    if not person.id:
        return "this student has no id, username or email address."
    if not VALID_ID.fullmatch(person.id):
        return (
            f"{person.id!r} cannot be a student's id. Use letters and digits, with . _ - + or @ between them."
        )
    if person.id == row.get("email") and not person.email:
        return f"{person.id!r} is not an email address. Put quotes round a name that holds a comma."
    return ""


def _identifiers(person: Person) -> list[tuple[str, str]]:
    fields = ("id", "email", "lms_user_id", "number", "github")
    return [(field, key(value)) for field in fields if (value := getattr(person, field))]


def _enrolled_id(person: Person, known: dict[tuple[str, str], list[Person]]) -> str:
    for identifier in _identifiers(person):
        match known.get(identifier):
            case [same] if not (same.login and person.login) or key(same.login) == key(person.login):
                return same.id
    return person.id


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
