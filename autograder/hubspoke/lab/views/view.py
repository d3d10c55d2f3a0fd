"""A piece of notebook output, the templates that its HTML comes from, and its colours."""

from base64 import b64encode
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from markupsafe import Markup

from hubspoke.course.display import templates_beside

if TYPE_CHECKING:
    from jinja2 import Environment
    from markdown_it import MarkdownIt

# Okabe and Ito's colour-blind-safe colours, and what each one means in the course.
COLOURS = {
    "blue": "#0072b2",
    "orange": "#e69f00",
    "green": "#009e73",
    "red": "#d55e00",
    "purple": "#cc79a7",
    "sky": "#56b4e9",
    "grey": "#8a8a8a",
}

HUB = COLOURS["blue"]
SPOKE = COLOURS["orange"]
ERROR = COLOURS["red"]
GOOD = COLOURS["green"]

TEMPLATES = Path(__file__).with_name("templates")


@dataclass(frozen=True, repr=False)
class View:
    html: str
    text: str

    def _repr_html_(self) -> str:
        return self.html

    def __repr__(self) -> str:
        return self.text

    def show(self) -> None:
        from IPython.display import display

        display(self)


def render(template: str, **values: Any) -> str:
    """Fill in a template. Every value is escaped."""
    return _environment().get_template(template).render(values)


def page(template: str, text: str, /, **values: Any) -> View:
    return View(render("frame.html", content=template, **values), text)


def note_view(text: str) -> View:
    return page("note.html", text, text=text)


def svg_address(svg: str) -> str:
    """JupyterLab strips an <svg> from an untrusted notebook, but keeps an <img> that holds one."""
    return "data:image/svg+xml;base64," + b64encode(svg.encode()).decode()


def dollars(cost: float) -> str:
    return f"${cost:,.2f}" if cost >= 1 else f"${cost:.4f}" if cost >= 0.001 or not cost else f"${cost:.5f}"


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def listed(items: Iterable[object]) -> str:
    """As in "a, b and c"."""
    words = [str(item) for item in items]
    return " and ".join(filter(None, (", ".join(words[:-1]), *words[-1:])))


def clipped(text: str, length: int) -> str:
    line = " ".join(text[: 4 * length].split())
    return line if len(line) <= length else line[: length - 1].rstrip() + "…"


@cache
def _environment() -> "Environment":
    environment = templates_beside(
        __file__, dollars=dollars, counted=counted, listed=listed, prose=_prose, phrase=_phrase
    )
    environment.globals |= {"HUB": HUB, "SPOKE": SPOKE, "ERROR": ERROR, "GOOD": GOOD}
    return environment


@cache
def _markdown() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    # No HTML, links or images: a model's text must not load or run anything.
    markdown = MarkdownIt("zero", {"breaks": True})
    markdown.enable(["backticks", "emphasis", "fence", "heading", "list", "newline"])
    # A real heading would turn up in the notebook's table of contents.
    markdown.add_render_rule("heading_open", lambda *_: "<p><b>")
    markdown.add_render_rule("heading_close", lambda *_: "</b></p>")
    return markdown


def _prose(text: str) -> Markup:
    return Markup(_markdown().render(text))


def _phrase(text: str) -> Markup:
    return Markup(_markdown().renderInline(text))
