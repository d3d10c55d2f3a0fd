"""An instructor updates hubspoke in the middle of a term."""

import csv
import shutil
import subprocess
import sys

import pytest
from nbgrader.api import Gradebook

from released.stored import command, contents, unzipped

TOTALS = {
    ("student-a", "02_isolation"): 10,
    ("student-a", "09_capstone"): 22,  # 2 of them by hand
    ("student-b", "02_isolation"): 6,
    ("student-b", "11_practice_exam"): 2,
}
COLUMNS = ("02_isolation", "09_capstone", "11_practice_exam", "total", "out_of")
TABLE = {
    "student-a": ("10", "22", "", "32", "45"),
    "student-b": ("6", "", "2", "8", "45"),
    "student-c": ("not graded", "", "", "not graded", "45"),
    "student-d": ("", "", "", "", "45"),
}
COMMENT = "Say which call found the gap."


@pytest.fixture
def root(tmp_path):
    return unzipped("class", tmp_path / "class")


def totals(root):
    with Gradebook(f"sqlite:///{root / 'gradebook.db'}") as book:
        return {
            (student.id, submission.name): submission.score
            for student in book.students
            for submission in student.submissions
        }


def reported(root):
    for name in ("grades.csv", "report.html"):
        (root / name).unlink()
    command("class", "report", root)
    with (root / "grades.csv").open(encoding="utf-8-sig", newline="") as file:
        return {row["id"]: tuple(row[name] for name in COLUMNS) for row in csv.DictReader(file)}


def test_the_report_gives_the_same_marks_without_grading_again(root):
    assert reported(root) == TABLE
    assert totals(root) == TOTALS
    page = (root / "report.html").read_text(encoding="utf-8")
    assert "cut short" in page and "nobody/02_isolation.ipynb" in page


@pytest.mark.confined
def test_grading_again_gives_the_same_marks_and_keeps_those_made_by_hand(root):
    handed_in = contents(root / "submitted")
    shutil.rmtree(root / "feedback")
    assert "Graded: 4. Unchanged: 0. Not graded: 1." in command("class", "grade", root, "--force")
    assert totals(root) == TOTALS
    assert reported(root) == TABLE
    assert COMMENT in (root / "feedback/student-a/09_capstone/09_capstone.html").read_text(encoding="utf-8")
    assert contents(root / "submitted") == handed_in


@pytest.mark.confined
def test_a_late_hand_in_is_collected_and_graded_beside_the_others(root, tmp_path):
    learner = unzipped("learner", tmp_path / "learner")
    (tmp_path / "late" / "student-d").mkdir(parents=True)
    shutil.copy(learner / "09_capstone.ipynb", tmp_path / "late" / "student-d")
    command("class", "collect", root, tmp_path / "late")
    command("class", "grade", root)
    assert totals(root) == TOTALS | {("student-d", "09_capstone"): 20}


@pytest.mark.confined
def test_nbgrader_still_works_with_the_classs_own_settings(root):
    shutil.rmtree(root / "feedback")
    for step in ("autograde", "generate_feedback"):
        arguments = [step, "02_isolation", "--student=student-b", "--force"]
        subprocess.run([sys.executable, "-m", "nbgrader", *arguments], cwd=root, check=True)
    assert totals(root) == TOTALS
    assert (root / "feedback/student-b/02_isolation/02_isolation.html").is_file()
    arguments = ["generate_assignment", "02_isolation", "--force"]
    subprocess.run([sys.executable, "-m", "nbgrader", *arguments], cwd=root, check=True)
    assert "BEGIN SOLUTION" not in (root / "release/02_isolation/02_isolation.ipynb").read_text("utf-8")


def test_a_newer_lesson_can_be_added_and_the_marks_stay(root):
    command("class", "init", root, "--lessons", "16")
    assert (root / "release/16_shipping/16_shipping.ipynb").is_file()
    assert totals(root) == TOTALS
    assert reported(root) == {student: (*row[:-1], "61") for student, row in TABLE.items()}
