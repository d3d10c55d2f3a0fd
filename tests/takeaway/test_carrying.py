"""`carry_over` on a later day: from saved notebooks, and after a restore."""

import json
import shutil

import pytest

from hubspoke import carry_over, connect
from hubspoke.checks.notebook.saved import own_source
from hubspoke.checks.reference import reference
from hubspoke.checks.running import watchdog
from hubspoke.cli import main
from hubspoke.course import answers, paths, progress
from hubspoke.course.outline import exercise_named, exercises
from hubspoke.lab import trace_of
from released.stored import RELEASE, unzipped

LESSON = "02_isolation.ipynb"
GATHER = exercise_named("gather")


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """Its `gather` passed under the release, and asks for 4,321 tokens."""
    monkeypatch.chdir(unzipped("learner", tmp_path / "course"))
    return tmp_path / "course"


def tokens_asked_for():
    client = connect()
    assert carry_over("gather")("why customers close their bank accounts", "Mobile app", client)
    return trace_of(client)[0].request["max_tokens"]


def edit(folder, limit="4321", before="", after=""):
    notebook = json.loads((folder / LESSON).read_bytes())
    for cell in notebook["cells"]:
        cell["source"] = "".join(cell["source"]).replace("=4321", f"={limit}")
    first, last = ({"cell_type": "code", "source": source} for source in (before, after))
    notebook["cells"] = [first, *notebook["cells"], last]
    (folder / LESSON).write_text(json.dumps(notebook), encoding="utf-8")


def test_an_answer_from_the_release_is_kept_as_source_and_outlives_an_edit(folder):
    assert tokens_asked_for() == 4321
    assert [path.name for path in folder.glob(".hubspoke/answers/gather.*")] == ["gather.py"]
    edit(folder, "1 / 0")
    assert tokens_asked_for() == 4321


def test_a_helper_is_replaced_in_the_learners_own_answer_or_else_in_the_reference(folder, capsys):
    def stops(*arguments):
        raise LookupError("replaced")

    # Their capstone's search function is called `search`, and the reference's is `gather`.
    for parts, whose in (({"analyse": stops}, "your own"), ({"gather": stops}, "the reference")):
        with pytest.raises(LookupError, match="replaced"):
            carry_over("coordinator", **parts)("plastic pollution in the oceans", connect())
        assert f"Using {whose} coordinator" in capsys.readouterr().out
    assert reference("09_capstone").gather is not stops


def test_an_answer_that_was_broken_in_its_only_copy_is_not_used(folder, capsys):
    edit(folder, "1 / 0")
    assert tokens_asked_for() != 4321
    assert "no saved notebook here holds that version" in capsys.readouterr().out


def test_a_renamed_notebook_is_found_beside_a_fresh_one_and_a_damaged_one(folder):
    (folder / LESSON).rename(folder / "my notes.ipynb")
    assert main(["start", ".", "--no-open"]) == 0
    (folder / "cut.ipynb").write_text('{"cells": [', encoding="utf-8")
    assert tokens_asked_for() == 4321


def test_a_pack_from_the_release_brings_the_answer(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert main(["unpack", str(RELEASE / "pack.zip"), "."]) == 0
    assert tokens_asked_for() == 4321


def test_a_pack_brings_an_answer_that_its_notebook_no_longer_holds(folder, tmp_path, monkeypatch):
    source = own_source(folder, GATHER)
    edit(folder, "1 / 0")
    assert main(["pack", ".", "-o", str(tmp_path / "work.zip")]) == 0
    answers.keep(tmp_path / "new", "gather", source.replace("4321", "5000"))
    assert main(["unpack", str(tmp_path / "work.zip"), str(tmp_path / "new")]) == 0
    monkeypatch.chdir(tmp_path / "new")
    assert tokens_asked_for() == 4321


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("BASE = 4000\nLIMITS = {}\nLIMITS['a'] = BASE + 320\ndef limit(): return LIMITS['a'] + 1", "oops("),
        ("", "def limit(): return 4321"),
        ("def limit(): return 4321", "def limit(): return None"),
        ("from dataclasses import dataclass\n@dataclass\nclass L: n: int\nlimit = lambda: L(4321).n", ""),
        ("from hubspoke import connect\nclient = connect(live=True)\ndef limit(_=client): return 4321", ""),
        ("from hubspoke import carry_over\nold = carry_over('gather')\nlimit = lambda: old and 4321", ""),
    ],
    ids=["built up", "defined below", "spoilt below", "a class", "a live client", "itself carried over"],
)
def test_helpers_come_from_other_cells(folder, before, after):
    edit(folder, "limit()", before, after)
    assert tokens_asked_for() == 4321


def test_a_file_is_read_again_but_not_written_again(folder):
    (folder / "limit.txt").write_text("4321", encoding="utf-8")
    cell = "from pathlib import Path\nf = Path('limit.txt')\nf.write_text('1')\nN = f.read_text()\nf.unlink()"
    edit(folder, "int(N)", cell)
    assert tokens_asked_for() == 4321
    assert (folder / "limit.txt").read_text(encoding="utf-8") == "4321"
    assert "write_text" not in own_source(folder, GATHER)


@pytest.mark.parametrize(
    "cell",
    [
        "from hubspoke import connect\nfrom hubspoke.lab import SPOKE_MODEL\nN = 4321 * bool(connect()"
        ".messages.create(model=SPOKE_MODEL, max_tokens=9, messages=[{'role': 'user', 'content': 'Hi'}]))",
        "N = 4321\nwhile N: N += 0",
    ],
    ids=["makes a request", "never ends"],
)
def test_an_answer_that_needs_a_cell_which_cannot_be_run_again_is_not_used(folder, monkeypatch, cell):
    monkeypatch.setattr(watchdog, "CPU_SECONDS", 0.5)
    edit(folder, "N", cell)
    assert tokens_asked_for() != 4321


@pytest.mark.parametrize("name", [name for name, each in exercises().items() if each.lesson < "10"])
def test_each_worked_answer_of_part_one_comes_out_as_source_that_passes(tmp_path, name):
    exercise = exercise_named(name)
    shutil.copy(paths.SOLUTIONS / f"{exercise.lesson}.ipynb", tmp_path)
    progress.record(tmp_path, exercise, {check.id: "passed" for check in exercise.checks})
    names = {}
    exec(own_source(tmp_path, exercise), names)
    assert name in names
