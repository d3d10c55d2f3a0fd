"""How `hubspoke grade` words its results."""

import textwrap
from collections.abc import Mapping, Sequence
from dataclasses import asdict

from hubspoke.course.outline import Lesson
from hubspoke.marking.notebook_file import Unreadable
from hubspoke.marking.results import MarkedHandIn

STATUS_WIDTH = len("not started")


def record(path: str, result: MarkedHandIn | Unreadable) -> dict[str, object]:
    """A file that could not be graded has no score, which is not the same as a score of zero."""
    if isinstance(result, Unreadable):
        return {"path": path, "score": None, "max_score": None, "checks": [], "error": str(result)}
    checks = [asdict(mark) for mark in result.marks]
    notes = {"notes": list(result.notes)} if result.notes else {}
    return {"path": path, "score": result.score, "max_score": result.max_score, "checks": checks, **notes}


def details(path: str, result: MarkedHandIn | Unreadable) -> str:
    if isinstance(result, Unreadable):
        return _printable(f"{path}: not graded. {result}")
    lines = [f"{path}: {result.score:g} of {result.max_score:g} points"]
    for mark in result.marks:
        lines.append(f"  {mark.status.replace('-', ' '):{STATUS_WIDTH}}  {mark.id}")
        if mark.status in ("failed", "held") or (mark.status == "blocked" and not _has_failed(result)):
            lines.append(textwrap.indent(mark.message, " " * (STATUS_WIDTH + 6)))
    return _printable("\n".join([*lines, *(f"  Note: {note}" for note in result.notes)]))


def needs_attention(result: MarkedHandIn) -> bool:
    return bool(result.notes) or any(mark.status in ("failed", "blocked", "held") for mark in result.marks)


def course_map(lessons: Sequence[Lesson], results: Mapping[Lesson, MarkedHandIn]) -> str:
    width = max(len(lesson.name) for lesson in lessons)
    lines = []
    for lesson in lessons:
        result = results.get(lesson)
        marks = f"{result.score if result else 0:g} of {lesson.points}"
        lines.append(
            f"{lesson.name:{width}}  {marks:>10}  {_progress(result):{STATUS_WIDTH}}  {lesson.title}"
        )
    total = f"{sum(result.score for result in results.values()):g} of {sum(each.points for each in lessons)}"
    return "\n".join([*lines, f"{'Total':{width}}  {total:>10}"])


def _progress(result: MarkedHandIn | None) -> str:
    if result is None:
        return "no notebook"
    statuses = {mark.status for mark in result.marks}
    if statuses <= {"passed"}:
        return "finished"
    return "not started" if statuses == {"not-started"} else "under way"


def _has_failed(result: MarkedHandIn) -> bool:
    return any(mark.status == "failed" for mark in result.marks)


def _printable(text: str) -> str:
    """Messages quote the hand-in, and a terminal obeys control characters."""
    return "".join(character if character.isprintable() or character == "\n" else " " for character in text)
