"""The table in docs/objectives.md agrees with the course."""

import re
from pathlib import Path

import pytest

from hubspoke.course.outline import CAPSTONE, lessons
from hubspoke.lab.questions.bank import objectives

PAGE = Path(__file__).parents[2] / "docs" / "objectives.md"
TEXT = PAGE.read_text(encoding="utf-8")
ROWS = [[cell.strip() for cell in line.split("|")[1:-1]] for line in re.findall(r"(?m)^\| .*", TEXT)[1:]]
GENERAL = {"00_start", "11_practice_exam"}


def checks_in(cell):
    return set(re.findall(r"`(.+?)`", cell))


def test_every_objective_is_listed_in_order_with_its_lesson_and_a_check():
    assert [row[:2] for row in ROWS] == [
        [each.title, f"[{each.lesson}](../lessons/{each.lesson}.ipynb)"] for each in objectives().values()
    ]
    assert all(checks_in(row[2]) for row in ROWS)


@pytest.mark.parametrize(
    "lesson", [lesson for lesson in lessons() if lesson.name not in GENERAL], ids=lambda lesson: lesson.name
)
def test_the_page_lists_exactly_the_lessons_checks(lesson):
    if lesson.name == CAPSTONE:
        cells = [row[3] for row in ROWS]
    else:
        cells = [row[2] for row in ROWS if lesson.name in row[1]]
    assert checks_in(" ".join(cells)) == {check.id for check in lesson.checks}


def test_every_link_leads_somewhere():
    assert [link for link in re.findall(r"\]\((.+?)\)", TEXT) if not (PAGE.parent / link).exists()] == []
