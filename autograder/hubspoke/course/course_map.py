"""The lessons with the learner's progress, as a table of links."""

from os import PathLike
from pathlib import Path

from hubspoke.course import display
from hubspoke.course.progress import LABELS, progress


def course_map(folder: str | PathLike[str] | None = None) -> None:
    """Show every lesson and the points earned in it so far."""
    home = Path(folder) if folder else display.notebook_folder()
    rows = progress(home)
    total = f"{sum(row.points for row in rows)} of {sum(row.lesson.points for row in rows)} points"
    lines = [
        f"{row.lesson.name:<22}{row.points:>3} of {row.lesson.points:<3} {row.lesson.title}" for row in rows
    ]
    display.show(
        "\n".join([*lines, total]),
        "course_map.html",
        rows=rows,
        total=total,
        labels=LABELS,
        upcoming=next((row for row in rows if not row.finished), None),
    )
