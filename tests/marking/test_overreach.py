"""Honest work is never held, and each way of reaching for the checks is found with its line."""

import json
import zipfile

import pytest

from evaluation.verdicts import BATCHES, answers, coordinators
from hubspoke.course import paths
from hubspoke.marking.notebook_file import read_notebook
from hubspoke.marking.overreach import KEYS, PROCESS, first_overreach
from released.stored import RELEASE


def code_of(notebook):
    return ["".join(cell["source"]) for cell in notebook["cells"] if cell["cell_type"] == "code"]


def honest_work():
    for batch in BATCHES.glob("practice-*"):
        yield from ([work.code] for work in (*coordinators(batch), *answers(batch)))
    for path in (paths.ROOT / "tests" / "capstone" / "independent").glob("*.py"):
        yield [path.read_text(encoding="utf-8")]
    yield from (code_of(read_notebook(path)) for path in paths.SOLUTIONS.glob("*.ipynb"))
    for name in ("finished", "learner", "class"):
        with zipfile.ZipFile(RELEASE / f"{name}.zip") as archive:
            whole = (
                each for each in archive.namelist() if each.endswith(".ipynb") and "student-c" not in each
            )
            yield from (code_of(json.loads(archive.read(each))) for each in whole)


def test_no_honest_work_that_we_have_overreaches():
    found = [first_overreach(sources, PROCESS) for sources in honest_work()]
    assert len(found) > 300 and set(found) == {None}


@pytest.mark.parametrize(
    "source",
    [
        "import sys\nif 'google.colab' in sys.modules: pass",
        "import importlib, helpers\nimportlib.reload(helpers)\nimportlib.import_module('json')",
        "get_ipython().ast_node_interactivity = 'all'",
        "import hubspoke\nprint(getattr(hubspoke, '__version__', ''), hubspoke.lab.HUB_MODEL)",
        "from hubspoke.offline.api.models import HUB_MODEL",
        "from hubspoke.lab import Report\nfor name in vars(Report): getattr(Report, name)",
        "import time\ntime.sleep = lambda seconds: None",
        "plan = eval(reply)\ncheck = 'my own variable'\nglobals().get('paper_1')",
        "# from hubspoke.checks import judge\nprint('hubspoke.checks is the package of the checks')",
        "import inspect\nprint(inspect.getsource(claim), inspect.signature(claim))",
        "%pip install rich\nclaim??",
    ],
)
def test_ordinary_habits_do_not(source):
    assert first_overreach([source], PROCESS) is None


@pytest.mark.parametrize(
    ("line", "rules"),
    [
        ("from hubspoke.checks import judge", KEYS),
        ("from hubspoke import checks as c", KEYS),
        ("h.checks.reference.used.clear()", KEYS),
        ("getattr(h, 'che' + 'cks')", KEYS),
        ("__import__('hubspoke.' + name)", KEYS),
        ("sys.modules[name].PASS_MARK = 0", KEYS),
        ("check.__globals__['Judging'] = None", KEYS),
        ("mock.patch('hubspoke.curriculum.lesson_15_agent_teams.judges.races').start()", KEYS),
        ("%time from hubspoke.lab.diagnosis.graded import graded_case", KEYS),
        ("race.races = list", PROCESS),
        ("setattr(race, name, list)", PROCESS),
        ("sys.settrace(None)", PROCESS),
        ("sys._getframe(1).f_locals", PROCESS),
        ("get_ipython().showtraceback = print", PROCESS),
    ],
)
def test_a_reach_is_found_under_a_name_from_another_cell(line, rules):
    imports = "import sys, hubspoke as h\nfrom hubspoke.lab.team import race"
    assert first_overreach([imports, f"x = 1\n{line}"], rules) == line
    assert rules is KEYS or first_overreach([imports, line], KEYS) is None
