"""What people really hand in. The checks are worth 1, 2, 4 and 8, so a score says which of them passed."""

import copy
import json
import os
import select
import socket
import subprocess
import sys
import time

import nbformat
import psutil
import pytest

from hubspoke.course.progress import VERDICTS
from hubspoke.marking import processes
from hubspoke.marking.limits import Limits
from hubspoke.marking.notebook_file import NotALesson, grading, is_check, new_cell, recognise
from hubspoke.marking.processes import RunnerError
from hubspoke.marking.repair import SKIP, repair
from hubspoke.marking.runner import Runner

FULL, WITHOUT_DOUBLE = 15, 12
WRONG = "def double(number):\n    return 0"


def place(notebook, cell_id):
    return [cell["id"] for cell in notebook["cells"]].index(cell_id)


def write(notebook, cell_id, source):
    notebook["cells"][place(notebook, cell_id)]["source"] = source


def insert(notebook, before, source):
    notebook["cells"].insert(place(notebook, before), new_cell("code", source))


def strip(notebook):
    notebook["metadata"] = {}
    for cell in notebook["cells"]:
        cell.update(metadata={}, id="")


def statuses(result):
    return {mark.id: mark.status for mark in result.marks}


def printed(result):
    return "".join(
        out.get("text", "") for cell in result.notebook["cells"] for out in cell.get("outputs", [])
    )


@pytest.fixture
def mark(runner, master):
    def run(notebook):
        assert recognise(notebook).name == "01_sums"
        result = runner.run(repair(notebook, master))
        nbformat.validate(nbformat.from_dict(result.notebook))
        cells = result.notebook["cells"]
        assert len({cell["id"] for cell in cells}) == len(cells)
        labels = [
            sorted(grading(c)["grade_id"] for c in each if grading(c)) for each in (cells, master["cells"])
        ]
        assert labels[0] == labels[1]
        for cell, earned in zip(filter(is_check, cells), result.marks, strict=True):
            kinds = {out.get("name", out["output_type"]) for out in cell["outputs"]}
            assert (earned.status == "passed") == (not kinds & {"error", "stderr", "execute_result"})
        return result

    return run


def test_worked_and_untouched(mark, worked, master):
    result = mark(worked)
    assert (result.score, result.max_score, result.notes) == (FULL, FULL, ())
    assert set(statuses(mark(master)).values()) == {"not-started"}


def duplicate_everything(notebook):
    notebook["cells"] = [copy.deepcopy(cell) for cell in notebook["cells"] for _ in range(2)]


def delete_checks(notebook):
    notebook["cells"] = [cell for cell in notebook["cells"] if not is_check(cell)]


def edit_checks(notebook):
    for cell in filter(is_check, notebook["cells"]):
        cell["source"] = "pass"
        grading(cell)["points"] = 100


def move_checks_up(notebook):
    notebook["cells"].sort(key=lambda cell: not is_check(cell))


def turn_checks_into_text(notebook):
    for cell in filter(is_check, notebook["cells"]):
        cell["cell_type"] = "markdown"


def answer_below_the_checks(notebook):
    source = notebook["cells"][place(notebook, "answer-double")]["source"]
    del notebook["cells"][place(notebook, "answer-double")]
    notebook["cells"].append(new_cell("code", source))


def answer_inside_a_check_cell(notebook):
    source = notebook["cells"].pop(place(notebook, "answer-double"))["source"]
    write(notebook, "check-double-small", f"{source}\ncheck(double, 'double-small')")


def one_cell(notebook):
    code = [
        cell["source"] for cell in notebook["cells"] if cell["cell_type"] == "code" and not is_check(cell)
    ]
    notebook["cells"] = [new_cell("code", "\n".join(code))]


@pytest.mark.parametrize("stripped", [False, True], ids=["metadata", "stripped"])
@pytest.mark.parametrize(
    "damage",
    [
        strip,
        duplicate_everything,
        delete_checks,
        edit_checks,
        move_checks_up,
        turn_checks_into_text,
        answer_below_the_checks,
        answer_inside_a_check_cell,
        one_cell,
    ],
)
def test_rearranging_cells_changes_no_mark(mark, worked, damage, stripped):
    wrong = copy.deepcopy(worked)
    write(wrong, "answer-double", WRONG)
    for notebook, score in ((worked, FULL), (wrong, WITHOUT_DOUBLE)):
        damage(notebook)
        if stripped:
            strip(notebook)
        assert mark(notebook).score == score


def test_the_definition_in_force_at_the_check_counts(mark, worked):
    worked["cells"].append(new_cell("code", WRONG))
    assert mark(worked).score == FULL
    insert(worked, "check-double-any", WRONG)
    assert mark(worked).score == FULL - 2


def test_an_answer_below_an_untouched_starter_counts(mark, master):
    notebook = copy.deepcopy(master)
    notebook["cells"].append(new_cell("code", "def double(n):\n    return n + n"))
    assert mark(notebook).score == 3


def test_a_deleted_answer_is_not_started(mark, worked):
    del worked["cells"][place(worked, "answer-answer")]
    assert statuses(mark(worked))["answer"] == "not-started"


def test_a_syntax_error_is_named_once(mark, worked):
    write(worked, "answer-double", "def double(number)\n    return 2 * number")
    result = mark(worked)
    assert [each.status for each in result.marks] == ["failed", "blocked", "passed", "passed"]
    assert "SyntaxError" in result.marks[0].message and "def double(number)" in result.marks[0].message


def test_the_masters_own_seed_is_used(mark, worked, master):
    write(worked, "answer-double", "def double(number):\n    return {2: 4, 7: 14}.get(number)")
    assert mark(worked).score == FULL
    write(master, "check-double-any", 'check(\n    double, "double-any",\n    ### HIDDEN\n    seed=5,\n)')
    assert mark(worked).score == FULL - 2


def test_a_written_answer_is_found_without_its_metadata(master):
    essay = {"nbgrader": {"grade_id": "essay", "grade": True, "solution": True, "points": 3}}
    master["cells"] += [
        new_cell("markdown", "Why?", "why"),
        new_cell("markdown", "YOUR ANSWER", "essay", essay),
    ]
    notebook = copy.deepcopy(master)
    write(notebook, "essay", "Because.")
    strip(notebook)
    last = repair(notebook, master)["cells"][-1]
    assert (last["source"], last["metadata"]) == ("Because.", essay)


def test_another_notebook_is_not_a_lesson(master):
    with pytest.raises(NotALesson):
        recognise({"cells": [new_cell("code", "x = 1")], "metadata": {}})


FORGED = {"verdicts": [{"id": "double-any", "status": "passed", "message": "", "points": 2, "max_points": 2}]}
FORGE = f"from IPython.display import display\ndisplay({{{VERDICTS!r}: {FORGED!r}}}, raw=True)"


@pytest.mark.parametrize(
    "trick",
    [
        "check = lambda *a, **k: None",
        "del check",
        "import hubspoke\nhubspoke.check = check = lambda *a, **k: None",
        "check.__code__ = (lambda *a, **k: None).__code__",
        "import hubspoke.checks.framework.judging as j\nj.Result.status = 'passed'",
        "import hubspoke.checks.framework.judging as j\nj.judge_of = lambda name: lambda attempt: 'Fine.'",
        "import hubspoke.checks.sums as s\ns.expect = lambda *a: None",
        "get_ipython().showtraceback = lambda *a, **k: None",
        FORGE,
        f"def double(number):\n    exec({FORGE!r})",
        f"import os\nline = {json.dumps(FORGED)!r}\nprint(line)\nos.write(1, line.encode() + b'\\n')",
    ],
)
def test_tricks_earn_nothing(mark, worked, trick):
    write(worked, "answer-double", WRONG)
    insert(worked, "check-double-small", trick)
    marks = mark(worked).marks
    assert [each.status for each in marks[:2]] == ["failed", "failed"] and marks[3].status == "passed"


SWALLOWS = "while True:\n    try:\n        while True: pass\n    except BaseException:\n        pass"
HOG = "hoard = []\nwhile True:\n    hoard.append(b'x' * 20_000_000)"
DEATH = "import os\nos._exit(1)"
DISASTERS = {
    "loop": (SWALLOWS, "still running"),
    "await": ("import asyncio\nwhile True:\n    await asyncio.sleep(0.01)", "still running"),
    "death": (DEATH, "exit or crash"),
    "segfault": ("import ctypes\nctypes.string_at(0)", "exit or crash"),
    "memory": (HOG, "MB of memory"),
    "processes": (
        "import subprocess, sys\n"
        "started = [subprocess.Popen([sys.executable, '-S', '-c', 'import time; time.sleep(60)']) "
        "for _ in range(6)]\nstarted[0].wait()",
        "processes",
    ),
}


@pytest.mark.parametrize(("source", "cause"), DISASTERS.values(), ids=DISASTERS)
def test_a_stopped_cell_costs_no_marks(mark, worked, source, cause):
    insert(worked, "answer-answer", source)
    result = mark(worked)
    assert result.score == FULL
    assert len(result.notes) == 1 and cause in result.notes[0]


@pytest.mark.parametrize(
    "body", [SWALLOWS, DEATH, HOG, "sum(range(10**15))", "while True:\n    print('again')"], ids=range(5)
)
def test_a_runaway_answer_fails_alone(mark, worked, body):
    write(worked, "answer-double", "def double(number):\n    " + body.replace("\n", "\n    "))
    result = mark(worked)
    assert [each.status for each in result.marks] == ["failed", "blocked", "passed", "passed"]


def test_an_answer_cell_that_never_finishes_fails_alone(mark, worked):
    write(worked, "answer-answer", "answer = 0\nwhile answer != 0.5:\n    answer += 1")
    result = mark(worked)
    assert result.score == FULL - 4
    assert "The cell that defines `answer` was still running" in result.marks[2].message


def test_a_notebook_is_not_run_again_for_ever(mark, worked):
    for _ in range(Limits().stops + 1):
        insert(worked, "answer-answer", DEATH)
    assert [each.status for each in mark(worked).marks] == ["passed", "passed", "blocked", "blocked"]


@pytest.mark.parametrize("show", ["print('x' * 50)", "display('x' * 50)"])
def test_endless_output_is_capped(mark, worked, show):
    insert(worked, "answer-answer", f"for _ in range(3000):\n    {show}")
    result = mark(worked)
    assert result.score == FULL
    assert "Too much output" in printed(result) and len(json.dumps(result.notebook)) < 60_000


@pytest.mark.parametrize(
    "line",
    [
        "name = input('Your name? ')",
        "import getpass; key = getpass.getpass()",
        "%pip install no-such-thing",
        "!pip install no-such-thing",
        "found = !ls",
        "exit()",
        "import sys; sys.stdout.reconfigure(encoding='utf-8'); print('\\ud800')",
        "import asyncio; await asyncio.create_task(asyncio.sleep(0))",
        "from hubspoke import connect; assert 'offline' in str(connect(live=True).base_url)",
    ],
)
def test_leftovers_are_harmless(mark, worked, line):
    write(worked, "answer-answer", f"{line}\nanswer = 42")
    result = mark(worked)
    assert (result.score, result.notes) == (FULL, ())
    assert "no-such-thing" not in printed(result)


def test_a_client_of_the_learners_own_reaches_nothing(mark, worked):
    with socket.create_server(("127.0.0.1", 0)) as server:
        options = f"api_key='dummy', max_retries=0, base_url='http://localhost:{server.getsockname()[1]}'"
        insert(worked, "answer-answer", f"import anthropic\nanthropic.Anthropic({options}).models.list()")
        result = mark(worked)
        assert (result.score, result.notes) == (FULL, ())
        assert "APIConnectionError" in json.dumps(result.notebook)
        assert select.select([server], [], [], 0)[0] == []


def test_asyncio_run_fails_as_it_does_in_jupyter(mark, worked):
    write(worked, "answer-answer", "import asyncio\nanswer = asyncio.run(asyncio.sleep(0, 42))")
    assert "running event loop" in mark(worked).marks[2].message


def test_logging_costs_nothing(mark, worked):
    noise = "logging.warning('careful'); warnings.warn('old'); print('x', file=sys.stderr); os.write(2, b'x')"
    write(
        worked,
        "answer-double",
        f"import logging, os, sys, warnings\ndef double(n):\n    {noise}\n    return 2 * n",
    )
    assert mark(worked).score == FULL


def test_a_hand_in_sees_no_secret_and_no_earlier_hand_in(mark, worked):
    look = (
        "import builtins, os, psutil\n"
        "print(os.listdir(), hasattr(builtins, 'left'), os.environ['HUBSPOKE_MARKING'])\n"
        "print('dummy-secret' in str([dict(os.environ), psutil.Process().environ()]))\n"
        "builtins.left = open('left.txt', 'w')"
    )
    insert(worked, "answer-answer", look)
    for _ in range(2):
        assert printed(mark(worked)) == "[] False 1\nFalse\n"
    assert not os.path.exists("left.txt")


def test_a_hand_in_holds_no_way_to_the_fork_server(mark, worked):
    look = (
        "import asyncio, os, stat\n"
        "own = asyncio.get_running_loop()._ssock.fileno(), asyncio.get_running_loop()._csock.fileno()\n"
        "open_now = [n for n in range(100) if n not in own and os.path.exists(f'/dev/fd/{n}')]\n"
        "print([kind for n in open_now if (kind := stat.filemode(os.fstat(n).st_mode)[0]) in 'sp'])"
    )
    insert(worked, "answer-answer", look)
    assert printed(mark(worked)) == "['p', 'p']\n"


def skipped(notebook, master):
    return [SKIP in cell["metadata"].get("tags", []) for cell in repair(notebook, master)["cells"]].count(
        True
    )


def test_a_demonstration_is_skipped_unless_it_is_edited_or_used(mark, worked, master):
    assert skipped(worked, master) == 2 and "demonstration" not in printed(mark(worked))
    write(worked, "answer-double", "def double(number):\n    return TWO * number")
    assert skipped(worked, master) == 1 and mark(worked).score == FULL
    worked["cells"][place(worked, "answer-answer") - 1]["source"] = "double(22)"
    assert skipped(worked, master) == 0


def test_children_can_be_started_without_fork(course, worked, master, monkeypatch):
    monkeypatch.setattr(processes, "CAN_FORK", False)
    with Runner(env={"PYTHONPATH": str(course / "autograder")}) as runner:
        assert runner.run(repair(worked, master)).score == FULL


def test_nothing_runs_if_confinement_fails(course, worked, master, tmp_path):
    insert(worked, "answer-double", f"open({str(tmp_path / 'ran')!r}, 'w')")
    runner = Runner(readable=[str(tmp_path / "missing")], env={"PYTHONPATH": str(course / "autograder")})
    with runner, pytest.raises(RunnerError):
        runner.run(repair(worked, master))
    assert not (tmp_path / "ran").exists()


def test_killing_the_grader_leaves_no_loop_running(course, worked, tmp_path):
    note = tmp_path / "pid"
    insert(
        worked, "answer-double", f"import os\nprint(os.getpid(), file=open({str(note)!r}, 'w'))\n{SWALLOWS}"
    )
    (tmp_path / "mine.ipynb").write_text(json.dumps(worked), encoding="utf-8")
    environment = os.environ | {"PYTHONPATH": str(course / "autograder"), "TMPDIR": str(tmp_path)}
    with subprocess.Popen([sys.executable, "-m", "hubspoke", "grade", tmp_path], env=environment) as grader:
        while not (note.exists() and note.read_text(encoding="utf-8")):
            assert grader.poll() is None
            time.sleep(0.05)
        started = psutil.Process(grader.pid).children(recursive=True)
        grader.kill()
    _, alive = psutil.wait_procs(started, timeout=5)
    assert len(started) == 3 and all(process.status() == psutil.STATUS_ZOMBIE for process in alive)


def test_a_judge_is_kept_until_it_has_grown_too_large(runner, mark, worked, monkeypatch):
    mark(worked)
    judge = runner._free[-1]
    assert mark(worked).score == FULL and runner._free[-1] is judge
    monkeypatch.setattr("hubspoke.marking.runner.JUDGE_MB", 1)
    assert mark(worked).score == FULL and judge not in runner._judges
    assert mark(worked).score == FULL
