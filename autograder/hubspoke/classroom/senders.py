"""Work out from a file's path in an export who handed it in."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import PurePosixPath

from hubspoke.classroom.roster import VALID_ID, Person, plain

_CANVAS = re.compile(
    r"(?P<name>[^_]*(?:_[^\W\d_]+)*?)_(?P<late>LATE_)?(?P<user>\d+)_(?P<upload>\d{3,})_.+", re.I
)
_MOODLE = re.compile(r"(?P<name>.+?)_(?P<participant>\d+)_assignsubmission_.*")


class Unmatched(Exception):
    """A file cannot be given to one student and one assignment. The message says why."""


@dataclass(frozen=True)
class Sender:
    """What a path says about its sender."""

    name: str
    user: str = ""  # Canvas's number for the student
    participant: str = ""  # Moodle's, which differs from one assignment to the next
    upload: int = 0  # Canvas numbers uploads in the order in which they arrive
    late: bool = False


class Register:
    """The students known so far. With a roster, nobody else is admitted."""

    def __init__(self, people: Iterable[Person], *, closed: bool) -> None:
        self._closed = closed
        self._by_id: dict[str, set[Person]] = defaultdict(set)
        self._by_number: dict[str, set[Person]] = defaultdict(set)
        self._by_name: dict[str, set[Person]] = defaultdict(set)
        for person in people:
            self._add(person)

    def _add(self, person: Person) -> None:
        self._by_id[person.id.casefold()].add(person)
        self._by_number[person.lms_user_id or person.id].add(person)
        first, last, email = person.first_name or "", person.last_name or "", person.email or ""
        for name in (person.id, first + last, last + first, email, email.partition("@")[0]):
            if plain(name):
                self._by_name[plain(name)].add(person)

    def matches(self, sender: Sender) -> set[Person]:
        if sender.user and (numbered := self._by_number.get(sender.user)):
            return numbered
        if not sender.user and (named := self._by_id.get(sender.name.casefold())):
            return named
        if not (self._closed or sender.user or sender.participant):
            return set()  # with no roster a folder's name is the id, and "jo-ann" is not "joann"
        namesakes = self._by_name.get(plain(sender.name), set())
        return {person for person in namesakes if not (sender.user and person.lms_user_id)}

    def identify(self, sender: Sender) -> Person:
        people = self.matches(sender)
        if len(people) == 1:
            return next(iter(people))
        if people:
            raise Unmatched(f"{sender.name} could be {' or '.join(sorted(p.id for p in people))}.")
        if self._closed:
            raise Unmatched(f"{sender.name} is not on the roster.")
        self._add(person := _newcomer(sender))
        return person


def _newcomer(sender: Sender) -> Person:
    if sender.user:
        return Person(f"{plain(sender.name)[:60] or 'student'}-{sender.user[:20]}", lms_user_id=sender.user)
    if not sender.participant and VALID_ID.fullmatch(sender.name):
        return Person(sender.name)
    slug = "-".join(filter(None, map(plain, sender.name.split())))
    if not VALID_ID.fullmatch(slug):
        raise Unmatched(f"{sender.name!r} cannot be a student's id.")
    first, _, last = sender.name.rpartition(" ")
    return Person(slug, first or None, last)


def senders(
    paths: list[PurePosixPath], register: Register, assignments: list[str]
) -> dict[PurePosixPath, Sender | None]:
    folders = {path: [part for part in path.parent.parts if part not in assignments] for path in paths}
    rows = [folders[path] for path in paths if path.suffix == ".ipynb" and folders[path]]
    depth = 0  # folders that wrap the whole export name nobody
    while rows and all(len(row) > depth + 1 and row[depth] == rows[0][depth] for row in rows):
        depth += 1
    # Canvas makes no folders. Among students' folders, "lab_2027_001_final.ipynb" only looks like its work.
    is_flat = len(_owners(rows, depth)) < 2

    def sender(path: PurePosixPath) -> Sender | None:
        own = folders[path]
        if ".." in own:
            return None
        if found := _from_moodle(path):
            return found
        if found := _known([*own[depth : depth + 1], *reversed(own[:depth])], register):
            return found
        by_file = _from_canvas(path) or _known([path.stem, path.stem.split("_")[0]], register)
        if by_file and (is_flat or not own):
            return by_file
        return Sender(own[depth]) if own[depth:] else None

    return {path: sender(path) for path in paths}


def _owners(rows: list[list[str]], depth: int) -> set[str]:
    """The folders that could be students'. A zip that was handed in through Canvas is not one."""
    return {row[depth] for row in rows if not _CANVAS.fullmatch(row[depth])}


def _from_moodle(path: PurePosixPath) -> Sender | None:
    match = next(filter(None, map(_MOODLE.fullmatch, path.parts)), None)
    return Sender(match["name"], participant=match["participant"]) if match else None


def _from_canvas(path: PurePosixPath) -> Sender | None:
    match = next(filter(None, map(_CANVAS.fullmatch, path.parts)), None)
    if not match:
        return None
    return Sender(match["name"], match["user"], upload=int(match["upload"]), late=bool(match["late"]))


def _known(names: list[str], register: Register) -> Sender | None:
    return next(filter(register.matches, map(Sender, names)), None)
