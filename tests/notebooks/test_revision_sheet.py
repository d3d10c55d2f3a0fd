"""The revision sheet's two-hour plan can be followed without writing code."""

import re
from itertools import takewhile

import nbformat
import pytest

from hubspoke.course import paths
from hubspoke.lab.questions.exam import PAPER_LENGTH
from notebooks.study_time import MINUTES_A_QUESTION, minutes_for


def cells(name):
    return nbformat.read(paths.LESSONS / name, as_version=4).cells


SHEET = cells("revision_sheet.ipynb")
TEXT = "\n\n".join(cell.source for cell in SHEET)
STEPS = {what: int(minutes) for what, minutes in re.findall(r"(?m)^\| \d+ \| (.+) \| (\d+) \|$", TEXT)}


def minutes_of_step(words):
    (minutes,) = (minutes for what, minutes in STEPS.items() if words in what)
    return minutes


def test_every_link_leads_to_a_notebook_in_the_same_folder():
    links = set(re.findall(r"\]\((.+?)\)", TEXT))
    assert set() < links <= {path.name for path in paths.LESSONS.glob("*.ipynb")}


def test_the_plan_takes_two_hours_and_leaves_time_for_each_step():
    assert sum(STEPS.values()) == 120
    assert minutes_of_step("this page") >= minutes_for(SHEET)
    assert minutes_of_step("papers 1, 2 and 3") >= 3 * PAPER_LENGTH * MINUTES_A_QUESTION


@pytest.mark.parametrize("name", re.findall(r"\((\w+\.ipynb)\), and stop at Exercise 1", TEXT))
def test_a_lesson_shows_its_trap_before_any_exercise_and_in_the_time_allowed(name):
    opening = list(takewhile(lambda cell: "# Exercise 1" not in cell.source, cells(name)))
    assert any("demo" in cell.metadata.get("tags", ()) for cell in opening)
    assert not any("nbgrader" in cell.metadata for cell in opening)
    assert minutes_of_step(name) >= minutes_for(opening)
