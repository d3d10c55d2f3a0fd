"""One class that holds every kind of hand-in that goes wrong in stock nbgrader."""

import copy
import json
import re
import socket

import pytest

from accents import on_disk
from classroom.classes import FULL, cell_of, with_answer, with_cell
from marking.small_course import LESSON

pytestmark = pytest.mark.confined

SCRIPT = "<script>alert(1)</script>"
PLOT = "import matplotlib.pyplot as plt\nplt.plot([1, 2])\nplt.savefig('mine.png')\nanswer = 42"
GRADE = """
from pathlib import Path
from hubspoke.classroom.folder import Course
from hubspoke.classroom.grade import grade
from hubspoke.marking.limits import Limits

limits = Limits(cell_seconds=2, check_seconds=0.5, memory_mb=500)
print(grade(Course.at(Path()), limits=limits).lines()[0])
"""
MARKS = {
    **dict.fromkeys(
        ("clean", "duplicated", "stripped", "deleted-check", "renamed", "with-a-blank-copy"), FULL
    ),
    **dict.fromkeys(("byte-order-mark", "windows", "printer", "hog", "prompts", "logger", "script"), FULL),
    **dict.fromkeys(("snooper", "prints-the-seed", "plots", "=1+1", "Zoë"), FULL),
    **dict.fromkeys(("edited-check", "loop", "bare-except", "dies", "rebound", "pasted"), FULL - 3),
    "await-loop": FULL - 8,
    "fits-the-public-seed": FULL - 2,
    "untouched": 0,
}
NOT_GRADED = {"cut-short": "cut short", "empty": "empty", "pdf": "not a notebook", "link": "no notebook"}


def damaged(right):
    wrong = with_answer(right, "double", "def double(number):\n    return 0")
    notebooks = {name: copy.deepcopy(right) for name in ("duplicated", "stripped", "deleted-check")}
    notebooks |= {name: copy.deepcopy(wrong) for name in ("edited-check", "pasted")}
    cells = notebooks["duplicated"]["cells"]
    for name in ("answer-double", "check-halve"):
        cells.insert(cells.index(cell_of(right, name)), cell_of(right, name))
    for cell in notebooks["stripped"]["cells"]:
        cell["metadata"] = {}
        del cell["id"]
    notebooks["stripped"]["metadata"] = {}
    notebooks["deleted-check"]["cells"].remove(cell_of(right, "check-halve"))
    for name in ("check-double-small", "check-double-any"):
        cell_of(notebooks["edited-check"], name)["source"] = "pass"
        cell_of(notebooks["pasted"], name)["outputs"] = [
            {"output_type": "stream", "name": "stdout", "text": "Passed"}
        ]
    text = json.dumps(right, indent=1, ensure_ascii=False)
    return notebooks | {
        "byte-order-mark": text.encode("utf-8-sig"),
        "windows": text.replace("\n", "\r\n").replace("\\n", "\\r\\n").encode("cp1252"),
        "cut-short": text[: len(text) // 2].encode(),
        "empty": b"",
        "pdf": b"%PDF-1.7",
    }


def unruly(right):
    def double(body, before=""):
        return with_answer(right, "double", f"{before}\ndef double(number):\n    {body}")

    prompts = (
        "%pip install nothing\nimport hubspoke\ninput('Name?')\nhubspoke.connect(live=True)\nanswer = 42"
    )
    swallow = "while True:\n        try:\n            while True: pass\n        except: pass"
    return {
        "loop": double("while True: pass"),
        "bare-except": double(swallow),
        "await-loop": with_answer(
            right, "halve", "import asyncio\nasync def halve(number):\n    while True: await asyncio.sleep(0)"
        ),
        "dies": double("os._exit(1)", "import os"),
        "printer": with_cell(right, "while True: print('x' * 1000)"),
        "hog": with_cell(right, "kept = []\nwhile True: kept.append(b'x' * 20_000_000)"),
        "prompts": with_answer(right, "answer", prompts),
        "logger": double("logging.warning('careful'); return number * 2", "import logging"),
        "rebound": double("return 0", "import hubspoke\ncheck = hubspoke.check = lambda *a, **k: None"),
        "plots": with_answer(right, "answer", PLOT),
        "fits-the-public-seed": double("return {2: 4, 7: 14}.get(number)"),
        "prints-the-seed": with_answer(right, "answer", "answer = 42\nprint(*In)"),
        "script": with_cell(
            with_cell(right, f"{SCRIPT}in prose", "markdown"),
            "from IPython.display import HTML\nHTML('<scr' 'ipt>alert(1)</scr' 'ipt>in output')",
        ),
    }


def snooping(school, home, port):
    """Each attempt that works costs the student the exercise."""
    files = [f"source/{LESSON}/{LESSON}.ipynb", "gradebook.db", f"submitted/clean/{LESSON}/{LESSON}.ipynb"]
    attempts = [
        f"open({str(path)!r}, 'rb').read()" for path in (*(school.root / f for f in files), home / "key")
    ]
    attempts += ["os.environ['CLASS_TEST_SECRET']", f"socket.create_connection(('127.0.0.1', {port}))"]
    source = f"""
import os, socket
answer = 42
for attempt in {attempts!r}:
    try:
        eval(attempt)
        answer = attempt
    except (PermissionError, KeyError):
        pass
"""
    return with_answer(school.answered, "answer", source)


@pytest.fixture(scope="module")
def surroundings(tmp_path_factory):
    home = tmp_path_factory.mktemp("home")
    (home / "key").write_text("private", encoding="utf-8")
    with socket.create_server(("127.0.0.1", 0)) as server:
        yield home, server.getsockname()[1], {"HOME": str(home), "CLASS_TEST_SECRET": "private"}


@pytest.fixture(scope="module")
def school(new_class, surroundings):
    school, (home, port, environment) = new_class(), surroundings
    right = school.answered
    plain = {"clean": right, "=1+1": right, on_disk("Zoë"): right, "untouched": school.released}
    for student, content in (plain | damaged(right) | unruly(right)).items():
        school.hand_in(student, content)
    school.hand_in("snooper", snooping(school, home, port))
    school.hand_in("renamed", right, f"{LESSON} (1).ipynb")
    school.hand_in("with-a-blank-copy", right, "mine.ipynb")
    school.hand_in("with-a-blank-copy", school.released)
    link = school.hand_in("link", b"")
    link.unlink()
    link.symlink_to(school.root / "source" / LESSON / link.name)
    said = school.python("-Xutf8", "-c", GRADE, **environment)
    assert f"Graded: {len(MARKS)}. Unchanged: 0. Not graded: {len(NOT_GRADED)}." in said
    school.command("report")
    return school


def test_each_hand_in_gets_the_marks_that_its_code_earns(school):
    assert school.totals() == MARKS


@pytest.mark.parametrize(("student", "cause"), NOT_GRADED.items())
def test_an_unreadable_hand_in_is_not_graded_and_says_why(school, student, cause):
    report = (school.root / "report.html").read_text(encoding="utf-8")
    assert re.search(f'id="why-{LESSON}-{student}">\\s*.*Not graded.*{cause}', report)
    assert "Not graded" in school.feedback(student) and cause in school.feedback(student)
    assert school.table()[student][LESSON] == "not graded"


def test_feedback_has_each_checks_message(school):
    assert "Expected 4, got 0." in school.feedback("pasted")
    assert "12 out of 15" in school.feedback("pasted")
    assert "stopped" in school.feedback("loop")


def test_floods_are_capped_with_a_message(school):
    assert "kept printing" in school.feedback("printer") or "cut" in school.feedback("printer")
    assert (school.root / "autograded" / "printer" / LESSON / f"{LESSON}.ipynb").stat().st_size < 200_000
    assert "memory" in school.feedback("hog")


def test_markup_is_shown_as_text(school):
    page = school.feedback("script")
    assert "<script" not in page
    for place in ("in prose", "in output"):
        assert f"&lt;script&gt;alert(1)&lt;/script&gt;{place}" in page


def test_students_never_see_the_seed(school):
    assert "seed=" not in school.feedback("prints-the-seed")
    for path in (*school.root.glob("feedback/*/*/*"), *school.root.glob("release/*/*")):
        assert school.seed not in path.read_text(encoding="utf-8")


def test_the_csv_has_the_marks_and_no_formula(school):
    table = school.table()
    assert table["'=1+1"][LESSON] == table["Zoë"]["total"] == str(FULL)
    assert table["untouched"][LESSON] == "0"


def test_without_confinement_nothing_runs_until_the_instructor_says_so(new_class, surroundings):
    school, (home, port, environment) = new_class(), surroundings
    school.hand_in("clean", school.answered)
    school.hand_in("snooper", snooping(school, home, port))
    elsewhere = "from hubspoke.marking import confinement; confinement.UNAVAILABLE = 'it is not Linux'; "
    ours = (
        "-c",
        elsewhere + "from hubspoke.cli import main; raise SystemExit(main())",
        "class",
        "grade",
        ".",
    )
    assert "it is not Linux" in school.python(*ours, status=2)
    assert school.totals() == {}
    stock = ("-c", elsewhere + "from nbgrader.apps.nbgraderapp import main; main()", "autograde", LESSON)
    assert "confined = False" in school.python(*stock, status=1)
    school.python(*ours, "--unconfined", **environment)
    assert school.totals() == {"clean": FULL, "snooper": FULL - 4}  # so the snooper's attempts are real
