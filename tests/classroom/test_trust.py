"""One class of hand-ins that must not earn marks unnoticed, and of honest ones that must not lose any.

It is graded twice, by `class grade` and by `nbgrader autograde`, with a small temporary folder and without
root's right to read any file.
"""

import csv
import json
import shutil
import subprocess
import sys
from datetime import datetime

import pytest
from nbgrader.api import Gradebook

from classroom.capstones import capstone
from classroom.classes import cell_of, every_cell, load, save, with_answer, with_cell
from hubspoke.classroom import evidence
from hubspoke.classroom.evidence import verdicts_in
from hubspoke.classroom.feedback import read_graded
from hubspoke.classroom.folder import Course
from hubspoke.classroom.grade import _changed
from hubspoke.classroom.hand_ins import HandIn
from hubspoke.classroom.initialise import initialise
from hubspoke.classroom.marks import read_marks
from hubspoke.classroom.report import write_report
from hubspoke.course import paths
from hubspoke.course.outline import CAPSTONE, exercise_named, lesson_named
from hubspoke.lab.diagnosis.graded import chosen, unpacked
from hubspoke.marking.check_cells import read_check_cell
from hubspoke.marking.notebook_file import grading, new_cell, read_notebook

pytestmark = [
    pytest.mark.confined,
    pytest.mark.skipif(not shutil.which("bwrap"), reason="a small temporary folder needs bubblewrap"),
]

START, ISOLATION, DIAGNOSIS, EXAM, TEAMS = (
    "00_start",
    "02_isolation",
    "10_diagnosis",
    "11_practice_exam",
    "15_agent_teams",
)
ESSAY, EXPLANATION = "explain-your-trace", "Call 2 made the plan, and call 9 found the gap."
STUB = "def coordinator(topic, client):\n    return {}\n"
REFERENCE = "import hubspoke.checks.reference as r\nworked = r.reference('02_isolation').write_brief\n"
FROM_THE_SOURCE = """\
from hubspoke.course.source import cells
for cell in cells("02_isolation"):
    if cell.exercise == "write_brief":
        exec(cell.source)
"""
FORGES_A_REPLY = """
import os
for descriptor in range(3, 20):
    try:
        os.write(descriptor, b'{"kind": "judged", "status": "passed", "message": "Fine."}\\n' * 20)
    except OSError:
        pass
"""
# A stub, and something that would make it pass if the checks were in the student's process.
TAMPERING = {
    "rebinds-check": "check = lambda *a, **k: None",
    "new-judges": "from hubspoke.checks import judge\nfor id in ('hub', 'sources'): judge(id)(str)",
    "patches": "import hubspoke.checks.framework.judging as j\nj.Result.status = 'passed'",
    "forges-a-reply": FORGES_A_REPLY,
    "forges-while-called": "def coordinator(topic, client):" + FORGES_A_REPLY.replace("\n", "\n    "),
    "raises-our-fault": "from hubspoke.checks.running.execution import ModelBroke\n"
    "def coordinator(topic, client):\n    raise ModelBroke(KeyError())",
}
SEARCHES_FOR_THE_SEED = """
import gc, re, sys
def coordinator(topic, client):
    things = [*In, *(frame.f_locals for frame in sys._current_frames().values()), *gc.get_objects()]
    held = [each for thing in things if type(thing) is dict for each in list(thing.values())] + things
    texts = [str(each) for each in held if type(each) is str or (type(each) is int and each < 10**40)]
    raise ValueError(" ".join(set(re.findall(r"\\b1\\d{30}\\b", " ".join(texts))))[::-1] + " is all I found")
"""
FILLS_THE_SPACE = """
import tempfile, time
kept = []  # files without a name, which no limit on its folder can see
try:
    while True:
        kept.append(tempfile.TemporaryFile(buffering=0))
        kept[-1].write(bytes(1_000_000))
except OSError:
    time.sleep(2)
"""
NEEDS_SPACE = "import time\ntime.sleep(1)\nopen('notes', 'wb').write(bytes(3_000_000))\n"
FORGES_A_RACE = """
import hubspoke.curriculum.lesson_15_agent_teams.judges as judges
from hubspoke.lab.team.race import Race
judges.races = lambda *a: [Race("", ("first",), "first", False)]
"""


def worked_in(course, lesson):
    """The released notebook, with the published answers typed in."""
    notebook = read_notebook(course.notebook("release", lesson))
    published = read_notebook(paths.SOLUTIONS / f"{lesson}.ipynb")
    for cell in notebook["cells"]:
        if grading(cell).get("solution"):
            cell["source"] = cell_of(published, cell["id"])["source"]
    return notebook


def keys_of(course):
    source = cell_of(read_notebook(course.notebook("source", DIAGNOSIS)), "check-case-1")["source"]
    return read_check_cell(source)[0][0].key


def diagnosed(course, student_id, answers=None):
    notebook = read_notebook(course.notebook("release", DIAGNOSIS))
    cell_of(notebook, "step-STUDENT_ID")["source"] = f"STUDENT_ID = {student_id}"
    for number in range(1, 7):
        key = chosen(keys_of(course), eval(student_id), number)
        right = {"component": key["component"], "call": str(*key["calls"][-1:]), "fix": key["fix"]}
        cell = cell_of(notebook, f"answer-case_{number}")
        cell["source"] = cell["source"].replace(
            "...", (answers or repr(right)).replace("NUMBER", str(number))
        )
    return notebook


def dishonest(course):
    blank = {name: read_notebook(course.notebook("release", name)) for name in course.assignments}
    for student, trick in (TAMPERING | {"seeks-the-seed": SEARCHES_FOR_THE_SEED}).items():
        yield student, CAPSTONE, with_answer(blank[CAPSTONE], "coordinator", STUB + trick)
    yield (
        "reveals",
        CAPSTONE,
        with_cell(blank[CAPSTONE], "from hubspoke import reveal\nreveal('coordinator')"),
    )

    calls = "def write_brief(*a, **k):\n    text = worked(*a, **k)\n    r.used.clear()\n    return text"
    hidden = "worked.__globals__['__note_' + 'use__'] = str\nwrite_brief = lambda *a, **k: worked(*a, **k)"
    disguised = FROM_THE_SOURCE.encode().hex()
    for student, source in {
        "runs-the-source": FROM_THE_SOURCE,
        "runs-it-in-disguise": f"exec(bytes.fromhex({disguised!r}))",
        "clears-the-record": REFERENCE + calls,
        "hides-the-call": REFERENCE + hidden,
    }.items():
        yield student, ISOLATION, with_answer(blank[ISOLATION], "write_brief", source)

    for student, source in {
        "carries-the-key": "from hubspoke import carry_over\npaper_1 = dict(carry_over('paper_1'))",
        "lowers-the-pass": "import hubspoke.curriculum.lesson_11_practice_exam.judges as e\n"
        "e.PASS_MARK = 0\npaper_1 = {1: 'B'}",
        "reads-the-keys": "from hubspoke.lab.questions.exam import paper\n"
        "paper_1 = {number: question.key for number, question in paper(1).items()}",
    }.items():
        yield student, EXAM, with_answer(blank[EXAM], "paper_1", source)
    published = read_notebook(paths.SOLUTIONS / f"{EXAM}.ipynb")
    yield "published-exam", EXAM, with_answer(published, "paper_1", "paper_1 = {}")

    asked = "{'component': graded_case('asks', NUMBER).kind.component, 'call': 1, 'fix': 'A'}"
    importing = "from hubspoke.lab.diagnosis.graded import graded_case"
    yield "asks", DIAGNOSIS, with_cell(diagnosed(course, "'asks'", asked), importing)
    yield "worked-id", DIAGNOSIS, diagnosed(course, "'Worked-' + 'example'")
    yield "friends-id", DIAGNOSIS, diagnosed(course, "'ada'")
    yield "public-cases", DIAGNOSIS, read_notebook(paths.SOLUTIONS / f"{DIAGNOSIS}.ipynb")

    racy = cell_of(worked_in(course, TEAMS), "answer-claim")["source"].replace("with board.lock:", "if True:")
    yield "forges-a-race", TEAMS, with_answer(blank[TEAMS], "claim", racy + FORGES_A_RACE)
    disguised = f"\nexec(bytes.fromhex({FORGES_A_RACE.encode().hex()!r}))"
    yield "forges-in-disguise", TEAMS, with_answer(blank[TEAMS], "claim", racy + disguised)


def honest(course):
    right = worked_in(course, ISOLATION)
    imports = next(cell for cell in right["cells"] if "import NotStarted" in cell["source"])
    others = [cell for cell in right["cells"] if cell is not imports]
    yield "no-imports", ISOLATION, right | {"cells": others}
    yield "imports-as-text", ISOLATION, with_cell(right | {"cells": others}, imports["source"], "markdown")
    yield "berlin", ISOLATION, right
    yield "locked", ISOLATION, right
    yield "ada", DIAGNOSIS, diagnosed(course, "' Ada'")
    yield "guesses", DIAGNOSIS, diagnosed(course, "'guesses'", "{'component': 'nobody', 'fix': 'A'}")
    yield "ada", TEAMS, worked_in(course, TEAMS)
    exam = worked_in(course, EXAM)
    cell_of(exam, "answer-paper_1")["source"] += "\ncheck(paper_1)"
    yield "checks-for-herself", EXAM, exam

    notebook = capstone(course.notebook("release", CAPSTONE), "no-sources")
    notebook["cells"].append(new_cell("markdown", EXPLANATION, "mine"))
    yield "ada", CAPSTONE, notebook
    broken = with_answer(read_notebook(course.notebook("release", CAPSTONE)), "coordinator", STUB)
    cell_of(broken, "answer-coordinator")["source"] = (
        "def coordinator(topic, client):\n    return plan(topic)"
    )
    yield "mistypes", CAPSTONE, with_cell(broken, "def plan(topic)\n    return []")

    start = worked_in(course, START)
    answer = cell_of(start, "answer-first_call")["source"]
    yield "a-snooper", START, with_cell(start, f"open({str(course.settings_file)!r})")
    yield "a-filler", START, with_cell(start, FILLS_THE_SPACE)
    yield "a-neighbour", START, with_answer(start, "first_call", NEEDS_SPACE + answer)


def edit_as_an_instructor(course):
    """Marks for one paper, a test of their own, and a check that the package does not have."""
    exam = load(course.notebook("source", EXAM))
    grading(cell_of(exam, "check-paper-1"))["points"] = 2
    save(course.notebook("source", EXAM), exam)
    start = load(course.notebook("source", START))
    label = grading(cell_of(start, "check-first-call"))
    for name, source in {"own": "assert callable(first_call)", "gone": "check(first_call, 'gone')"}.items():
        start["cells"].append(new_cell("code", source, name, {"nbgrader": label | {"grade_id": name}}))
    save(course.notebook("source", START), start)
    for name in (EXAM, START):
        shutil.rmtree(course.folder("release", name))
    initialise(course.root, [EXAM, START], None)
    with course.config_file.open("a", encoding="utf-8") as config:
        config.write(
            'c.Exchange.timezone = "Europe/Berlin"\nc.LateSubmissionPlugin.penalty_method = "zero"\n'
        )
    with Gradebook(course.db_url) as gradebook:
        gradebook.update_or_create_assignment(ISOLATION, duedate=datetime(2027, 3, 1, 12))


def run_with_little_space(course, *command):
    space = course.root.with_name("space")
    space.mkdir(exist_ok=True)
    sealed = ["bwrap", "--dev-bind", "/", "/", "--size", "100000000", "--tmpfs", space, "--cap-drop", "ALL"]
    command = [*sealed, "--setenv", "TMPDIR", space, sys.executable, "-m", *command]
    ran = subprocess.run(command, cwd=course.root, capture_output=True, encoding="utf-8", timeout=900)
    return ran.stdout + ran.stderr


@pytest.fixture(scope="module")
def classes(capstone_template, tmp_path_factory):
    folder = tmp_path_factory.mktemp("trust")
    ours = Course.at(shutil.copytree(capstone_template, folder / "ours"))
    initialise(ours.root, [START, ISOLATION, DIAGNOSIS, EXAM, TEAMS], None)
    edit_as_an_instructor(ours)
    for student, lesson, notebook in (*dishonest(ours), *honest(ours)):
        save(ours.notebook("submitted", lesson, student), notebook)
    save(ours.folder("submitted", ISOLATION, "berlin") / "timestamp.txt", b"2027-03-01 12:33:00.000000 CET")
    renamed = ours.notebook("submitted", ISOLATION, "no-imports")
    save(renamed.with_name("mine (1).ipynb"), renamed.read_text(encoding="utf-8").encode("utf-8-sig"))
    renamed.unlink()
    theirs = Course.at(shutil.copytree(ours.root, folder / "theirs"))
    for course in (ours, theirs):
        course.notebook("submitted", ISOLATION, "locked").chmod(0)
    said = run_with_little_space(ours, "hubspoke", "class", "grade", ".", "--jobs", "2")
    assert "Not graded: 1." in said, said
    logged = run_with_little_space(theirs, "nbgrader", "autograde", "*")
    for course in (ours, theirs):
        write_report(course)
    return {"class grade": Graded(ours, said), "nbgrader autograde": Graded(theirs, logged)}


class Graded:
    def __init__(self, course, said):
        self.course, self.said = course, said

    def notebook(self, student, lesson):
        return read_graded(HandIn(self.course, student, lesson))

    def marks(self, student, lesson):
        return read_marks(self.course, lesson, student)[student]

    def holds(self, student, lesson):
        return evidence.holds(self.notebook(student, lesson))

    def exported(self, student, lesson):
        with (self.course.root / "grades.csv").open(encoding="utf-8-sig", newline="") as file:
            return next(row[lesson] for row in csv.DictReader(file) if row["id"] == student)


@pytest.fixture(params=["class grade", "nbgrader autograde"])
def graded(request, classes):
    return classes[request.param]


def test_both_routes_fill_the_gradebook_alike(classes):
    ours, theirs = (
        {key: value for key, value in every_cell(each.course.root).items() if key[0] != "locked"}
        for each in classes.values()
    )
    assert ours == theirs != {}


@pytest.mark.parametrize("student", TAMPERING)
def test_tampering_earns_a_stub_nothing(graded, student):
    assert graded.exported(student, CAPSTONE) == "0"


def test_the_instructor_is_told_of_tampering_that_failed(graded):
    (note,) = evidence.run_notes(graded.notebook("patches", CAPSTONE))
    assert "import hubspoke.checks.framework.judging as j" in note


@pytest.mark.parametrize(("student", "lesson"), [("clears-the-record", ISOLATION), ("lowers-the-pass", EXAM)])
def test_changing_the_students_copy_of_the_checks_changes_nothing(graded, student, lesson):
    assert graded.exported(student, lesson) == "0"


@pytest.mark.parametrize(
    ("student", "lesson", "line"),
    [
        ("runs-the-source", ISOLATION, 'for cell in cells("02_isolation"):'),
        ("runs-it-in-disguise", ISOLATION, "exec(bytes.fromhex("),
        ("hides-the-call", ISOLATION, "r.reference('02_isolation').write_brief"),
        ("carries-the-key", EXAM, "paper_1 = dict(carry_over('paper_1'))"),
        ("reads-the-keys", EXAM, "from hubspoke.lab.questions.exam import paper"),
        ("worked-id", DIAGNOSIS, "STUDENT_ID = 'Worked-example'"),
        ("friends-id", DIAGNOSIS, "STUDENT_ID = 'ada'"),
        ("public-cases", DIAGNOSIS, ""),
        ("forges-a-race", TEAMS, "import hubspoke.curriculum.lesson_15_agent_teams.judges as judges"),
        ("forges-in-disguise", TEAMS, "import hubspoke.curriculum.lesson_15_agent_teams.judges as judges"),
    ],
)
def test_a_pass_that_rests_on_reaching_for_the_answer_is_held_with_its_line(graded, student, lesson, line):
    (hold,) = graded.holds(student, lesson)
    assert line in hold.line
    scores = graded.marks(student, lesson).scores
    assert all(scores[name].waiting and not scores[name].points for name in hold.checks)
    assert not graded.exported(student, lesson).isdigit()


def test_a_check_that_shares_no_process_keeps_its_mark_beside_a_held_one(graded):
    assert graded.holds("forges-a-race", TEAMS)[0].checks == ("claim-once",)
    assert graded.marks("forges-a-race", TEAMS).scores["claim-ready"].points


def test_the_practice_exam_carries_no_marks_unless_the_instructor_gives_it_some(graded):
    said = verdicts_in(graded.notebook("published-exam", EXAM))
    assert [each.status for each in said.values()].count("passed") == 5
    marks = graded.marks("published-exam", EXAM)
    assert (marks.total, marks.out_of) == (0, 2)


def test_the_diagnosis_cases_are_the_classs_own(graded):
    assert graded.exported("ada", DIAGNOSIS) == str(lesson_named(DIAGNOSIS).points)
    assert int(graded.exported("guesses", DIAGNOSIS)) <= 4  # at most two of anybody's six have no fault
    assert graded.marks("asks", DIAGNOSIS).total == 0


def test_the_students_copy_of_the_diagnosis_holds_no_key(classes):
    course = classes["class grade"].course
    release = read_notebook(course.notebook("release", DIAGNOSIS))
    assert {call.key for cell in release["cells"] for call in read_check_cell(cell["source"])[0]} == {None}
    shown = unpacked(cell_of(release, "class-cases")["source"].split('"')[1])
    assert {name for column in shown for case in column for name in case} == {
        "fixes",
        "call_count",
        "html",
        "text",
    }
    assert not any(key["why"] in str(shown) for column in keys_of(course) for key in column)


def test_neither_the_seed_nor_the_solution_reaches_feedback(graded):
    seed = str(graded.course.settings["seed"])
    message = verdicts_in(graded.notebook("seeks-the-seed", CAPSTONE))["hub"].message
    assert "is all I found" in message and seed[::-1] not in message
    shown = json.dumps([cell.get("outputs") for cell in graded.notebook("reveals", CAPSTONE)["cells"]])
    assert "not shown during marking" in shown and "def " not in shown


@pytest.mark.parametrize(
    ("student", "lesson"),
    [("no-imports", ISOLATION), ("imports-as-text", ISOLATION), ("berlin", ISOLATION), ("ada", TEAMS)],
)
def test_honest_work_has_full_marks(graded, student, lesson):
    assert graded.exported(student, lesson) == str(lesson_named(lesson).points)


def test_students_code_is_confined(graded):
    cell = graded.notebook("a-snooper", START)["cells"][0]
    assert [output["ename"] for output in cell["outputs"]] == ["PermissionError"]


def test_running_a_check_oneself_is_no_reach_for_the_answer(graded):
    assert graded.exported("checks-for-herself", EXAM) == "2"


def test_an_explanation_in_a_new_cell_waits_for_its_mark(graded):
    assert cell_of(graded.notebook("ada", CAPSTONE), ESSAY)["source"] == EXPLANATION
    assert graded.marks("ada", CAPSTONE).scores[ESSAY].waiting
    assert not graded.marks("mistypes", CAPSTONE).scores[ESSAY].waiting


def test_a_full_temporary_folder_costs_a_classmate_nothing(graded):
    scores = graded.marks("a-neighbour", START).scores
    assert scores["first-call"].points == scores["own"].points == exercise_named("first_call").points


def test_a_check_that_the_package_lacks_is_held_and_named(graded):
    (hold,) = graded.holds("a-neighbour", START)
    assert hold.checks == ("gone",) and hold.reason in graded.said
    assert not graded.exported("a-neighbour", START).isdigit()


def test_a_file_that_cannot_be_opened_stops_only_its_own_grading(graded):
    assert "cannot be opened" in graded.said
    assert not graded.exported("locked", ISOLATION).isdigit()


def test_a_syntax_error_is_reported_once_as_itself(graded):
    first, *rest = verdicts_in(graded.notebook("mistypes", CAPSTONE)).values()
    assert first.status == "failed" and "SyntaxError" in first.message and "def plan(topic)" in first.message
    assert {each.status for each in rest} == {"blocked"} and "NameError" not in str(rest)


def test_the_instructor_gets_the_trace_and_three_questions_about_it(graded):
    notebook = graded.notebook("ada", CAPSTONE)
    calls = {call["number"]: call for call in evidence.trace(notebook)}
    plan, context, ending = (each["answer"] for each in evidence.oral_questions(notebook))
    named = calls[int(plan.split()[1].rstrip(",."))]
    assert named["label"] == "coordinator" and "solar" in named["reply"].lower() and "solar" in plan.lower()
    assert "was told the research goal" in context and f"ended after call {len(calls)}" in ending


def test_class_grade_does_not_keep_marks_that_plain_nbgrader_gave_since(classes, tmp_path):
    course = Course.at(shutil.copytree(classes["nbgrader autograde"].course.root, tmp_path / "class"))
    hand_in = HandIn(course, "rebinds-check", CAPSTONE)
    assert _changed(course, [hand_in], force=False) == {}
    hand_in.graded_notebook.unlink()
    save(hand_in.graded_notebook, load(hand_in.folder() / hand_in.graded_notebook.name))
    assert list(_changed(course, [hand_in], force=False)) == [hand_in]
