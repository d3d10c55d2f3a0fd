"""Checks mark objectives, and the tables in the README and docs/objectives.md are fresh."""

import shutil

import pytest

from hubspoke.authoring import build
from hubspoke.authoring.tables import stale_pages
from hubspoke.course import paths
from hubspoke.course.outline import lessons, objectives

GENERAL = {"00_start", "11_practice_exam"}


def test_every_check_marks_an_objective_and_every_objective_is_marked():
    marked = {
        check.objective for lesson in lessons() if lesson.name not in GENERAL for check in lesson.checks
    }
    assert marked == set(objectives())
    for lesson in lessons():
        if lesson.objectives:
            assert {check.objective for check in lesson.checks} == {each.id for each in lesson.objectives}


def test_the_tables_are_fresh():
    assert list(stale_pages()) == []


@pytest.mark.parametrize(("name", "old"), [("README.md", "| Forks |"), ("docs/objectives.md", "`relay-log`")])
def test_the_build_notices_a_stale_table_and_writes_it_again(tmp_path, monkeypatch, name, old):
    page = shutil.copytree(paths.ROOT / "docs", tmp_path / "docs").parent / name
    fresh = (paths.ROOT / name).read_text(encoding="utf-8")
    page.write_text(fresh.replace(old, "edited"), encoding="utf-8")
    monkeypatch.setattr(paths, "LESSONS", tmp_path / "lessons")
    assert build.update_tables(check=True) == [f"{page.name} has a stale table. Run `hubspoke build`."]
    assert build.update_tables(check=False) == []
    assert page.read_text(encoding="utf-8") == fresh
