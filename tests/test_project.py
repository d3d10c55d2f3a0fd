"""The project keeps to what its docs say of it."""

import ast
import re
from pathlib import Path

import pytest

from hubspoke.course.outline import lessons

ROOT = Path(__file__).parent.parent
PACKAGE = ROOT / "autograder" / "hubspoke"
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]


def imported_by(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.ImportFrom):
            yield node.module
        elif isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)


def test_imports_run_one_way():
    page = (ROOT / "docs" / "architecture.md").read_text(encoding="utf-8")
    layers = re.findall(r"^\| `(\w+)/` \|", page, re.M)
    assert set(layers) == {path.parent.name for path in PACKAGE.glob("*/__init__.py")}
    upward = [
        (str(path.relative_to(PACKAGE)), module)
        for place, layer in enumerate(layers)
        for path in (PACKAGE / layer).rglob("*.py")
        for module in imported_by(path)
        if module.startswith(tuple(f"hubspoke.{above}" for above in ("cli", *layers[:place])))
        or (module.startswith("nbgrader") and layer != "classroom")
    ]
    assert upward == []


def test_the_readme_lists_every_lesson_as_the_outline_has_it():
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    rows = [
        f"(lessons/{one.name}.ipynb) | {one.title} | {one.summary} | {one.minutes} |" for one in lessons()
    ]
    assert [row for row in rows if row not in readme] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
