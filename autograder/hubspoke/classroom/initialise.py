"""`class init`: make an nbgrader course, or add to one. Nothing that exists is overwritten."""

import glob
import os
import secrets
import shutil
from pathlib import Path
from string import Template

import nbformat
from nbgrader.api import Gradebook
from nbgrader.converters import GenerateAssignment, NbGraderException
from nbgrader.coursedir import CourseDirectory
from sqlalchemy import make_url

from hubspoke.classroom.folder import Course, add_settings, chosen_lessons, read_record, write_record
from hubspoke.classroom.gradebook import create_gradebook, enrol, open_gradebook
from hubspoke.classroom.marks import enrolled
from hubspoke.classroom.people import Person, plain
from hubspoke.classroom.roster import read_roster
from hubspoke.classroom.settings import configured
from hubspoke.classroom.source import source_notebook
from hubspoke.course import outline
from hubspoke.course.errors import CommandError
from hubspoke.whole_file import write_whole


def initialise(
    folder: Path, lessons: list[str], roster: Path | None, *, reveal: bool = False, explain: bool = False
) -> list[str]:
    """Returns what to tell the instructor."""
    names = chosen_lessons(lessons)
    if explain and outline.CAPSTONE not in names:
        raise CommandError(f"--explain adds a question to {outline.CAPSTONE}, which you did not choose.")
    course = Course(folder.resolve())
    if make_url(course.db_url).database != str(course.gradebook_file):
        raise CommandError(
            f"nbgrader cannot keep a gradebook in {course.root}. Choose a path without ? or %."
        )
    is_class = course.settings and course.gradebook_file.is_file()
    people = read_roster(roster, enrolled(course) if is_class else []) if roster else []
    is_new = not course.root.exists()
    try:
        return _make(course, names, people, reveal=reveal, explain=explain)
    except BaseException:
        if is_new:
            shutil.rmtree(course.root, ignore_errors=True)
        raise


def _make(
    course: Course, names: list[str], people: list[Person], *, reveal: bool, explain: bool
) -> list[str]:
    _prepare(course, has_roster=bool(people))
    kept = [name for name in names if course.notebook("source", name).exists()]
    for name in names:
        if name not in kept:
            notebook = source_notebook(name, course.settings["seed"], reveal=reveal, explain=explain)
            write_whole(course.notebook("source", name), nbformat.writes(notebook) + "\n")
    with open_gradebook(course) as gradebook:
        enrol(gradebook, people)
        _keep_further_ids(course, gradebook, people)
        known = {each.name for each in gradebook.assignments if each.notebooks}
    _release(
        course, [each for each in names if each not in known or not course.notebook("release", each).exists()]
    )
    told = [f"Assignments for students, under {course.root / 'release'}: {', '.join(course.assignments)}."]
    if kept:
        told.append(f"Already there, and left as they were: {', '.join(kept)}.")
    if people:
        told.append(f"Students on the roster: {len(people)}.")
    if glob.has_magic(str(course.root)):
        told.append(
            "nbgrader's own commands and Formgrader read [ and * in a path as a pattern, and will find "
            "nothing here. hubspoke's commands work. To mark by hand, move the class to a path without them."
        )
    return told


def _prepare(course: Course, *, has_roster: bool) -> None:
    if course.config_file.exists() and not course.settings:
        raise CommandError(f"{course.root} is already another nbgrader course. Choose a new folder.")
    if not course.root.exists():
        course.root.mkdir(mode=0o700, parents=True)  # it holds marks and the private seed
    settings = {"seed": 10**30 + secrets.randbelow(10**30), "roster": False} | course.settings
    write_record(course.settings_file, settings | {"roster": has_roster or settings["roster"]})
    if not course.config_file.exists():
        template = Path(__file__).with_name("templates") / "nbgrader_config.py.txt"
        text = Template(template.read_text(encoding="utf-8"))
        write_whole(course.config_file, text.substitute(course_id=plain(course.root.name) or "hubspoke"))
    add_settings(course)
    if not course.gradebook_file.exists():
        create_gradebook(course)
    (course.root / "submitted").mkdir(exist_ok=True)


def _keep_further_ids(course: Course, gradebook: Gradebook, people: list[Person]) -> None:
    kept = read_record(course.roster_file).get("students", {})
    for person in people:
        ids = {field: value for field in ("login", "number", "github") if (value := getattr(person, field))}
        kept[person.id] = kept.get(person.id, {}) | ids
    # hubspoke 0.1.0 took a student number for Canvas's.
    numbers = {person.id: person.number for person in people if person.number and not person.lms_user_id}
    for student in gradebook.students:
        if student.lms_user_id and student.lms_user_id == numbers.get(student.id):
            student.lms_user_id = None
    gradebook.db.commit()
    write_record(course.roster_file, {"students": kept})


class _Generate(GenerateAssignment):  # type: ignore[misc]
    def init_notebooks(self) -> None:
        """nbgrader looks for the notebook with its path as a pattern, which fails under `[spring]`."""
        name = self.coursedir.assignment_id
        folder = self._format_source(name, ".")
        self.assignments = {folder: [os.path.join(folder, f"{name}.ipynb")]}


def _release(course: Course, names: list[str]) -> None:
    parent = configured(course)
    for name in names:
        layout = CourseDirectory(parent=parent, assignment_id=name, notebook_id=name)
        try:
            _Generate(coursedir=layout, parent=parent, force=True).start()
        except NbGraderException as error:
            raise CommandError(f"nbgrader could not release {name}: {error}") from error
