"""The report, the feedback and Formgrader's page, for a class of real capstones."""

import json
import shutil

import nbformat
import pytest
from bs4 import BeautifulSoup
from nbgrader.api import Gradebook
from playwright.sync_api import expect

from classroom.capstones import MISREAD, capstone
from classroom.classes import cell_of, load, save
from classroom.downloads import enrol, take
from hubspoke.classroom.exporters import inert_markdown
from hubspoke.classroom.folder import Course
from hubspoke.classroom.formgrader import MarkersView
from hubspoke.classroom.grade import grade
from hubspoke.classroom.overview import overview
from hubspoke.classroom.report import write_report
from hubspoke.course.outline import CAPSTONE

pytestmark = pytest.mark.confined

EXPLAIN = "explain-your-trace"
ROSTER = """Student,ID,SIS Login ID
"Quill, Ada",1,ada
"Brook, <i>Bo",2,bo
"Cole, Cy",3,cy
"Dunn, Di",4,di
"Eng, Ed",5,ed
"Fox, Fay",6,fay
"""
COMMENT = "**Say which call** found the gap. <script>alert(1)</script> ![](http://example.org/a.png)"


@pytest.fixture(scope="module")
def template(capstone_template, tmp_path_factory):
    course = enrol(
        Course.at(shutil.copytree(capstone_template, tmp_path_factory.mktemp("pages") / "c")), ROSTER
    )
    release = course.notebook("release", CAPSTONE)
    narrow, typo = capstone(release, "two-sections"), capstone(release, "right")
    cell_of(narrow, EXPLAIN)["source"] = "Call 1 made the plan."
    cell_of(typo, "step-research_topic")["source"] += "\nif x\n"
    notebooks = {
        "a_1_101_capstone_final.ipynb": capstone(release, "crashes"),
        "a_1_102_capstone_old.ipynb": capstone(release, "right"),
        "b_LATE_2_103_a.ipynb": narrow,
        "c_3_104_a.ipynb": typo,
        "d_4_105_a.ipynb": capstone(release, MISREAD),
        "e_5_106_a.ipynb": load(release),
    }
    take(course, {name: json.dumps(notebook) for name, notebook in notebooks.items()})
    assert grade(course).graded == 5
    return course.root


@pytest.fixture
def course(template, tmp_path):
    return Course.at(shutil.copytree(template, tmp_path / "class"))


def feedback(course, student):
    write_report(course)
    return BeautifulSoup(
        (course.folder("feedback", CAPSTONE, student) / f"{CAPSTONE}.html").read_bytes(), "html.parser"
    )


def by_hand(course, student, names, **fields):
    with Gradebook(course.db_url) as gradebook:
        for name in names:
            mark = gradebook.find_grade(name, CAPSTONE, CAPSTONE, student)
            for field, value in (fields | {"needs_manual_grade": False}).items():
                setattr(mark, field, value)
        gradebook.find_comment(EXPLAIN, CAPSTONE, CAPSTONE, student).manual_comment = COMMENT
        gradebook.db.commit()


def standing(course, student):
    return overview(course).assignments[0].standings[student]


def test_the_better_of_two_notebooks_counts_whatever_they_are_called(course):
    ada = standing(course, "ada")
    assert ada.final == 20 and "Graded a_1_102_capstone_old.ipynb (20), and not a_1_101" in ada.notes[0]


def test_feedback_starts_with_comments_names_extra_credit_and_shows_the_call(course):
    assert feedback(course, "bo").select_one(".total").text == "Not final"
    by_hand(course, "bo", [EXPLAIN], manual_score=2, extra_credit=1)
    page = feedback(course, "bo")
    comment = page.select_one(".comment")
    assert comment.find_next("table") and comment.find("strong", string="Say which call")
    assert "<script>" in comment.text and not page.select("script, img")
    assert page.select("td.n")[-1].text.split() == ["2", "/", "3", "+", "1", "extra", "credit"]
    failure = page.select_one(".status.failed").parent
    call = failure.summary.text.partition(":")[0]
    assert call.lower() in failure.select_one(".text").text.lower() and "Model:" in failure.pre.text
    assert not any(each["question"] in page.text for each in standing(course, "bo").oral)


def test_a_syntax_error_is_reported_once_as_itself(course):
    checks = feedback(course, "cy").table
    assert "NameError" not in checks.text
    (failure,) = checks.select(".status.failed")
    assert "SyntaxError" in failure.parent.text


def test_work_that_may_have_been_misread_waits_until_every_check_that_it_stopped_is_marked(course):
    (hold,) = standing(course, "di").waiting
    blocked = [name for name, each in standing(course, "di").verdicts.items() if each.status != "passed"]
    assert "may have misread a prompt" in hold.reason and list(hold.checks) == blocked
    by_hand(course, "di", blocked[:1], manual_score=1)
    assert standing(course, "di").final is None
    by_hand(course, "di", blocked, manual_score=1)
    assert standing(course, "di").final is not None


def test_a_mark_by_hand_stays_done_after_a_regrade(course):
    for student in ("ada", "cy", "di", "ed"):
        shutil.rmtree(course.root / "submitted" / student)
    by_hand(course, "bo", [EXPLAIN], manual_score=2)
    final = standing(course, "bo").final
    assert grade(course, force=True).graded == 1
    assert standing(course, "bo").final == final > 2
    assert standing(course, "bo").notes == []


def test_formgrader_shows_the_trace_above_the_explanation_and_why_a_mark_is_held(course):
    def view(student):
        notebook = nbformat.read(course.notebook("autograded", CAPSTONE, student), 4)
        return MarkersView().preprocess(notebook, {})[0].cells

    cells = view("bo")
    above = cells[[cell.id for cell in cells].index(EXPLAIN) - 1]
    calls = BeautifulSoup(inert_markdown(above.source), "html.parser").select("details")
    assert len(calls) > 5 and calls[0].summary.text.startswith("Call 1:") and "REPLY" in calls[0].pre.text
    assert "may have misread" in view("di")[0].source


def test_the_report_names_students_whose_answers_match(course):
    own = "\n".join(f"result = step(topic, client).part_{number}(limit + 1)" for number in range(30))
    for student in ("bo", "cy"):
        path = course.notebook("autograded", CAPSTONE, student)
        notebook = load(path)
        cell_of(notebook, "answer-coordinator")["source"] = own
        save(path, notebook)
    write_report(course)
    page = BeautifulSoup((course.root / "report.html").read_bytes(), "html.parser")
    row = page.find("h3", string="One another").find_next(class_="rows").get_text(" ")
    assert " ".join(row.split()) == f"<i>Bo Brook, Cy Cole {CAPSTONE}: coordinator"


def test_the_report_in_a_browser(course, browser):
    write_report(course)
    page = browser.new_page(viewport={"width": 360, "height": 700})
    page.goto((course.root / "report.html").as_uri())
    assert page.locator("h2").all_inner_texts()[:2] == ["Who needs help", "Students"]
    needs = " ".join(page.locator("#help ~ .rows").first.inner_text().split())
    assert "Ed Eng ed The capstone: 0 out of 23. Not started: coordinator." in needs
    assert "Fay Fox fay The capstone: no hand-in." in needs and "Ada" not in needs
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    expect(page.locator("#oral ~ .rows li").first).to_contain_text(standing(course, "bo").oral[0]["question"])

    first = page.locator("#students tbody tr").first
    expect(first).to_contain_text("Brook, <i>Bo")
    expect(first).to_contain_text("late")
    for _ in range(2):
        page.get_by_role("button", name="09 capstone").click()
    expect(first).to_contain_text("Quill, Ada")
    first.get_by_role("link", name="20").click()
    expect(page.locator(".total")).to_have_text("20 out of 23")
