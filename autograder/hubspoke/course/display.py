"""Showing things in a notebook, or as plain text anywhere else."""

import os
import re
import sys
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from jinja2 import Environment
    from markupsafe import Markup


def shell() -> Any:
    """The running IPython shell, or None. Where there is none, IPython is not imported."""
    ipython = sys.modules.get("IPython")
    return ipython.get_ipython() if ipython else None


def is_marking() -> bool:
    return os.environ.get("HUBSPOKE_MARKING") == "1"


def notebook_folder() -> Path:
    """Where the kernel started, which is beside the notebook even after a change of directory."""
    return Path(getattr(shell(), "starting_dir", None) or Path.cwd())


def show(text: str, template: str, **values: Any) -> None:
    publish(rendered(text, template, **values))


def show_code(title: str, code: str) -> None:
    from pygments import highlight
    from pygments.formatters import HtmlFormatter
    from pygments.lexers import PythonLexer

    highlighted = highlight(code, PythonLexer(), HtmlFormatter(nowrap=True))
    show(f"{title}\n\n{code}", "code.html", title=title, highlighted=highlighted)


def rendered(text: str, template: str, **values: Any) -> dict[str, Any]:
    """By MIME type. The HTML is made only where it can be shown."""
    html = {"text/html": templates_beside(__file__).get_template(template).render(values)} if shell() else {}
    return {"text/plain": text, **html}


def publish(bundle: dict[str, Any]) -> None:
    if ipython := shell():
        ipython.display_pub.publish(bundle, {})
    else:
        encoding = getattr(sys.stdout, "encoding", None) or "utf-8"
        print(bundle["text/plain"].encode(encoding, "replace").decode(encoding))


@cache
def templates_beside(module_file: str, **filters: Callable[..., str]) -> "Environment":
    """The one Jinja environment, as it sees the folder `templates` beside a module. Filters are shared."""
    from jinja2 import FileSystemLoader

    _environment().filters |= filters
    return _environment().overlay(loader=FileSystemLoader(Path(module_file).with_name("templates")))


@cache
def _environment() -> "Environment":
    """Each value is escaped, and a misspelt name is an error."""
    import jinja2  # only now, because a check outside a notebook shows no HTML

    environment = jinja2.Environment(
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.filters["code_spans"] = _code_spans
    return environment


def _code_spans(text: str) -> "Markup":
    """Escaped, with what is in backticks as code."""
    from markupsafe import Markup, escape

    return Markup(re.sub(r"(?<!`)`([^`\n]+)`(?!`)", r"<code>\1</code>", str(escape(text))))
