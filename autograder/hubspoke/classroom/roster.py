"""Who is on a class list, and the id that each of them gets."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from hubspoke.classroom.people import VALID_ID, Person, key, plain, slug, split_name
from hubspoke.classroom.roster_file import read_rows
from hubspoke.course.errors import CommandError

_STAFF = {"instructor", "teacher", "ta", "teachingassistant", "reader", "observer", "designer"}
_IDS = ("login", "id", "number", "canvas")
_ROUNDED = re.compile(r"\d[.,]\d+E\+?\d+|\dE\+\d+", re.I)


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
