"""Limits, a starved machine, and things going wrong around the grader."""

import errno
import os
import re
import shutil
import signal
import subprocess
import sys
import time
from datetime import datetime

import psutil
import pytest
from nbgrader.converters import Autograde
from nbgrader.coursedir import CourseDirectory
from sqlalchemy import text

from classroom.classes import save, with_cell
from hubspoke.classroom import exporters
from hubspoke.classroom.folder import Course
from hubspoke.classroom.grade import grade
from hubspoke.classroom.gradebook import open_gradebook
from hubspoke.classroom.hand_ins import in_utc
from hubspoke.classroom.initialise import initialise
from hubspoke.classroom.marks import read_marks
from hubspoke.classroom.overview import overview
from hubspoke.classroom.settings import configured
from hubspoke.course import paths
from hubspoke.course.errors import CommandError
from hubspoke.marking.limits import Limits
from hubspoke.marking.notebook_file import read_notebook

pytestmark = [pytest.mark.confined, pytest.mark.filterwarnings("ignore::sqlalchemy.exc.SAWarning")]

LESSON = "00_start"
SHORT = Limits(cell_seconds=0.6)
# For twice the limit, one thread is ready to run and gets almost nothing of its processor.
STARVED = """
import os, subprocess, sys, threading
one = {min(os.sched_getaffinity(0))}
rival = f"import os, time; os.sched_setaffinity(0, {one}); end = time.time() + 1.2"
rival += "\\nwhile time.time() < end: pass"
rival = subprocess.Popen([sys.executable, "-S", "-c", rival])
def work():
    os.sched_setaffinity(0, one)
    os.nice(19)
    while rival.poll() is None:
        pass
thread = threading.Thread(target=work)
thread.start()
thread.join()
"""


@pytest.fixture(scope="module")
def template(tmp_path_factory):
    root = tmp_path_factory.mktemp("hard") / "class"
    initialise(root, [LESSON], None)
    return root


@pytest.fixture
def course(template, tmp_path):
    return Course.at(shutil.copytree(template, tmp_path / "class"))


def hand_in(course, student, before="", beside=""):
    notebook = read_notebook(paths.SOLUTIONS / f"{LESSON}.ipynb")
    answer = next(cell for cell in notebook["cells"] if cell["id"] == "answer-first_call")
    answer["source"] = before + answer["source"]
    save(course.notebook("submitted", LESSON, student), with_cell(notebook, beside))


def through_nbgrader(course, monkeypatch):
    monkeypatch.setattr(exporters, "Limits", lambda: SHORT)
    parent = configured(course)
    parent.config.ConfinedKernelManager.confined = False
    Autograde(coursedir=CourseDirectory(parent=parent, assignment_id=LESSON), parent=parent).start()


def through_class_grade(course, _monkeypatch):
    grade(course, confined=False, limits=SHORT, jobs=1)


def final_marks(course):
    return {each.hand_in.student: each.final for each in overview(course).standings}


both_routes = pytest.mark.parametrize("route", [through_class_grade, through_nbgrader])
both_commands = pytest.mark.parametrize(
    "command",
    [("hubspoke", "class", "grade", ".", "--unconfined"), ("nbgrader", "autograde", LESSON, "--quiet")],
    ids=["class grade", "nbgrader autograde"],
)


@both_routes
def test_only_time_of_the_hand_ins_own_making_counts_against_it(course, monkeypatch, route):
    hand_in(course, "starved", before=STARVED)
    hand_in(course, "sleeps", before="import time\ntime.sleep(60)\n")
    hand_in(course, "loops-elsewhere", beside="while True: pass")
    hand_in(course, "litters", before="for n in range(600): open(f'{n}.txt', 'w')\n")
    route(course, monkeypatch)
    totals = {student: marks.total for student, marks in read_marks(course, LESSON).items()}
    assert totals == {"starved": 1, "sleeps": 0, "loops-elsewhere": 1, "litters": 0}


@both_routes
def test_a_broken_topic_file_is_named_and_nothing_is_marked(course, tmp_path, monkeypatch, route):
    hand_in(course, "ada")
    monkeypatch.setenv(
        "HUBSPOKE_TOPICS", str(save(tmp_path / "topics" / "mine.yaml", b"name: Mine\nareas: [").parent)
    )
    with pytest.raises((CommandError, SystemExit), match=r"mine\.yaml"):
        route(course, monkeypatch)
    assert final_marks(course) == {"ada": None}


@both_routes
def test_a_disk_that_fills_stops_grading_and_the_next_run_finishes_it(course, monkeypatch, caplog, route):
    def no_room(_descriptor):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    for student in ("ada", "bo"):
        hand_in(course, student)
    save(course.folder("submitted", LESSON, "ada") / "notes.txt", b"nbgrader copies this before it grades")
    with monkeypatch.context() as patches, pytest.raises((OSError, SystemExit), match="No space left"):
        patches.setattr(os, "fsync", no_room)
        route(course, monkeypatch)
    assert "Traceback" not in caplog.text and final_marks(course) == {"ada": None, "bo": None}
    route(course, monkeypatch)
    assert final_marks(course) == {"ada": 1, "bo": 1}


@pytest.mark.skipif(not shutil.which("bwrap"), reason="bubblewrap is not installed")
@both_commands
def test_a_disk_that_is_full_from_the_start_gives_one_line(course, tmp_path, command):
    for student in ("ada", "bo"):
        hand_in(course, student)
    (disk := tmp_path / "disk").mkdir()
    small = ["bwrap", "--dev-bind", "/", "/", "--size", "8000000", "--tmpfs", disk, "--chdir", disk]
    fill = 'cp -r "$0"/. . && { cat /dev/zero > filler; } 2> /dev/null; exec "$@"'
    ran = subprocess.run(
        [*small, "sh", "-c", fill, course.root, sys.executable, "-m", *command],
        capture_output=True,
        text=True,
    )
    (line,) = ran.stderr.splitlines()
    assert ran.returncode and re.search("disk is full|No space left", line)


def test_a_gradebook_that_cannot_grow_gives_one_line_and_no_traceback(course, caplog):
    with pytest.raises(CommandError, match=r"disk is full\.$"), open_gradebook(course) as gradebook:
        gradebook.db.execute(text("PRAGMA max_page_count = 1"))  # the file may not grow
        gradebook.add_student("ada", first_name="x" * 100_000)
    assert caplog.text == ""


@both_commands
def test_ctrl_c_ends_grading_and_marks_nothing_that_was_under_way(course, tmp_path, command):
    sign = tmp_path / "running"
    signs = f"import os, pathlib\npathlib.Path({str(sign)!r}).write_text(str(os.getpid()))\n"
    hand_in(course, "ada", before=f"{signs}sum(range(10**15))\n")
    with course.config_file.open("a", encoding="utf-8") as config:
        config.write("c.ConfinedKernelManager.confined = False\n")
    command = [sys.executable, "-m", *command]
    with subprocess.Popen(command, cwd=course.root, stderr=subprocess.PIPE, start_new_session=True) as grader:
        while grader.poll() is None and not (sign.exists() and sign.read_bytes()):
            time.sleep(0.02)
        os.kill(grader.pid, signal.SIGINT)
        assert (grader.communicate(timeout=60)[1], grader.returncode) == (b"", 130)
    assert not psutil.pid_exists(int(sign.read_bytes()))
    assert final_marks(course) == {"ada": None}
    assert not course.folder("autograded", LESSON, "ada").exists()  # or nbgrader would skip it next time


@pytest.mark.parametrize(
    ("written", "zone", "hour"),
    [
        ("2027-03-01 13:00:00.000000 CET", "Europe/Berlin", 12),
        ("2027-07-01 13:00:00.000000 CEST", "UTC", 11),
        ("2027-10-31 02:00:00 CEST", "Europe/Berlin", 0),
        ("2027-10-31 02:00:00 CET", "Europe/Berlin", 1),
        ("2027-03-01 04:00:00 PST", "America/Los_Angeles", 12),
        ("2027-03-01 20:00:00 CST", "Asia/Shanghai", 12),
        ("2027-03-01 13:00:00 +0100", "UTC", 12),
        ("2027-03-01 09:00:00.5 -03", "America/Sao_Paulo", 12),
        ("2027-03-01 12:00:00 UTC", "Asia/Tokyo", 12),
    ],
)
def test_a_zones_short_name_is_understood(written, zone, hour):
    assert in_utc(written, zone).replace(microsecond=0) == datetime.fromisoformat(
        f"{written[:10]} {hour:02}:00"
    )


def test_a_name_that_several_zones_share_is_not_guessed():
    with pytest.raises(ValueError, match=r"c\.Exchange\.timezone"):
        in_utc("2027-03-01 12:00:00 CST", "UTC")
