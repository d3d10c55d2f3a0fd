"""Telling a student's real work from the blank lessons, drafts and damaged files that come with it."""

import hashlib
import re
from collections.abc import Iterable
from dataclasses import dataclass
from enum import IntEnum
from functools import lru_cache
from pathlib import Path, PurePosixPath

from hubspoke.classroom.folder import Course
from hubspoke.course import paths
from hubspoke.course.outline import lessons
from hubspoke.marking.notebook_file import Notebook, Unreadable, grading, read_notebook, recognise
from hubspoke.notebook_code.statements import names_in

MOST_GRADED = 3  # of the different notebooks in one hand-in
SPARE = "also"  # the folder, in a hand-in, for those that are less likely to be the real one
_EARLIER = {"old", "older", "draft", "copy", "backup", "bak", "checkpoint"}
_LATER = {"final", "new", "latest"}
_STARTER = re.compile(r'# Your code here\s*(\Z|raise NotStarted|\w+ = (\.\.\.$|\{(\s+\d+: "",)+\s+\}))', re.M)


class Usability(IntEnum):
    """A file never takes the place of one that is more usable."""

    UNREADABLE = 0
    BLANK = 1
    NO_ANSWER = 2
    WORK = 3


@dataclass(frozen=True)
class Version:
    """What one file is."""

    name: str
    modified: float
    lesson: str = ""  # empty if it is not one
    fault: str = ""
    answers: int = 0  # how many exercises and steps are begun
    edits: int = 0  # how many cells differ from the lesson's
    upload: int = 0  # the platform's, which grows with each file
    code: str = ""  # a digest, the same for two files that differ only in outputs

    @property
    def kind(self) -> Usability:
        if not self.lesson:
            return Usability.UNREADABLE
        return Usability.WORK if self.answers else Usability.NO_ANSWER if self.edits else Usability.BLANK

    @property
    def order(self) -> tuple[object, ...]:
        """The likeliest to be the real work is the greatest."""
        path = PurePosixPath(self.name)
        words = set(_words(self.name))
        copy = re.search(r"(?:\((\d{1,3})\)|-(?:Copy)?(\d{1,3}))$", path.stem)
        return (
            self.kind,
            self.answers,
            path.parts[0] != SPARE,
            path.suffix.lower() == ".ipynb",
            bool(words & _LATER) - bool(words & _EARLIER),
            self.upload,
            self.modified,
            int(copy[1] or copy[2]) if copy else 0,
            self.name,
        )

    def as_lesson(self, lesson: str) -> "Version":
        """Another lesson is of no more use than a damaged file."""
        if self.lesson in ("", lesson):
            return self
        return Version(
            self.name, self.modified, fault=f"The notebook is the lesson {self.lesson}, not {lesson}."
        )

    @property
    def shortcoming(self) -> str:
        return self.fault or ("" if self.answers else "It holds no answer.")


def read_version(course: Course, path: Path, name: str, modified: float) -> Version:
    try:
        notebook = read_notebook(path)
        lesson = recognise(notebook)
    except Unreadable as error:
        return Version(name, modified, fault=str(error))
    given = given_sources(course, lesson.name)
    edited = [cell for cell in notebook["cells"] if cell["source"].strip() not in given]
    wanted = {each.name for each in lesson.exercises}
    answers: set[str] = set()
    # The lesson may be of another release, whose starters and demonstrations differ from ours.
    for cell in edited:
        if not _STARTER.search(cell["source"]):
            label = (
                str(grading(cell).get("grade_id")).partition("-")[2] if grading(cell).get("solution") else ""
            )
            defined = names_in(cell["source"]).defines if cell["cell_type"] == "code" else frozenset()
            answers |= {label} - {""} or defined & wanted
    return Version(name, modified, lesson.name, "", len(answers), len(edited), code=work_digest(notebook))


def work_digest(notebook: Notebook) -> str:
    text = "\0".join(cell["source"].strip() for cell in notebook["cells"] if cell["source"].strip())
    return hashlib.sha256(text.encode()).hexdigest()


def worth_grading(versions: Iterable[Version]) -> list[Version]:
    """The likeliest first, and then the others that hold different work. Only marking can decide."""
    first, *rest = sorted(versions, key=lambda version: version.order, reverse=True)
    different = {first.code: first}
    for version in rest:
        if version.kind is Usability.WORK:
            different.setdefault(version.code, version)
    return list(different.values())[:MOST_GRADED]


def owners_words(name: str) -> str:
    """What is left of a file's name without the words that any student might use."""
    usual = {word for lesson in lessons() for word in _words(lesson.name)} | {"lesson", "ipynb", "v"}
    bare = re.sub(r"\(\d+\)|-(Copy)?\d{1,2}\b", "", name)
    return "".join(
        token
        for token in re.findall(r"[^\W_]+", bare.casefold())
        if not (set(_words(token)) <= usual | _EARLIER | _LATER and not re.fullmatch(r"\d{3,}", token))
    )


def given_sources(course: Course, lesson: str) -> frozenset[str]:
    """The text of every cell that a student was given, in the class's copy or the public one."""
    copies = (course.notebook("release", lesson), paths.LESSONS / f"{lesson}.ipynb")
    return _sources(tuple((path, path.stat().st_mtime_ns) for path in copies if path.is_file()))


@lru_cache(maxsize=64)
def _sources(files: tuple[tuple[Path, int], ...]) -> frozenset[str]:
    return frozenset(
        {"", *(cell["source"].strip() for path, _ in files for cell in read_notebook(path)["cells"])}
    )


def _words(name: str) -> list[str]:
    return re.findall(r"[^\W\d_]+", name.casefold())
