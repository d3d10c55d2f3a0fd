"""JupyterLab as `hubspoke start` opens it, and what a learner does there."""

import json
import os
import re
import shutil
import subprocess
import sys
import time
from contextlib import contextmanager, suppress

from playwright.sync_api import expect, sync_playwright

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
PATIENCE = 60_000  # ms; a busy machine is slow, not wrong
NOTEBOOK = ".jp-NotebookPanel:has(.jp-Notebook-ExecutionIndicator:visible)"


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        expect.set_options(timeout=PATIENCE)
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"), args=QUIET)


@contextmanager
def started(folder, home, **variables):
    """Gives the address that `hubspoke start` would open."""
    places = {f"JUPYTER_{kind}_DIR": str(home) for kind in ("CONFIG", "DATA", "RUNTIME")}
    environment = os.environ | places | {"IPYTHONDIR": str(home)} | variables
    options = ["--no-browser", "--port=0", "--ip=127.0.0.1"]
    with subprocess.Popen(
        [sys.executable, "-m", "hubspoke", "start", folder, *options], env=environment
    ) as lab:
        try:
            while not list(home.glob("jpserver-*-open.html")):  # written just after the file read below
                assert lab.poll() is None, "JupyterLab did not start"
                time.sleep(0.1)
            info = json.loads(next(home.glob("jpserver-*.json")).read_bytes())
            yield f"{info['url']}?token={info['token']}"
        finally:
            lab.terminate()


def wait_for_kernel(page):
    page.wait_for_selector(f"{NOTEBOOK} .jp-Notebook-ExecutionIndicator[data-status=idle]")
    # That starts out as idle, before there is a kernel. The status bar does not.
    page.locator("#jp-main-statusbar").get_by_text("(ipykernel) | Idle").wait_for()


def cell_with(page, code):
    """Scrolls down to it, since JupyterLab draws only the cells that are near the screen."""
    cell = (
        page.locator(f"{NOTEBOOK} .jp-CodeCell").filter(has=page.locator(".cm-content", has_text=code)).first
    )
    scroller = page.locator(f"{NOTEBOOK} .jp-WindowedPanel-outer")
    if not cell.is_visible():
        scroller.evaluate("box => box.scrollTo(0, 0)")
    deadline = time.monotonic() + PATIENCE / 1000
    while not cell.is_visible():
        assert time.monotonic() < deadline, f"no cell holds {code!r}"
        page.wait_for_timeout(50)
        scroller.evaluate("box => box.scrollBy(0, 400)")
    return cell


def run(page, code):
    """Runs the first cell that holds this code, and gives its output."""
    cell = cell_with(page, code)
    prompt = cell.locator(".jp-InputPrompt")
    prompt.click()
    for _ in range(PATIENCE // 500):  # JupyterLab drops the key if the kernel is not quite ready
        page.keyboard.press("Control+Enter")
        with suppress(AssertionError):
            expect(prompt).to_have_text(re.compile(r"[*\d]"), timeout=500)
            break
    return cell.locator(".jp-OutputArea").first


def run_in_a_new_cell(page, code):
    page.keyboard.press("Escape")
    page.keyboard.press("b")
    page.locator(f"{NOTEBOOK} .jp-Cell.jp-mod-active .cm-content").fill(code)
    return run(page, code)


def save(page):
    with page.expect_response(lambda reply: reply.request.method == "PUT" and "/contents/" in reply.url):
        page.keyboard.press("ControlOrMeta+s")
