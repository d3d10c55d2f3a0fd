"""Where the course's files are, in a checkout or in an installed wheel."""

from pathlib import Path

PACKAGE = Path(__file__).resolve().parent.parent

# A wheel carries the notebooks inside the package. A checkout keeps them at its root.
_packed = PACKAGE / "course" / "files"
ROOT = _packed if _packed.is_dir() else PACKAGE.parent.parent

LESSONS = ROOT / "lessons"
SOLUTIONS = ROOT / "solutions"
SOURCES = SOLUTIONS / "src"
OUTLINES = PACKAGE / "course" / "lessons"
