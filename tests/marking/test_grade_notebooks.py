import json
import shutil

import pytest

from marking.small_course import LESSON, hubspoke


@pytest.fixture
def folder(course, tmp_path):
    text = (course / "solutions" / f"{LESSON}.ipynb").read_text(encoding="utf-8")
    # The outputs still say that every check passed.
    (tmp_path / "homework (1).ipynb").write_text(text.replace("6 * 7", "6 * 9"), encoding="utf-8-sig")
    shutil.copy(course / "lessons" / f"{LESSON}.ipynb", tmp_path)
    (tmp_path / "Untitled.ipynb").write_text('{"cells": []}', encoding="utf-8")
    return tmp_path


def test_a_folder_shows_what_failed_and_the_course_map(course, folder):
    graded = hubspoke("grade", folder, course=course)
    assert (graded.returncode, graded.stderr) == (1, "")
    assert "Expected 42, got 54" in graded.stdout and "Untitled" not in graded.stdout
    assert [" ".join(line.split()) for line in graded.stdout.splitlines()[-2:]] == [
        "01_sums 11 of 15 under way Sums",
        "Total 11 of 15",
    ]


def test_json_has_a_line_for_each_file_in_order(course, folder):
    (folder / "cut.ipynb").write_text('{"cells": [', encoding="utf-8")
    (folder / "nothing").mkdir()
    text = (folder / f"{LESSON}.ipynb").read_text(encoding="utf-8")
    (folder / "of a class.ipynb").write_text(text.replace("answer-halve", "class-cases"), encoding="utf-8")
    graded = hubspoke(
        "grade", "--json", ".", "gone.ipynb", "Untitled.ipynb", "nothing", course=course, cwd=folder
    )
    lines = [json.loads(line) for line in graded.stdout.splitlines()]
    assert graded.returncode == 2
    assert [(line["path"], line["score"]) for line in lines] == [
        (f"{LESSON}.ipynb", 0),
        ("cut.ipynb", None),
        ("homework (1).ipynb", 11),
        ("of a class.ipynb", None),
        ("gone.ipynb", None),
        ("Untitled.ipynb", None),
        ("nothing", None),
    ]
    assert "cut short" in lines[1]["error"] and "Traceback" not in graded.stderr


def test_the_seed_reaches_the_checks(course, tmp_path):
    text = (course / "solutions" / f"{LESSON}.ipynb").read_text(encoding="utf-8")
    (tmp_path / "mine.ipynb").write_text(text.replace("number * 2", "min(number * 2, 14)"), encoding="utf-8")
    assert hubspoke("grade", tmp_path / "mine.ipynb", course=course).returncode == 0
    assert hubspoke("grade", tmp_path / "mine.ipynb", "--seed=3", course=course).returncode == 1
