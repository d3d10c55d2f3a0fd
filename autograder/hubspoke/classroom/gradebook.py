"""Opening nbgrader's gradebook to write to it."""

import logging
import warnings
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from nbgrader.api import Base, Gradebook, InvalidEntry, Student
from nbgrader.dbutil import ALEMBIC_DIR
from sqlalchemy import create_engine, select, text
from sqlalchemy.exc import DatabaseError, SAWarning

from hubspoke.classroom.folder import Course
from hubspoke.classroom.people import Person
from hubspoke.course.errors import CommandError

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
