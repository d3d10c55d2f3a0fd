import json
import os
import runpy
import subprocess
import sys
import textwrap

import pytest
from markdown_it import MarkdownIt

from hubspoke.cli import main
from hubspoke.course import paths
from hubspoke.offline.server import serving
from released.stored import unzipped

WITHOUT_HUBSPOKE = (
    "import runpy, sys; sys.modules['hubspoke'] = None; runpy.run_path(sys.argv.pop(1), run_name='__main__')"
)


@pytest.fixture
def exported(tmp_path):
    def export(*sources):
        cells = [{"cell_type": "code", "source": textwrap.dedent(source)} for source in sources]
        (tmp_path / "mine.ipynb").write_text(json.dumps({"cells": cells}), encoding="utf-8")
        status = main(["export", str(tmp_path / "mine.ipynb"), "-o", str(tmp_path / "mine.py")])
        return tmp_path / "mine.py" if status == 0 else None

    return export


def run(*arguments, read=json.loads):
    with serving() as served:
        environment = os.environ | {"ANTHROPIC_BASE_URL": served.url}
        ran = subprocess.run([sys.executable, *arguments], env=environment, capture_output=True)
    assert ran.returncode == 0, ran.stderr
    return read(ran.stdout)


def test_the_capstone_becomes_a_script_that_passes_and_writes_markdown(tmp_path, capsys):
    script = tmp_path / "mine.py"
    assert main(["export", str(paths.SOLUTIONS / "09_capstone.ipynb"), "-o", str(script)]) == 0
    assert "It needs hubspoke for run_tool." in capsys.readouterr().out
    assert main(["grade", str(script)]) == 0
    report = run(script, "why customers close their bank accounts", "--markdown", read=bytes.decode)
    assert "## Conflicts between sources" in report and "Completeness: 100%" in report


def test_a_script_that_uses_none_of_the_courses_tools_runs_without_hubspoke(tmp_path, capsys):
    script, notebook = tmp_path / "mine.py", unzipped("finished", tmp_path) / "09_capstone.ipynb"
    assert main(["export", str(notebook), "-o", str(script)]) == 0
    assert "needs hubspoke only for --live" in capsys.readouterr().out
    report = run("-c", WITHOUT_HUBSPOKE, script, "why customers close their bank accounts")
    assert report["completeness"] == 1 and all(section["sources"] for section in report["sections"])


def test_markdown_is_written_for_a_dict_too_and_its_text_stays_text(exported, monkeypatch, capsys):
    section = {"title": "A\n# B", "text": "<b> ![x](y) \\<i>", "sources": ["https://a.example"]}
    report = {"topic": "T", "sections": [section], "coverage": {}, "completeness": 0}
    script = exported(f"def coordinator(topic, client): return {report}")
    capsys.readouterr()
    monkeypatch.setattr(sys, "argv", ["mine.py", "--markdown"])
    runpy.run_path(str(script), run_name="__main__")
    assert MarkdownIt().render(capsys.readouterr().out).split("\n")[1:5] == [
        "<h2>A # B</h2>",
        "<p>&lt;b&gt; ![x](y) \\&lt;i&gt;</p>",
        "<ul>",
        "<li>[1] https://a.example</li>",
    ]


def test_a_script_never_goes_live_without_its_cap(exported):
    script = exported("def coordinator(topic, client): print('ran')")
    ran = subprocess.run([sys.executable, "-c", WITHOUT_HUBSPOKE, script, "--live"], capture_output=True)
    assert (ran.returncode, ran.stdout) == (1, b"") and ran.stderr.startswith(b"--live needs hubspoke")


def test_an_async_coordinator_with_the_courses_tools_runs_against_the_server(exported, capsys):
    script = exported(
        "from hubspoke.lab import SEARCH_TOOL, SPOKE_MODEL as MODEL, run_tool, show_trace",
        """\
        async def coordinator(topic, client):
            asked = [{"role": "user", "content": f"Research {topic}."}]
            tools = [SEARCH_TOOL]
            reply = await client.messages.create(model=MODEL, max_tokens=900, messages=asked, tools=tools)
            return [run_tool(block, client) for block in reply.content if block.type == "tool_use"]
        """,
        "await coordinator('tidal power', connect_async())",
    )
    assert "It needs hubspoke for run_tool." in capsys.readouterr().out
    assert "tidal" in run(script, "tidal power")[0]["content"].lower()


NOTEBOOKS = {
    "scratch and magics": ["%pip install x\nX = 1", "1 / 0", "oops(", "%%bash\nX=2", "!ls\ny = unknown"],
    "a prompt with a line like a magic": ['X = len("""\n%\n!""".split()) - 1'],
    "a value built up": [
        "T = {}",
        "T['a'] = 0; T.update(b=1)",
        "for k in 'c':\n    T[k] = 0",
        "X = sum(T.values())",
    ],
    "a registering decorator": [
        "T = []\ndef add(f):\n    T.append(f)",
        "@add\ndef one(): return 1",
        "X = T[0]()",
    ],
    "a set-up function": ["def set_up():\n    global X\n    X = 1", "set_up()"],
    "an old draft": ["def f(): return gone", "def f(:", "def f(): return 1", "X = f()"],
    "a draft that was used": ["def f(): return 0", "A = f()", "def f(): return 1", "X = A + f()"],
    "an old value": ["from gone import A", "X = gone", "class A: n = 1", "X = A.n"],
    "a value in use": [
        "def f(_): return A",
        "A = 1",
        "L = list(map(f, 'a'))",
        "A = 0",
        "X = L[0] + A",
    ],
    "a value replaced only sometimes": ["X = 0", "X += 1", "if False:\n    X = 2"],
    "a wrapped function": ["def f(): return 0", "old = f", "def f(): return old() + 1", "X = f()"],
    "a trial run": [
        "from hubspoke import connect\nX = 1\nSEEN = []\ndef see(c): SEEN.append(1 / 0)\nX += len(SEEN)",
        "client = connect()\nsee(client)",
    ],
    "a key": ["import os\nos.environ['SECRET'] = 'gone'\nX = len(os.sep)"],
    "a late future import": ["import json", "from __future__ import annotations\nX: list[int][int] = 1"],
    "a quoted type": [
        "from hubspoke import Section as S\nfrom pydantic import BaseModel",
        "class Part(BaseModel):\n    n: int",
        "class Whole(BaseModel):\n    parts: 'list[Part]'",
        "X = Whole(parts=[{'n': 1}]).parts[0].n + len(S(title='é', text='').sources)",
    ],
}


@pytest.mark.parametrize("cells", NOTEBOOKS.values(), ids=NOTEBOOKS)
def test_what_the_coordinator_needs_is_kept_and_the_rest_is_not(exported, cells):
    script = exported(*cells, "def coordinator(topic, client):\n    return X  # mine", "check(coordinator)")
    assert runpy.run_path(str(script))["coordinator"]("", None) == 1
    text = script.read_text(encoding="utf-8")
    assert "# mine" in text and "gone" not in text and "\nfrom hubspoke" not in text


@pytest.mark.parametrize(
    ("cells", "cause"),
    [
        (["x = 1"], "does not define"),
        (["def coordinator(topic, client):\n    raise NotStarted"], "not started"),
        (["def plan(:", "def coordinator(topic, client): plan()"], "`plan` has a syntax error"),
    ],
)
def test_an_unfinished_notebook_is_refused(exported, capsys, tmp_path, cells, cause):
    assert exported(*cells) is None and not (tmp_path / "mine.py").exists()
    assert cause in capsys.readouterr().err


def test_a_script_is_never_overwritten(exported, tmp_path):
    (tmp_path / "mine.py").write_text("mine", encoding="utf-8")
    assert exported("def coordinator(topic, client): pass") is None
    assert (tmp_path / "mine.py").read_text(encoding="utf-8") == "mine"


def test_a_key_that_is_merely_present_is_not_used(exported, monkeypatch, capsys):
    script = exported("def coordinator(topic, client): return [client.base_url.host, client.api_key]")
    capsys.readouterr()
    monkeypatch.setenv("ANTHROPIC_API_KEY", "dummy")
    monkeypatch.setattr(sys, "argv", ["mine.py"])
    runpy.run_path(str(script), run_name="__main__")
    assert json.loads(capsys.readouterr().out) == ["127.0.0.1", "offline"]
