"""Of all that a student uploads, which file is graded, and for which lesson."""

import json
import zipfile

import pytest

from classroom.classes import save
from classroom.downloads import kept, notes, submitted, take, work, zipped
from hubspoke.classroom import attempts, download, filing
from hubspoke.classroom.hand_ins import TIMESTAMP, HandIn
from hubspoke.classroom.overview import overview
from hubspoke.classroom.report import grades_csv
from hubspoke.classroom.versions import Usability, read_version
from hubspoke.cli import main
from hubspoke.course import paths
from hubspoke.course.errors import CommandError
from hubspoke.course.outline import CAPSTONE, lessons
from hubspoke.marking.notebook_file import Unreadable, new_cell, read_notebook
from released.stored import RELEASE

SECOND = "02_isolation"
PUBLIC = (paths.LESSONS / f"{CAPSTONE}.ipynb").read_bytes()
REAL = work("real")


def second(label):
    return work(label, "write_brief", "gather", "briefs_for", "write_up")


def sources(course, student):
    return [each["cells"][0]["source"] for _, each in HandIn(course, student, CAPSTONE).versions()]


def blank_of_another_release():
    with zipfile.ZipFile(RELEASE / "class.zip") as archive:
        return archive.read(f"release/{CAPSTONE}/{CAPSTONE}.ipynb").replace(b"import ", b"import  ")


@pytest.fixture
def closed(two_lessons):
    """Lesson 2 has been handed in."""
    take(two_lessons, {"ada_1_101_a.ipynb": second("ada"), "bo_2_102_b.ipynb": second("bo")})
    return two_lessons


@pytest.mark.parametrize("beside", [{}, {"ada_1_201_capstone.ipynb": REAL}])
def test_another_lesson_in_an_assignment_changes_no_mark(closed, beside):
    files = {"ada_1_202_old.ipynb": second("later"), "bo_2_203_b.ipynb": work("bo")} | beside
    assert take(closed, files, day=9).lessons == [CAPSTONE]
    assert submitted(closed, SECOND) == {"ada-1": second("ada"), "bo-2": second("bo")}
    if beside:
        assert submitted(closed)["ada-1"] == REAL and f"is the lesson {SECOND}" in notes(closed, "ada-1")
        assert second("later") in kept(closed, "superseded")
    else:
        with pytest.raises(Unreadable, match=f"is the lesson {SECOND}, not {CAPSTONE}"):
            sources(closed, "ada-1")
    assert take(closed, files, day=10).unchanged == 2


def test_whole_folders_do_not_reopen_an_earlier_lesson(closed):
    def pack(label):
        return zipped({"02.ipynb": second(label), "09.ipynb": work(label), "hubspoke-work.json": b"{}"})

    take(closed, {"ada_1_201_pack.zip": pack("ada 2"), "bo_2_202_pack.zip": pack("bo 2")})
    take(closed, {"ada_1_201_pack.zip": pack("ada 2"), "bo_2_203_pack.zip": pack("bo 3")})
    assert submitted(closed) == {"ada-1": work("ada 2"), "bo-2": work("bo 3")}
    assert submitted(closed, SECOND) == {"ada-1": second("ada"), "bo-2": second("bo")}
    with pytest.raises(CommandError, match="Say which with --lessons"):
        take(closed, {"ada_1_301_pack.zip": pack("ada 4")})
    take(closed, {"ada_1_301_pack.zip": pack("ada 4")}, lessons=[SECOND])
    assert (submitted(closed, SECOND)["ada-1"], submitted(closed)["ada-1"]) == (
        second("ada 4"),
        work("ada 2"),
    )


def test_the_command_takes_lessons_by_number(closed, tmp_path, capsys):
    path = save(tmp_path / "in.zip", zipped({"ada_1_201_a.ipynb": second("new"), "bo_2_202_a.ipynb": REAL}))
    assert main(["class", "collect", str(closed.root), str(path), "--lessons", "2"]) == 0
    assert f"The download is for {SECOND}.\nCollected: 1." in capsys.readouterr().out
    assert submitted(closed, SECOND) == {"ada-1": second("new"), "bo-2": second("bo")}
    assert main(["class", "collect", str(closed.root), str(path), "--lessons", "3"]) == 2


def test_one_assignment_may_ask_for_several_lessons(two_lessons):
    files = {"ada_1_101_a.ipynb": second(1), "ada_1_102_b.ipynb": work(1), "bo_2_103_a.ipynb": work(2)}
    assert take(two_lessons, files | {"bo_2_104_a.ipynb": second(2)}).taken == 4


def test_the_instructors_own_folders_may_add_any_lesson_but_not_replace_it(two_lessons):
    files = {"ada/a.ipynb": work(1), "bo/a.ipynb": work(2), "cy/a.ipynb": work(3)}
    blank = two_lessons.notebook("release", SECOND).read_bytes()
    take(two_lessons, files | {"ada/b.ipynb": second("first"), "bo/b.ipynb": blank})
    take(two_lessons, files | {"ada/b.ipynb": second("stray")}, day=2)
    assert submitted(two_lessons, SECOND) == {"ada": second("first")}
    take(two_lessons, files | {f"ada/{SECOND}/b.ipynb": second("meant")}, day=3)
    assert submitted(two_lessons, SECOND) == {"ada": second("meant")}


def test_a_download_for_a_lesson_that_the_class_lacks_is_not_filed(course):
    result = take(course, {"ada_1_101_a.ipynb": second(1)})
    assert result.taken == 0 and "this class does not have" in result.unmatched["ada_1_101_a.ipynb"]


@pytest.mark.parametrize(
    ("real", "draft"),
    [
        ("capstone_final.ipynb", "capstone_old.ipynb"),
        ("09_capstone.ipynb", "09_capstone-Copy1.ipynb"),
        ("a.ipynb", "old/a.ipynb"),
        ("a (2).ipynb", "a.ipynb"),
    ],
)
def test_of_two_notebooks_in_one_upload_both_are_graded_and_the_likelier_is_first(course, real, draft):
    take(course, {"ada_1_101_work.zip": zipped({real: REAL, draft: work("draft"), "blank.ipynb": PUBLIC})})
    assert [name for name, _ in HandIn(course, "ada-1", CAPSTONE).versions()] == [real, draft]
    assert submitted(course) == {"ada-1": REAL} and "not blank.ipynb" in notes(course, "ada-1")


@pytest.mark.parametrize(
    "later",
    [PUBLIC, blank_of_another_release(), REAL[:50], b"", b"%PDF"],
    ids=["public", "of another release", "cut short", "empty", "a PDF"],
)
@pytest.mark.parametrize(
    "names",
    [
        ("ada_1_101_a.ipynb", "ada_1_102_b.ipynb"),
        ("Ada_5_assignsubmission_file/a.ipynb", "Ada_5_assignsubmission_file/b.ipynb"),
        ("T_ada_attempt_2027-01-01-00-00-00_a.ipynb", "T_ada_attempt_2027-01-02-00-00-00_b.ipynb"),
    ],
    ids=["Canvas", "Moodle", "Blackboard"],
)
def test_a_later_file_with_no_work_never_displaces_work(course, names, later):
    take(course, {names[0]: REAL})
    for files in ({names[1]: later}, {names[0]: REAL, names[1]: later}):
        take(course, files, day=9)
        ((student, content),) = submitted(course).items()
        assert content == REAL and "b.ipynb" in notes(course, student)


def test_no_starter_of_any_lesson_is_taken_for_an_answer(course, tmp_path):
    for lesson in (each for each in lessons() if each.checks):
        notebook = read_notebook(paths.LESSONS / f"{lesson.name}.ipynb")
        for cell in notebook["cells"]:
            cell["source"] = f"# As another release has it.\n{cell['source']}"
        assert (
            read_version(course, save(tmp_path / "a.ipynb", notebook), "a.ipynb", 0).kind
            is Usability.NO_ANSWER
        )


def test_the_latest_work_counts_and_nothing_is_lost(course):
    step = new_cell("code", "plan = []", metadata={"nbgrader": {"solution": True, "grade_id": "step-plan"}})
    tuesday = json.dumps({"cells": [*json.loads(work("tuesday"))["cells"], step]}).encode()
    take(course, {"ada/a.ipynb": PUBLIC}, day=9)
    take(course, {"ada/a.ipynb": tuesday}, day=5)
    take(course, {"ada/a.ipynb": work("monday")}, day=4)
    assert "tuesday" in sources(course, "ada")[0]
    take(course, {"ada/a.ipynb": work("friday")}, day=8)
    assert submitted(course) == {"ada": work("friday")} and "fewer answers" in notes(course, "ada")
    assert kept(course, "superseded") == {PUBLIC, work("monday"), tuesday}


def test_a_file_that_the_instructor_mended_survives_the_same_download(course):
    take(course, {"ada_1_101_a.ipynb": work("typo")})
    save(course.notebook("submitted", CAPSTONE, "ada-1"), REAL)
    take(course, {"ada_1_101_a.ipynb": work("typo")}, day=9)
    assert submitted(course) == {"ada-1": REAL}


def test_an_interrupted_collection_is_finished_by_the_next(course, monkeypatch):
    take(course, {"ada/a.ipynb": work("first")})
    write = filing.write_whole

    def full_disk(path, *arguments):
        if "submitted" not in path.parts:
            return write(path, *arguments)
        save(path.with_name(f".{path.name}.part"), REAL[:50])
        raise OSError("No space left on device")

    with monkeypatch.context() as patch, pytest.raises(OSError, match="No space"):
        patch.setattr(filing, "write_whole", full_disk)
        take(course, {"ada/a.ipynb": REAL}, day=2)
    assert "first" in sources(course, "ada")[0]
    assert take(course, {"ada/a.ipynb": REAL}, day=2).taken == 1
    assert "real" in sources(course, "ada")[0]


def test_a_notebook_that_is_too_large_is_graded_without_its_outputs(course):
    notebook = json.loads(REAL)
    notebook["cells"][0]["outputs"] = [{"output_type": "stream", "text": "x" * attempts.MAX_BYTES}]
    take(course, {"ada_1_101_a.ipynb": json.dumps(notebook)})
    assert "real" in sources(course, "ada-1")[0] and "outputs were left out" in notes(course, "ada-1")


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.ipynb", b" " * 2_000_001, "larger than 2 MB"),
        ("a.pdf", b"%PDF", "a.pdf: It is not a notebook"),
        ("a.zip", zipped({"a.ipynb": REAL})[:60], "damaged or cut short"),
    ],
    ids=["too large", "a PDF", "half a zip"],
)
def test_a_hand_in_that_cannot_be_used_is_never_a_blank(course, monkeypatch, name, content, cause):
    monkeypatch.setattr(download, "MAX_FILE_BYTES", 2_000_000)
    take(course, {f"ada_1_101_{name}": content, "bo_2_102_b.ipynb": REAL})
    facts = overview(course)
    assert cause in facts.assignments[0].standings["ada-1"].problem
    assert '"ada-1","","","","not graded"' in grades_csv(facts)


@pytest.mark.parametrize("place", ["ada/", "ada_5_assignsubmission_file/"])
def test_the_instructors_timestamp_stays_and_the_report_says_so(course, place):
    take(course, {f"{place}a.ipynb": work("first")})
    stamp = save(course.folder("submitted", CAPSTONE, "ada") / TIMESTAMP, b"2026-12-30 10:00:00 UTC")
    for content in (work("first"), REAL):
        take(course, {f"{place}a.ipynb": content, place + TIMESTAMP: b"2020-01-01 00:00:00 UTC"}, day=9)
        assert stamp.read_bytes() == b"2026-12-30 10:00:00 UTC"
    assert submitted(course) == {"ada": REAL}
    assert "Lateness still goes by timestamp.txt: 2026-12-30" in overview(course).standings[0].notes[0]
    stamp.write_bytes(b"2027-01-09 10:00:00 UTC")
    assert overview(course).standings[0].notes == []


def test_only_the_instructors_own_folders_can_bring_a_timestamp(course):
    files = {"a.ipynb": REAL, TIMESTAMP: b"2020-01-01"}
    take(course, {f"ada/{name}": content for name, content in files.items()} | {"bo/b.zip": zipped(files)})
    take(course, {f"Cy_5_assignsubmission_file/{name}": content for name, content in files.items()})
    assert [path.parts[-3] for path in course.root.glob(f"submitted/*/*/{TIMESTAMP}")] == ["ada"]
