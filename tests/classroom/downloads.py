"""Downloads as each platform makes them, and what its importers do with an upload.

docs/platforms.md names the source of each rule.
"""

import csv
import io
import json
import re
import zipfile

from classroom.classes import save
from hubspoke.classroom.collect import collect
from hubspoke.classroom.hand_ins import HandIn, hand_ins
from hubspoke.classroom.initialise import initialise
from hubspoke.course.outline import CAPSTONE
from hubspoke.marking.notebook_file import new_cell


def work(label, *names):
    """A small notebook that answers these exercises, or else the capstone."""
    cells = [new_cell("code", f"def {name}(*given): return {label!r}") for name in names or ["coordinator"]]
    return json.dumps({"cells": cells, "metadata": {}, "nbformat": 4, "nbformat_minor": 5}).encode()


def zipped(files, day=1):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in files.items():
            archive.writestr(zipfile.ZipInfo(name, (2027, 1, day, 0, 0, 0)), content, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def unzipped(content):
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def take(course, files, day=1, lessons=()):
    return collect(course, save(course.root.parent / "download.zip", zipped(files, day)), lessons)


def enrol(course, roster):
    initialise(course.root, course.assignments, save(course.root.parent / "roster.csv", roster.encode()))
    return course


def submitted(course, lesson=CAPSTONE):
    return {path.parts[-3]: path.read_bytes() for path in course.root.glob(f"submitted/*/{lesson}/*.ipynb")}


def kept(course, where):
    return {path.read_bytes() for path in (course.root / where).rglob("*") if path.is_file()}


def notes(course, student, lesson=CAPSTONE):
    return " ".join(HandIn(course, student, lesson).collected["notes"])


def students(course):
    return {hand_in.student for hand_in in hand_ins(course)[0]}


def gradescope_index(submitters):
    """Ruby's YAML, from the name, id and address of each submission's students."""
    lines = ["---"]
    for folder, people in submitters.items():
        lines += [f"{folder}:", "  :submitters:"]
        for name, number, email in people:
            lines += [f"  - :name: {name}", f"    :sid: '{number}'", f"    :email: {email}"]
        lines += ["  :created_at: 2027-01-02 10:15:30.123456000 -08:00", "  :results: !ruby/object:Result {}"]
    return "\n".join(lines)


def rows_of(path):
    return list(csv.reader(io.StringIO(path.read_bytes().decode(), newline="")))


def canvas_marks(path):
    """Each assignment's title, and the marks by Canvas's number, SIS id or login."""
    heading, *rows = rows_of(path)
    assert "Student" in heading[0] and "ID" in heading[1]
    before = 5 if heading[2:4] == ["SIS User ID", "SIS Login ID"] else 3
    assert "Section" in heading[before - 1] and {len(row) for row in rows} == {len(heading)}
    (title,) = heading[before:]
    marks = {
        "out of" if "Points Possible" in row[0] else next(filter(None, row[1:4])): row[-1] for row in rows
    }
    return title, {student: float(mark) for student, mark in marks.items()}


def canvas_comments(path):
    """Each file by the student's number or alias, and the number of the upload that it answers."""
    found = {}
    for name, content in unzipped(path.read_bytes()).items():
        parts = [part for part in name.split("_") if part != "LATE"]
        assert not parts[-1].startswith("link")
        found[tuple(parts[1:3] if parts[0] == "anon" else filter(str.isdecimal, parts))[:2]] = content
    return found


def moodle_marks(path):
    """By address from the gradebook's importer, or by number from the assignment's."""
    heading, *rows = rows_of(path)
    if "Identifier" not in heading:
        assert all(row[0] for row in rows)
        return {row[0]: float(row[-1]) for row in rows}
    who, mark, when = map(heading.index, ("Identifier", "Grade", "Last modified (grade)"))
    assert all(re.fullmatch(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\+00:00", row[when]) for row in rows)
    return {row[who][len("Participant ") :]: float(row[mark]) for row in rows}


def moodle_feedback(path):
    found = {}
    for name, content in unzipped(path.read_bytes()).items():
        _, participant, kind, plugin, *_ = name.split("/")[0].split("_", 4)
        assert (kind, plugin) == ("assignsubmission", "file")
        found[participant] = content.decode()
    return found
