"""A whole round through nbgrader's own exchange, with the instructor and two students as separate users."""

import os
import shutil
import tempfile
from dataclasses import replace
from functools import partial
from pathlib import Path

import pytest

from classroom.classes import FULL, save, with_answer
from marking.small_course import LESSON

pytestmark = pytest.mark.confined


@pytest.fixture
def machine():
    """Unlike tmp_path, a folder that every user can enter."""
    if os.geteuid():
        pytest.skip("only root can act as other users")
    with tempfile.TemporaryDirectory() as folder:
        os.chmod(folder, 0o755)
        yield Path(folder)


def test_release_fetch_submit_collect_grade_and_feedback(new_class, machine):
    from classroom.as_users import as_user, exchange, give  # needs a system with users

    school = new_class()
    school = replace(school, root=shutil.copytree(school.root, machine / "teacher"))
    (machine / "exchange").mkdir()
    (machine / "exchange").chmod(0o777)
    shared = f"c.Exchange.root = {str(machine / 'exchange')!r}\n"
    with (school.root / "nbgrader_config.py").open("a", encoding="utf-8") as config:
        config.write(shared)
    give(school.root, "teacher")
    exchange("teacher", school.root, "ReleaseAssignment", LESSON)

    answers = {"ada": (f"{LESSON}.ipynb", "answer = 41"), "bo": ("my [own] name.ipynb", "answer = 42")}
    for student, (name, answer) in answers.items():
        home = machine / student
        own = f"c.CourseDirectory.course_id = 'class'\nc.Exchange.cache = {str(home / 'cache')!r}\n"
        save(home / "nbgrader_config.py", (shared + own).encode())
        give(home, student)
        exchange(student, home, "FetchAssignment", LESSON)
        fetched = home / LESSON / f"{LESSON}.ipynb"
        assert "NotStarted" in fetched.read_text(encoding="utf-8")
        save(fetched.rename(fetched.with_name(name)), with_answer(school.answered, "answer", answer))
        exchange(student, home, "Submit", LESSON)

    exchange("teacher", school.root, "Collect", LESSON)
    school.hand_in("by-email", school.answered)  # has no timestamp or secret, and must not stop the release
    school.command("grade")  # as the user who can start this Python
    give(school.root, "teacher")
    exchange("teacher", school.root, "ReleaseFeedback", LESSON)
    assert school.totals() == {"ada": FULL - 4, "bo": FULL, "by-email": FULL}

    for student, words in (("ada", "Expected 42, got 41."), ("bo", f"{FULL} out of {FULL}")):
        exchange(student, machine / student, "FetchFeedback", LESSON)
        (page,) = (machine / student).glob(f"{LESSON}/feedback/*/*.html")
        assert words in page.read_text(encoding="utf-8") and f"for {student}<" in page.read_text(
            encoding="utf-8"
        )
    places = {"outbound": True, "inbound": False, "feedback": False, "../../teacher": False}
    for place, is_open in places.items():
        assert (
            as_user("bo", machine / "bo", partial(os.listdir, machine / "exchange/class" / place)) == is_open
        )


def test_an_instructors_own_assignment_is_left_to_nbgrader_in_a_confined_kernel(new_class):
    school = new_class()
    notebook = with_answer(school.worked, "answer", "answer = 'private'")
    del notebook["metadata"]["hubspoke"]
    save(school.root / "source" / "own" / "sheet.ipynb", notebook)
    school.nbgrader("generate_assignment", "own")
    assert "private" not in (school.root / "release" / "own" / "sheet.ipynb").read_text(encoding="utf-8")
    confined = f"try: open({str(school.root / 'gradebook.db')!r})\nexcept PermissionError: answer = 42"
    save(school.root / "submitted/ada/own/sheet.ipynb", with_answer(school.worked, "answer", confined))
    assert "Not graded: 0." in school.command("grade")
    school.nbgrader("autograde", "own")
    school.nbgrader("generate_feedback", "own")
    assert "15.0 / 15.0" in (school.root / "feedback/ada/own/sheet.html").read_text(encoding="utf-8")
