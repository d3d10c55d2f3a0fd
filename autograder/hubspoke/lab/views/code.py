"""The source of something that the course provides."""

import inspect
from typing import Any

from hubspoke.course import display


def show_code(*provided: Any) -> None:
    """Show how these functions or classes are written."""
    title = f"The code of {' and '.join(each.__name__ for each in provided)}"
    display.show_code(title, "\n\n".join(map(inspect.getsource, provided)))
