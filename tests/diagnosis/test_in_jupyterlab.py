"""The practice widget and a graded case, by keyboard alone."""

import nbformat
from playwright.sync_api import expect

from learner_in_jupyterlab import wait_for_kernel
from views.test_sheet_in_jupyterlab import PATIENCE, browser, jupyterlab  # noqa: F401

CELLS = [
    "from hubspoke import check\nfrom hubspoke.lab.diagnosis import practise, sit_case\npractise(20708)",
    'STUDENT_ID = "worked-example"\ncase_1 = ...\nsit_case(1, STUDENT_ID)',
    'check(case_1, "case-1")',
]


def test_a_case_is_solved_by_keyboard(browser, tmp_path):  # noqa: F811
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    cells = [nbformat.v4.new_code_cell(source) for source in CELLS]
    nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata=kernel), tmp_path / "cases.ipynb")
    with jupyterlab(tmp_path) as address, browser.new_page(viewport={"width": 1200, "height": 4000}) as page:
        page.set_default_timeout(PATIENCE)
        page.goto(address("cases.ipynb"))
        wait_for_kernel(page)

        def run(number):
            cell = page.locator(".jp-Cell").nth(number)
            cell.locator(".cm-content").click()
            page.keyboard.press("Control+Enter")
            return cell

        def press(keys):
            for key in keys.split():
                page.keyboard.press(key)

        practice = run(0)
        practice.locator("input[type=radio]:enabled").first.focus()
        press("ArrowDown ArrowDown Tab 1 1 Tab ArrowDown ArrowDown ArrowDown ArrowDown Tab Space")
        expect(practice).to_contain_text("Still broken")
        press("Shift+Tab ArrowUp ArrowUp ArrowUp Tab Enter")
        expect(practice).to_contain_text("The document analysis subagent, at call 11.")
        press("Tab Tab Enter")
        expect(practice.get_by_text("Practice case 20709")).to_be_focused()

        graded = run(1)
        graded.locator("input[type=radio]:enabled").first.focus()
        press("Space Tab 1 Tab ArrowDown ArrowDown ArrowDown ArrowDown")
        expect(graded.locator(".cm-content")).to_contain_text('"fix": "E"')
        expect(run(2)).to_contain_text("This question needs one search.")
