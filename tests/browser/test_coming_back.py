"""A learner answers, saves, reloads, restarts and reopens, and finds their work in each kind of panel."""

import re
from urllib.parse import parse_qs, urlsplit

import nbformat
import pytest
from playwright.sync_api import expect

from hubspoke.course import paths
from learner_in_jupyterlab import NOTEBOOK, PATIENCE, cell_with, run, save, started, wait_for_kernel
from released.stored import unzipped

WAKE = "Run the notebook up to here"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("course")
    with started(folder, tmp_path_factory.mktemp("jupyter")) as address:
        yield folder, address


class Learner:
    def __init__(self, page, folder, address):
        self.page, self.folder = page, folder
        self.root, self.token = address.split("?")[0], parse_qs(urlsplit(address).query)["token"][0]

    def begin(self, lesson, *codes, more=()):
        """Opens the cells of a lesson that hold these codes, and no others, so that the test is quick."""
        notebook = nbformat.read(paths.LESSONS / f"{lesson}.ipynb", 4)
        cells = [cell for cell in notebook.cells if cell.cell_type == "code"]
        notebook.cells = [next(cell for cell in cells if code in cell.source) for code in codes] + list(more)
        self.path = self.folder / f"{lesson}.ipynb"
        nbformat.write(notebook, self.path)
        self.open()

    def open(self):
        self.page.goto(f"{self.root}doc/tree/{self.path.name}?token={self.token}&reset")
        wait_for_kernel(self.page)

    def leave(self):
        """Ends the kernel, as stopping the server does."""
        self.page.goto("about:blank")
        api, token = self.page.request, {"token": self.token}
        for session in api.get(f"{self.root}api/sessions", params=token).json():
            assert api.delete(f"{self.root}api/sessions/{session['id']}", params=token).ok

    def choose(self, menu, item):
        self.page.get_by_role("menuitem", name=menu, exact=True).click()
        self.page.locator(".lm-Menu-itemLabel").get_by_text(item, exact=True).click()

    def comes_back(self, finds_the_work):
        """Ends in a new kernel, with the notebook untrusted, as it is on another machine."""
        save(self.page)
        self.open()
        finds_the_work()
        expect(self.page.get_by_role("button", name=WAKE)).to_have_count(0)

        self.choose("Kernel", "Restart Kernel…")
        self.page.get_by_role("button", name="Confirm Kernel Restart").click()
        finds_the_work(asleep=True)
        wait_for_kernel(self.page)

        self.leave()
        notebook = nbformat.read(self.path, 4)
        notebook.metadata["moved"] = True  # which spoils its signature
        nbformat.write(notebook, self.path)
        self.open()
        finds_the_work(asleep=True)
        expect(self.page.locator(f"{NOTEBOOK} .jp-OutputArea style")).to_have_count(0)  # it is sanitised
        expect(self.page.locator(NOTEBOOK)).not_to_contain_text("Error displaying widget")

    def output(self, code):
        return cell_with(self.page, code).locator(".jp-OutputArea").first

    def press(self, keys):
        for key in keys.split():
            self.page.keyboard.press(key)


@pytest.fixture
def learner(browser, server):
    errors = []
    with browser.new_context(viewport={"width": 1200, "height": 5000}) as context:
        page = context.new_page()
        page.set_default_timeout(PATIENCE)
        page.on("pageerror", lambda error: "/hubspoke/" in error.stack and errors.append(error.stack))
        learner = Learner(page, *server)
        yield learner
        learner.leave()
    assert errors == []


def expect_ticks(output, *values):
    for n, value in enumerate(values):
        expect(output.locator("input:checked").nth(n)).to_have_attribute("value", value)
    expect(output.locator("input:checked")).to_have_count(len(values))


def expect_sleep(output, asleep):
    expect(output.get_by_role("button", name=WAKE)).to_have_count(int(asleep))


def wake(output):
    output.get_by_role("button", name=WAKE).click()
    expect(output.locator("style")).to_have_count(1)  # a new output, which is trusted


def test_an_exam_paper(learner):
    learner.begin(
        "11_practice_exam", "import", "paper_1 =", more=[nbformat.v4.new_code_cell("print(paper_1)")]
    )
    page = learner.page
    run(page, "import")
    paper = run(page, "paper_1 =")
    paper.get_by_role("checkbox").first.focus()
    learner.press("Space Tab Tab Space")
    paper.get_by_role("radio").first.focus()
    learner.press("ArrowDown")
    expect(run(page, "print(")).to_contain_text("{1: 'AC', 2: 'B', 3: ''")

    def finds_the_work(asleep=False):
        expect_ticks(learner.output("paper_1 ="), *"ACB")
        expect_sleep(paper, asleep)

    learner.comes_back(finds_the_work)
    paper.get_by_role("checkbox").nth(1).check()
    source = cell_with(page, "paper_1 =").locator(".cm-content")
    expect(source).to_contain_text('1: "ABC"')
    wake(paper)
    expect(run(page, "print(")).to_contain_text("{1: 'ABC', 2: 'B', 3: ''")

    source.fill('paper_1 = {1: "d and b"}')  # typed, and not yet run
    expect_ticks(paper, *"BD")
    paper.get_by_role("checkbox").first.check()
    expect(source).to_have_text('paper_1 = {1: "ABD"}')
    source.fill("paper_1 = dict()")
    paper.get_by_role("radio").last.check()
    expect(paper).to_contain_text("Not saved. Type")


def test_a_graded_case_and_the_practice_cases(learner):
    cells = ['STUDENT_ID = "worked-example"', "case_1 = ...\nsit_case(1, STUDENT_ID)", "practise(20708)"]
    cells = [nbformat.v4.new_code_cell(source) for source in [*cells, 'check(case_1, "case-1")']]
    learner.begin("10_diagnosis", "import", more=cells)
    page = learner.page
    run(page, "import")
    run(page, "STUDENT_ID =")
    graded = run(page, "sit_case(1")
    graded.get_by_role("radio").first.focus()
    learner.press("Space Tab 1 Tab ArrowDown ArrowDown ArrowDown ArrowDown")
    expect(run(page, "check(case_1")).to_contain_text("This question needs one search.")

    practice = run(page, "practise(20708)")
    practice.get_by_role("radio").first.focus()
    learner.press("ArrowDown ArrowDown Tab 1 1 Tab ArrowDown ArrowDown ArrowDown ArrowDown Tab Space")
    expect(practice).to_contain_text("Still broken")
    learner.press("Shift+Tab ArrowUp ArrowUp ArrowUp Tab Enter")
    expect(practice).to_contain_text("The document analysis subagent, at call 11.")
    practice.get_by_role("button", name="Next case").dblclick()
    expect(practice.locator(".hs-part:focus")).to_contain_text("Practice case 20709")
    expect_ticks(practice)
    practice.get_by_label("The web search subagent", exact=True).check()
    practice.get_by_role("button", name="Show the answer").click()
    expect(practice).to_contain_text("first try: 0 of 2")

    def finds_the_work(asleep=False):
        expect_ticks(graded, "coordinator", "E")
        expect(graded.get_by_role("textbox")).to_have_value("1")
        expect(practice).to_contain_text(re.compile("Practice case 20709.*first try: 0 of 2", re.DOTALL))
        expect_ticks(practice, "search")
        expect_sleep(practice, asleep)

    learner.comes_back(finds_the_work)
    practice.get_by_role("button", name="Next case").click()
    expect(practice.get_by_role("button", name=WAKE)).to_be_focused()
    wake(practice)
    finds_the_work()
    practice.get_by_role("button", name="Next case").click()
    expect(practice).to_contain_text("Practice case 20710")


EXPLORE = """\
from hubspoke.lab import explore
def echo(on=False, count=1, model="small", text=""):
    return f"{on} {count} {model} {text}"
explore("What?", echo, on=False, count=(1, 4), model=["small", "large"], text="List its main subtopics.")"""


def test_controls_and_exam_practice(learner):
    cells = [EXPLORE, 'from hubspoke.lab import ask\nask("04_partitioning")']
    learner.begin("04_partitioning", more=map(nbformat.v4.new_code_cell, cells))
    widget, questions = run(learner.page, "explore("), run(learner.page, "ask(")
    widget.get_by_role("checkbox").check()
    widget.get_by_role("slider").press("ArrowRight")
    widget.get_by_role("combobox").select_option("large")
    text = widget.get_by_role("textbox")
    request = "List 'every' \\ \"area\" of the topic, out to its edges, in plain names that do not overlap: é"
    text.fill(request)
    text.press("Enter")
    expect(widget.locator("pre")).to_have_text(f"True 2 large {request}")
    assert text.evaluate("box => box.scrollWidth <= box.clientWidth")
    first = questions.locator("form").first
    first.locator("input").nth(1).check()

    def finds_the_work(asleep=False):
        expect(widget.locator("pre")).to_have_text(f"True 2 large {request}")
        expect(widget.get_by_role("checkbox")).to_be_checked()
        for role, value in {"slider": "2", "combobox": "large", "textbox": request}.items():
            expect(widget.get_by_role(role)).to_have_value(value)
        expect_sleep(widget, asleep)
        expect_ticks(questions, "B")

    learner.comes_back(finds_the_work)
    first.locator(".hs-right").check()
    first.get_by_text("Check your answer").click()
    expect(first.get_by_text("Correct.", exact=True)).to_be_visible()
    wake(widget)

    expect(widget.locator("pre")).to_contain_text("True 2 large")
    widget.get_by_role("slider").press("ArrowRight")
    expect(widget.locator("pre")).to_contain_text("True 3 large")
    expect(run(learner.page, "ask(").locator("style")).to_have_count(1)
    expect(first.locator(".hs-right")).to_be_checked()


def test_a_released_notebook_shows_its_saved_paper_and_keeps_its_answers(learner, tmp_path):
    learner.path = learner.folder / "released.ipynb"
    (unzipped("learner", tmp_path) / "11_practice_exam.ipynb").rename(learner.path)
    learner.open()
    paper = learner.output("paper_1 =")
    expect(paper).to_contain_text("Run this cell in Jupyter to answer here.")
    expect(paper).to_contain_text("Question 8")
    unsaved = learner.page.locator(".jp-mod-dirty")
    expect(unsaved).to_have_count(0)
    run(learner.page, "import answer_sheet")
    expect(run(learner.page, "paper_1 =").locator(".hs-panel")).to_be_visible()
    expect_ticks(paper.locator("form").first, *"AC")
    expect(unsaved).not_to_have_count(0)


def test_the_course_map_runs_alone(learner):
    learner.begin("00_start", "course_map()")
    expect(run(learner.page, "course_map()")).to_contain_text("Hub and spoke")


def test_an_editor_without_the_extension_still_has_the_controls(learner):
    learner.page.route("**/extensions/hubspoke/**", lambda route: route.abort())
    learner.begin("02_isolation", more=[nbformat.v4.new_code_cell(EXPLORE)])
    widget = run(learner.page, "explore(")
    widget.get_by_role("slider").press("ArrowRight")
    expect(widget.locator("pre")).to_contain_text("False 2 small")
