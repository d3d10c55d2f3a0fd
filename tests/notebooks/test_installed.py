"""The package away from its checkout, and with nothing to reach."""

import json
import os
import shutil
import site
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import pytest

from accents import on_disk
from cli.capstone_script import worked_script
from hubspoke.course import paths
from hubspoke.course.outline import CAPSTONE, lesson_named, lessons

WORKED = paths.SOLUTIONS / f"{CAPSTONE}.ipynb"
SHIPPED = ("pyproject.toml", "README.md", "LICENSE", ".gitignore", "autograder", "lessons", "solutions")

# Runs in every Python that a test starts. A socket pair, which asyncio needs, makes none of these calls.
NO_NETWORK = """
import sys

def refuse(event, arguments):
    if event in ("socket.connect", "socket.getaddrinfo", "socket.gethostbyname", "socket.sendto"):
        with open({log!r}, "a") as log:
            print(event, arguments, file=log)
        raise OSError("The network is off.")

sys.addaudithook(refuse)
open({log!r}, "a").close()
"""


def run(*command, cwd, **environment):
    ran = subprocess.run(
        command, cwd=cwd, env=os.environ | environment, capture_output=True, encoding="utf-8"
    )
    assert ran.returncode == 0, ran.stdout + ran.stderr
    return ran.stdout


def environment_with_our_dependencies(folder):
    """A new environment that borrows this one's libraries, but not the .pth file that finds the checkout."""
    venv.create(folder)
    place = {"base": str(folder), "platbase": str(folder)}
    libraries = Path(sysconfig.get_path("purelib", "venv", place))
    (libraries / "borrowed.pth").write_text("\n".join(site.getsitepackages()), encoding="utf-8")
    return Path(sysconfig.get_path("scripts", "venv", place))


@pytest.mark.parametrize("origin", ["wheel", "git"])
def test_start_and_grade_work_once_installed(origin, tmp_path):
    if origin == "git" and not shutil.which("git"):
        pytest.skip("needs `git` on the PATH")
    clone, home = tmp_path / "clone", tmp_path / on_disk("my home é")
    clone.mkdir()
    home.mkdir()
    for name in SHIPPED:
        (shutil.copytree if (paths.ROOT / name).is_dir() else shutil.copy)(paths.ROOT / name, clone / name)
    if origin == "wheel":  # by way of the source distribution
        run(sys.executable, "-m", "build", "--no-isolation", "--outdir", tmp_path, cwd=clone)
        (requirement,) = tmp_path.glob("*.whl")
    else:
        settings = ("-c", "user.name=Test", "-c", "user.email=test@example.com", "-c", "commit.gpgsign=false")
        for step in (["init"], ["add", "."], ["commit", "-m", "The course"]):
            run("git", *settings, *step, cwd=clone)
        requirement = f"git+{clone.as_uri()}"
    scripts = environment_with_our_dependencies(tmp_path / "env")
    options = ("--no-index", "--no-deps", "--no-build-isolation", "--ignore-installed")
    run(scripts / "python", "-m", "pip", "install", *options, requirement, cwd=home)
    (clone / "autograder").rename(clone / "gone")

    assert str(tmp_path / "env") in run(
        scripts / "python", "-c", "import hubspoke; print(hubspoke)", cwd=home
    )
    assert (tmp_path / "env/share/jupyter/labextensions/hubspoke/static/entry.js").is_file()
    run(scripts / "hubspoke", "start", "--no-open", cwd=home)
    assert sorted(path.stem for path in home.glob("hubspoke-course/*.ipynb")) == [
        *(each.name for each in lessons()),
        "revision_sheet",
    ]
    (home / "mine.py").write_text(worked_script(), encoding="utf-8")
    graded = run(scripts / "hubspoke", "grade", "--json", "mine.py", shutil.copy(WORKED, home), cwd=home)
    assert [json.loads(line)["score"] for line in graded.splitlines()] == [lesson_named(CAPSTONE).points] * 2


def test_no_network_is_needed_and_a_key_changes_nothing(tmp_path):
    log = tmp_path / "attempts.txt"
    (tmp_path / "sitecustomize.py").write_text(NO_NETWORK.format(log=str(log)), encoding="utf-8")
    (tmp_path / "mine.py").write_text(worked_script(), encoding="utf-8")
    keyed = {
        "ANTHROPIC_API_KEY": "sk-ant-dummy",
        "ANTHROPIC_AUTH_TOKEN": "dummy",
        "PYTHONPATH": str(tmp_path),
    }
    grade = (sys.executable, "-m", "hubspoke", "grade", "--json", "mine.py", WORKED)
    assert run(*grade, cwd=tmp_path, **keyed) == run(*grade, cwd=tmp_path)

    # Marking hides the key, but a learner's own Python sees it.
    own = (
        "import hubspoke, mine; hubspoke.check(mine.coordinator);"
        "print(mine.coordinator('renewable energy technologies', hubspoke.connect()))"
    )
    assert run(sys.executable, "-c", own, cwd=tmp_path, **keyed) == run(
        sys.executable, "-c", own, cwd=tmp_path
    )
    assert log.read_text(encoding="utf-8") == ""
