"""A class's folder: where things are, its lessons, and its private settings and records."""

import json
import tomllib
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


def chosen_lessons(wanted: list[str]) -> list[str]:
    """Graded lessons by name, number or title word (09_capstone, 9, capstone); all of them by default."""
    graded = [lesson.name for lesson in lessons() if lesson.checks]
    spellings = {
        spelling: name for name in graded for spelling in (name, *name.split("_", 1), str(int(name[:2])))
    }
    given = [Path(word).stem.lower() for words in wanted for word in words.split(",") if word]
    for word in given:
        if word not in spellings:
            raise CommandError(f"There is no graded lesson {word}. There are: {', '.join(graded)}.")
    return sorted({spellings[word] for word in given}) or graded


def bring_up_to_date(course: Course) -> None:
    """Every command starts here, so that none works on a class with a part missing."""
    add_settings(course)
    for name in course.assignments:
        if not course.notebook("release", name).is_file():
            raise CommandError(
                f"{name} has marks, but is missing from release/, as after a failed `generate_assignment`. "
                f"Correct the notebook under source/, and run `hubspoke class init DIR --lessons {name}`."
            )


def add_settings(course: Course) -> None:
    """Add to nbgrader's settings each of ours that they do not mention, not even in a comment."""
    if not course.config_file.is_file():
        return
    added = tomllib.loads((Path(__file__).with_name("templates") / "added_settings.toml").read_text("utf-8"))
    text = course.config_file.read_bytes()
    if missing := [lines for mention, lines in added.items() if mention.encode() not in text]:
        write_whole(course.config_file, b"\n".join([text, *(lines.encode() for lines in missing)]))
