import json
import shutil

import pytest

from hubspoke.authoring import build, regions
from hubspoke.course import paths
from hubspoke.course.errors import CommandError
from marking.small_course import LESSON, hubspoke

REGION = "### BEGIN SOLUTION\n{}\n### END SOLUTION"
NOTEBOOKS = (f"lessons/{LESSON}.ipynb", f"solutions/{LESSON}.ipynb")
SOURCE = f"solutions/src/{LESSON}.py"


def indented(text):
    return "    " + text.replace("\n", "\n    ")


@pytest.mark.parametrize(
    ("source", "starter"),
    [
        (
            "def f():\n" + indented(REGION.format("return 1")),
            "def f():\n    # Your code here\n    raise NotStarted",
        ),
        ("class A:\n" + indented(REGION.format("x: int")), "class A:\n    # Your code here\n    ..."),
        (REGION.format("a = 1\nb: int = [\n2]"), "# Your code here\na = ...\nb = ..."),
        (REGION.format('p = {1: "B", 2: "AC"}'), '# Your code here\np = {\n    1: "",\n    2: "",\n}'),
    ],
)
def test_starters(source, starter):
    assert regions.starter(source) == starter


@pytest.mark.parametrize("source", ["x = 1", "### BEGIN SOLUTION\nx = 1", "x = 1\n### END SOLUTION"])
def test_a_solution_never_reaches_the_learner_for_want_of_a_mark(source):
    with pytest.raises(CommandError):
        regions.starter(source)


def replace(path, old, new):
    text = path.read_text(encoding="utf-8")
    assert old in text
    path.write_text(text.replace(old, new), encoding="utf-8")


@pytest.fixture
def root(course, outline_of_course, tmp_path, monkeypatch):
    for name, folder in (("LESSONS", "lessons"), ("SOLUTIONS", "solutions")):
        monkeypatch.setattr(paths, name, shutil.copytree(course / folder, tmp_path / folder))
    monkeypatch.setattr(paths, "SOURCES", tmp_path / "solutions" / "src")
    assert build.build([], check=True) == 0
    return tmp_path


@pytest.mark.parametrize(
    ("file", "old", "new", "said"),
    [
        (SOURCE, "Double a number", "Double it", f"lessons/{LESSON}.ipynb is stale"),
        (SOURCE, "number * 2", "number + number", f"solutions/{LESSON}.ipynb is stale"),
        (NOTEBOOKS[0], '"execution_count": null', '"execution_count": 1', "is stale"),
        (NOTEBOOKS[1], '"execution_count": 1,', '"execution_count": null,', "is stale"),
        (NOTEBOOKS[1], '"cells"', "", "is stale"),
        (f"solutions/src/cells/{LESSON}.json", '"source": "', '"source": "0', "is stale"),
        (SOURCE, 'check="halve"', "", "but the outline has"),
        (SOURCE, 'exercise="halve"', 'exercise="half"', "but the outline has"),
        (SOURCE, 'check(double, "double-any")', "check(double)", "must call"),
    ],
)
def test_check_notices_a_change(root, capsys, file, old, new, said):
    replace(root / file, old, new)
    assert build.build([], check=True) == 1
    assert said in capsys.readouterr().out


def test_check_notices_a_missing_and_a_stray_notebook(root, capsys):
    (root / NOTEBOOKS[0]).rename(root / "lessons" / "77_old.ipynb")
    assert build.build([], check=True) == 1
    said = capsys.readouterr().out
    assert f"lessons/{LESSON}.ipynb is missing" in said and "77_old: a stray file" in said


def test_building_again_changes_nothing_even_beside_a_broken_lesson(course, tmp_path):
    moved = shutil.copytree(course, tmp_path / "elsewhere")
    (moved / "solutions/src/02_broken.py").write_text("def (", encoding="utf-8")
    assert hubspoke("build", "01", course=moved, cwd=moved).returncode == 0
    for name in NOTEBOOKS:
        assert (moved / name).read_bytes() == (course / name).read_bytes()
    assert not list(moved.rglob(".hubspoke"))


def test_a_failing_check_stops_the_build(course, tmp_path):
    moved = shutil.copytree(course, tmp_path / "elsewhere")
    replace(moved / SOURCE, "6 * 7", "6 * 9")
    built = hubspoke("build", course=moved)
    assert built.returncode == 1 and "Expected 42, got 54" in built.stdout
    assert (moved / NOTEBOOKS[1]).read_bytes() == (course / NOTEBOOKS[1]).read_bytes()


def test_the_learner_gets_no_solution_and_no_output(course):
    learner, worked = ((course / name).read_text(encoding="utf-8") for name in NOTEBOOKS)
    assert "6 * 7" not in learner and "6 * 7" in worked and "SOLUTION" not in learner + worked
    assert not any(cell.get("outputs") for cell in json.loads(learner)["cells"])
    assert "A demonstration in . <object object>" in worked
