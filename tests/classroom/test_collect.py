import io
import json
import os
import zipfile

import pytest

from classroom.classes import save
from hubspoke.classroom import export
from hubspoke.classroom.collect import collect
from hubspoke.classroom.initialise import initialise
from hubspoke.course.errors import CommandError
from hubspoke.course.outline import CAPSTONE
from hubspoke.marking.notebook_file import new_cell

ROSTER = """Student,ID,SIS Login ID
"Müller, Zoë",101,zm1
"Lee, Sam",102,sl1
"Lee, Sam",103,sl2
"Ng, Bo",104,bn1
"""


def work(label):
    cell = new_cell("code", f"def coordinator(topic, client): return {label!r}")
    return json.dumps({"cells": [cell], "metadata": {}, "nbformat": 4, "nbformat_minor": 5}).encode()


def zipped(files, day=1):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in files.items():
            archive.writestr(zipfile.ZipInfo(name, (2027, 1, day, 0, 0, 0)), content, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def take(course, files, day=1):
    return collect(course, save(course.root.parent / "export.zip", zipped(files, day)))


def submitted(course):
    return {path.parts[-3]: path.read_bytes() for path in course.root.glob(f"submitted/*/{CAPSTONE}/*.ipynb")}


def kept(course, where):
    return {path.read_bytes() for path in (course.root / where).rglob("*") if path.is_file()}


@pytest.fixture
def listed(course):
    initialise(course.root, [CAPSTONE], save(course.root.parent / "roster.csv", ROSTER.encode()))
    return course


def test_canvas_files_go_by_number_and_the_latest_counts(listed):
    files = {
        "mllerzo_101_9002_09_capstone-1.ipynb": work("second"),
        "mllerzo_101_9001_09_capstone.ipynb": work("first"),
        "leesam_LATE_103_9003_final 2.ipynb": work("sam"),
        "ngbo_104_9004_mine.ipynb": b'{"cells": [',
        "leesam_999_9005_09_capstone.ipynb": work("stranger"),
        "ngbo_104_9006_notes.pdf": b"%PDF",
        "__MACOSX/._ngbo_104_9004_mine.ipynb": b"",
    }
    result = take(listed, files)
    assert submitted(listed) == {"zm1": work("second"), "sl2": work("sam"), "bn1": b'{"cells": ['}
    assert result.unmatched == {
        "leesam_999_9005_09_capstone.ipynb": "leesam is not on the roster.",
        "ngbo_104_9006_notes.pdf": "It is not a notebook.",
    }
    assert kept(listed, "superseded") == {work("first")}
    assert kept(listed, "unmatched") == {work("stranger"), b"%PDF"}
    again = take(listed, files)
    assert (again.taken, again.unchanged) == (0, 3)


def test_moodle_files_go_by_name_and_namesakes_are_not_guessed(listed):
    result = take(
        listed,
        {
            "ZOE MULLER_55_assignsubmission_file_/a.zip": zipped({"work/mine.ipynb": work("zoë")}),
            "Bo Ng_56_assignsubmission_file_09_capstone.ipynb": work("bo"),
            "Sam Lee_57_assignsubmission_file/a.ipynb": work("sam"),
        },
    )
    assert submitted(listed) == {"zm1": work("zoë"), "bn1": work("bo")}
    assert list(result.unmatched.values()) == ["Sam Lee could be sl1 or sl2."]


def test_with_no_roster_namesakes_are_never_merged(course):
    canvas = {"leesam_102_9001_a.ipynb": work(1), "leesam_103_9002_a.ipynb": work(2)}
    moodle = {f"Jo Ann_{number}_assignsubmission_file_/a.ipynb": work(number) for number in (7, 8)}
    result = take(course, canvas | moodle | {"Zoë Müller_9_assignsubmission_file_/a.ipynb": work(3)})
    assert submitted(course) == {"leesam-102": work(1), "leesam-103": work(2), "zoe-muller": work(3)}
    assert result.unmatched.keys() == moodle.keys()


@pytest.mark.parametrize(
    "layout",
    ["{}/a.ipynb", "week 3/all/{}/a.ipynb", f"{{}}/{CAPSTONE}/a.ipynb", "{}/lab_2027_001_final.ipynb"],
)
def test_a_folder_for_each_student(course, tmp_path, layout):
    for student in ("ada", "bo"):
        save(tmp_path / "in" / layout.format(student), work(student))
    assert collect(course, tmp_path / "in").unmatched == {}
    assert submitted(course) == {"ada": work("ada"), "bo": work("bo")}


def test_files_named_after_students_on_the_roster(listed):
    result = take(
        listed, {"all/ZM1.ipynb": work(1), "all/bn1_capstone.ipynb": work(2), "all/x.ipynb": work(3)}
    )
    assert submitted(listed) == {"zm1": work(1), "bn1": work(2)}
    assert list(result.unmatched) == ["all/x.ipynb"]


def test_an_older_export_or_a_blank_copy_never_replaces_work(course):
    take(course, {"ada/a.ipynb": work("tuesday")}, day=5)
    take(course, {"ada/a.ipynb": work("monday")}, day=4)
    take(course, {"ada/a.ipynb": course.notebook("release", CAPSTONE).read_bytes()}, day=9)
    assert submitted(course) == {"ada": work("tuesday")}
    take(course, {"ada/a (2).ipynb": work("friday"), "ada/a.ipynb": work("thursday")}, day=8)
    assert submitted(course) == {"ada": work("friday")}
    assert kept(course, "superseded") >= {work("monday"), work("tuesday"), work("thursday")}


def test_nothing_is_written_outside_the_course_and_links_are_not_followed(course, tmp_path):
    names = [
        "../../out.ipynb",
        f"{tmp_path}/out/a.ipynb",
        "..\\out\\a.ipynb",
        ".._1_assignsubmission_file_/a.ipynb",
    ]
    result = take(course, {name: work(name) for name in names})
    assert result.taken + len(result.unmatched) == len(names)
    assert sorted(os.listdir(tmp_path)) == ["class", "export.zip"]
    (tmp_path / "in" / "eve").mkdir(parents=True)
    (tmp_path / "in" / "eve" / "a.ipynb").symlink_to(course.notebook("source", CAPSTONE))
    assert collect(course, tmp_path / "in").unmatched == {"eve/a.ipynb": "It is a link, not a file."}


@pytest.mark.parametrize("nested", [False, True])
def test_an_archive_past_the_limit_is_refused_whole(course, monkeypatch, nested):
    monkeypatch.setattr(export, "MAX_TOTAL_BYTES", 100_000)
    large = {"bo/a.ipynb": b" " * 200_000}
    with pytest.raises(CommandError, match="nothing was collected"):
        take(course, {"ada/a.ipynb": work(1)} | ({"bo.zip": zipped(large)} if nested else large))
    assert submitted(course) == {}


def test_a_broken_zip_is_named(course, tmp_path):
    with pytest.raises(CommandError, match="neither a folder nor a whole zip"):
        collect(course, save(tmp_path / "half.zip", zipped({"ada/a.ipynb": work(1)})[:60]))
