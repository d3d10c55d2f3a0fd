"""Showing things in a notebook, or as plain text anywhere else."""

import os
import re
import sys
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from hubspoke.course.templating import templates_beside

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
    html = {"text/html": templates().get_template(template).render(values)} if shell() else {}
    return {"text/plain": text, **html}


def publish(bundle: dict[str, Any]) -> None:
    if ipython := shell():
        ipython.display_pub.publish(bundle, {})
    else:
        encoding = getattr(sys.stdout, "encoding", None) or "utf-8"
        print(bundle["text/plain"].encode(encoding, "replace").decode(encoding))


def prose(text: str) -> "Markup":
    """Escaped, with what is in backticks as code."""
    from markupsafe import Markup, escape

    return Markup(re.sub(r"(?<!`)`([^`\n]+)`(?!`)", r"<code>\1</code>", str(escape(text))))


@cache
def templates() -> "Environment":
    return templates_beside(__file__, prose=prose)
