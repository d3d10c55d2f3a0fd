"""Use every command as its docs say, where only the wheel is installed.

Run it with that environment's Python, in an empty folder.
"""

import argparse
import csv
import json
import os
import shutil
import signal
import subprocess
import sys
import sysconfig
import time
import urllib.request
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from hubspoke import cli
from hubspoke.course import paths

SCRIPTS = Path(sysconfig.get_path("scripts"))
COURSE = Path("hubspoke-course")
CAPSTONE = "09_capstone.ipynb"
JUPYTER = Path("jupyter").resolve()
ENVIRONMENT = {
    name: value for name, value in os.environ.items() if not name.startswith(("ANTHROPIC_", "HUBSPOKE_"))
} | {name: str(JUPYTER) for name in ("JUPYTER_CONFIG_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR")}

used: list[str] = []


def run(*command: str | Path, cwd: str | Path = ".", **variables: str) -> str:
    print("$", *command, flush=True)
    ran = subprocess.run(
        command, cwd=cwd, env=ENVIRONMENT | variables, capture_output=True, encoding="utf-8", timeout=300
    )
    assert ran.returncode == 0, ran.stdout + ran.stderr
    return ran.stdout


def hubspoke(line: str) -> str:
    used.append(line)
    return run(SCRIPTS / "hubspoke", *line.split())


@contextmanager
def running(line: str, stop: signal.Signals) -> Iterator[subprocess.Popen[str]]:
    used.append(line)
    print("$ hubspoke", line, "&", flush=True)
    command = [str(SCRIPTS / "hubspoke"), *line.split()]
    with subprocess.Popen(command, env=ENVIRONMENT, stdout=subprocess.PIPE, encoding="utf-8") as process:
        try:
            yield process
        finally:
            process.send_signal(stop)
    assert process.returncode == 0


def start() -> None:
    hubspoke("start --no-open")
    assert len(list(COURSE.glob("[0-9]*.ipynb"))) == len(list(paths.SOURCES.glob("[0-9]*.py"))) > 0
    with running("start --no-browser --port=0 --ip=127.0.0.1", signal.SIGTERM) as lab:
        while not list(JUPYTER.glob("jpserver-*-open.html")):  # written just after the file read below
            assert lab.poll() is None, "JupyterLab did not start"
            time.sleep(0.1)
        server = json.loads(next(JUPYTER.glob("jpserver-*.json")).read_bytes())

        def ask(path: str) -> str:
            direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
            with direct.open(f"{server['url']}{path}?token={server['token']}") as reply:
                return reply.read().decode()

        assert "anywidget" in ask("lab/tree/00_start.ipynb")
        assert json.loads(ask("api/contents/00_start.ipynb"))["content"]["cells"]
        assert "python3" in json.loads(ask("api/kernelspecs"))["kernelspecs"]


def take_a_lesson() -> None:
    """This one has checks, figures, a widget and questions."""
    lesson = shutil.copy(paths.SOLUTIONS / "04_partitioning.ipynb", COURSE)
    run(SCRIPTS / "jupyter-execute", "--inplace", lesson)
    assert '"output_type": "error"' not in Path(lesson).read_text(encoding="utf-8")
    assert json.loads(hubspoke(f"grade --json {lesson}"))["score"] > 0


def export_and_serve() -> None:
    shutil.copy(paths.SOLUTIONS / CAPSTONE, COURSE)
    hubspoke("export")
    assert json.loads(hubspoke("grade --json coordinator.py"))["score"] == 20
    with running("serve --port=0 --trace=calls.jsonl", signal.SIGINT) as server:
        address = server.stdout.readline().split()[-1]
        topic = "why customers close their bank accounts"
        report = json.loads(run(sys.executable, "coordinator.py", topic, ANTHROPIC_BASE_URL=address))
    assert report["completeness"] == 1 and len(report["sections"]) >= 5
    assert topic in Path("calls.jsonl").read_text(encoding="utf-8")


def pack_and_unpack() -> None:
    hubspoke("pack -o work.zip")
    hubspoke("unpack work.zip elsewhere")
    assert Path("elsewhere", CAPSTONE).read_bytes() == (COURSE / CAPSTONE).read_bytes()


def teach_a_class() -> None:
    Path("roster.csv").write_text("id\nada\n", encoding="utf-8")
    Path("hand-ins/ada").mkdir(parents=True)
    shutil.copy(COURSE / CAPSTONE, "hand-ins/ada")
    hubspoke("class init agents --lessons capstone --roster roster.csv")
    hubspoke("class collect agents hand-ins")
    hubspoke("class grade agents")
    hubspoke("class report agents --for canvas")
    with Path("agents/grades.csv").open(encoding="utf-8-sig", newline="") as file:
        assert [(row["id"], row["total"]) for row in csv.DictReader(file)] == [("ada", "20")]
    for step in ("autograde", "generate_feedback"):
        run(SCRIPTS / "nbgrader", step, "09_capstone", "--force", cwd="agents")
    assert "20 out of 20" in Path("agents/feedback/ada/09_capstone/09_capstone.html").read_text("utf-8")


def build() -> None:
    assert "00_start: built" in hubspoke("build 00_start")
    assert "00_start: up to date" in hubspoke("build --check")


def commands(parser: argparse.ArgumentParser, before: str = "") -> Iterator[str]:
    for action in parser._actions:
        if isinstance(action, argparse._SubParsersAction):
            for name, inner in action.choices.items():
                yield f"{before}{name}"
                yield from commands(inner, f"{before}{name} ")


if __name__ == "__main__":
    assert paths.ROOT.is_relative_to(Path(sys.prefix).resolve()), "This is a checkout, not the wheel."
    signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job passes on an ignored one
    for use in (start, take_a_lesson, export_and_serve, pack_and_unpack, teach_a_class, build):
        use()
    unused = [
        name for name in commands(cli._parser()) if not any(f"{u} ".startswith(f"{name} ") for u in used)
    ]
    assert not unused, f"Add a use of: {unused}"
