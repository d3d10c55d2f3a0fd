import pytest

from classroom.classes import save
from hubspoke.classroom.folder import Course, chosen_lessons
from hubspoke.classroom.initialise import initialise
from hubspoke.classroom.marks import enrolled
from hubspoke.classroom.source import DIAGNOSIS
from hubspoke.course import outline, paths
from hubspoke.course.errors import CommandError
from hubspoke.course.outline import CAPSTONE
from hubspoke.marking.notebook_file import grading, is_check, read_notebook


def cells(path):
    return read_notebook(path)["cells"]


def test_every_graded_lesson_is_released_as_the_lesson_itself(tmp_path):
    initialise(tmp_path, [], None)
    course = Course.at(tmp_path)
    assert course.assignments == [lesson.name for lesson in outline.lessons() if lesson.checks]
    seed = f"seed={course.settings['seed']},"
    for name in set(course.assignments) - {DIAGNOSIS}:  # that one has cases of the class's own
        released = cells(course.notebook("release", name))
        (setup,) = [cell for cell in released if cell["id"] == "class-setup"]
        assert grading(setup)["locked"] and "turn_off_reveal()" in setup["source"]
        assert [cell["source"] for cell in released if cell is not setup and not is_check(cell)] == [
            cell["source"] for cell in cells(paths.LESSONS / f"{name}.ipynb") if not is_check(cell)
        ]
        assert not any(seed in cell["source"] for cell in released)
        for cell in filter(is_check, cells(course.notebook("source", name))):
            assert cell["source"].count("check(") == cell["source"].count(seed) == 1


def test_options_and_a_seed_for_each_class(course, tmp_path):
    initialise(tmp_path / "open", ["9"], None, reveal=True)
    other = Course.at(tmp_path / "open")
    assert other.settings["seed"] != course.settings["seed"]
    ids = [{cell["id"] for cell in cells(each.notebook("release", CAPSTONE))} for each in (course, other)]
    assert ids[0] - ids[1] == {"class-setup", "explain-your-trace", "explain-your-trace-question"}


def test_running_it_again_changes_nothing_but_the_roster(course, tmp_path):
    for path in (course.config_file, course.notebook("source", CAPSTONE)):
        path.write_bytes(path.read_bytes() + b"\n\n")
    save(course.notebook("submitted", CAPSTONE, "ada"), b"work")
    files = [path for path in course.root.rglob("*") if path.suffix in (".ipynb", ".py")]
    before, seed = [path.read_bytes() for path in files], course.settings["seed"]
    for roster in (b"id,name\nada,Ada King\n", b"id\nADA\nbo\n"):
        initialise(course.root, [CAPSTONE], save(tmp_path / "roster.csv", roster), reveal=True)
    assert [path.read_bytes() for path in files] == before and course.settings["seed"] == seed
    assert [(person.id, person.name) for person in enrolled(course)] == [("ada", "Ada King"), ("bo", "")]


def test_bad_input_is_refused_before_anything_is_made(tmp_path):
    assert chosen_lessons(["9,capstone", "09_capstone.ipynb"]) == [CAPSTONE]
    for lessons, roster, cause in (
        (["99"], None, "no graded lesson 99"),
        ([], tmp_path / "no.csv", "no roster"),
    ):
        with pytest.raises(CommandError, match=cause):
            initialise(tmp_path / "class", lessons, roster)
    assert not (tmp_path / "class").exists()
    save(tmp_path / "theirs" / "nbgrader_config.py", b"")
    with pytest.raises(CommandError, match="another nbgrader course"):
        initialise(tmp_path / "theirs", [], None)


def test_a_path_that_looks_like_a_pattern_works_and_a_failure_leaves_nothing(tmp_path, monkeypatch):
    root = tmp_path / "[spring] {teaching} #1" / "class"
    assert "Formgrader" in initialise(root, ["2"], None)[-1]
    assert Course.at(root).assignments == ["02_isolation"]
    with pytest.raises(CommandError, match="without"):
        initialise(tmp_path / "why?" / "class", ["2"], None)
    monkeypatch.setattr("hubspoke.classroom.initialise._release", lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        initialise(tmp_path / "class", ["2"], None)
    assert list(tmp_path.iterdir()) == [root.parent]


def test_two_commands_cannot_work_on_one_class(course):
    with course.locked(), pytest.raises(CommandError, match="Another hubspoke command"), course.locked():
        pass
