"""The project keeps to what its docs say of it."""

import re
from pathlib import Path

import pytest

from hubspoke.course.outline import lessons

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]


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
