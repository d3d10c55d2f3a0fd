"""The first minutes of the course, in a real browser."""

import re
from contextlib import contextmanager
from urllib.parse import urlsplit

from playwright.sync_api import expect

from hubspoke.cli import main
from hubspoke.course.progress import progress
from learner_in_jupyterlab import (
    NOTEBOOK,
    PATIENCE,
    cell_with,
    run,
    run_in_a_new_cell,
    save,
    started,
    wait_for_kernel,
)

ANSWER = (
    "return client.messages.create(model=SPOKE_MODEL, max_tokens=999, "
    "messages=[{'role': 'user', 'content': question}]).content[-1].text"
)


@contextmanager
def lab(browser, tmp_path, **variables):
    """A page that must log no error, and must ask for nothing but its own server."""
    errors, asked = [], []
    with (
        started(tmp_path / "my course", tmp_path / "jupyter", **variables) as address,
        browser.new_context(viewport={"width": 1280, "height": 1000}) as context,
    ):
        page = context.new_page()
        page.set_default_timeout(PATIENCE)
        context.on("request", lambda request: asked.append(request.url))
        page.on("websocket", lambda socket: asked.append(socket.url))
        page.on("pageerror", lambda error: errors.append(error.stack))
        page.on("console", lambda message: message.type == "error" and errors.append(message.text))
        page.goto(address)
        wait_for_kernel(page)
        yield page
        assert errors == []
        hosts = {urlsplit(url).netloc for url in asked if not url.startswith(("data:", "blob:"))}
        assert hosts == {urlsplit(address).netloc}


def test_a_learner_passes_a_check_and_moves_a_widget(browser, tmp_path):
    with lab(browser, tmp_path) as page:
        assert "00_start.ipynb" in page.url
        run(page, "import anthropic")
        run(page, "def first_call")
        expect(run(page, "check(first_call")).to_contain_text("Not started")
        expect(page.locator(NOTEBOOK)).not_to_contain_text("Binder forgets")

        cell_with(page, "def first_call").get_by_text("raise NotStarted").click()
        page.keyboard.press("End")
        page.keyboard.press("Shift+Home")
        page.keyboard.type(ANSWER)
        run(page, "def first_call")
        expect(run(page, "check(first_call")).to_contain_text("Passed")
        assert progress(tmp_path / "my course")[0].finished

        run(page, "course_map()").locator("caption a").first.click()
        expect(page).to_have_url(re.compile("01_hub_and_spoke"))
        wait_for_kernel(page)
        run(page, "import anthropic")
        widget = run(page, "def wiring")
        expect(widget).to_contain_text("The coordinator sees 4")
        widget.get_by_role("slider").press("ArrowRight")
        expect(widget).to_contain_text("The coordinator sees 5")


def test_on_binder_a_lesson_warns_and_work_can_be_downloaded(browser, tmp_path):
    with lab(browser, tmp_path, BINDER_REQUEST="v2/gh/owner/repository/HEAD") as page:
        notice = run(page, "import anthropic")
        expect(notice).to_contain_text("Binder forgets your work")
        download, restore = notice.locator("pre").all_inner_texts()
        expect(run_in_a_new_cell(page, "'my' + ' work'")).to_contain_text("my work")
        save(page)
        link = run_in_a_new_cell(page, download).get_by_role("link")
        expect(link).to_have_attribute("href", re.compile("/files/"))
        with page.expect_download() as downloading:
            link.click()
        downloading.value.save_as(tmp_path / "work.zip")
        expect(run_in_a_new_cell(page, restore)).to_contain_text("here already")

    assert main(["unpack", str(tmp_path / "work.zip"), str(tmp_path / "home")]) == 0
    assert "'my' + ' work'" in (tmp_path / "home" / "00_start.ipynb").read_text(encoding="utf-8")
