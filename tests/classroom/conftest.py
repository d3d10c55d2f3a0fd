import shutil

import pytest
from playwright.sync_api import sync_playwright

from classroom.classes import SmallClass
from hubspoke.classroom.folder import Course
from hubspoke.classroom.initialise import initialise
from hubspoke.course.outline import CAPSTONE
from marking.small_course import LESSON, hubspoke, make_course

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]


@pytest.fixture
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"), args=QUIET)


@pytest.fixture(scope="session")
def new_class(tmp_path_factory):
    """Makes a fresh class of the one small lesson."""
    package = make_course(tmp_path_factory.mktemp("package"))
    template = package / "class"
    for command in (("build", LESSON), ("class", "init", template)):
        done = hubspoke(*command, course=package)
        assert done.returncode == 0, done.stdout + done.stderr
    return lambda: SmallClass(shutil.copytree(template, tmp_path_factory.mktemp("small") / "class"), package)


@pytest.fixture(scope="session")
def capstone_template(tmp_path_factory):
    root = tmp_path_factory.mktemp("capstone") / "class"
    initialise(root, [CAPSTONE], None, explain=True)
    return root


@pytest.fixture
def course(capstone_template, tmp_path):
    """A fresh class of the real capstone."""
    return Course.at(shutil.copytree(capstone_template, tmp_path / "class"))


@pytest.fixture(scope="session")
def two_lessons_template(capstone_template, tmp_path_factory):
    root = shutil.copytree(capstone_template, tmp_path_factory.mktemp("two") / "class")
    initialise(root, ["02_isolation"], None)
    return root


@pytest.fixture
def two_lessons(two_lessons_template, tmp_path):
    return Course.at(shutil.copytree(two_lessons_template, tmp_path / "class"))
