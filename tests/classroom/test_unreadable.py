"""A file under submitted/ that the instructor may not open stops nobody else's grading."""

import os
import pathlib

import pytest

from classroom.classes import save
from classroom.downloads import work
from hubspoke.classroom.hand_ins import HandIn
from hubspoke.classroom.overview import overview
from hubspoke.course.outline import CAPSTONE


@pytest.mark.parametrize(
    ("name", "problem"),
    [
        ("a.ipynb", "a.ipynb cannot be opened"),
        ("timestamp.txt", "cannot be opened"),
        ("notes.txt", "arrived"),
    ],
)
def test_it_is_that_students_problem_alone(course, monkeypatch, name, problem):
    for student in ("ada", "bo"):
        save(course.folder("submitted", CAPSTONE, student) / "a.ipynb", work(student))
    locked = save(course.folder("submitted", CAPSTONE, "ada") / name, work("ada"))
    readable = HandIn(course, "ada", CAPSTONE).digest()
    opened, access = pathlib.Path.open, os.access

    def refuse(path, *arguments, **options):  # permissions do not hold for root, who runs CI
        if path == locked:
            raise PermissionError(13, "Permission denied")
        return opened(path, *arguments, **options)

    monkeypatch.setattr(pathlib.Path, "open", refuse)
    monkeypatch.setattr(os, "access", lambda path, mode: path != locked and access(path, mode))
    assert HandIn(course, "ada", CAPSTONE).digest() != readable
    ada, bo = overview(course).standings
    assert problem in ada.problem and "arrived" in bo.problem
