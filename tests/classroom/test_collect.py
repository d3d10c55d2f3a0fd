"""Whose each file of a download is."""

import os
from types import SimpleNamespace

import pytest

from classroom.classes import save
from classroom.downloads import enrol, gradescope_index, kept, students, submitted, take, work, zipped
from hubspoke.classroom import download
from hubspoke.classroom.collect import collect
from hubspoke.classroom.filing import still_unmatched
from hubspoke.classroom.hand_ins import HandIn, hand_ins
from hubspoke.classroom.provenance import WORKED_ID, answers_other_cases
from hubspoke.classroom.source import DIAGNOSIS
from hubspoke.course.errors import CommandError
from hubspoke.course.outline import CAPSTONE

ROSTER = """Student,ID,SIS Login ID
"Müller, Zoë",101,zm1
"Lee, Sam",102,sl1
"Lee, Sam",103,sl2
"Ng, Bo",104,bn1
"""
TWO = """Username,Student ID,First name,Last name,Email,GitHub
a_q1,9001,Ada,van der Quill,ada@uni.example,bb-2
bb2,9002,Bo,Brook,bo@uni.example,a_q1
"""
ADA, BO = work("ada"), work("bo")
# Each has Ada's work and Bo's, as TWO knows them.
DOWNLOADS = {
    "Canvas": {"vanderquillada_101_9003_work.ipynb": ADA, "brookbo_LATE_9001_9004_work-1.ipynb": BO},
    "Canvas, with zips": {
        "vanderquillada_101_9003_a.zip": zipped({"a/hubspoke-work.zip": zipped({"a.ipynb": ADA})}),
        "brookbo_102_9004_b.ipynb": BO,
    },
    "Moodle": {
        "Ada van der Quill_57_assignsubmission_file/a.ipynb": ADA,
        "Ada van der Quill_57_assignsubmission_onlinetext/onlinetext.html": b"<p>Here it is",
        "Brook, Bo_58_assignsubmission_file_b.ipynb": BO,
    },
    "Blackboard": {
        "hw_3_100_a_q1_attempt_2027-01-02-10-15-30_work.ipynb": ADA,
        "hw_3_100_a_q1_attempt_2027-01-02-09-15-30_work.ipynb": work("earlier"),
        "hw_3_100_a_q1_attempt_2027-01-02-10-15-30.txt": b"Name: Ada van der Quill (a_q1)",
        "hw_3_100_bb2_attempt_2027-01-02-11-00-00_b.zip": zipped({"b.ipynb": BO}),
    },
    "Brightspace": {
        "12345-67890 - Ada van der Quill - Jan 2, 2027 115 PM/a.ipynb": ADA,
        "12345-67890 - Ada van der Quill - Jan 2, 2027 1015 AM/z final.ipynb": work("earlier"),
        "12346-67890 - bb2 - Robert Brook- 2 January 2027 1430 - b - mine.ipynb": BO,
        "index.html": b"<html>",
    },
    "Gradescope": {
        "assignment_1_export/submission_5550001/a.ipynb": ADA,
        "assignment_1_export/submission_5550002/b.ipynb": BO,
        "assignment_1_export/submission_metadata.yml": gradescope_index(
            {
                "submission_5550001": [("A. Quill", "", "ADA@uni.example")],
                "submission_5550002": [("B. Brook", "09002", "bo@home.example")],
            }
        ),
    },
    "GitHub Classroom": {
        "lesson-3-submissions/lesson-3-bb-2/work.ipynb": ADA,
        "lesson-3-submissions/lesson-3-bb-2/README.md": b"# Lesson 3",
        "lesson-3-submissions/lesson-3-a_q1/src/work.ipynb": BO,
    },
    "folders": {"A_Q1/a.ipynb": ADA, "Bo Brook/b.ipynb": BO},
    "folders with a title": {"week-3-ada/a.ipynb": ADA, "week-3-bb2/b.ipynb": BO},
    "files": {"a_q1_capstone.ipynb": ADA, "9002.ipynb": BO},
    "zips": {"a_q1.zip": zipped({"a.ipynb": ADA}), "bb2_capstone.zip": zipped({"b/b.ipynb": BO})},
}
# Where Bo can choose a name, and what he might call a file so that it passes for Ada's.
BOS_PLACES = [
    ("Canvas", "brookbo_102_9009_{}"),
    ("Moodle", "Brook, Bo_58_assignsubmission_file/{}"),
    ("folders", "Bo Brook/{}"),
]
DISGUISES = [
    "Ada van der Quill_57_assignsubmission_file/a.ipynb",
    "x_a_q1_attempt_2028-01-02-10-15-30_a.ipynb",
    "vanderquillada_101_9999_a.ipynb",
    "a_q1/a.ipynb",
]


@pytest.fixture
def listed(course):
    return enrol(course, ROSTER)


@pytest.mark.parametrize("wrapper", ["", "downloads/week 3/"])
@pytest.mark.parametrize("layout", DOWNLOADS)
def test_each_layout_is_matched_with_a_roster(course, layout, wrapper):
    files = {wrapper + name: content for name, content in DOWNLOADS[layout].items()}
    assert take(enrol(course, TWO), files).unmatched == {}
    assert submitted(course) == {"a_q1": ADA, "bb2": BO}
    again = take(course, files)
    assert (again.taken, again.unchanged, again.notes) == (0, 2, [])


@pytest.mark.parametrize(
    ("layout", "ada", "bo"),
    [
        ("Canvas", "vanderquillada-101", "brookbo-9001"),
        ("Moodle", "ada-van-der-quill", "brook-bo"),
        ("Blackboard", "a_q1", "bb2"),
        ("Brightspace", "ada-van-der-quill", "bb2-robert-brook"),
        ("Gradescope", "ADA", "bo"),
        ("GitHub Classroom", "bb-2", "a_q1"),
    ],
)
def test_each_platform_is_matched_with_no_roster(course, layout, ada, bo):
    assert take(course, DOWNLOADS[layout]).unmatched == {}
    assert submitted(course) == {ada: ADA, bo: BO}
    assert take(course, DOWNLOADS[layout]).unchanged == 2


def test_the_folder_that_github_clones_into_can_be_named_itself(course, tmp_path):
    for name, content in DOWNLOADS["GitHub Classroom"].items():
        save(tmp_path / name, content)
    collect(enrol(course, TWO), tmp_path / "lesson-3-submissions")
    assert submitted(course) == {"a_q1": ADA, "bb2": BO}


def test_a_group_on_gradescope_all_get_the_work_and_the_index_is_needed(course):
    index = gradescope_index({"submission_1": [("Ada Q", "1", "x@a.example"), ("Bo B", "2", "x@b.example")]})
    files = {"submission_1/a.ipynb": ADA, "submission_2/b.ipynb": BO, "submission_metadata.yml": index}
    assert list(take(course, files).unmatched) == ["submission_2/b.ipynb"]
    assert submitted(course) == {"x": ADA, "x@b.example": ADA}
    with pytest.raises(CommandError, match=r"submission_metadata\.yml is damaged"):
        take(course, files | {"submission_metadata.yml": "a: [b"})


@pytest.mark.parametrize(
    "names",
    [
        ("anon_a1B2c_9003_work.ipynb", "LATE_anon_12345_9004_work.ipynb"),
        ("Participant_57_assignsubmission_file/a.ipynb", "Participant_58_assignsubmission_file/a.ipynb"),
        ("Deltaker_57_assignsubmission_file/a.ipynb", "Deltaker_58_assignsubmission_file/a.ipynb"),
        tuple(f"{n}-7 - Anonymous User {n} - Jan 2, 2027 1015 AM/a.ipynb" for n in (1, 2)),
        tuple(f"Lesson 3_Anonymous Student {n}_attempt_2027-01-02-10-15-30_a.ipynb" for n in (1, 2)),
    ],
)
def test_anonymous_hand_ins_are_taken_even_with_a_roster(listed, names):
    assert take(listed, dict(zip(names, (ADA, BO), strict=True))).unmatched == {}
    assert sorted(submitted(listed).values()) == [ADA, BO]
    assert all(student.startswith("anonymous-09-") for student in students(listed))


@pytest.mark.parametrize(("layout", "place"), BOS_PLACES)
def test_no_name_that_a_student_chooses_replaces_a_classmates_work(course, layout, place):
    take(enrol(course, TWO), DOWNLOADS[layout])
    theirs = {name: content for name, content in DOWNLOADS[layout].items() if content != BO}
    for disguise in DISGUISES:
        inside = {place.format("b.zip"): zipped({disguise: work("forged")}, day=20)}
        for files in (inside, {place.format(disguise): work("forged")}):
            take(course, theirs | files, day=9)
            assert submitted(course) == {"a_q1": ADA, "bb2": work("forged")}


def test_many_disguised_files_do_not_change_the_platform(course):
    forged = {f"brookbo_102_900{n}_ - a_q1_{n}_assignsubmission_file_a.ipynb": BO for n in range(5)}
    take(enrol(course, TWO), forged | {"vanderquillada_101_8000_a.ipynb": ADA})
    assert submitted(course) == {"a_q1": ADA, "bb2": BO}


def test_canvas_files_go_by_number_and_strangers_are_listed(listed):
    files = {
        "mllerzo_101_9002_09_capstone.ipynb": work("zoë"),
        "leesam_LATE_103_9003_final 2.ipynb": work("sam"),
        "ngbo_104_9004_mine.ipynb": b'{"cells": [',
        "leesam_999_9005_09_capstone.ipynb": work("stranger"),
        "__MACOSX/._ngbo_104_9004_mine.ipynb": b"",
    }
    result = take(listed, files)
    assert submitted(listed) == {"zm1": work("zoë"), "sl2": work("sam"), "bn1": b'{"cells": ['}
    assert result.unmatched == {"leesam_999_9005_09_capstone.ipynb": "leesam is not on the roster."}
    assert kept(listed, "unmatched") == {work("stranger")}


def test_namesakes_are_not_guessed_and_stop_being_listed_once_placed(listed):
    sams = {f"Sam Lee_{number}_assignsubmission_file/a.ipynb": work(number) for number in (57, 58, 59)}
    files = sams | {"ZOE MULLER_55_assignsubmission_file_/a.ipynb": work(59)}
    assert list(take(listed, files).unmatched.values()) == ["Sam Lee could be sl1 or sl2."] * 3
    assert submitted(listed) == {"zm1": work(59)}

    save(listed.folder("submitted", CAPSTONE, "sl1") / "any name.ipynb", work(57))
    next(listed.root.glob("unmatched/*_58_*")).unlink()
    reasons, senders = still_unmatched(listed, hand_ins(listed)[0])
    assert list(reasons) == ["Sam Lee_59_assignsubmission_file/a.ipynb"]
    assert senders[HandIn(listed, "sl1", CAPSTONE)]["account"] == "57"
    assert not any("_57_" in name for name in take(listed, files).unmatched)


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


def test_a_download_for_each_section(course):
    files = {f"section {n % 2}/Al B{n}_{n}_assignsubmission_file/a.ipynb": work(n) for n in range(4)}
    take(course, files)
    assert submitted(course) == {f"al-b{n}": work(n) for n in range(4)}


def test_a_folder_that_only_wraps_files_is_not_a_student(course):
    result = take(course, {"all/aq1.ipynb": ADA, "all/bb2_capstone.ipynb": BO})
    assert students(course) == set() and all("need a roster" in why for why in result.unmatched.values())
    take(course, {"cy/capstone_final.ipynb": ADA, "cy/09_capstone (1).ipynb": BO})
    assert students(course) == {"cy"}


def test_files_named_after_students_on_the_roster(listed):
    files = {"all/ZM1.ipynb": work(1), "all/bn1_capstone.ipynb": work(2), "all/x.ipynb": work(3)}
    assert list(take(listed, files).unmatched) == ["all/x.ipynb"]
    assert submitted(listed) == {"zm1": work(1), "bn1": work(2)}


def test_nothing_is_written_outside_the_course_and_links_are_not_followed(course, tmp_path):
    names = [
        "../../out.ipynb",
        f"{tmp_path}/out/a.ipynb",
        "..\\out\\a.ipynb",
        ".._1_assignsubmission_file_/a.ipynb",
    ]
    result = take(course, {name: work(name) for name in names})
    assert result.taken + len(result.unmatched) == len(names)
    assert sorted(os.listdir(tmp_path)) == ["class", "download.zip"]
    (tmp_path / "in" / "eve").mkdir(parents=True)
    (tmp_path / "in" / "eve" / "a.ipynb").symlink_to(course.notebook("source", CAPSTONE))
    collect(course, tmp_path / "in")
    (only,) = HandIn(course, "eve", CAPSTONE).files
    assert only.read_text(encoding="utf-8") == "a.ipynb: It is a link, not a file."


@pytest.mark.parametrize("nested", [False, True])
def test_an_archive_past_the_limit_is_refused_whole(course, monkeypatch, nested):
    monkeypatch.setattr(download, "MAX_TOTAL_BYTES", 100_000)
    large = {"bo/a.ipynb": b" " * 200_000}
    with pytest.raises(CommandError, match="nothing was collected"):
        take(course, {"ada/a.ipynb": work(1)} | ({"bo.zip": zipped(large)} if nested else large))
    assert submitted(course) == {}


def test_a_broken_zip_is_named(course, tmp_path):
    with pytest.raises(CommandError, match="neither a folder nor a whole zip"):
        collect(course, save(tmp_path / "half.zip", zipped({"ada/a.ipynb": work(1)})[:60]))


def test_an_anonymous_diagnosis_is_not_held_for_using_its_authors_own_id(listed):
    def hold(student, given):
        result = SimpleNamespace(marks=(), notebook={"cells": []}, student_ids=[given])
        return answers_other_cases(HandIn(listed, student, DIAGNOSIS), {"cells": []}, result)

    assert hold("sl1", "zm1") and hold("anonymous-10-57", WORKED_ID) and not hold("anonymous-10-57", "zm1")
