"""A copy of the package whose only lesson is tiny, so that these tests are quick and outlive the lessons."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from hubspoke.course import paths

LESSON = "01_sums"


def make_course(root):
    package = root / "autograder" / "hubspoke"
    shutil.copytree(paths.PACKAGE, package, ignore=shutil.ignore_patterns("lesson_[0-9]*"))
    shutil.copytree(Path(__file__).with_name("course"), root, dirs_exist_ok=True)
    return root


def hubspoke(*arguments, course=None, cwd=None, **environment):
    """Run the command, from the real package or from the copy in `course`."""
    if course:
        environment["PYTHONPATH"] = str(course / "autograder")
    return subprocess.run(
        [sys.executable, "-m", "hubspoke", *map(str, arguments)],
        cwd=cwd,
        env=os.environ | environment,
        capture_output=True,
        encoding="utf-8",
        timeout=240,
    )
