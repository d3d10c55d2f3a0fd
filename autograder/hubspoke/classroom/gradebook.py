"""Writing to nbgrader's gradebook."""

import json
import logging
import warnings
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import datetime
from typing import Any

import nbformat
from nbgrader import utils
from nbgrader.api import Base, BaseCell, Comment, Grade, Gradebook, InvalidEntry, Student
from nbgrader.dbutil import ALEMBIC_DIR
from nbgrader.preprocessors import AssignLatePenalties, OverwriteCells
from sqlalchemy import create_engine, select, text
from sqlalchemy.exc import DatabaseError, SAWarning

from hubspoke.classroom.folder import Course
from hubspoke.classroom.hand_ins import HandIn
from hubspoke.classroom.marks import Marks, read_marks
from hubspoke.classroom.people import Person
from hubspoke.classroom.settings import configured
from hubspoke.course.errors import CommandError
from hubspoke.marking.notebook_file import Notebook, grading, read_notebook

_DETAILS = ("first_name", "last_name", "email", "lms_user_id")


# About the order in which nbgrader adds its rows. For good, since `catch_warnings` is not safe with threads.
warnings.filterwarnings("ignore", category=SAWarning, module="nbgrader")


@contextmanager
def open_gradebook(course: Course) -> Iterator[Gradebook]:
    log = logging.getLogger("tornado.application")  # where nbgrader puts the traceback of a failed write
    was_disabled, log.disabled = log.disabled, True
    try:
        with Gradebook(course.db_url) as gradebook:
            yield gradebook
    except (DatabaseError, InvalidEntry) as error:
        cause = getattr(error.__context__ if isinstance(error, InvalidEntry) else error, "orig", error)
        raise CommandError(f"{course.gradebook_file} cannot be used: {cause}.") from error
    finally:
        log.disabled = was_disabled


@contextmanager
def all_or_nothing(gradebook: Gradebook) -> Iterator[None]:
    """Make one transaction of the many that nbgrader commits, so that a kill leaves no half-marked work."""
    gradebook.db.remove()
    try:
        with gradebook.engine.begin() as connection:
            gradebook.db(bind=connection, expire_on_commit=False)
            yield
    finally:
        gradebook.db.remove()


def create_gradebook(course: Course) -> None:
    """As nbgrader would, but nbgrader runs the `alembic` program, which is often not on the PATH."""
    from alembic.migration import MigrationContext
    from alembic.script import ScriptDirectory

    engine = create_engine(course.db_url)
    with engine.begin() as connection:
        Base.metadata.create_all(connection)
        MigrationContext.configure(connection).stamp(ScriptDirectory(ALEMBIC_DIR), "head")
        # Without these, every look at one hand-in's marks reads those of the whole class.
        columns = {"grade": "notebook_id", "comment": "notebook_id", "submitted_notebook": "assignment_id"}
        for table, column in columns.items():
            connection.execute(text(f"CREATE INDEX {table}_owner ON {table} ({column})"))
    engine.dispose()


def enrol(gradebook: Gradebook, people: Iterable[Person]) -> None:
    """Add or update students. A blank in a new roster erases nothing."""
    with all_or_nothing(gradebook):
        known = {key.casefold(): key for key in gradebook.db.scalars(select(Student.id))}
        for person in people:
            details = {name: value for name in _DETAILS if (value := getattr(person, name))}
            gradebook.update_or_create_student(known.get(person.id.casefold(), person.id), **details)


def give_submission(gradebook: Gradebook, assignment: str, alias: str, student: str) -> None:
    """Pass marks and comments from one student to another. The first is removed if nothing else is theirs."""
    with all_or_nothing(gradebook):
        if old := gradebook.db.get(Student, alias):
            for submission in [each for each in old.submissions if each.name == assignment]:
                submission.student = gradebook.find_student(student)
            gradebook.db.commit()
            if not old.submissions:
                gradebook.remove_student(alias)


class Scribe:
    """Saves what nbgrader's `SaveAutoGrades` would, without its query and its commit for each cell."""

    def __init__(self, course: Course, gradebook: Gradebook) -> None:
        self._course = course
        self._gradebook = gradebook
        self._parent = configured(course)
        self.exchange_zone: str = self._parent.config.Exchange.get("timezone", "UTC")

    def master(self, assignment: str) -> Notebook:
        """The released notebook, with the hidden tests and points that the gradebook holds for it."""
        release = nbformat.from_dict(read_notebook(self._course.notebook("release", assignment)))
        complete = OverwriteCells(parent=self._parent).preprocess(release, self._names(assignment))[0]
        # As plain data, or each judge would import nbformat to unpickle it, which takes seconds.
        master: Notebook = json.loads(json.dumps(complete))
        return master

    def save(
        self, hand_in: HandIn, notebook: Notebook, timestamp: datetime | None, earlier: Marks | None
    ) -> Marks:
        """`earlier` are the marks of the same work. What was marked by hand there needs no second look."""
        assignment, student, gradebook = hand_in.assignment, hand_in.student, self._gradebook
        scores = earlier.scores if earlier else {}
        settled = {name for name, score in scores.items() if score.by_hand and not score.waiting}
        with all_or_nothing(gradebook):
            gradebook.update_or_create_student(student)
            gradebook.update_or_create_submission(assignment, student, timestamp=timestamp)
            submitted = gradebook.find_submission_notebook(assignment, assignment, student)
            grades, comments = (self._by_cell(kind, submitted.id) for kind in (Grade, Comment))
            for cell in map(nbformat.from_dict, filter(grading, notebook["cells"])):
                name = grading(cell)["grade_id"]
                if utils.is_grade(cell):
                    grade = grades[name]
                    grade.auto_score = utils.determine_grade(cell, self._parent.log)[0]
                    is_held = cell["metadata"].get("hubspoke", {}).get("status") == "held"
                    is_by_hand = grade.manual_score is not None
                    grade.needs_manual_grade = is_held or is_by_hand or grade.auto_score is None
                if utils.is_solution(cell) or utils.is_task(cell):
                    is_untouched = grading(cell).get("checksum") == utils.compute_checksum(cell)
                    is_unanswered = is_untouched and not utils.is_task(cell)
                    comments[name].auto_comment = "No response." if is_unanswered else None
            for name in settled:
                grades[name].needs_manual_grade = False
            gradebook.db.commit()
        marks = read_marks(self._course, assignment, student)[student]
        if not (marks.seconds_late or marks.penalty):
            return marks
        penalties = AssignLatePenalties(parent=self._parent)
        penalties.preprocess(nbformat.from_dict({"cells": []}), self._names(assignment, student))
        return read_marks(self._course, assignment, student)[student]

    def _by_cell(self, kind: Any, notebook_id: str) -> dict[str, Any]:
        query = select(BaseCell.name, kind).join(kind, kind.cell_id == BaseCell.id)
        return dict(self._gradebook.db.execute(query.where(kind.notebook_id == notebook_id)).all())

    def _names(self, assignment: str, student: str = ".") -> dict[str, dict[str, str]]:
        names = {"assignment": assignment, "notebook": assignment, "student": student}
        return {"nbgrader": names | {"db_url": self._course.db_url}}
