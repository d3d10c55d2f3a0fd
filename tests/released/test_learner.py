"""A learner who began with the release comes back after an update."""

import json
import zipfile

import nbformat
import pytest

from hubspoke.course.progress import progress
from released.stored import RELEASE, command, contents, graded, printed_by, run_in_a_kernel, unzipped

POINTS = {
    "00_start": 1,
    "01_hub_and_spoke": 10,
    "02_isolation": 6,
    "09_capstone": 20,
    "10_diagnosis": 2,
    "11_practice_exam": 2,
}
WORK = [*(f"{lesson}.ipynb" for lesson in POINTS), "notes.md", "topics/bees.yaml"]
ISOLATION = {
    "brief-stands-alone": "passed",
    "brief-follow-up": "passed",
    "gather-findings": "passed",
    "gather-afresh": "passed",
    "briefs-need-to-know": "failed",
    "write-up-relay": "not-started",
}
with zipfile.ZipFile(RELEASE / "finished.zip") as finished:
    LESSONS = [name for name in finished.namelist() if name.endswith(".ipynb")]


@pytest.fixture
def folder(tmp_path):
    return unzipped("learner", tmp_path / "course")


def points_on_the_map(folder):
    return {row.lesson.name: row.points for row in progress(folder) if row.points}


def work_in(folder):
    return {name: (folder / name).read_bytes() for name in WORK}


def test_start_keeps_the_work_and_opens_the_first_unfinished_lesson(folder):
    before = work_in(folder)
    assert "02_isolation.ipynb in Jupyter" in command("start", folder, "--no-open")
    assert work_in(folder) == before
    assert points_on_the_map(folder) == POINTS
    assert (folder / "16_shipping.ipynb").is_file()
    statuses = {row.lesson.name: row.statuses for row in progress(folder)}
    assert statuses["02_isolation"].items() >= ISOLATION.items()
    assert [statuses["10_diagnosis"][f"case-{n}"] for n in (1, 2, 3)] == ["passed", "failed", "not-started"]


def test_lessons_that_were_never_edited_are_brought_up_to_date(folder, tmp_path):
    def sources(path):
        return [cell.source for cell in nbformat.read(path, 4).cells]

    for each in (folder, tmp_path / "fresh"):
        command("start", each, "--no-open")
    for name in ("03_dynamic_selection.ipynb", "04_partitioning.ipynb"):
        assert sources(folder / name) == sources(tmp_path / "fresh" / name)


def test_the_revision_sheet_arrives_and_is_named(folder):
    assert "revision_sheet.ipynb" in command("start", folder, "--no-open")
    assert "# Revision sheet" in nbformat.read(folder / "revision_sheet.ipynb", 4).cells[0].source


def test_the_notebooks_earn_the_marks_that_they_earned(folder):
    results = graded(folder, status=1)
    assert {name: result["score"] for name, result in results.items() if result["score"]} == POINTS
    checks = {check["id"]: check for result in results.values() for check in result["checks"]}
    assert {name: checks[name]["status"] for name in ISOLATION} == ISOLATION
    assert [checks[f"case-{n}"]["status"] for n in (1, 2, 3, 4)] == [
        "passed",
        "failed",
        "failed",
        "not-started",
    ]
    assert "1 of 8 right" in checks["paper-2"]["message"]


def test_a_later_lesson_is_given_the_learners_own_answers(folder):
    code = """
import json
from hubspoke import carry_over, connect
from hubspoke.lab import trace_of

client = connect()
found = carry_over("gather")("why customers close their bank accounts", "Mobile app", client)
print(json.dumps([carry_over("HUB_PROMPT"), trace_of(client)[0].request, len(found)]))
"""
    prompt, request, findings = json.loads(printed_by(code, folder).splitlines()[-1])
    assert prompt.endswith("Write in British English.")
    assert request["max_tokens"] == 4321 and findings >= 2
    assert request["messages"][0]["content"].endswith("Keep each one short.")


def test_the_pack_restores_every_file_and_the_progress(folder, tmp_path):
    home = tmp_path / "another machine"
    command("start", home, "--no-open")
    command("unpack", RELEASE / "pack.zip", home)
    assert work_in(home) == work_in(folder)
    assert points_on_the_map(home) == POINTS
    assert [name for name in contents(home) if "older" in name] == []


def test_the_folder_can_be_packed_and_its_coordinator_exported(folder, tmp_path):
    command("pack", folder, "-o", tmp_path / "work.zip")
    command("unpack", tmp_path / "work.zip", tmp_path / "home")
    assert work_in(tmp_path / "home") == work_in(folder)
    assert points_on_the_map(tmp_path / "home") == POINTS
    command("export", folder / "09_capstone.ipynb", "-o", tmp_path / "mine.py")
    assert graded(tmp_path / "mine.py", status=0)["mine"]["score"] == 20


def test_the_finished_course_still_earns_every_mark_that_it_earned(tmp_path):
    results = graded(unzipped("finished", tmp_path), status=1)
    assert (len(results), sum(result["score"] for result in results.values())) == (16, 164)
    unearned = [c["id"] for result in results.values() for c in result["checks"] if c["status"] != "passed"]
    assert sorted(unearned) == ["error-kinds", "failure-retries", "keeps-the-better", "tries-alternatives"]


@pytest.mark.parametrize("name", LESSONS)
def test_every_cell_of_a_finished_lesson_still_runs(name, tmp_path):
    """Marking skips the demonstrations, but a learner runs them."""
    folder = unzipped("finished", tmp_path)
    ran = run_in_a_kernel(nbformat.read(folder / name, 4), folder)
    outputs = [output for cell in ran.cells for output in cell.get("outputs", [])]
    assert outputs and [output.evalue for output in outputs if output.output_type == "error"] == []
