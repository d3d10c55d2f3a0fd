"""`class report --for`: each lesson's final marks and feedback, as a learning platform imports them.

A student whose mark is not final has no row, since a blank would erase a mark that the platform has.
"""

import csv
import io
import json
import zipfile
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path, PurePosixPath

from hubspoke.classroom.feedback import feedback_page, page_path
from hubspoke.classroom.folder import Course
from hubspoke.classroom.overview import Assignment, Overview
from hubspoke.classroom.pages import number
from hubspoke.classroom.standing import NOT_YET_GRADED, Standing
from hubspoke.marking.notebook_file import new_cell
from hubspoke.whole_file import write_whole


@dataclass(frozen=True)
class Sheet:
    """Marks for one lesson."""

    heading: list[list[str]]
    rows: dict[str, list[str | None]]  # by student
    where: str  # on the platform, it is uploaded


@dataclass(frozen=True)
class Platform:
    name: str
    sheet: Callable[[Assignment, list[Standing]], Sheet]
    feedback: Callable[[Standing, bytes], tuple[str, bytes]]  # a page's name and content in the zip
    where_feedback: str


def write_uploads(course: Course, facts: Overview, platform_name: str) -> list[str]:
    """Returns what to tell the instructor."""
    platform, told = PLATFORMS[platform_name], []
    for assignment in (each for each in facts.assignments if each.standings):
        stem = course.root / "upload" / f"{assignment.lesson.name}-{platform_name}"
        told += _write_marks(platform, assignment, Path(f"{stem}.csv"))
        told += _write_feedback(platform, assignment, Path(f"{stem}-feedback.zip"))
    return told or [f"Nothing has been handed in, so there is nothing for {platform.name}."]


def _write_marks(platform: Platform, assignment: Assignment, path: Path) -> list[str]:
    final = [each for each in assignment.standings.values() if each.final is not None and assignment.out_of]
    sheet, told = platform.sheet(assignment, final), []
    path.unlink(missing_ok=True)  # or one from an earlier report would pass for today's
    if sheet.rows:
        write_whole(path, to_csv([*sheet.heading, *sheet.rows.values()]))
        told.append(f"Wrote {path} (marks: {len(sheet.rows)}). Upload it in {sheet.where}.")
    left_out = [each.person for each in final if each.person.id not in sheet.rows]
    if any(person.is_anonymous for person in left_out):
        told.append(
            f"{assignment.lesson.name}: {platform.name} imports no marks while the names are hidden. "
            "When it shows them, download and collect again. Your marks and comments are kept."
        )
    if unknown := [person.id for person in left_out if not person.is_anonymous]:
        told.append(
            f"{assignment.lesson.name}: no marks for {', '.join(unknown)}, whom {platform.name} could not "
            f"identify. Give `class init --roster` the class list from {platform.name}."
        )
    return told


def _write_feedback(platform: Platform, assignment: Assignment, path: Path) -> list[str]:
    ready = list(filter(_has_feedback, assignment.standings.values()))
    ours = [each for each in ready if each.sender.get("platform") == platform.name]
    told = []
    path.unlink(missing_ok=True)
    if ours:
        write_whole(path, _zipped(platform.feedback(each, _page(each)) for each in ours))
        told.append(f"Wrote {path} (students: {len(ours)}). Upload it in {platform.where_feedback}.")
    if others := [each.person.id for each in ready if each.sender.get("platform") != platform.name]:
        told.append(
            f"{assignment.lesson.name}: no feedback for {', '.join(others)}, whose work was not collected "
            f"from {platform.name}. Collect its download again, or send their pages from feedback/."
        )
    return told


def _has_feedback(standing: Standing) -> bool:
    """A student whose file cannot be read needs to be told. Other pages go when the mark is final."""
    if standing.problem:
        return not standing.problem.startswith(NOT_YET_GRADED)
    return standing.final is not None


def _page(standing: Standing) -> bytes:
    if standing.problem:
        return feedback_page(standing.hand_in, None, None, standing.problem).encode("utf-8", "replace")
    return page_path(standing.hand_in).read_bytes()


def _zipped(files: Iterable[tuple[str, bytes]]) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files:
            archive.writestr(name, content)
    return buffer.getvalue()


def _mark(standing: Standing) -> str:
    return number(standing.final or 0)


def _canvas_sheet(assignment: Assignment, final: list[Standing]) -> Sheet:
    heading = [
        ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", assignment.lesson.name],
        ["Points Possible", "", "", "", "", number(assignment.out_of)],
    ]
    rows: dict[str, list[str | None]] = {}
    for each in final:
        person = each.person
        ids = [each.sender.get("canvas") or person.lms_user_id, person.number, person.login]
        if any(ids):
            rows[person.id] = [person.sortable_name or person.id, *ids, "", _mark(each)]
    return Sheet(heading, rows, "Grades, Import")


def _canvas_feedback(standing: Standing, page: bytes) -> tuple[str, bytes]:
    """Canvas gives the student the file under the name of their own upload, so it must be of that type."""
    sender, lesson = standing.sender, standing.hand_in.assignment
    name = "".join(filter(str.isalpha, sender["name"])) or "student"  # Canvas reads the first two numbers
    owner = f"anon_{sender['alias']}" if sender["alias"] else f"{name}_{sender['canvas']}"
    stem, suffix = f"{owner}_{sender['upload']}_feedback", PurePosixPath(sender["source"]).suffix.lower()
    if suffix == ".zip":
        return stem + suffix, _zipped([(f"{lesson}-feedback.html", page)])
    if suffix != ".ipynb":
        return f"{stem}.html", page
    body = page.decode().partition("<main>")[2].rpartition("</main>")[0]
    # Jupyter drops a page's own style sheet, and sets tables to the right.
    body = body.replace("<td>", '<td style="text-align: left">')
    body = body.replace(' class="text"', ' style="white-space: pre-wrap"')
    output = {"output_type": "display_data", "data": {"text/html": body}, "metadata": {}}
    cell = new_cell("code", "# Your feedback. There is nothing to run.", "feedback") | {"outputs": [output]}
    kernel = {"name": "python3", "display_name": "Python 3"}
    notebook = {"cells": [cell], "metadata": {"kernelspec": kernel}, "nbformat": 4, "nbformat_minor": 5}
    return stem + suffix, json.dumps(notebook).encode()


def _moodle_sheet(assignment: Assignment, final: list[Standing]) -> Sheet:
    """Moodle refuses a whole file for one row with no id, so this takes the id that most students have."""
    by_email, *others = (
        _moodle_grades(assignment, final, *key)
        for key in (("email", "Email address"), ("login", "Username"), ("number", "ID number"))
    )
    return max(by_email, _moodle_worksheet(assignment, final), *others, key=lambda sheet: len(sheet.rows))


def _moodle_grades(assignment: Assignment, final: list[Standing], field: str, column: str) -> Sheet:
    rows = {
        each.person.id: [key, each.person.name, _mark(each)]
        for each in final
        if (key := getattr(each.person, field))
    }
    where = f"Grades, Import, CSV file, and map from and to {column}"
    return Sheet([[column, "Full name", assignment.lesson.name]], rows, where)


def _moodle_worksheet(assignment: Assignment, final: list[Standing]) -> Sheet:
    """It needs only the numbers in the download, so it serves blind marking and a class with no roster."""
    now = datetime.now(UTC).isoformat(timespec="seconds")  # Moodle skips a row that is older than its mark
    rows: dict[str, list[str | None]] = {
        each.person.id: [f"Participant {each.sender['account']}", _mark(each), number(assignment.out_of), now]
        for each in final
        if each.sender.get("platform") == "Moodle"
    }
    heading = [["Identifier", "Grade", "Maximum Grade", "Last modified (grade)"]]
    return Sheet(heading, rows, "the assignment, Upload grading worksheet")


def _moodle_feedback(standing: Standing, page: bytes) -> tuple[str, bytes]:
    name = standing.sender["name"].replace("_", " ")  # Moodle reads the number after the first underscore
    folder = f"{name}_{standing.sender['account']}_assignsubmission_file_"
    return f"{folder}/{standing.hand_in.assignment}-feedback.html", page


PLATFORMS = {
    "canvas": Platform("Canvas", _canvas_sheet, _canvas_feedback, "the assignment, Re-Upload Submissions"),
    "moodle": Platform(
        "Moodle", _moodle_sheet, _moodle_feedback, "the assignment, Upload multiple feedback files in a zip"
    ),
}


def to_csv(rows: Iterable[Sequence[str | None]]) -> str:
    text = io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_ALL)  # or a spreadsheet set to semicolons could split a name
    writer.writerows([_as_text(cell or "") for cell in row] for row in rows)
    return text.getvalue()


def _as_text(value: str) -> str:
    """A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first."""
    return f"'{value}" if value.lstrip().startswith(("=", "+", "-", "@")) else value
