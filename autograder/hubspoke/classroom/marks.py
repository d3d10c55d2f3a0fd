"""Reading the gradebook, a whole class at a time.

This is plain SQL because importing nbgrader takes longer than finding that nothing has changed.
Everything that writes to the gradebook goes through nbgrader.
"""

import sqlite3
from contextlib import closing
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import Any

from hubspoke.classroom.folder import Course, read_record
from hubspoke.classroom.people import Person
from hubspoke.course.errors import CommandError

_EPOCH = datetime(1970, 1, 1)  # the gradebook keeps a length of time as the moment that long after this
_SUBMISSIONS = """
    FROM assignment
    JOIN submitted_assignment AS submission ON submission.assignment_id = assignment.id
    JOIN submitted_notebook AS notebook ON notebook.assignment_id = submission.id
"""
_PENALTIES = f"SELECT student_id, late_submission_penalty, timestamp, duedate, extension {_SUBMISSIONS}"
_SCORES = f"""
    SELECT student_id, base_cell.name,
        coalesce(coalesce(manual_score, auto_score) + coalesce(extra_credit, 0), 0),
        coalesce(grade_cells.max_score, task_cells.max_score), manual_score IS NOT NULL, needs_manual_grade,
        coalesce(extra_credit, 0)
    {_SUBMISSIONS}
    JOIN grade ON grade.notebook_id = notebook.id
    JOIN base_cell ON base_cell.id = grade.cell_id
    LEFT JOIN grade_cells ON grade_cells.id = grade.cell_id
    LEFT JOIN task_cells ON task_cells.id = grade.cell_id
"""
_COMMENTS = f"""
    SELECT student_id, base_cell.name, manual_comment {_SUBMISSIONS}
    JOIN comment ON comment.notebook_id = notebook.id AND manual_comment != ''
    JOIN base_cell ON base_cell.id = comment.cell_id
"""
_MOST = """
    SELECT total(coalesce(grade_cells.max_score, task_cells.max_score)) FROM base_cell
    JOIN notebook ON notebook.id = base_cell.notebook_id
    LEFT JOIN grade_cells ON grade_cells.id = base_cell.id
    LEFT JOIN task_cells ON task_cells.id = base_cell.id
    WHERE notebook.name = ?
"""
_CHECKSUMS = """
    SELECT checksum FROM source_cell
    JOIN notebook ON notebook.id = source_cell.notebook_id
    WHERE notebook.name = ? ORDER BY source_cell.name
"""


@dataclass(frozen=True)
class Score:
    points: float
    max_points: float
    by_hand: bool  # an instructor's mark stands in for the check's
    waiting: bool  # for an instructor's mark, or for another look at one after a new hand-in
    extra_credit: float = 0  # which `points` includes


@dataclass(frozen=True)
class Marks:
    """One submission as the gradebook has it, with manual marks and comments."""

    seconds_late: float = 0
    penalty: float = 0
    scores: dict[str, Score] = field(default_factory=dict)
    comments: dict[str, str] = field(default_factory=dict)
    is_penalised: bool = False  # even if there was nothing to take away

    @property
    def total(self) -> float:
        return max(sum(score.points for score in self.scores.values()) - self.penalty, 0)

    @property
    def out_of(self) -> float:
        return sum(score.max_points for score in self.scores.values())

    @property
    def extra_credit(self) -> float:
        return sum(score.extra_credit for score in self.scores.values())


def read_marks(course: Course, assignment: str, student: str | None = None) -> dict[str, Marks]:
    """The marks of an assignment by student: of everyone, or of the one student named."""
    where = " WHERE assignment.name = ?" + (" AND student_id = ?" if student else "")
    values = (assignment, student) if student else (assignment,)
    penalties, scores, comments = _ask(
        course, [each + where for each in (_PENALTIES, _SCORES, _COMMENTS)], values
    )
    marks = {
        owner: Marks(_seconds_late(*times), penalty or 0, is_penalised=penalty is not None)
        for owner, penalty, *times in penalties
    }
    for owner, name, points, most, by_hand, waiting, extra in scores:
        marks[owner].scores[name] = Score(points, most, bool(by_hand), bool(waiting), extra)
    for owner, name, words in comments:
        marks[owner].comments[name] = words
    return marks


def most_marks(course: Course, assignment: str) -> float:
    [[(most,)]] = _ask(course, [_MOST], (assignment,))
    return float(most)


def enrolled(course: Course) -> list[Person]:
    (rows,) = _ask(course, ["SELECT id, first_name, last_name, email, lms_user_id FROM student ORDER BY id"])
    more = read_record(course.roster_file).get("students", {})
    return [replace(Person(*row), **more.get(row[0], {})) for row in rows]


def cell_checksums(course: Course, assignment: str) -> list[str]:
    """These change when the instructor edits a test or its points, and releases the assignment again."""
    (rows,) = _ask(course, [_CHECKSUMS], (assignment,))
    if not rows:
        raise CommandError(
            f"The gradebook has no {assignment}. Run `hubspoke class init` again to restore it."
        )
    return [str(checksum) for (checksum,) in rows]


def _ask(course: Course, queries: list[str], values: tuple[str, ...] = ()) -> list[list[Any]]:
    if not course.gradebook_file.is_file():
        raise CommandError(f"{course.gradebook_file} is missing. Run `hubspoke class init` again to make it.")
    try:
        with closing(sqlite3.connect(course.gradebook_file)) as connection:
            connection.execute("BEGIN")  # the answers agree, even while Formgrader writes
            return [connection.execute(query, values).fetchall() for query in queries]
    except sqlite3.DatabaseError as error:
        raise CommandError(f"{course.gradebook_file} cannot be read: {error}.") from error


def _seconds_late(handed_in: str | None, due: str | None, extension: str | None) -> float:
    if not (handed_in and due):
        return 0
    late = datetime.fromisoformat(handed_in) - datetime.fromisoformat(due)
    if extension:
        late -= datetime.fromisoformat(extension) - _EPOCH
    return max(late.total_seconds(), 0)
