"""The project keeps to what its docs say of it."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_architecture_names_only_files_that_exist():
    text = (ROOT / "docs" / "architecture.md").read_text(encoding="utf-8")
    folders = [ROOT, *(path.parent for path in (ROOT / "autograder").rglob("__init__.py"))]
    named = set(re.findall(r"`([a-z_/]+(?:\.py|\.yaml|/))`", text)) - {
        "submitted/"
    }  # that is in a class's folder
    assert named and [name for name in named if not any((each / name).exists() for each in folders)] == []
