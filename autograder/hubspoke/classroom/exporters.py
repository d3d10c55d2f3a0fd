"""What the course's config plugs into `nbgrader autograde`, `generate_feedback` and Formgrader."""

import os
import tempfile
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, NoReturn

from nbconvert.exporters import HTMLExporter, NotebookExporter
from nbgrader.utils import rmtree

from hubspoke.classroom import grade
from hubspoke.classroom.feedback import feedback_page, read_graded, write_copies
from hubspoke.classroom.fingerprint import fingerprint
from hubspoke.classroom.folder import Course
from hubspoke.classroom.gradebook import Scribe, open_gradebook
from hubspoke.classroom.hand_ins import HandIn
from hubspoke.classroom.kernel_manager import require_confinement
from hubspoke.classroom.marks import read_marks
from hubspoke.classroom.pages import to_html
from hubspoke.classroom.results import Inputs, recorded_problem
from hubspoke.course.errors import CommandError
from hubspoke.course.outline import lessons
from hubspoke.marking.limits import MB, Limits
from hubspoke.marking.notebook_file import Unreadable
from hubspoke.marking.runner import Runner


def expect_one_notebook(*, notebooks: list[str], **_: object) -> None:
    """nbgrader skips a notebook with another name. Give it the right one: HandInExporter finds the file."""
    path = Path(notebooks[0])
    if _is_lesson(path.parent.name):
        notebooks[:] = [str(path.with_name(f"{path.parent.name}.ipynb"))]
        _require_room()


def _require_room() -> None:
    """nbgrader writes to the gradebook next. On a full disk it would give a traceback for each student."""
    try:
        with tempfile.TemporaryFile(dir=os.curdir) as file:  # nbgrader works in the class's folder
            file.write(bytes(MB))
    except OSError as error:
        raise SystemExit(f"Grading stopped: cannot write in {os.getcwd()}: {error.strerror}.") from None


class HandInExporter(NotebookExporter):
    """Marks a lesson as `class grade` does. nbgrader asks twice, to sanitise and then to run."""

    _runner: Runner | None = None

    def from_filename(self, filename: str, resources: Any = None, **options: Any) -> Any:
        hand_in = _hand_in(self, resources)
        if not _is_lesson(hand_in.assignment):
            return super().from_filename(filename, resources, **options)
        if Path(filename).resolve() != hand_in.graded_notebook:
            try:
                self._grade(hand_in)
            except KeyboardInterrupt:
                self._stop(hand_in, 130)
            except Unreadable:  # this hand-in's alone, so nbgrader goes on to the next
                raise
            except (CommandError, OSError) as error:
                self._stop(hand_in, f"Grading stopped: {error}")
            finally:
                if self._runner and Path(max(self.parent.assignments)).resolve() == hand_in.folder():  # type: ignore[union-attr]
                    self._runner.close()  # Formgrader's server lives on
        return hand_in.graded_notebook.read_text(encoding="utf-8"), resources | {"output_extension": ".ipynb"}

    def _stop(self, hand_in: HandIn, status: int | str) -> NoReturn:
        """Only an exit stops nbgrader, and it would take a folder that was left here for a graded hand-in."""
        if self._runner:
            self._runner.close()
        with suppress(FileNotFoundError):
            rmtree(str(hand_in.folder("autograded")))
        raise SystemExit(status) from None

    def _grade(self, hand_in: HandIn) -> None:
        course, confined = hand_in.course, self.config.ConfinedKernelManager.get("confined", True)
        if confined:
            require_confinement()
        runner = self._runner = self._runner or grade.runner_for(course, Limits(), confined=confined)
        inputs = Inputs(fingerprint(course, hand_in.assignment), hand_in.digest())
        with open_gradebook(course) as gradebook:
            scribe = Scribe(course, gradebook)
            marking = partial(grade.mark, hand_in, scribe.master(hand_in.assignment), runner)
            if not (result := grade.save(hand_in, inputs, marking, scribe, feedback=False)):
                raise Unreadable(f"Not graded. {recorded_problem(hand_in)}")
        for hold in result.holds:
            self.log.warning("Held for you to mark: %s. %s", ", ".join(hold.checks), hold.reason)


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
