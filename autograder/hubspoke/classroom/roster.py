"""Read a class list as a spreadsheet, Canvas or Moodle saves it."""

import csv
import io
import re
import tomllib
import unicodedata
from dataclasses import dataclass
from pathlib import Path

import charset_normalizer

from hubspoke.course.errors import CommandError

MAX_BYTES = 5_000_000
# An id names a folder, and nbgrader uses it in glob patterns and in "+"-separated file names.
VALID_ID = re.compile(r"\w([\w.@' -]{0,98}\w)?")
_HEADINGS = tomllib.loads(Path(__file__).with_name("roster_columns.toml").read_text(encoding="utf-8"))


@dataclass(frozen=True)
class Person:
    id: str
    first_name: str | None = None
    last_name: str | None = None
    email: str | None = None
    lms_user_id: str | None = None

    @property
    def name(self) -> str:
        return " ".join(filter(None, (self.first_name, self.last_name)))


def plain(text: str) -> str:
    """Letters and digits alone, without case or accents: the form in which names are compared."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", text).casefold()))


def read_roster(path: Path) -> list[Person]:
    people: dict[str, Person] = {}
    for line, row in _rows(path):
        person = _person(row)
        if person is None:
            continue
        if not VALID_ID.fullmatch(person.id):
            raise CommandError(
                f"{path}, line {line}: {person.id!r} cannot be a student's id. "
                "Use letters and digits, with . _ - or @ between them."
            )
        if people.setdefault(person.id.casefold(), person) != person:
            raise CommandError(f"{path}, line {line}: two students have the id {person.id!r}.")
    if not people:
        raise CommandError(f"{path} lists no students.")
    return list(people.values())


def _rows(path: Path) -> list[tuple[int, dict[str, str]]]:
    """The rows under the heading row, which is also what tells us the delimiter."""
    text = _text(path)
    found = []
    for delimiter in ",;\t|":
        reader = csv.reader(io.StringIO(text, newline=None), delimiter=delimiter, skipinitialspace=True)
        try:
            rows = [(reader.line_num, [cell.strip() for cell in row]) for row in reader]
        except csv.Error as error:
            raise CommandError(f"{path}, line {reader.line_num}: {error}.") from error
        for index, (_, row) in enumerate(rows[:20]):
            columns = _columns(row)
            if columns.keys() & {"login", "id", "email"}:
                found.append((columns, row, rows[index + 1 :]))
    if not found:
        raise CommandError(f"{path} has no heading row with a column called id, username or email.")
    columns, heading, body = max(found, key=lambda candidate: len(candidate[0]))
    return [
        (line, {field: row[at] for field, at in columns.items() if at < len(row) and row[at]})
        for line, row in body
        if row != heading
    ]


def _text(path: Path) -> str:
    if not path.is_file():
        raise CommandError(f"There is no roster at {path}.")
    if path.stat().st_size > MAX_BYTES:
        raise CommandError(f"{path} is larger than {MAX_BYTES // 10**6} MB, too large for a roster.")
    match = charset_normalizer.from_path(path, cp_isolation=["utf_8", "utf_16", "cp1252"]).best()
    if match is None:
        raise CommandError(f"{path} is not a text file. Save the roster as CSV (UTF-8).")
    return unicodedata.normalize("NFC", str(match))


def _columns(row: list[str]) -> dict[str, int]:
    cells = [plain(cell) for cell in row]
    columns = {}
    for field, headings in _HEADINGS.items():
        for heading in map(plain, headings):
            if heading in cells:
                columns[field] = cells.index(heading)
                break
    return columns


def _person(row: dict[str, str]) -> Person | None:
    if not row or row == {"name": "Points Possible"}:  # Canvas puts that row under its headings
        return None
    first, last = row.get("first_name"), row.get("last_name")
    if not (first or last) and "name" in row:
        if "," in row["name"]:
            last, first = (part.strip() for part in row["name"].split(",", 1))
        else:
            first, _, last = row["name"].rpartition(" ")
    return Person(
        id=row.get("login") or row.get("id") or row.get("email", "").partition("@")[0],
        first_name=first or None,
        last_name=last or None,
        email=row.get("email"),
        # Beside a login, a plain id is the number by which the LMS names its files.
        lms_user_id=row.get("lms_user_id") or (row.get("id") if "login" in row else None),
    )
