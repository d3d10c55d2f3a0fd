"""Changing an assignment, or hubspoke, when a class has marks."""

import pytest
from nbgrader.api import Gradebook
from nbgrader.plugins import CsvExportPlugin

from classroom.classes import FULL, cell_of, load, save
from hubspoke.classroom.folder import Course, bring_up_to_date
from hubspoke.classroom.report import write_report
from hubspoke.classroom.settings import configured
from marking.small_course import LESSON
from released.stored import contents, unzipped


@pytest.mark.confined
def test_a_test_can_be_added_and_removed_and_no_mark_by_hand_is_lost(new_class):
    school = new_class()
    school.hand_in("ada", school.answered)
    school.command("grade")
    with school.gradebook() as gradebook:
        gradebook.find_grade("answer", LESSON, LESSON, "ada").manual_score = 3
        gradebook.db.commit()
    path = school.root / "source" / LESSON / f"{LESSON}.ipynb"
    source = load(path)

    def release(*removed, status=0):
        save(path, source | {"cells": [cell for cell in source["cells"] if cell["id"] not in removed]})
        return school.nbgrader("generate_assignment", LESSON, "--force", status=status)

    halve = cell_of(source, "check-halve")
    marked = halve["metadata"]["nbgrader"] | {"grade_id": "mine", "points": 5}
    source["cells"].append(
        halve | {"id": "mine", "source": "assert double(50) == 100", "metadata": {"nbgrader": marked}}
    )
    assert "made by hand, so it cannot be removed" in release("check-answer", status=1)
    assert "is missing from release/" in school.command("report", status=2)

    release("check-halve")
    school.command("report")
    assert school.table()["ada"][LESSON] == "not graded"
    school.command("grade")
    school.command("report")
    row = school.table()["ada"]
    assert (row[LESSON], row["out_of"]) == (str(FULL - 1 - 8 + 5), str(FULL - 8 + 5))
    assert f"The same work had {FULL - 1} before" in (school.root / "report.html").read_text(encoding="utf-8")


def test_nbgraders_export_leaves_our_marks_alone_in_a_class_of_the_first_release(tmp_path, monkeypatch):
    course = Course.at(unzipped("class", tmp_path / "class"))
    before = course.config_file.read_bytes()
    bring_up_to_date(course)
    write_report(course)
    files = contents(course.root)
    bring_up_to_date(course)
    monkeypatch.chdir(course.root)
    with Gradebook(course.db_url) as gradebook:
        CsvExportPlugin(parent=configured(course)).export(gradebook)
    assert course.config_file.read_bytes().startswith(before)
    now = contents(course.root)
    assert {name for name in now if now[name] != files.get(name)} - {"gradebook.db"} == {
        "nbgrader-grades.csv"
    }
