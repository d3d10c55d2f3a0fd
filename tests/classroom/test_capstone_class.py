"""A class of real capstones: the same gradebook as stock nbgrader's, and the report on it."""

import re
import shutil
import subprocess
import sys

import pytest

from classroom.capstones import capstone, make_stock
from classroom.classes import cell_of, every_cell, load, save, with_cell
from hubspoke.classroom.folder import Course
from hubspoke.classroom.grade import grade
from hubspoke.classroom.initialise import initialise
from hubspoke.classroom.overview import overview, teach_again, who_needs_help
from hubspoke.classroom.provenance import declared_id, published_answers
from hubspoke.classroom.report import write_report
from hubspoke.course import paths
from hubspoke.course.outline import CAPSTONE, lesson_named
from hubspoke.marking.notebook_file import new_cell, read_notebook

ROSTER = 'id,name\nright,"=HYPERLINK(1), Ada"\nno-sources,Bo\nuntouched,Cy\nabsent,Di\n'


@pytest.fixture(scope="module")
def graded(capstone_template, tmp_path_factory):
    folder = tmp_path_factory.mktemp("graded")
    course = Course.at(shutil.copytree(capstone_template, folder / "<b>class"))
    initialise(course.root, [CAPSTONE], save(folder / "roster.csv", ROSTER.encode()))
    release = course.notebook("release", CAPSTONE)
    notebooks = {
        "right": with_cell(capstone(release, "right"), "STUDENT_ID = 'Right'"),
        "no-sources": with_cell(capstone(release, "no-sources"), "STUDENT_ID = '<i>right'[3:]"),
        "untouched": load(release),
    }
    cell_of(notebooks["right"], "explain-your-trace")["source"] = "Call 1 made the plan."
    for student, notebook in notebooks.items():
        path = save(course.notebook("submitted", CAPSTONE, student), notebook)
        save(path.with_name("timestamp.txt"), b"2027-03-01 12:00:00.5 UTC")
    shutil.copytree(course.root, folder / "stock")
    assert grade(course).graded == 3
    return course


@pytest.mark.confined
def test_the_gradebook_equals_stock_nbgraders_cell_for_cell(graded):
    stock = graded.root.with_name("stock")
    make_stock(stock / "nbgrader_config.py")
    subprocess.run([sys.executable, "-m", "nbgrader", "autograde", CAPSTONE], cwd=stock, check=True)
    assert every_cell(graded.root) == every_cell(stock) != {}


@pytest.mark.confined
def test_the_report_says_who_was_caught_and_who_needs_a_person(graded):
    facts, lesson = overview(graded), lesson_named(CAPSTONE)
    (assignment,) = facts.assignments
    lost = next(check.points for check in lesson.checks if check.id == "sources")
    finals = {student: each.final for student, each in assignment.standings.items()}
    assert finals == {"right": None, "no-sources": lesson.points - lost, "untouched": 0}
    assert assignment.standings["right"].marks.total == lesson.points
    assert assignment.standings["right"].waiting[0].checks == ("explain-your-trace",)
    assert "not this student's id" in assignment.standings["no-sources"].notes[0]
    assert {each.person.id for each in assignment.graded if each.published} == {"right", "no-sources"}
    needs = {person.id: need.not_started for person, (need,) in who_needs_help(facts)}
    assert needs == {"untouched": ("coordinator",), "absent": ()}
    topics = [([each.id for each in topic.tally.caught], topic.not_started) for topic in teach_again(facts)]
    assert sorted(topics) == [([], 1), (["no-sources"], 0)]


@pytest.mark.confined
def test_the_page_stands_alone_and_the_csv_is_text(graded):
    write_report(graded)
    page, table = ((graded.root / name).read_text("utf-8-sig") for name in ("report.html", "grades.csv"))
    assert not re.search(r"<link|<b>|<i>right|src=|url\(", page) and page.count("<script") == 1
    assert '"right","\'=HYPERLINK(1)","Ada"' in table and '"absent","Di","","","","",' in table


def test_a_copy_is_noticed_under_other_names_but_a_starter_is_not():
    worked = read_notebook(paths.SOLUTIONS / f"{CAPSTONE}.ipynb")
    names = published_answers(worked, CAPSTONE)
    for cell in worked["cells"]:
        cell["source"] = "# mine\n" + re.sub(r"\bclient\b", "claude", cell["source"])
    assert published_answers(worked, CAPSTONE) == names != []
    assert published_answers(read_notebook(paths.LESSONS / f"{CAPSTONE}.ipynb"), CAPSTONE) == []


@pytest.mark.parametrize(
    ("source", "found"),
    [
        ("STUDENT_ID = 'a'\nSTUDENT_ID: str = ' b '", "b"),
        ("%pip install x\nSTUDENT_ID = 4711", "4711"),
        ("STUDENT_ID = ...", None),
        ("# STUDENT_ID = 'a'", None),
        ("STUDENT_ID = (", None),
    ],
)
def test_the_student_id_is_read_without_running_anything(source, found):
    assert declared_id({"cells": [new_cell("code", source)]}) == found
