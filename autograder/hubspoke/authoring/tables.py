"""The tables in the README and the docs that are written from the lessons' outlines."""

import re
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from hubspoke.course import outline, paths
from hubspoke.course.errors import CommandError
from hubspoke.course.outline import Lesson, Objective

_BEGIN, _END = "<!-- `hubspoke build` writes this table. -->", "<!-- End of the table. -->"
_TABLE = re.compile(f"{re.escape(_BEGIN)}.*?{re.escape(_END)}", re.DOTALL)


def stale_pages() -> dict[Path, str]:
    """Each page whose table differs from the outlines, with the text that it should have."""
    tables: dict[str, Callable[[], Iterator[str]]] = {
        "README.md": _lessons,
        "docs/objectives.md": _objectives,
    }
    stale = {}
    for name, rows in tables.items():
        if (page := paths.LESSONS.parent / name).is_file():  # a wheel has no pages
            text = page.read_text(encoding="utf-8")
            if not (old := _TABLE.search(text)):
                raise CommandError(f"{name} needs the lines {_BEGIN} and {_END} around its table.")
            if (new := "\n".join([_BEGIN, "", *rows(), "", _END])) != old[0]:
                stale[page] = text.replace(old[0], new)
    return stale


def _lessons() -> Iterator[str]:
    yield from _head("#", "Lesson", "What you do", "Minutes")
    for lesson in outline.lessons():
        link = f"[{lesson.name.partition('_')[0]}](lessons/{lesson.name}.ipynb)"
        yield _row([link, lesson.title, lesson.summary, str(lesson.minutes)])


def _objectives() -> Iterator[str]:
    yield from _head("Objective", "Lesson", "Checks in that lesson", "Checks in the capstone")
    capstone = outline.lesson_named(outline.CAPSTONE)
    for lesson in outline.lessons():
        link = f"[{lesson.name}](../lessons/{lesson.name}.ipynb)"
        for objective in lesson.objectives:
            yield _row([objective.title, link, _checks(lesson, objective), _checks(capstone, objective)])


def _checks(lesson: Lesson, objective: Objective) -> str:
    return ", ".join(f"`{check.id}`" for check in lesson.checks if check.objective == objective.id)


def _head(*titles: str) -> list[str]:
    return [_row(titles), "|" + "---|" * len(titles)]


def _row(cells: Iterable[str]) -> str:
    return "| " + " | ".join(cell.replace("|", r"\|") for cell in cells) + " |"
