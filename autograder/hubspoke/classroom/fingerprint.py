"""Everything but the hand-in that its marks depend on, as one digest."""

import hashlib
from functools import cache

from hubspoke.classroom.folder import Course
from hubspoke.classroom.marks import cell_checksums
from hubspoke.course import paths
from hubspoke.marking.confinement import own_topics


def fingerprint(course: Course, assignment: str) -> str:
    checksums = cell_checksums(course, assignment)
    files = (course.config_file, course.notebook("release", assignment))
    return digest(_software(), *checksums, *(path.read_bytes() for path in files if path.exists()))


def digest(*parts: str | bytes) -> str:
    total = hashlib.sha256()
    for part in parts:
        total.update(
            hashlib.sha256(part.encode("utf-8", "replace") if isinstance(part, str) else part).digest()
        )
    return total.hexdigest()


@cache
def _software() -> str:
    """A version number would miss an edited check or an added topic."""
    folders = (paths.PACKAGE, paths.SOURCES, *own_topics())
    files = sorted(path for folder in folders for path in (folder, *folder.rglob("*")) if path.is_file())
    return digest(*(path.read_bytes() for path in files if "__pycache__" not in path.parts))
