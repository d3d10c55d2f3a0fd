"""Answers written from the lessons alone: right ones in other styles, and plausible wrong ones."""

import tomllib
from functools import cache
from pathlib import Path

import pytest

from hubspoke.course.outline import exercise_named
from one_mistake import assert_fails_once, assert_passes
from worked import worked

ANSWERS = tomllib.loads(Path(__file__).with_name("other_answers.toml").read_text(encoding="utf-8"))
lesson = cache(worked)


@pytest.mark.parametrize(("name", "style"), [(name, style) for name in ANSWERS for style in ANSWERS[name]])
def test_it_gets_the_right_verdict(name, style, request):
    answer, notebook = ANSWERS[name][style], dict(vars(lesson(exercise_named(name).lesson)))
    exec(answer["code"], notebook)
    exercise = None if callable(notebook[name]) else name
    if "misread" in answer:
        request.applymarker(pytest.mark.xfail(reason=f"The offline model misreads {answer['misread']}"))
    if "told" in answer:
        assert_fails_once(notebook[name], answer["told"], exercise=exercise)
    else:
        assert_passes(notebook[name], exercise=exercise)
