"""`class report`: the overview as one page, the marks as a CSV, and the files for a platform."""

import base64
import hashlib

from markupsafe import Markup

from hubspoke.classroom.folder import Course
from hubspoke.classroom.overview import Assignment, Overview, overview, teach_again, who_needs_help
from hubspoke.classroom.pages import TEMPLATES, number, template
from hubspoke.classroom.results import mark_before
from hubspoke.classroom.uploads import to_csv, write_uploads
from hubspoke.whole_file import write_whole

NOT_FINAL = "not graded"


def write_report(course: Course, platform: str | None = None) -> list[str]:
    """Returns what to tell the instructor."""
    facts = overview(course)
    page, table = course.root / "report.html", course.root / "grades.csv"
    write_whole(page, _page(course.root.name, facts))
    write_whole(table, grades_csv(facts).encode("utf-8-sig", "replace"))  # Excel needs the mark for accents
    told = [f"Wrote {page}", f"Wrote {table}"]
    if waiting := sum(each.final is None for each in facts.standings):
        told.append(f"Hand-ins that wait for you, and have no mark yet: {waiting}. The report says why.")
    if changed := sum(mark_before(each.hand_in) is not None for each in facts.standings):
        told.append(f"Marks that a regrade has changed: {changed}. They are in the report's notes.")
    return told + (write_uploads(course, facts, platform) if platform else [])


def grades_csv(facts: Overview) -> str:
    names = [assignment.lesson.name for assignment in facts.assignments]
    rows: list[list[str | None]] = [["id", "last_name", "first_name", "email", *names, "total", "out_of"]]
    out_of = number(sum(assignment.out_of for assignment in facts.assignments))
    for student, person in sorted(facts.people.items()):
        finals = [each.final for each in facts.standings_of(person)]
        total = NOT_FINAL if None in finals else number(sum(filter(None, finals))) if finals else ""
        marks = [_mark(assignment, student) for assignment in facts.assignments]
        rows.append([student, person.last_name, person.first_name, person.email, *marks, total, out_of])
    return to_csv(rows)


def _mark(assignment: Assignment, student: str) -> str:
    if student not in assignment.standings:
        return ""
    final = assignment.standings[student].final
    return NOT_FINAL if final is None else number(final)


def _page(name: str, facts: Overview) -> str:
    script = (TEMPLATES / "sorting.js").read_text(encoding="utf-8")
    return template("report.html").render(
        name=name,
        overview=facts,
        needs=who_needs_help(facts),
        topics=teach_again(facts),
        script=Markup(script),
        script_digest=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )
