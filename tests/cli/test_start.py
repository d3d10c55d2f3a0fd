import json
import os
import shutil
import subprocess
import sys
import sysconfig
import time
from urllib.request import ProxyHandler, build_opener

import pytest
import websocket

from hubspoke.cli import main
from hubspoke.course import paths, progress
from hubspoke.course.copies import MANIFEST
from hubspoke.course.outline import lessons


def start(folder):
    return main(["start", str(folder), "--no-open"])


def edit(path, text):
    notebook = json.loads(path.read_bytes())
    notebook["cells"][0]["source"] = text
    path.write_text(json.dumps(notebook), encoding="utf-8")


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.glob("*.ipynb")}


def typed(command, address):
    """What a Jupyter terminal shows."""
    terminal, shown = websocket.create_connection(address, timeout=60, http_no_proxy=["127.0.0.1"]), ""
    terminal.send(json.dumps(["stdin", f"{command}; echo $((6 * 7)) done\r"]))
    while "42 done" not in shown:
        shown += str(json.loads(terminal.recv())[1])
    terminal.close()
    return shown


@pytest.mark.parametrize("inside", ["", "notes"])
def test_commands_find_the_course_folder_from_inside_it(inside, tmp_path, monkeypatch):
    start(course := tmp_path / "my course")
    (course / inside).mkdir(exist_ok=True)
    monkeypatch.chdir(course / inside)
    capstone = shutil.copy(paths.SOLUTIONS / "09_capstone.ipynb", course)
    assert main(["export"]) == main(["pack", "-o", "../work.zip"]) == 0
    assert "def coordinator(" in (course / inside / "coordinator.py").read_text(encoding="utf-8")
    os.remove(capstone)
    assert main(["unpack", "../work.zip"]) == main(["start", "--no-open"]) == 0
    assert contents(course)["09_capstone.ipynb"] != contents(paths.LESSONS)["09_capstone.ipynb"]
    assert not list(tmp_path.rglob("hubspoke-course"))


def test_export_takes_a_capstone_that_was_handed_out_alone(tmp_path, monkeypatch):
    shutil.copy(paths.SOLUTIONS / "09_capstone.ipynb", tmp_path)
    monkeypatch.chdir(tmp_path)
    assert main(["export"]) == 0


def test_the_default_folder_gets_every_lesson(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    assert main(["start", "--no-open"]) == 0
    assert contents(tmp_path / "hubspoke-course") == contents(paths.LESSONS) != {}
    assert f"{lessons()[0].name}.ipynb" in capsys.readouterr().out


@pytest.mark.parametrize("manifest", [None, "", "[1]", '{"format": 1, "lessons": 3}'])
def test_starting_again_leaves_work_alone(tmp_path, manifest):
    start(tmp_path)
    first, second, *_ = sorted(tmp_path.glob("*.ipynb"))
    edit(first, "my work")
    second.write_text('{"cells": [', encoding="utf-8")
    if manifest is not None:
        (tmp_path / MANIFEST).write_text(manifest, encoding="utf-8")
    before = contents(tmp_path)
    for _ in range(2):
        assert start(tmp_path) == 0
        assert contents(tmp_path) == before


def test_an_update_adds_and_refreshes_but_keeps_edits(tmp_path, monkeypatch, capsys):
    course, mine = shutil.copytree(paths.LESSONS, tmp_path / "course"), tmp_path / "mine"
    monkeypatch.setattr(paths, "LESSONS", course)
    edited, opened, *_ = sorted(contents(course))
    start(mine)
    edit(mine / edited, "my work")
    (mine / opened).write_text(json.dumps(json.loads((mine / opened).read_bytes())), encoding="utf-8")
    work = (mine / edited).read_bytes()
    shutil.copy(course / edited, course / "99_new.ipynb")
    for name in (edited, opened):
        edit(course / name, "a better introduction")
    start(mine)
    assert contents(mine) == contents(course) | {edited: work}
    assert f"Kept your {edited}" in capsys.readouterr().out


def test_it_goes_to_the_first_unfinished_lesson(tmp_path, capsys):
    for exercise in lessons()[0].exercises:
        progress.record(tmp_path, exercise, {check.id: "passed" for check in exercise.checks})
    start(tmp_path)
    assert (
        capsys.readouterr().out.splitlines()[-1] == f"Open {tmp_path / lessons()[1].name}.ipynb in Jupyter."
    )


def test_a_skipped_optional_exercise_does_not_hold_the_learner_back(tmp_path, capsys):
    for exercise in (exercise for lesson in lessons()[:14] for exercise in lesson.exercises):
        if exercise.name not in ("expand", "definitions"):
            progress.record(tmp_path, exercise, {check.id: "passed" for check in exercise.checks})
    start(tmp_path)
    assert "14_topologies.ipynb in Jupyter" in capsys.readouterr().out


def test_a_file_or_a_newer_format_is_refused(tmp_path, capsys):
    start(tmp_path)
    (tmp_path / MANIFEST).write_text('{"format": 2}', encoding="utf-8")
    assert start(tmp_path) == 2 and "newer hubspoke" in capsys.readouterr().err
    assert start(tmp_path / MANIFEST) == 2 and "is a file" in capsys.readouterr().err


def test_jupyterlab_opens_on_the_lesson_with_this_python(tmp_path):
    other = tmp_path / "data" / "kernels" / "python3"
    other.mkdir(parents=True)
    (other / "kernel.json").write_text('{"argv": ["/another/python"], "display_name": "x"}', encoding="utf-8")
    places = {f"JUPYTER_{kind}_DIR": str(tmp_path / kind.lower()) for kind in ("DATA", "CONFIG", "RUNTIME")}
    command = ["start", tmp_path / "my course", "--no-browser", "--port=0", "--ip=127.0.0.1"]
    environment = os.environ | places | {"JUPYTER_PREFER_ENV_PATH": "0", "JUPYTER_TOKEN": "dummy"}
    (tmp_path / ".profile").write_text("PATH=/usr/bin:/bin", encoding="utf-8")  # as Debian's does
    environment |= {"HOME": str(tmp_path), "SHELL": "/bin/sh"}
    with subprocess.Popen([sys.executable, "-m", "hubspoke", *command], env=environment) as lab:
        try:
            while not list((tmp_path / "runtime").glob("jpserver-*-open.html")):
                assert lab.poll() is None
                time.sleep(0.1)
            (info,) = (
                json.loads(path.read_bytes()) for path in (tmp_path / "runtime").glob("jpserver-*.json")
            )
            browser = build_opener(ProxyHandler({}))

            def get(path, data=None):
                with browser.open(f"{info['url']}{path}?token=dummy", data, timeout=60) as response:
                    return response.url, response.read().decode()

            assert f"/lab/tree/{lessons()[0].name}.ipynb" in get("")[0]
            assert json.loads(get("api/kernelspecs/python3")[1])["spec"]["argv"][0] == "python"
            assert json.loads(get("lab/api/news")[1]) == {"news": []}
            assert json.loads(get("lab/api/update")[1]) == {"notification": None}
            terminal = json.loads(get("api/terminals", b"{}")[1])["name"]
            address = f"ws://127.0.0.1:{info['port']}/terminals/websocket/{terminal}?token=dummy"
            assert f"{sysconfig.get_path('scripts')}/hubspoke" in typed("command -v hubspoke", address)
        finally:
            lab.terminate()
