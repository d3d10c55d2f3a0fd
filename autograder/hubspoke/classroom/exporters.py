"""What the course's config plugs into `nbgrader autograde`, `generate_feedback` and Formgrader."""

from pathlib import Path
from typing import Any

import nbformat
from nbconvert.exporters import HTMLExporter, NotebookExporter

from hubspoke.classroom.feedback import feedback_page, read_graded, write_copies
from hubspoke.classroom.folder import Course
from hubspoke.classroom.hand_ins import HandIn
from hubspoke.classroom.markdown import to_html
from hubspoke.classroom.marks import read_marks
from hubspoke.course.outline import lessons
from hubspoke.marking.notebook_file import read_notebook
from hubspoke.marking.repair import repair


def expect_one_notebook(*, notebooks: list[str], **_: object) -> None:
    """nbgrader skips a notebook with another name. Give it the right one: HandInExporter finds the file."""
    path = Path(notebooks[0])
    if _is_lesson(path.parent.name):
        notebooks[:] = [str(path.with_name(f"{path.parent.name}.ipynb"))]


class HandInExporter(NotebookExporter):
    """Reads a hand-in as `class grade` does, and leaves the rest to nbgrader."""

    def from_filename(self, filename: str, resources: Any = None, **options: Any) -> Any:
        hand_in = _hand_in(self, resources)
        if not _is_lesson(hand_in.assignment) or Path(filename).resolve() == hand_in.graded_notebook:
            return super().from_filename(filename, resources, **options)
        release = read_notebook(hand_in.course.notebook("release", hand_in.assignment))
        notebook = repair(hand_in.read()[0], release)
        node = nbformat.from_dict(notebook)
        return self.from_notebook_node(node, resources, **options)  # type: ignore[no-untyped-call]


class FeedbackExporter(HTMLExporter):
    """Writes the page that `class grade` writes. nbgrader's own shows hidden tests and runs scripts."""

    def from_filename(self, filename: str, resources: Any = None, **options: Any) -> Any:
        hand_in = _hand_in(self, resources)
        if not _is_lesson(hand_in.assignment):
            return super().from_filename(filename, resources, **options)
        marks = read_marks(hand_in.course, hand_in.assignment, hand_in.student)[hand_in.student]
        page = feedback_page(hand_in, read_graded(hand_in), marks)
        write_copies(hand_in, page)
        return page, resources | {"output_extension": ".html"}


def inert_markdown(source: str) -> str:
    """For Formgrader, whose template ignores `sanitize_html` in markdown cells."""
    return str(to_html(source))


def _is_lesson(assignment: str) -> bool:
    return any(lesson.name == assignment for lesson in lessons())


def _hand_in(exporter: Any, resources: Any) -> HandIn:
    course = Course(Path(exporter.parent.coursedir.root).resolve())
    return HandIn(course, resources["nbgrader"]["student"], resources["nbgrader"]["assignment"])
