"""The answer sheet edits its cell through JupyterLab's editor, so only a real JupyterLab can test it."""

import json
import os
import shutil
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import nbformat
import pytest
from playwright.sync_api import expect, sync_playwright

import hubspoke.lab.questions
from learner_in_jupyterlab import wait_for_kernel

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
PATIENCE = 60_000  # ms; a busy machine is slow, not wrong

SHEET = """\
mine = {
    1: "",  # my note
    2: "",
}
from hubspoke.lab import Blank, answer_sheet
letters = {"A": "one", "B": "two", "C": "three"}
answer_sheet("mine", [Blank(1, "Pick", letters), Blank(2, "Pick two", letters, several=True)])"""


@contextmanager
def jupyterlab(folder):
    home = folder / ".jupyter"
    places = {f"JUPYTER_{kind}_DIR": str(home) for kind in ("CONFIG", "DATA", "RUNTIME")}
    options = [
        "--no-browser",
        "--allow-root",
        "--ip=127.0.0.1",
        "--ServerApp.port=0",
        "--LabApp.news_url=None",
        "--LabApp.extension_manager=readonly",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    ]
    command = [sys.executable, "-m", "jupyterlab", *options]
    server = subprocess.Popen(command, cwd=folder, env=os.environ | places, stderr=subprocess.DEVNULL)
    try:
        while not list(home.glob("jpserver-*-open.html")):  # written just after the file read below
            assert server.poll() is None, "JupyterLab did not start"
            time.sleep(0.1)
        info = json.loads(next(home.glob("jpserver-*.json")).read_text(encoding="utf-8"))
        yield lambda name: f"{info['url']}doc/tree/{name}?token={info['token']}"
    finally:
        server.terminate()
        server.wait()


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        expect.set_options(timeout=PATIENCE)
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"), args=QUIET)


def test_choices_made_by_keyboard_reach_the_kernel_and_the_saved_file(browser, tmp_path):
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    cells = [nbformat.v4.new_code_cell(SHEET), nbformat.v4.new_code_cell("print(mine)")]
    nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata=kernel), tmp_path / "sheet.ipynb")
    with jupyterlab(tmp_path) as address, browser.new_page() as page:
        page.set_default_timeout(PATIENCE)
        page.goto(address("sheet.ipynb"))
        wait_for_kernel(page)
        page.locator(".jp-Cell .cm-content").first.click()
        page.keyboard.press("Control+Enter")
        page.locator("input[type=radio]:enabled").first.focus()
        for key in ("ArrowDown", "Tab", "Space", "Tab", "Tab", "Space"):
            page.keyboard.press(key)
        expect(page.locator(".hs-blank [role=status]").last).to_contain_text('2: "AC"')

        page.locator(".jp-Cell .cm-content").last.click()
        page.keyboard.press("Control+Enter")
        expect(page.locator(".jp-OutputArea").last).to_contain_text("{1: 'B', 2: 'AC'}")
        with page.expect_response(lambda r: r.request.method == "PUT" and "/contents/" in r.url):
            page.keyboard.press("ControlOrMeta+s")

    saved = nbformat.read(tmp_path / "sheet.ipynb", 4).cells[0].source
    assert saved == SHEET.replace('1: ""', '1: "B"').replace('2: ""', '2: "AC"')


EDITS = {
    "a = ...": 'a = {\n    1: "",\n    2: "C",\n}',
    "a = {1: 'A', 2: 'B'}  # 2: x": "a = {1: 'A', 2: \"C\"}  # 2: x",
    'a = {"2": ["A", "B"], 1: ""}': 'a = {"2": "C", 1: ""}',
    'a = {\n  # 2: "A",\n  1: "2: }",\n  2: ...\n}': 'a = {\n  # 2: "A",\n  1: "2: }",\n  2: "C"\n}',
    'a = {2: "A", 2: "B"}': 'a = {2: "A", 2: "C"}',
    'a = {12: "A"}': 'a = {\n    2: "C",12: "A"}',
    'aa = {2: ""}\na={2:}': 'aa = {2: ""}\na={2: "C"}',
    'a = {2: "A"': None,
    "a = load()": None,
    "b = {}": None,
}


def test_an_edit_changes_one_answer_and_nothing_else_that_was_typed(browser):
    script = Path(hubspoke.lab.questions.__file__).with_name("sheet.js").read_text(encoding="utf-8")
    apply = """async ([script, sources]) => {
        const { edit } = await import("data:text/javascript," + encodeURIComponent(script));
        return sources.map((source) => {
            const change = edit(source, "a", [1, 2], 2, "C");
            return change && source.slice(0, change.from) + change.insert + source.slice(change.to);
        });
    }"""
    with browser.new_page() as page:
        assert page.evaluate(apply, [script, list(EDITS)]) == list(EDITS.values())
