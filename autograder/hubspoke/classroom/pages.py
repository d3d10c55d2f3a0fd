"""The feedback and report pages, and the Markdown in them and in Formgrader. Everything is escaped."""

import math
import re
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

import jinja2
from markupsafe import Markup

from hubspoke.course.display import templates_beside

TEMPLATES = Path(__file__).with_name("templates")
_FOLD = "fold "


def template(name: str) -> jinja2.Template:
    filters = {"number": number, "duration": _duration, "cell_name": _cell_name, "markdown": to_html}
    return templates_beside(__file__, **filters).get_template(name)


def number(value: float) -> str:
    return f"{round(value, 2):g}"


def _duration(seconds: float) -> str:
    minutes = math.ceil(seconds / 60)
    if minutes < 120:
        return f"{minutes} min"
    return f"{minutes // 60} hours" if minutes < 48 * 60 else f"{minutes // (24 * 60)} days"


def _cell_name(grade_id: str) -> str:
    return grade_id.removeprefix("answer-").removeprefix("step-").replace("-", " ")


def to_html(source: str) -> Markup:
    """Markdown that can run no script and load no picture, whoever wrote it."""
    return Markup(_parser().render(source))


def folded(title: str, text: str) -> str:
    """Markdown for a text that opens with a click, since HTML would be shown as it is written."""
    return fenced(text, _FOLD + " ".join(title.split()))


def fenced(text: str, info: str = "") -> str:
    fence = "~" * max(3, *(len(run) + 1 for run in re.findall("~*", text)))
    return f"{fence}{info}\n{text}\n{fence}"


@cache
def _parser() -> Any:
    from markdown_it import MarkdownIt  # slow to import, and most pages have no comment

    parser = MarkdownIt("js-default").disable("image")
    parser.add_render_rule("fence", _fence)
    return parser


def _fence(renderer: Any, tokens: Sequence[Any], at: int, options: Any, environment: Any) -> str:
    token = tokens[at]
    if not token.info.startswith(_FOLD):
        return str(renderer.fence(tokens, at, options, environment))
    html = Markup(
        '<details><summary style="display: list-item; cursor: pointer">{}</summary>'
        '<pre style="white-space: pre-wrap; word-break: normal">{}</pre></details>'
    )
    return str(html.format(token.info.removeprefix(_FOLD), token.content))
