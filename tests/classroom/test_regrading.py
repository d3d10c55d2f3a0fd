"""Grading again: after a change, after marks by hand, after a kill."""

import time
from datetime import datetime, timedelta

import pytest

from classroom.classes import FULL, save, with_answer
from marking.small_course import LESSON

pytestmark = pytest.mark.confined


def test_only_changes_are_graded_and_marks_by_hand_are_kept(new_class):
    school = new_class()
    school.hand_in("ada", school.answered)
    school.hand_in("bo", with_answer(school.answered, "answer", "answer = 41"))
    assert "Graded: 2. Unchanged: 0." in school.command("grade")

    with school.gradebook() as gradebook:
        gradebook.find_grade("answer", LESSON, LESSON, "bo").manual_score = 3
        gradebook.find_grade("halve", LESSON, LESSON, "ada").extra_credit = 0.5
        gradebook.find_comment("answer-answer", LESSON, LESSON, "bo").manual_comment = "Off by <one>."
        gradebook.db.commit()
    assert "Graded: 0. Unchanged: 2." in school.command("grade")
    assert "14 out of 15" in school.feedback("bo") and "Off by &lt;one&gt;." in school.feedback("bo")

    school.hand_in("bo", with_answer(school.released, "answer", "answer = 40"))
    school.command("report")
    assert school.table()["bo"][LESSON] == "not graded"
    assert "Graded: 1. Unchanged: 1." in school.command("grade")
    assert school.totals() == {"ada": FULL + 0.5, "bo": 3}
    assert "Off by &lt;one&gt;." in school.feedback("bo")
    school.command("report")
    assert {name: row[LESSON] for name, row in school.table().items()} == {"ada": "15.5", "bo": "not graded"}
    assert "Your mark is for an earlier hand-in" in (school.root / "report.html").read_text(encoding="utf-8")


def test_late_penalties_follow_due_dates_and_extensions(new_class):
    school = new_class()
    with (school.root / "nbgrader_config.py").open("a", encoding="utf-8") as config:
        config.write('c.LateSubmissionPlugin.penalty_method = "zero"\n')
    with school.gradebook() as gradebook:
        gradebook.update_or_create_assignment(LESSON, duedate=datetime(2027, 3, 1, 12))
    for student, moment in (("early", "2027-03-01 13:00:00 +02:00"), ("late", "2027-03-01 13:00:00 UTC")):
        save(school.hand_in(student, school.answered).with_name("timestamp.txt"), moment.encode())
    school.command("grade")
    assert "15 out of 15" in school.feedback("early")
    assert "0 out of 15" in school.feedback("late") and "late penalty of 15" in school.feedback("late")

    with school.gradebook() as gradebook:
        gradebook.find_grade("halve", LESSON, LESSON, "late").extra_credit = 1
        gradebook.db.commit()
    school.command("report")
    assert school.table()["late"][LESSON] == "not graded"  # and not the 1 that the old penalty would leave

    with school.gradebook() as gradebook:
        gradebook.find_submission(LESSON, "late").extension = timedelta(hours=2)
        gradebook.db.commit()
    assert "Graded: 1. Unchanged: 1." in school.command("grade")
    assert "16 out of 15" in school.feedback("late")


def test_a_killed_run_loses_nothing(new_class):
    school, students = new_class(), [f"s{number:02}" for number in range(40)]
    for student in students:
        school.hand_in(student, school.answered)
    with school.start("-m", "hubspoke", "class", "grade", ".") as process:
        while process.poll() is None and len(list(school.root.glob(".hubspoke/graded/*/*.json"))) < 3:
            time.sleep(0.005)
        process.kill()
    so_far = school.totals()
    assert 3 <= len(so_far) < len(students) and set(so_far.values()) == {FULL}
    assert "Unchanged: 0." not in school.command("grade")
    assert school.totals() == dict.fromkeys(students, FULL)
    assert all("15 out of 15" in school.feedback(student) for student in students)
