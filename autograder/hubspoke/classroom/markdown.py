"""Markdown that can run no script and load no picture, whoever wrote it."""

import re
from collections.abc import Sequence
from functools import cache
from typing import Any

from markdown_it import MarkdownIt
from markupsafe import Markup

_FOLD = "fold "


def to_html(source: str) -> Markup:
    return Markup(_parser().render(source))


def folded(title: str, text: str) -> str:
    """Markdown for a text that opens with a click, since HTML would be shown as it is written."""
    return fenced(text, _FOLD + " ".join(title.split()))


def fenced(text: str, info: str = "") -> str:
    fence = "~" * max(3, *(len(run) + 1 for run in re.findall("~*", text)))
    return f"{fence}{info}\n{text}\n{fence}"


@cache
def _parser() -> MarkdownIt:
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
