"""The lessons' text follows the course's rules, and is Markdown that JupyterLab draws as it was meant."""

import re
from itertools import pairwise

import nbformat
import pytest

from hubspoke.course import paths
from hubspoke.course.outline import lesson_named, lessons
from notebooks.study_time import LABEL, minutes_for

every_lesson = pytest.mark.parametrize("lesson", [lesson.name for lesson in lessons()])


def cells(lesson):
    return nbformat.read(paths.LESSONS / f"{lesson}.ipynb", as_version=4).cells


def bullets(text):
    return re.findall(r"(?m)^- ", text)


def paragraphs(lesson):
    text = "\n\n".join(cell.source for cell in cells(lesson) if cell.cell_type == "markdown")
    return re.sub(r"```.*?```|`[^`]*`", "code", text, flags=re.DOTALL).split("\n\n")


@every_lesson
def test_no_table_row_is_wrapped(lesson):
    rows = [row for table in paragraphs(lesson) if table.startswith("|") for row in table.splitlines()]
    assert [row for row in rows if not (row.startswith("|") and row.endswith("|"))] == []


@every_lesson
def test_no_prices_are_taken_for_maths(lesson):
    assert [paragraph for paragraph in paragraphs(lesson) if paragraph.count("$") > 1] == []


@pytest.mark.parametrize(("lesson", "following"), list(pairwise(lesson.name for lesson in lessons())))
def test_a_lesson_ends_with_a_link_to_the_next(lesson, following):
    assert f"]({following}.ipynb)" in paragraphs(lesson)[-1]


@every_lesson
def test_a_lesson_opens_with_its_time_and_what_the_learner_will_be_able_to_do(lesson):
    _, time, promise, abilities, *_ = paragraphs(lesson)
    assert time == f"*About {lesson_named(lesson).minutes} minutes. No API key needed.*"
    assert promise == "After this lesson you will be able to:"
    assert 2 <= len(bullets(abilities)) <= 4


@every_lesson
def test_a_lesson_closes_with_a_recap_of_three_points(lesson):
    _, heading, recap = cells(lesson)[-1].source.partition("## Recap")
    assert heading and len(bullets(recap)) == 3


@every_lesson
def test_the_time_includes_the_reading_the_exercises_and_the_questions(lesson):
    minutes, needed = lesson_named(lesson).minutes, minutes_for(cells(lesson))
    assert needed <= minutes <= needed + 15 and minutes % 5 == 0


@every_lesson
def test_every_exercise_says_how_long_it_takes(lesson):
    assert len(LABEL.findall("\n".join(paragraphs(lesson)))) >= len(lesson_named(lesson).exercises)


@pytest.mark.parametrize(
    "exercise",
    [each for lesson in lessons() for each in lesson.exercises if each.optional],
    ids=lambda e: e.name,
)
def test_an_optional_exercise_says_so_and_nothing_else_needs_it(exercise):
    text = " ".join(" ".join(paragraphs(exercise.lesson)).split())
    assert "(optional)" in text and f"It still counts for {exercise.points} point" in text
    given = (
        c.source for c in cells(exercise.lesson) if c.cell_type == "code" and "nbgrader" not in c.metadata
    )
    assert [source for source in given if re.search(rf"\b{exercise.name}\b", source)] == []
