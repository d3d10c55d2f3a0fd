"""binder/ is not built in CI, so these keep it in step with the project."""

import json
import re
import tomllib

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from hubspoke.course import paths
from hubspoke.course.outline import lessons

BINDER = paths.ROOT / "binder"
PROJECT = tomllib.loads((paths.ROOT / "pyproject.toml").read_text(encoding="utf-8"))
PINS = (BINDER / "requirements.txt").read_text(encoding="utf-8")
LINES = [line for line in PINS.splitlines() if not line.startswith("#")]


def test_every_line_is_an_exact_pin_and_names_no_host():
    assert [line for line in LINES if not re.fullmatch(r"[\w.-]+==[\w.]+", line)] == []
    assert "://" not in PINS


def test_the_pins_meet_every_requirement():
    pinned = {canonicalize_name(name): version for name, version in (line.split("==") for line in LINES)}
    python = (BINDER / "runtime.txt").read_text(encoding="utf-8").strip().removeprefix("python-")
    assert python in Requirement("python" + PROJECT["project"]["requires-python"]).specifier
    unmet = [
        str(wanted)
        for wanted in map(
            Requirement, PROJECT["project"]["dependencies"] + PROJECT["build-system"]["requires"]
        )
        if not wanted.marker or wanted.marker.evaluate({"python_version": python, "sys_platform": "linux"})
        if not (version := pinned.get(canonicalize_name(wanted.name))) or version not in wanted.specifier
    ]
    assert unmet == [], "Run the command at the top of binder/requirements.txt."


def test_it_opens_on_the_first_lesson_and_uses_files_that_exist():
    script = (BINDER / "postBuild").read_bytes().decode()
    assert script.startswith("#!/bin/bash\nset -euo pipefail\n")
    named = re.findall(r"\b(?:autograder|binder|solutions)/[\w./]+", script)
    assert named and all((paths.ROOT / name).exists() for name in named)
    folder = re.search(r"hubspoke start (\S+)", script)[1]
    layout = json.loads((BINDER / "workspace.json").read_bytes())["data"]["layout-restorer:data"]
    assert layout["main"]["current"] == f"notebook:{folder}/{lessons()[0].name}.ipynb"
