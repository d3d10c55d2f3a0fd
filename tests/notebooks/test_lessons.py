"""Every lesson, through the real tools."""

import copy
import json
import os
import shutil
import subprocess
import sys

import pytest

from hubspoke.authoring.build import build
from hubspoke.course import paths
from hubspoke.course.outline import lessons
from hubspoke.course.progress import VERDICTS
from hubspoke.marking.limits import Limits
from hubspoke.marking.notebook_file import grading, is_check, read_notebook, recognise
from hubspoke.marking.repair import repair
from hubspoke.marking.runner import Runner
from marking.small_course import hubspoke

every_lesson = pytest.mark.parametrize("lesson", lessons(), ids=lambda lesson: lesson.name)
graded_lessons = pytest.mark.parametrize(
    "lesson", [lesson for lesson in lessons() if lesson.checks], ids=lambda lesson: lesson.name
)


def untouched(lesson):
    return paths.LESSONS / f"{lesson.name}.ipynb"


def worked(lesson):
    return paths.SOLUTIONS / f"{lesson.name}.ipynb"


def python(*arguments, cwd):
    ran = subprocess.run(
        [sys.executable, "-m", *arguments],
        cwd=cwd,
        env=os.environ | {"PYTHONUTF8": "1", "IPYTHONDIR": str(cwd / ".ipython")},
        capture_output=True,
        encoding="utf-8",
    )
    assert ran.returncode == 0, ran.stdout + ran.stderr
    return ran.stdout


def errors(cells):
    return [out for cell in cells for out in cell.get("outputs", []) if out["output_type"] == "error"]


@pytest.fixture(scope="module")
def runner():
    with Runner(Limits(cell_seconds=60, total_seconds=600)) as started:
        yield started


@pytest.fixture(scope="module")
def classroom(tmp_path_factory):
    folder = tmp_path_factory.mktemp("nbgrader") / "class"
    made = hubspoke("class", "init", folder)
    assert made.returncode == 0, made.stdout + made.stderr
    return folder


def test_no_notebook_is_stale(capsys):
    assert build([], check=True) == 0, capsys.readouterr().out


@every_lesson
def test_nbval_runs_the_worked_notebook(lesson, tmp_path):
    shutil.copy(worked(lesson), tmp_path)
    report = python("pytest", "-q", "--nbval-lax", "--nbval-current-env", cwd=tmp_path)
    code = [cell for cell in read_notebook(worked(lesson))["cells"] if cell["cell_type"] == "code"]
    assert f"{len(code)} passed" in report


@graded_lessons
def test_nbgrader_gives_the_worked_notebook_full_marks_and_the_untouched_one_none(lesson, classroom):
    from nbgrader.api import Gradebook

    for student, notebook in (("worked", worked(lesson)), ("untouched", untouched(lesson))):
        (classroom / "submitted" / student / lesson.name).mkdir(parents=True)
        shutil.copy(notebook, classroom / "submitted" / student / lesson.name)
    python("nbgrader", "autograde", lesson.name, cwd=classroom)
    with Gradebook(f"sqlite:///{classroom / 'gradebook.db'}") as book:
        marks = [book.find_submission(lesson.name, student) for student in ("worked", "untouched")]
        scores = [(each.score, each.max_score) for each in marks]
    # In a class, the public answers earn nothing in these: one has cases of its own, and one has no marks.
    if (most := {"10_diagnosis": lesson.points, "11_practice_exam": 0}.get(lesson.name)) is not None:
        assert scores == [(0, most)] * 2
        return
    assert scores == [(lesson.points,) * 2, (0, lesson.points)]

    ran = json.loads((classroom / "autograded/untouched" / lesson.name / f"{lesson.name}.ipynb").read_bytes())
    said = {
        verdict["id"]: verdict["status"]
        for cell in filter(is_check, ran["cells"])
        for output in cell["outputs"]
        for verdict in output.get("data", {}).get(VERDICTS, {"verdicts": []})["verdicts"]
    }
    assert said == {check.id: "not-started" for check in lesson.checks}
    for cell in ran["cells"]:
        for error in errors([cell]):  # Run All goes on past it, and it shows as one line
            assert "raises-exception" in cell["metadata"].get("tags", []), cell["source"]
            assert error["ename"] in ("CheckFailed", "NotStarted") and len(error["traceback"]) == 1, error


@graded_lessons
def test_marks_are_the_same_without_demonstrations_and_with_every_cell_run_twice(lesson, runner):
    master, notebook = read_notebook(untouched(lesson)), read_notebook(worked(lesson))
    quick = runner.run(repair(notebook, master))
    assert (quick.score, quick.notes, errors(quick.notebook["cells"])) == (lesson.points, (), [])
    assert {mark.status for mark in runner.run(repair(master, master)).marks} == {"not-started"}

    notebook["cells"] = [each for cell in notebook["cells"] for each in (cell, cell)]
    twice = runner.run(notebook)
    assert (twice.notes, errors(twice.notebook["cells"])) == ((), [])
    assert twice.marks[::2] == twice.marks[1::2] == quick.marks


@graded_lessons
def test_a_lesson_is_recognised_and_repaired_without_any_metadata(lesson):
    master = read_notebook(untouched(lesson))
    for path in (untouched(lesson), worked(lesson)):
        notebook = read_notebook(path)
        bare = copy.deepcopy(notebook) | {"metadata": {}}
        for cell in bare["cells"]:
            cell.update(id="", metadata={})
        assert recognise(bare) == recognise(notebook) == lesson
        repaired = repair(bare, master)["cells"]
        assert [(cell["source"], grading(cell)) for cell in repaired] == [
            (cell["source"], grading(cell)) for cell in notebook["cells"]
        ]
        bare["cells"] = [
            cell for cell, own in zip(bare["cells"], master["cells"], strict=True) if not is_check(own)
        ]
        assert recognise(bare) == lesson
