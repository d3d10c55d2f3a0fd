"""The outline, lesson sources and stored progress."""

import subprocess
import sys

import pytest

import toy_course
from hubspoke import CheckFailed, check
from hubspoke.checks.framework.registry import judge_of
from hubspoke.course import outline, paths, source
from hubspoke.course.progress import progress, record


@pytest.fixture
def toy():
    with toy_course.installed():
        yield


def test_every_exercise_has_three_hints_and_every_check_a_judge():
    assert outline.exercises()
    for lesson in outline.lessons():
        assert all(len(task.hints) == 3 for task in (*lesson.exercises, *lesson.steps)), lesson.name
        assert all(callable(judge_of(each.id)) for each in lesson.checks)


def test_the_saved_cells_are_those_of_the_source_and_know_their_lines():
    for lesson in outline.lessons():
        text = source.source_path(lesson.name).read_text(encoding="utf-8")
        assert source.is_saved(lesson.name) and source.cells(lesson.name) == source.parse(text)
        for cell in source.cells(lesson.name):
            assert not cell.in_reference or text.split("\n", cell.line - 1)[-1].startswith(cell.source)


@pytest.mark.parametrize(
    ("old", "new", "says"),
    [
        ("toy-loud", "toy-asks", "'toy-asks' is used 2 times"),
        ("hints", "tips", "lesson_01_toy/outline.toml lacks the key 'hints'"),
    ],
)
def test_a_wrong_outline_names_its_fault(toy, tmp_path, old, new, says):
    text = (paths.lesson_folder("01_toy") / outline.FILE).read_text(encoding="utf-8")
    paths.CURRICULUM = tmp_path  # the fixture puts it back
    paths.lesson_folder("01_toy").mkdir()
    (paths.lesson_folder("01_toy") / outline.FILE).write_text(text.replace(old, new), encoding="utf-8")
    with pytest.raises(outline.OutlineError, match=says):
        outline.lessons()


@pytest.mark.parametrize(
    "damage",
    [
        b"",
        b"\xff\x00",
        b"[]",
        b'{"format": 1, "checks": {"toy-asks": []}}',
        b'{"format": 2, "checks": {"toy-asks": "passed"}}',
    ],
)
def test_a_damaged_record_loses_only_itself(toy, tmp_path, damage):
    record(tmp_path, outline.exercise_named("MOTTO"), {"toy-motto": "passed"})
    (tmp_path / ".hubspoke/progress/greet.json").write_bytes(damage)
    assert progress(tmp_path)[0].points == 1
    record(tmp_path, outline.exercise_named("greet"), {"toy-loud": "passed"})
    assert progress(tmp_path)[0].points == 3


def test_outside_a_notebook_feedback_is_text_and_nothing_is_stored(toy, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    MOTTO = "spokes only"
    with pytest.raises(CheckFailed):
        check(MOTTO)
    assert capsys.readouterr().out == "Not yet: A motto [toy-motto]\n  No hub.\n"
    assert not list(tmp_path.iterdir())


def test_the_outline_and_progress_do_not_import_the_sdk():
    code = "import sys; from hubspoke import NotStarted, course_map; sys.exit('anthropic' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
