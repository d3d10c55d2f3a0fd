"""`check`, `hint`, `reveal`, `carry_over` and progress, in a real kernel."""

import os
from types import SimpleNamespace

import pytest
from jupyter_client.manager import start_new_kernel

import toy_course
from hubspoke import carry_over, connect
from hubspoke.course.progress import VERDICTS, progress

SETUP = f"""
import asyncio, logging, os, shutil, sys, threading, warnings
sys.path.insert(0, {str(toy_course.HERE.parent)!r})
import toy_course
from hubspoke import *
(course := toy_course.installed()).__enter__()
logging.basicConfig()
"""
ANSWER = """
shutil.rmtree(".hubspoke", ignore_errors=True)
topics, MARK, lock = [], "!", threading.Lock()
client = connect()
def shout(text):
    with lock:
        return text.upper() + MARK
def greet(topic, client):
    topics.append(topic)
    logging.warning("noise"), warnings.warn("noise"), display("noise")
    asyncio.run(asyncio.to_thread(lambda: client.messages.create(**toy_course.request(topic))))
    return shout(topic)
"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("notebooks")


@pytest.fixture(scope="module")
def kernel(folder):
    environment = {name: value for name, value in os.environ.items() if name != "HUBSPOKE_MARKING"}
    manager, client = start_new_kernel(cwd=str(folder), env=environment)

    def run(code):
        seen = SimpleNamespace(out="", shown={}, displays=0, traceback=None)

        def note(message):
            kind, content = message["msg_type"], message["content"]
            if kind == "stream":
                seen.out += content["text"]
            elif kind in ("display_data", "execute_result"):
                seen.displays += 1
                seen.shown = content["data"]
            elif kind == "error":
                seen.traceback = content["traceback"]

        client.execute_interactive(code, output_hook=note, timeout=60, stop_on_error=False)
        seen.text, seen.html = seen.shown.get("text/plain"), seen.shown.get("text/html")
        return seen

    try:
        assert run(SETUP).traceback is None
        yield run
    finally:
        client.stop_channels()
        manager.shutdown_kernel(now=True)


@pytest.fixture
def cell(kernel):
    kernel(ANSWER)
    with toy_course.installed():
        yield kernel


def test_a_pass_is_silent_and_carries_its_verdict(cell):
    seen = cell('check(greet, "toy-asks")')
    assert (seen.out, seen.traceback, seen.displays) == ("", None, 1)
    assert seen.shown[VERDICTS] == {
        "verdicts": [
            {"id": "toy-asks", "status": "passed", "message": "It asked.", "points": 1, "max_points": 1}
        ]
    }


def test_a_failure_is_one_line_under_escaped_feedback(cell):
    cell("shout = lambda text: '<script>' + text")
    seen = cell("check(greet)")
    assert seen.traceback == ["Not yet: greet passes 2 of 3 checks (4 of 6 points)."]
    assert "<script" not in seen.html.lower() and "&lt;script&gt;tides" in seen.html
    assert seen.html.index("It is loud") < seen.html.index("It asks")
    assert all(part in seen.html for part in ("<details", "Call 1", "Expected", "<code>upper</code>"))
    assert cell("last_trace()[0].request['messages'][0]['content']").text == "'tides'"


def test_runs_are_shared_only_while_nothing_else_has_run(cell):
    cell('check(greet, "toy-asks")')
    cell('check(greet, "toy-loud")')
    assert cell("len(topics)").text == "1"
    cell('check(greet, "toy-asks")')
    cell('check(greet, "toy-asks")')
    assert cell("len(topics)").text == "3"
    cell('check(greet, "toy-asks")')
    cell("shout = str.lower")
    assert cell('check(greet, "toy-loud")').traceback
    assert not cell('shout = str.upper\ncheck(greet, "toy-loud")').traceback


def test_a_value_is_found_by_its_name(cell):
    cell("OTHER = MOTTO = ...")
    assert "not started" in cell("check(MOTTO)").text
    assert "Did you mean 'toy-asks'" in cell('check(greet, "toy-ask")').traceback[0]
    assert "Cannot tell which exercise" in cell("check([1])").traceback[0]


def test_progress_is_kept_except_when_marking(cell, folder):
    cell('os.environ["HUBSPOKE_MARKING"] = "1"\ncheck(greet)\ndel os.environ["HUBSPOKE_MARKING"]')
    assert not (folder / ".hubspoke").exists()
    cell('check(greet, "toy-loud")')
    assert progress(folder)[0].points == 2 and not progress(folder)[0].finished
    page = cell("course_map()").html
    assert 'href="01_toy.ipynb"' in page and "2 of 7" in page and "A &lt;toy&gt;" in page
    assert 'href="revision_sheet.ipynb"' in page


def test_a_folder_that_cannot_be_written_does_no_harm(cell, folder):
    (folder / ".hubspoke").write_text("in the way", encoding="utf-8")
    seen = cell("check(greet)")
    assert seen.traceback is None and "Your progress was not saved. Could not write" in seen.out
    assert progress(folder)[0].points == 0
    (folder / ".hubspoke").unlink()


@pytest.mark.filterwarnings("ignore:noise")
def test_a_passing_answer_carries_over_to_another_process(cell, folder, monkeypatch, capsys):
    monkeypatch.chdir(folder)
    assert carry_over("greet")("sun", connect()) == "HELLO SUN"
    assert "Using the reference greet" in capsys.readouterr().out
    for name in ("toy-named", "toy-asks", "toy-loud"):
        cell(f"check(greet, {name!r})")
        cell("pass")
    cell("MARK = 7")
    assert cell('check(greet, "toy-asks")').traceback
    monkeypatch.setattr("builtins.display", print, raising=False)
    assert carry_over("greet")("sun", connect()) == "SUN!"
    assert "Using your own greet" in capsys.readouterr().out


def test_what_is_kept_is_the_latest_source_with_no_key(cell, folder):
    cell("KEY = 'sk-ant-api03-secret'")
    cell("def shout(text):\n    return text.upper() + KEY[:0]  # mine")
    cell("check(greet)")
    kept = {path.name: path.read_text(encoding="utf-8") for path in folder.glob(".hubspoke/answers/*")}
    assert list(kept) == ["greet.py"] and "# mine" in kept["greet.py"]
    assert kept["greet.py"].count("def ") == 2
    assert [word for word in ("secret", "rmtree", "connect", "with lock") if word in kept["greet.py"]] == []


def test_an_answer_under_another_name_carries_over(cell):
    cell("def mine(topic, client):\n    return greet_once(topic, client) + '?'")
    cell("greet_once = greet")
    for name in ("toy-named", "toy-asks", "toy-loud"):
        cell(f"check(mine, {name!r})")
    assert cell("await asyncio.to_thread(carry_over('greet'), 'sun', connect())").text == "'SUN!?'"


def test_an_answer_that_fails_another_check_is_not_carried(cell):
    cell("check(greet)")
    cell("shout = str.lower")
    assert cell('check(greet, "toy-asks")').traceback is None
    assert cell("await asyncio.to_thread(carry_over('greet'), 'sun', connect())").text == "'SUN!'"


def test_checks_use_the_reference_in_place_of_what_was_carried(cell):
    cell("MOTTO = 'my own hub'\ncheck(MOTTO)")
    cell("check(greet)")
    cell("MOTTO, earlier = carry_over('MOTTO'), carry_over('greet')")
    cell("def later(topic, client):\n    topics.append(MOTTO)\n    return greet(topic, client)")
    assert cell('check(later, "toy-asks")').traceback is None
    assert cell("topics[-2], MOTTO").text == "('the hub decides', 'my own hub')"
    assert "earns nothing" in cell('check(earlier, "toy-asks")').text


def test_hints_come_in_turn_and_reveal_can_be_turned_off(cell):
    assert "Hint 1 of 3" in cell("hint(greet)").text
    assert "Approach." in cell('hint("toy-loud")').text
    assert "return a &lt; b</pre>" in cell('hint("greet")').html
    assert "Approach." in cell("hint(greet, 2)").text
    assert "Step nudge." in cell('hint("step-1")').text
    assert cell("hint(greet, 4)").traceback == ["greet has hints 1 to 3, so there is no hint 4."]
    seen = cell("reveal(greet)")
    assert "HELLO" in seen.text and "SOLUTION" not in seen.text and '<span class="k">def' in seen.html
    assert (
        '"step"' in cell('reveal("step-1")').text and "def coordinator" in cell('reveal("toy-report")').text
    )
    cell("from hubspoke.checks.assistance import turn_off_reveal\nturn_off_reveal()")
    assert "HELLO" not in cell("reveal(greet)").text
