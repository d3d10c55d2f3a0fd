"""From each platform's roster and download, through grading, to what goes back. One class serves them all."""

import json
import re
import shutil
import sqlite3
from contextlib import closing

import nbformat
import pytest
from nbgrader.api import Gradebook

from classroom.classes import cell_of, load, save
from classroom.downloads import (
    canvas_comments,
    canvas_marks,
    enrol,
    gradescope_index,
    moodle_feedback,
    moodle_marks,
    rows_of,
    students,
    take,
    unzipped,
    zipped,
)
from hubspoke.classroom.folder import Course
from hubspoke.classroom.grade import grade
from hubspoke.classroom.report import write_report
from hubspoke.cli import main
from hubspoke.course import paths

pytestmark = pytest.mark.confined

LESSON = "02_isolation"
ROSTERS = [
    "Student,ID,SIS User ID,SIS Login ID,Section\n"
    '"=Quill, Ada",101,S1,canvas1,A\n"Brook, Bo",102,S2,canvas2,A\n'
    '"Cole, Cy",103,S3,canvas3,A\n"Dunn, Di",104,S4,canvas4,A\n',
    "First name,Last name,Email address\nEd,Eng,moodle1@uni.example\nFay,Fox,moodle2@uni.example\n",
    "Last Name,First Name,Username,Student ID\nGale,Gil,blackboard1,9001\n",
    "OrgDefinedId,Username,Last Name,First Name,End-of-Line Indicator\n#9002,#brightspace1,Hart,Hal,#\n",
    "First Name,Last Name,SID,Email,Role\nIda,Ito,9003,gradescope1@uni.example,Student\n",
    "identifier,github_username,github_id,name\ngithub1,jo-j,5,\n",
]


def answered(course, *names):
    notebook, worked = load(course.notebook("release", LESSON)), load(paths.SOLUTIONS / f"{LESSON}.ipynb")
    for cell in notebook["cells"]:
        if cell["id"].startswith("answer-") and (not names or cell["id"].removeprefix("answer-") in names):
            cell["source"] = cell_of(worked, cell["id"])["source"]
    return json.dumps(notebook).encode()


@pytest.fixture(scope="module")
def template(two_lessons_template, tmp_path_factory):
    course = Course.at(shutil.copytree(two_lessons_template, tmp_path_factory.mktemp("trips") / "class"))
    for roster in ROSTERS:
        enrol(course, roster)
    right, part = answered(course), answered(course, "write_brief")
    index = gradescope_index({"submission_7": [("Ida Ito", "9003", "gradescope1@uni.example")]})
    for files in (
        {
            "quillada_101_9001_my_link_2.ipynb": right,
            "brookbo_LATE_102_9002_work.zip": zipped({"a.ipynb": part}),
            "colecy_103_9003_a.ipynb": right[:900],
        },
        {"LATE_anon_Zx9Qw_9004_a.ipynb": part},
        {"Ed Eng_57_assignsubmission_file/a.ipynb": right},
        {"Participant_58_assignsubmission_file/a.ipynb": part},
        {"Lesson 2_blackboard1_attempt_2027-01-02-10-15-30_a.ipynb": part},
        {"1-2 - Hal Hart - Jan 2, 2027 1015 AM/a.ipynb": part, "index.html": b""},
        {"export/submission_7/a.ipynb": part, "export/submission_metadata.yml": index},
        {"lesson-2-submissions/lesson-2-jo-j/a.ipynb": part},
    ):
        assert take(course, files).unmatched == {}
    assert grade(course).graded == 9
    return course.root


@pytest.fixture
def course(template, tmp_path):
    return Course.at(shutil.copytree(template, tmp_path / "class"))


@pytest.fixture(scope="module")
def part(template):
    """The mark for the first exercise alone."""
    with Gradebook(Course(template).db_url) as gradebook:
        mark = gradebook.find_submission(LESSON, "canvas2").score
    assert 0 < mark < 10
    return mark


def uploads(course, platform):
    told = " ".join(write_report(course, platform))
    stem = course.root / "upload" / f"{LESSON}-{platform}"
    return stem.with_suffix(".csv"), stem.with_name(f"{stem.name}-feedback.zip"), told


def mark_by_hand(course, student, **fields):
    with Gradebook(course.db_url) as gradebook:
        mark = gradebook.find_submission_notebook(LESSON, LESSON, student).grades[0]
        for name, value in fields.items():
            setattr(mark, name, value)
        gradebook.db.commit()


def test_canvas(course, part):
    marks, feedback, told = uploads(course, "canvas")
    title, imported = canvas_marks(marks)
    assert title == LESSON and {"out of": 10, "101": 10, "102": part}.items() <= imported.items()
    assert not {"103", "104"} & imported.keys() and "'=Quill, Ada" in [row[0] for row in rows_of(marks)]
    assert "while the names are hidden" in told and re.search("no marks for [^.]*moodle1", told)
    files = canvas_comments(feedback)
    assert files.keys() == {("101", "9001"), ("102", "9002"), ("103", "9003"), ("Zx9Qw", "9004")}
    notebook = nbformat.reads(files["101", "9001"].decode(), 4)
    nbformat.validate(notebook)
    assert "10 out of 10" in notebook.cells[0].outputs[0].data["text/html"]
    assert f"{part:g} out of 10" in unzipped(files["102", "9002"])[f"{LESSON}-feedback.html"].decode()
    assert b"cut short" in files["103", "9003"]


def test_moodle_while_blind_and_when_the_names_are_shown(course, part):
    only_moodle = {"moodle1", "anonymous-02-58"}
    for student in students(course) - only_moodle:
        shutil.rmtree(course.root / "submitted" / student)
    mark_by_hand(course, "anonymous-02-58", extra_credit=0.5)
    marks, feedback, _ = uploads(course, "moodle")
    assert moodle_marks(marks) == {"57": 10, "58": part + 0.5}
    pages = moodle_feedback(feedback)
    assert "10 out of 10" in pages["57"] and f"{part + 0.5:g} out of 10" in pages["58"]

    take(course, {"Fay Fox_58_assignsubmission_file/a.ipynb": answered(course, "write_brief")})
    marks, feedback, _ = uploads(course, "moodle")
    assert moodle_marks(marks) == {"moodle1@uni.example": 10, "moodle2@uni.example": part + 0.5}
    assert "for moodle2" in moodle_feedback(feedback)["58"]


def test_canvas_gets_anonymous_marks_when_the_names_are_shown(course, part):
    mark_by_hand(course, "anonymous-02-zx9qw", extra_credit=1)
    for name in ("dunndi_LATE_104_9004_a.ipynb", "LATE_anon_Zx9Qw_9004_a.ipynb"):
        assert take(course, {name: answered(course, "write_brief")}).unchanged == 1
        marks, *_ = uploads(course, "canvas")
        assert canvas_marks(marks)[1]["104"] == part + 1
        assert "zx9qw" not in (course.root / "grades.csv").read_text(encoding="utf-8")


@pytest.mark.parametrize("student", ["blackboard1", "brightspace1", "gradescope1", "github1"])
def test_the_other_platforms_get_marks_and_feedback_by_the_rosters_ids(course, part, student):
    write_report(course)
    assert [row[4] for row in rows_of(course.root / "grades.csv") if row[0] == student] == [f"{part:g}"]
    assert f"{part:g} out of 10" in (course.folder("feedback", LESSON, student) / f"{LESSON}.html").read_text(
        "utf-8"
    )


@pytest.mark.parametrize("why", ["held", "unmarked", "stale", "handed in again"])
def test_work_that_awaits_a_person_is_never_exported(course, why):
    assert main(["class", "report", str(course.root), "--for", "Canvas"]) == 0
    if why == "held":
        path = course.notebook("autograded", LESSON, "canvas1")
        notebook = load(path)
        checks = [
            cell["id"].removeprefix("check-") for cell in notebook["cells"] if cell["id"].startswith("check-")
        ]
        notebook["metadata"]["hubspoke"]["held"] = [
            {"checks": checks[:1], "line": "<b>exec(x)", "reason": "Odd."}
        ]
        save(path, notebook)
    elif why == "handed in again":
        take(course, {"quillada_101_9999_a.ipynb": answered(course, "gather")})
    else:
        mark_by_hand(course, "canvas1", needs_manual_grade=True, manual_score=1 if why == "stale" else None)
    marks, feedback, _ = uploads(course, "canvas")
    assert "101" not in canvas_marks(marks)[1] and "101" not in dict(canvas_comments(feedback).keys())
    (row,) = [row for row in rows_of(course.root / "grades.csv") if row[0] == "canvas1"]
    assert row[4] == row[-2] == "not graded"
    assert ("&lt;b&gt;exec(x)" in (course.root / "report.html").read_text(encoding="utf-8")) == (
        why == "held"
    )


def test_a_practice_lesson_gets_feedback_and_no_marks(course):
    with closing(sqlite3.connect(course.gradebook_file)) as database:
        database.executescript("UPDATE grade_cells SET max_score = 0; UPDATE grade SET auto_score = 0")
    marks, feedback, _ = uploads(course, "canvas")
    assert not marks.exists() and b"Practice, with no marks" in canvas_comments(feedback)["101", "9001"]
    assert "Who needs help (0)" in (course.root / "report.html").read_text(encoding="utf-8")
