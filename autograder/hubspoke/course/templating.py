"""How every HTML template is filled in: each value is escaped, and a misspelt name is an error."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from jinja2 import Environment


def templates_beside(module_file: str, **filters: Callable[..., str]) -> "Environment":
    """Those in the folder `templates` beside a module."""
    import jinja2  # only now, because a check outside a notebook shows no HTML

    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(module_file).with_name("templates")),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.filters |= filters
    return environment
