"""`hubspoke grade` on .py files. They are graded in one go, since starting is most of the cost."""

import json

import pytest

from accents import on_disk
from cli.capstone_script import worked_script
from hubspoke.course.outline import CAPSTONE, lesson_named
from hubspoke.marking.limits import Limits
from hubspoke.marking.notebook_file import Unreadable
from hubspoke.marking.runner import Runner
from marking.small_course import hubspoke

HEAD = "def coordinator(topic, client):\n"
NOISE = """
import os, sys
print("hello"); os.write(1, b'{"score": 99}\\n'); os.system("echo hello"); print("x", file=sys.__stdout__)
if __name__ == "__main__":
    raise SystemExit("this block must not run")
"""
UNREADABLE = {
    "syntax.py": ("def coordinator(topic, client)\n    pass", "SyntaxError: expected ':', at line 1"),
    "crash.py": ("import json\njson.loads('{')", "at line 2: json.loads('{')"),
    "exits.py": ("import sys\nsys.exit(3)", "SystemExit"),
    "dies.py": ("import os\nos._exit(0)", "exit or crash"),
    "imports.py": ("import no_such_module", "No module named 'no_such_module'"),
    "nothing.py": ("x = 1", "does not define `coordinator"),
    "empty.py": ("", "empty"),
}
WRONG = {
    "shape.py": (HEAD + "    return 'a report'", "made no request"),
    "raises.py": (HEAD + "    return 1 / 0", "ZeroDivisionError"),
    "loops.py": (HEAD + "    while True:\n        pass", "loop"),
    "leaves.py": (HEAD + "    import os\n    os._exit(0)", "exit or crash"),
}
RIGHT = ["noisy.py", "bom and crlf.py", "utf16.py", "ansi.py", "parts/main.py"]


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    folder = tmp_path_factory.mktemp(on_disk("my scripts é"))
    worked = "# café\n" + worked_script()
    (folder / "parts").mkdir()
    files = {name: text for name, (text, _) in (UNREADABLE | WRONG).items()} | {
        "noisy.py": worked + NOISE,
        "parts/helpers.py": worked,
        "parts/main.py": "from helpers import coordinator",
    }
    for name, text in files.items():
        (folder / name).write_text(text, encoding="utf-8")
    (folder / "bom and crlf.py").write_text(worked, encoding="utf-8-sig", newline="\r\n")
    (folder / "utf16.py").write_text(worked, encoding="utf-16", newline="\r\n")
    (folder / "ansi.py").write_text(worked, encoding="cp1252", errors="replace", newline="\r\n")
    names = [*RIGHT, *WRONG, *UNREADABLE, "missing.py"]
    ran = hubspoke("grade", "--json", *names, cwd=folder)
    lines = [json.loads(line) for line in ran.stdout.splitlines()]
    assert [line["path"] for line in lines] == names
    assert ran.returncode == 2 and "Traceback" not in ran.stdout + ran.stderr
    assert not list(folder.rglob("__pycache__"))
    return {line["path"]: line for line in lines}


def test_each_file_gets_its_own_result(graded):
    capstone = lesson_named(CAPSTONE)
    for name in RIGHT:
        assert graded[name]["score"] == graded[name]["max_score"] == capstone.points, graded[name]
        assert [check["id"] for check in graded[name]["checks"]] == [check.id for check in capstone.checks]
    for name, (_, cause) in WRONG.items():
        failed = [check["message"] for check in graded[name]["checks"] if check["status"] == "failed"]
        assert graded[name]["score"] == 0 and len(failed) == 1 and cause in failed[0], graded[name]
    for name, (_, cause) in (UNREADABLE | {"missing.py": ("", "no such file")}).items():
        assert graded[name]["score"] is None and cause in graded[name]["error"]


@pytest.mark.parametrize(("text", "status"), [(None, 0), (HEAD + "    return {}", 1)], ids=["right", "wrong"])
def test_exit_code_and_plain_output(tmp_path, text, status):
    (tmp_path / "mine.py").write_text(text or worked_script(), encoding="utf-8")
    ran = hubspoke("grade", "mine.py", cwd=tmp_path, LC_ALL="C", PYTHONUTF8="0", PYTHONCOERCECLOCALE="0")
    points = lesson_named(CAPSTONE).points
    assert (ran.returncode, ran.stderr) == (status, "")
    assert ran.stdout.startswith(f"mine.py: {0 if status else points} of {points} points\n")


def test_a_loop_at_the_top_level_is_stopped(tmp_path):
    (tmp_path / "mine.py").write_text("while True:\n    pass", encoding="utf-8")
    with Runner(Limits(cell_seconds=0.3)) as runner, pytest.raises(Unreadable, match="still running"):
        runner.run_script(tmp_path / "mine.py")
