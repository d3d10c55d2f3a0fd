"""Where things are in a course folder, and its private settings."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from hubspoke.course.errors import CommandError
from hubspoke.course.outline import lessons
from hubspoke.whole_file import write_whole

FORMAT = 1


@dataclass(frozen=True)
class Course:
    """An nbgrader course in its default layout, plus a `.hubspoke` folder for our own records."""

    root: Path

    @classmethod
    def at(cls, path: Path) -> "Course":
        course = cls(path.resolve())
        if not course.settings_file.is_file():
            raise CommandError(f"{path} is not a class folder. Make one with `hubspoke class init`.")
        return course

    @contextmanager
    def locked(self) -> Iterator["Course"]:
        """Keep a second command out. The system drops the lock when its process dies."""
        try:
            with FileLock(self.settings_file.with_name("lock"), timeout=0):
                yield self
        except Timeout as error:
            raise CommandError(f"Another hubspoke command is at work in {self.root}.") from error

    @property
    def settings_file(self) -> Path:
        return self.root / ".hubspoke" / "class.json"

    @property
    def settings(self) -> dict[str, Any]:
        return read_record(self.settings_file)

    @property
    def unmatched_file(self) -> Path:
        return self.settings_file.with_name("unmatched.json")

    @property
    def roster_file(self) -> Path:
        """The students' further ids, for which the gradebook has no place."""
        return self.settings_file.with_name("roster.json")

    @property
    def config_file(self) -> Path:
        return self.root / "nbgrader_config.py"

    @property
    def gradebook_file(self) -> Path:
        return self.root / "gradebook.db"

    @property
    def db_url(self) -> str:
        return f"sqlite:///{self.gradebook_file}"

    @property
    def assignments(self) -> list[str]:
        """The lessons that are released or have marks. Other assignments are nbgrader's affair."""
        return [
            lesson.name
            for lesson in lessons()
            if self.notebook("release", lesson.name).is_file()
            or (
                self.notebook("source", lesson.name).is_file()
                and any(self.root.glob(f"autograded/*/{lesson.name}"))
            )
        ]

    def folder(self, step: str, assignment: str, student: str = ".") -> Path:
        return self.root / step / student / assignment

    def notebook(self, step: str, assignment: str, student: str = ".") -> Path:
        return self.folder(step, assignment, student) / f"{assignment}.ipynb"

    def record(self, step: str, assignment: str, student: str) -> Path:
        return self.root / ".hubspoke" / step / student / f"{assignment}.json"


def read_record(path: Path) -> dict[str, Any]:
    """One of our JSON records; empty when there is none."""
    if not path.exists():
        return {}
    try:
        record = json.loads(path.read_bytes())
    except ValueError as error:
        raise CommandError(f"{path} is damaged: {error}.") from error
    if not isinstance(record, dict) or record.pop("format", None) != FORMAT:
        raise CommandError(f"{path} was written by another version of hubspoke.")
    return record


def write_record(path: Path, record: dict[str, Any]) -> None:
    write_whole(path, json.dumps({"format": FORMAT, **record}, indent=1))
