"""Reading and writing nbgrader's gradebook a whole class at a time."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field

from nbgrader import api
from nbgrader.api import Gradebook
from sqlalchemy import select, text
from sqlalchemy.exc import DatabaseError

from hubspoke.classroom.folder import Course
from hubspoke.classroom.roster import Person
from hubspoke.course.errors import CommandError


@dataclass(frozen=True)
class Score:
    points: float
    max_points: float
    by_hand: bool  # an instructor's mark stands in for the check's
    waiting: bool  # for an instructor's mark, or for another look at one after a regrade


@dataclass(frozen=True)
class Marks:
    """One submission as the gradebook has it, with manual marks and comments."""

    seconds_late: float = 0
    penalty: float = 0
    scores: dict[str, Score] = field(default_factory=dict)
    comments: dict[str, str] = field(default_factory=dict)

    @property
    def total(self) -> float:
        return sum(score.points for score in self.scores.values()) - self.penalty

    @property
    def out_of(self) -> float:
        return sum(score.max_points for score in self.scores.values())


@contextmanager
def open_gradebook(course: Course) -> Iterator[Gradebook]:
    try:
        with Gradebook(course.db_url) as gradebook:
            yield gradebook
    except DatabaseError as error:
        raise CommandError(f"{course.root / 'gradebook.db'} cannot be used: {error.orig}.") from error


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


def add_indexes(gradebook: Gradebook) -> None:
    """Without these, every look at one hand-in's marks reads those of the whole class."""
    columns = {"grade": "notebook_id", "comment": "notebook_id", "submitted_notebook": "assignment_id"}
    for table, column in columns.items():
        gradebook.db.execute(text(f"CREATE INDEX IF NOT EXISTS {table}_owner ON {table} ({column})"))
    gradebook.db.commit()


def enrol(gradebook: Gradebook, people: Iterable[Person]) -> None:
    """Add or update students. A blank in a new roster erases nothing."""
    with all_or_nothing(gradebook):
        for person in people:
            details = {name: value for name, value in asdict(person).items() if value and name != "id"}
            gradebook.update_or_create_student(person.id, **details)


def enrolled(gradebook: Gradebook) -> list[Person]:
    student = api.Student
    columns = (student.id, student.first_name, student.last_name, student.email, student.lms_user_id)
    return [Person(*row) for row in gradebook.db.execute(select(*columns).order_by(student.id))]


def read_marks(gradebook: Gradebook, assignment: str, student: str | None = None) -> dict[str, Marks]:
    """The marks of an assignment by student: of everyone, or of the one student named."""
    submission, notebook, grade, comment = (
        api.SubmittedAssignment,
        api.SubmittedNotebook,
        api.Grade,
        api.Comment,
    )
    wanted = [api.Assignment.name == assignment, *([submission.student_id == student] if student else [])]
    notebooks = (
        select(notebook.id, submission.student_id, notebook.late_submission_penalty)
        .add_columns(submission.timestamp, submission.extension, api.Assignment.duedate)
        .select_from(notebook)
        .join(submission)
        .join(api.Assignment)
        .where(*wanted)
    )
    by_id, by_student = {}, {}
    for key, owner, penalty, handed_in, extension, due in gradebook.db.execute(notebooks):
        late = (
            (handed_in - (due + extension if extension else due)).total_seconds() if handed_in and due else 0
        )
        by_id[key] = by_student[owner] = Marks(max(late, 0), penalty or 0)

    ids = notebooks.with_only_columns(notebook.id)
    grades = select(grade.notebook_id, api.BaseCell.name, grade.score, grade.max_score).add_columns(
        grade.manual_score, grade.needs_manual_grade
    )
    grades = grades.join(api.BaseCell, api.BaseCell.id == grade.cell_id).where(grade.notebook_id.in_(ids))
    for key, name, points, most, manual, waiting in gradebook.db.execute(grades):
        by_id[key].scores[name] = Score(points, most, manual is not None, waiting)

    comments = select(comment.notebook_id, api.BaseCell.name, comment.manual_comment)
    comments = comments.join(api.BaseCell, api.BaseCell.id == comment.cell_id)
    comments = comments.where(comment.notebook_id.in_(ids), comment.manual_comment != "")
    for key, name, words in gradebook.db.execute(comments):
        by_id[key].comments[name] = words
    return by_student
