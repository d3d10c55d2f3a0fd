"""What is under submitted/: which file in a student's folder is the one to grade, and when it came."""

import hashlib
import os
import secrets
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime, tzinfo
from functools import cached_property
from pathlib import Path
from typing import Any
from zoneinfo import ZoneInfo, available_timezones

import dateutil.parser
from dateutil import tz

from hubspoke.classroom.download import is_litter
from hubspoke.classroom.folder import Course, read_record
from hubspoke.classroom.versions import Usability, Version, read_version, worth_grading
from hubspoke.decoding import decoded, unicode_text
from hubspoke.marking.notebook_file import Notebook, Unreadable, read_notebook
from hubspoke.whole_file import write_whole

TIMESTAMP = "timestamp.txt"
SECRET = "submission_secret.txt"  # the exchange names a student's feedback after it
MAX_CANDIDATES = 50
NOT_COLLECTED = "not-collected.txt"  # stands for a hand-in that had no notebook to copy, and says why
STRAY = "It is not in a readable folder submitted/STUDENT/ASSIGNMENT/ for one of the class's assignments."


@dataclass(frozen=True)
class HandIn:
    course: Course
    student: str
    assignment: str

    def folder(self, step: str = "submitted") -> Path:
        return self.course.folder(step, self.assignment, self.student)

    def record(self, step: str) -> Path:
        return self.course.record(step, self.assignment, self.student)

    @property
    def graded_notebook(self) -> Path:
        return self.course.notebook("autograded", self.assignment, self.student)

    @cached_property
    def collected(self) -> dict[str, Any]:
        """What `class collect` knows of it: its sender, its file and the choices that were made."""
        return read_record(self.record("collected"))

    @cached_property
    def files(self) -> list[Path]:
        """Links are left out: one could point at the worked answers."""
        found = []
        for folder, subfolders, names in os.walk(self.folder()):
            subfolders[:] = [name for name in subfolders if not is_litter((name,))]
            found += [Path(folder, name) for name in names if not is_litter((name,))]
        return sorted(path for path in found if os.path.isfile(path) and not os.path.islink(path))

    @property
    def work_files(self) -> list[Path]:
        return [path for path in self.files if path.name not in (TIMESTAMP, SECRET)]

    def digest(self) -> str:
        total = hashlib.sha256()
        for path in self.files:
            total.update(bytes(path.relative_to(self.folder())) + self.digests[path])
        return total.hexdigest()

    @cached_property
    def digests(self) -> dict[Path, bytes]:
        """Of each file. One that cannot be opened has an empty digest, so that mending it is a change."""
        digests = dict.fromkeys(self.files, b"")
        for path in self.files:
            with suppress(OSError), path.open("rb") as file:
                digests[path] = hashlib.file_digest(file, "sha256").digest()
        return digests

    def label(self, name: str) -> bytes:
        """One of the two small files that the exchange adds; empty if it is not there."""
        with suppress(OSError):
            if self.folder() / name in self.files:
                with (self.folder() / name).open("rb") as file:
                    return file.read(1000)
        return b""

    def copy_labels(self, step: str) -> None:
        """`nbgrader release_feedback` stops, for the whole class, at a folder that lacks either file."""
        timestamp, secret = (self.label(name).decode("ascii", "ignore") for name in (TIMESTAMP, SECRET))
        write_whole(self.folder(step) / TIMESTAMP, timestamp)
        write_whole(self.folder(step) / SECRET, secret or secrets.token_hex(32))

    @property
    def written_time(self) -> str:
        return decoded(self.label(TIMESTAMP)).strip()

    def timestamp(self, exchange_zone: str = "UTC") -> datetime | None:
        """When it was handed in, in UTC without a zone, as the gradebook keeps times."""
        text = self.written_time
        try:
            return in_utc(text, exchange_zone) if text else None
        except (ValueError, OverflowError) as error:
            raise Unreadable(f"Its {TIMESTAMP} {error}.") from error

    def versions(self) -> list[tuple[str, Notebook]]:
        """The notebooks that are worth grading, by the names that they were sent under. Nearly always one."""
        needed = [path for path in self.files if path.suffix == ".ipynb" or path.name == TIMESTAMP]
        if locked := [path for path in (self.folder(), *needed) if not os.access(path, os.R_OK)]:
            raise Unreadable(
                f"{locked[0].name} cannot be opened. Your instructor needs permission to read it."
            )
        chosen = worth_grading(self.candidates) if self.candidates else []
        if not chosen or chosen[0].kind is Usability.UNREADABLE:
            reason = unicode_text(self.label(NOT_COLLECTED), "replace")
            raise Unreadable(reason or (chosen[0].fault if chosen else "The folder holds no notebook."))
        names = self.collected.get("names", {})
        return [
            (names.get(each.name, each.name), read_notebook(self.folder() / each.name)) for each in chosen
        ]

    @cached_property
    def candidates(self) -> list[Version]:
        files = sorted(self.work_files, key=lambda path: (path.suffix != ".ipynb", -path.stat().st_mtime))
        return [
            read_version(
                self.course, path, path.relative_to(self.folder()).as_posix(), path.stat().st_mtime
            ).as_lesson(self.assignment)
            for path in files[:MAX_CANDIDATES]
        ]


def hand_ins(course: Course) -> tuple[list[HandIn], list[Path]]:
    """Every hand-in, and everything else under submitted/, but for the instructor's own assignments."""
    assignments = course.assignments
    found, strays = [], []
    for student in _children(course.root / "submitted"):
        is_open = os.path.isdir(student) and os.access(student, os.R_OK | os.X_OK)
        for path in _children(student) if is_open else [student]:
            if path.name in assignments and os.path.isdir(path) and not os.path.islink(path):
                found.append(HandIn(course, student.name, path.name))
            elif path.name in assignments or not course.folder("release", path.name).is_dir():
                strays.append(path.relative_to(course.root))
    return found, strays


def _children(folder: Path) -> list[Path]:
    return sorted(path for path in folder.glob("*") if not is_litter((path.name,)))


def in_utc(text: str, exchange_zone: str) -> datetime:
    """Without a zone, as the gradebook keeps times. A ValueError says what is wrong with the text.

    nbgrader's exchange writes the time with a zone's short name, such as CET.
    """
    try:
        local = dateutil.parser.parse(text, ignoretz=True)
    except (ValueError, OverflowError):
        raise ValueError("does not hold a date") from None

    def offset_of(name: str | None, offset: int | None) -> int | None:
        if offset is not None or name is None:
            return offset
        own = _offsets(name, local, [tz.gettz(exchange_zone) or UTC])
        offsets = own or _offsets(name, local, [*map(ZoneInfo, available_timezones())])
        if len(offsets) != 1:
            raise ValueError(
                f"names the time zone {name}, which is not one zone. "
                'Set c.Exchange.timezone in nbgrader_config.py, as in "America/Chicago"'
            )
        return offsets.pop()

    moment: datetime = dateutil.parser.parse(text, tzinfos=offset_of)
    return moment.astimezone(UTC).replace(tzinfo=None) if moment.tzinfo else moment


def _offsets(name: str, local: datetime, zones: list[tzinfo]) -> set[int]:
    """In seconds, of the zones that had this name then. One hour comes twice when clocks go back."""
    moments = (local.replace(tzinfo=zone, fold=fold) for zone in zones for fold in (0, 1))
    offsets = (moment.utcoffset() for moment in moments if moment.tzname() == name)
    return {int(offset.total_seconds()) for offset in offsets if offset is not None}
