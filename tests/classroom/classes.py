"""Classes and hand-ins for the tests."""

import copy
import csv
import json
import os
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

from nbgrader.api import Gradebook

from hubspoke.marking.notebook_file import new_cell
from marking.small_course import LESSON

FULL = 15  # double 1 + 2, answer 4, halve 8


@dataclass(frozen=True)
class SmallClass:
    root: Path
    package: Path

    def start(self, *arguments, cwd=None, **environment):
        return subprocess.Popen(
            [sys.executable, *map(str, arguments)],
            cwd=cwd or self.root,
            env=os.environ | {"PYTHONPATH": str(self.package / "autograder")} | environment,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
        )

    def python(self, *arguments, status=0, **options):
        with self.start(*arguments, **options) as process:
            said = process.communicate(timeout=240)[0]
        assert process.returncode == status, said
        return said

    def command(self, name, *arguments, **options):
        return self.python("-m", "hubspoke", "class", name, self.root, *arguments, **options)

    def nbgrader(self, *arguments, **options):
        return self.python("-m", "nbgrader", *arguments, **options)

    @property
    def worked(self):
        return load(self.package / "solutions" / f"{LESSON}.ipynb")

    @property
    def released(self):
        return load(self.root / "release" / LESSON / f"{LESSON}.ipynb")

    @property
    def answered(self):
        """The released notebook, with every answer right."""
        notebook = self.released
        for name in ("double", "answer", "halve"):
            notebook = with_answer(notebook, name, cell_of(self.worked, f"answer-{name}")["source"])
        return notebook

    @property
    def seed(self):
        return str(load(self.root / ".hubspoke" / "class.json")["seed"])

    def hand_in(self, student, content, name=f"{LESSON}.ipynb"):
        return save(self.root / "submitted" / student / LESSON / name, content)

    def feedback(self, student):
        return (self.root / "feedback" / student / LESSON / f"{LESSON}.html").read_text(encoding="utf-8")

    def gradebook(self):
        return Gradebook(f"sqlite:///{self.root / 'gradebook.db'}")

    def totals(self):
        with self.gradebook() as gradebook:
            return {each.student_id: each.score for each in gradebook.assignment_submissions(LESSON)}

    def table(self):
        with (self.root / "grades.csv").open(encoding="utf-8-sig", newline="") as file:
            return {row["id"]: row for row in csv.DictReader(file)}


def load(path):
    return json.loads(path.read_bytes())


def save(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content if isinstance(content, bytes) else json.dumps(content).encode())
    return path


def cell_of(notebook, cell_id):
    return next(cell for cell in notebook["cells"] if cell["id"] == cell_id)


def with_answer(notebook, name, source):
    notebook = copy.deepcopy(notebook)
    cell_of(notebook, f"answer-{name}")["source"] = source
    return notebook


def with_cell(notebook, source, kind="code"):
    """The notebook with a new first cell."""
    return notebook | {"cells": [new_cell(kind, source, f"new-{len(notebook['cells'])}"), *notebook["cells"]]}


def every_cell(root):
    """All that grading puts in a gradebook, read through nbgrader's own interface."""
    found = {}
    with Gradebook(f"sqlite:///{root / 'gradebook.db'}") as gradebook:
        for submission in (each for student in gradebook.students for each in student.submissions):
            for notebook in submission.notebooks:
                key = submission.student_id, notebook.name
                found[key] = submission.timestamp, notebook.late_submission_penalty
                for grade in notebook.grades:
                    found[*key, "grade", grade.name] = (
                        grade.auto_score,
                        grade.max_score,
                        grade.needs_manual_grade,
                    )
                for comment in notebook.comments:
                    found[*key, "comment", comment.name] = comment.auto_comment
    return found
