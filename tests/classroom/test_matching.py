"""Hand-ins that match one another are pointed out, and independent work is not."""

import re

from hubspoke.classroom.provenance import matching
from hubspoke.course import paths
from hubspoke.course.outline import CAPSTONE
from hubspoke.marking.notebook_file import new_cell, read_notebook

ANSWER = {"nbgrader": {"grade_id": "answer-coordinator", "solution": True}}
WRITTEN = {
    path.stem: path.read_text(encoding="utf-8")
    for path in sorted((paths.ROOT / "tests" / "capstone" / "independent").glob("*.py"))
}


def notebooks(sources):
    return {name: {"cells": [new_cell("code", source, "", ANSWER)]} for name, source in sources.items()}


def test_a_copy_under_other_names_and_with_additions_is_found_among_independent_work():
    copy = re.sub(r"\bclient\b", "claude", WRITTEN["consultants"])
    copies = {"copy": f"# mine\n{copy}", "padded": f"{copy}\nNOTE = {'x' * 9000!r}"}
    assert matching(notebooks(WRITTEN | copies), CAPSTONE) == [
        (["consultants", "copy", "padded"], ["coordinator"])
    ]


def test_starters_published_answers_and_short_answers_match_nobody():
    for folder in (paths.LESSONS, paths.SOLUTIONS):
        same = read_notebook(folder / f"{CAPSTONE}.ipynb")
        assert matching({"ada": same, "bo": same}, CAPSTONE) == []
    short = "def coordinator(topic, client):\n    return {'topic': topic, 'sections': []}"
    assert matching(notebooks({"ada": short, "bo": short}), CAPSTONE) == []
