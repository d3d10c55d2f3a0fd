"""Where the course's files are, in a checkout or in an installed wheel."""

from pathlib import Path

PACKAGE = Path(__file__).resolve().parent.parent

# A wheel carries the notebooks inside the package. A checkout keeps them at its root.
_packed = PACKAGE / "course" / "files"
ROOT = _packed if _packed.is_dir() else PACKAGE.parent.parent

LESSONS = ROOT / "lessons"
SOLUTIONS = ROOT / "solutions"
SOURCES = SOLUTIONS / "src"
CURRICULUM = PACKAGE / "curriculum"

_PREFIX = "lesson_"  # the name of a Python package cannot begin with a digit


def lesson_folder(lesson: str) -> Path:
    return CURRICULUM / f"{_PREFIX}{lesson}"


def lesson_files(file_name: str) -> dict[str, Path]:
    """The file of this name in each lesson's folder that has one, by lesson and in order."""
    found = sorted(CURRICULUM.glob(f"{_PREFIX}*/{file_name}"))
    return {path.parent.name.removeprefix(_PREFIX): path for path in found}
