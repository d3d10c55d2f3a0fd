"""Formgrader in a real browser: its Autograde button, and its page for marking by hand."""

import json
import time

import pytest
from playwright.sync_api import expect

from classroom.classes import FULL, with_answer, with_cell
from marking.small_course import LESSON

pytestmark = pytest.mark.confined

SCRIPT = "<script>window.ran = true</script>"
FOLD = "<details><summary>in a fold</summary></details>"


@pytest.fixture
def school(new_class):
    return new_class()


@pytest.fixture
def page(browser, school, tmp_path):
    places = {f"JUPYTER_{kind}_DIR": str(tmp_path) for kind in ("CONFIG", "DATA", "RUNTIME")}
    options = ("--no-browser", "--allow-root", "--ip=127.0.0.1", "--port=0", "--log-level=ERROR")
    with school.start("-m", "jupyter_server", *options, **places) as server:
        try:
            while not list(tmp_path.glob("jpserver-*-open.html")):
                assert server.poll() is None, server.stdout.read()
                time.sleep(0.1)
            info = json.loads(next(tmp_path.glob("jpserver-*.json")).read_bytes())
            page = browser.new_page(base_url=info["url"])
            page.set_default_timeout(90_000)
            page.route(lambda url: not url.startswith(info["url"]), lambda route: route.abort())
            page.goto(f"formgrader?token={info['token']}")
            yield page
        finally:
            server.terminate()


def test_the_button_grades_confined_and_no_script_of_a_students_runs(school, page):
    confined = f"try: open({str(school.root / 'gradebook.db')!r})\nexcept PermissionError: answer = 42"
    notebook = with_cell(with_answer(school.answered, "answer", confined), f"{SCRIPT} in prose", "markdown")
    school.hand_in(
        "ada", with_cell(notebook, f"from IPython.display import HTML\nHTML({SCRIPT!r} + {FOLD!r})")
    )
    page.goto(f"formgrader/manage_submissions/{LESSON}")
    page.click("td.autograde a")
    page.get_by_text("Successfully autograded").wait_for()
    assert school.totals() == {"ada": FULL}

    with school.gradebook() as gradebook:
        key = gradebook.find_submission_notebook(LESSON, LESSON, "ada").id
    page.goto(f"formgrader/submissions/{key}/?index=0")
    expect(page.get_by_text(f"{SCRIPT} in prose")).to_be_visible()
    assert page.evaluate("window.ran") is None
    outputs = " ".join(page.locator(".output_area").all_inner_texts())
    assert "in a fold" in outputs and "<details" not in outputs
