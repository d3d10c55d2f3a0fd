import pytest

from accents import on_disk
from hubspoke.course import outline, paths
from hubspoke.marking.limits import Limits
from hubspoke.marking.notebook_file import read_notebook
from hubspoke.marking.runner import Runner
from marking.small_course import LESSON, hubspoke, make_course

QUICK = Limits(cell_seconds=1, check_seconds=1, memory_mb=400, processes=4, output_chars=1000)


@pytest.fixture(scope="session")
def course(tmp_path_factory):
    root = make_course(tmp_path_factory.mktemp(on_disk("a small course é")))
    built = hubspoke("build", course=root)
    assert built.returncode == 0, built.stdout + built.stderr
    return root


@pytest.fixture
def outline_of_course(course, monkeypatch):
    monkeypatch.setattr(paths, "CURRICULUM", course / "autograder/hubspoke/curriculum")
    outline.lessons.cache_clear()
    yield
    outline.lessons.cache_clear()


@pytest.fixture(scope="session")
def runner(course):
    with pytest.MonkeyPatch.context() as environment:
        for name in ("ANTHROPIC_API_KEY", "CLAUDE_CODE_TOKEN", "DATABASE_PASSWORD"):
            environment.setenv(name, "dummy-secret")
        started = Runner(QUICK, env={"PYTHONPATH": str(course / "autograder")})
    with started:
        yield started


@pytest.fixture
def master(course, outline_of_course):
    return read_notebook(course / "lessons" / f"{LESSON}.ipynb")


@pytest.fixture
def worked(course):
    return read_notebook(course / "solutions" / f"{LESSON}.ipynb")
