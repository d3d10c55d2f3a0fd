"""The templates of the feedback and report pages. Everything put into them is escaped."""

import math
from functools import cache
from pathlib import Path

import jinja2

from hubspoke.course.display import prose
from hubspoke.course.templating import templates_beside

TEMPLATES = Path(__file__).with_name("templates")


def template(name: str) -> jinja2.Template:
    return _templates().get_template(name)


@cache
def _templates() -> jinja2.Environment:
    return templates_beside(
        __file__, number=number, prose=prose, duration=_duration, cell_name=_cell_name, markdown=_markdown
    )


def number(value: float) -> str:
    return f"{round(value, 2):g}"


def _duration(seconds: float) -> str:
    minutes = math.ceil(seconds / 60)
    if minutes < 120:
        return f"{minutes} min"
    return f"{minutes // 60} hours" if minutes < 48 * 60 else f"{minutes // (24 * 60)} days"


def _cell_name(grade_id: str) -> str:
    return grade_id.removeprefix("answer-").removeprefix("step-").replace("-", " ")


def _markdown(source: str) -> str:
    from hubspoke.classroom.markdown import to_html  # slow to import, and most pages have no comment

    return to_html(source)
