"""A student's feedback page: marks, messages, comments and their own work, all as text."""

import json
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from hubspoke.classroom import evidence
from hubspoke.classroom.evidence import joined, output_text, verdicts_in
from hubspoke.classroom.fingerprint import digest
from hubspoke.classroom.hand_ins import MAX_CANDIDATES, SECRET, HandIn
from hubspoke.classroom.marks import Marks
from hubspoke.classroom.pages import template
from hubspoke.classroom.versions import given_sources
from hubspoke.course.outline import lesson_named
from hubspoke.marking.notebook_file import Notebook, grading, is_check
from hubspoke.whole_file import write_whole

MAX_CHARS = 20_000  # of one cell's source, and of its output


@dataclass(frozen=True)
class ShownAnswer:
    id: str
    source: str
    output: str


def page_path(hand_in: HandIn) -> Path:
    return hand_in.folder("feedback") / f"{hand_in.assignment}.html"


def feedback_page(hand_in: HandIn, notebook: Notebook | None, marks: Marks | None, problem: str = "") -> str:
    """The page for a graded notebook or, given a problem, for a hand-in that could not be graded."""
    lesson = lesson_named(hand_in.assignment)
    page = template("feedback.html").render(
        student=hand_in.student,
        lesson=lesson,
        titles={check.id: check.title for check in lesson.checks},
        problem=problem,
        **(_results(hand_in, notebook, marks) if notebook and marks else {}),
    )
    # A traceback may quote the check's cell, and so the seed.
    return page.replace(str(hand_in.course.settings["seed"]), "(hidden)")


def write_feedback(hand_in: HandIn, page: str) -> None:
    hand_in.copy_labels("feedback")
    write_copies(hand_in, page)
    write_whole(page_path(hand_in), page)


def write_copies(hand_in: HandIn, page: str) -> None:
    """`nbgrader fetch_feedback` asks for a page by the name of each notebook that the student submitted."""
    is_from_exchange = bool(hand_in.label(SECRET))
    notebooks = [
        path for path in hand_in.files if path.suffix == ".ipynb" and path.parent == hand_in.folder()
    ]
    for path in notebooks[:MAX_CANDIDATES] if is_from_exchange else []:
        if path.stem != hand_in.assignment:
            write_whole(page_path(hand_in).with_name(f"{path.stem}.html"), page)


def refresh_feedback(hand_in: HandIn, notebook: Notebook, marks: Marks) -> None:
    with suppress(FileNotFoundError), page_path(hand_in).open("rb") as page:
        if _made_from(hand_in, notebook, marks).encode() in page.read(1000):
            return
    write_feedback(hand_in, feedback_page(hand_in, notebook, marks))


def read_graded(hand_in: HandIn) -> Notebook:
    notebook: Notebook = json.loads(hand_in.graded_notebook.read_bytes())
    for cell in notebook["cells"]:
        cell["source"] = joined(cell["source"])
    return notebook


def _made_from(hand_in: HandIn, notebook: Notebook, marks: Marks) -> str:
    """A page carries this digest, which is much quicker to compare than the page is to make."""
    parts = (
        hand_in.student,
        marks,
        verdicts_in(notebook),
        notebook["metadata"].get("hubspoke", {}).get("held"),
    )
    return digest(hand_in.digest(), *hand_in.collected.get("notes", []), *map(repr, parts))


def _results(hand_in: HandIn, notebook: Notebook, marks: Marks) -> dict[str, object]:
    waiting = {name for hold in evidence.open_holds(notebook, marks) for name in hold.checks}
    waiting |= {name for name, score in marks.scores.items() if score.waiting}
    decided = sum(score.points for name, score in marks.scores.items() if name not in waiting)
    ids = [grading(cell).get("grade_id") for cell in notebook["cells"]]
    return {
        "made_from": _made_from(hand_in, notebook, marks),
        "marks": marks,
        "waiting": waiting,
        "decided": max(decided - marks.penalty, 0),
        "comments": {
            name: marks.comments[name] for name in (*ids, *marks.comments) if name in marks.comments
        },
        "notes": [*hand_in.collected.get("notes", []), *evidence.run_notes(notebook)],
        "verdicts": verdicts_in(notebook),
        "calls": {
            grading(cell)["grade_id"]: evidence.calls(cell) for cell in notebook["cells"] if is_check(cell)
        },
        "trace": evidence.trace(notebook),
        "work": list(_work(hand_in, notebook)),
    }


def _work(hand_in: HandIn, notebook: Notebook) -> Iterator[ShownAnswer]:
    """The answer cells, and any other that the student wrote or changed."""
    given = given_sources(hand_in.course, hand_in.assignment)
    for cell in notebook["cells"]:
        source, marked = cell["source"].strip(), grading(cell)
        if marked.get("solution") or not (marked.get("locked") or is_check(cell) or source in given):
            output = "\n".join(output_text(each).rstrip() for each in cell.get("outputs", []))
            yield ShownAnswer(marked.get("grade_id", ""), _shortened(source), _shortened(output))


def _shortened(text: str) -> str:
    return text if len(text) <= MAX_CHARS else f"{text[:MAX_CHARS].rstrip('0123456789')}\n(cut short here)"
