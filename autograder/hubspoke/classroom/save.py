"""Put a notebook that has been run into the gradebook, through nbgrader's own preprocessors."""

import json
from datetime import datetime

import nbformat
from nbgrader.api import Gradebook
from nbgrader.preprocessors import AssignLatePenalties, OverwriteCells, SaveAutoGrades

from hubspoke.classroom.folder import Course
from hubspoke.classroom.gradebook import all_or_nothing
from hubspoke.classroom.hand_ins import HandIn
from hubspoke.classroom.marks import Marks, read_marks
from hubspoke.classroom.settings import configured
from hubspoke.marking.notebook_file import Notebook, grading, read_notebook


class Scribe:
    """nbgrader's preprocessors each open the gradebook anew, which costs more than a notebook's checks."""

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
        saver = SaveAutoGrades(parent=self._parent)
        saver.gradebook, saver.student_id = gradebook, student
        saver.assignment_id = saver.notebook_id = assignment
        with all_or_nothing(gradebook):
            gradebook.update_or_create_student(student)
            gradebook.update_or_create_submission(assignment, student, timestamp=timestamp)
            for index, cell in enumerate(notebook["cells"]):
                if grading(cell):
                    saver.preprocess_cell(nbformat.from_dict(cell), {}, index)
                if cell["metadata"].get("hubspoke", {}).get("status") == "held":
                    held = gradebook.find_grade(grading(cell)["grade_id"], assignment, assignment, student)
                    held.needs_manual_grade |= held.manual_score is None
                    gradebook.db.commit()
            for name, score in earlier.scores.items() if earlier else ():
                if score.by_hand and not score.waiting:
                    gradebook.find_grade(name, assignment, assignment, student).needs_manual_grade = False
                    gradebook.db.commit()
        marks = read_marks(self._course, assignment, student)[student]
        if not (marks.seconds_late or marks.penalty):
            return marks
        penalties = AssignLatePenalties(parent=self._parent)
        penalties.preprocess(nbformat.from_dict({"cells": []}), self._names(assignment, student))
        return read_marks(self._course, assignment, student)[student]

    def _names(self, assignment: str, student: str = ".") -> dict[str, dict[str, str]]:
        names = {"assignment": assignment, "notebook": assignment, "student": student}
        return {"nbgrader": names | {"db_url": self._course.db_url}}
