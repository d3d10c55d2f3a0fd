"""Changing a class in the middle of a term without losing a mark."""

import tomllib
from pathlib import Path

from hubspoke.classroom.folder import Course
from hubspoke.course.errors import CommandError
from hubspoke.whole_file import write_whole


def bring_up_to_date(course: Course) -> None:
    """Every command starts here, so that none works on a class with a part missing."""
    add_settings(course)
    for name in course.assignments:
        if not course.notebook("release", name).is_file():
            raise CommandError(
                f"{name} has marks, but is missing from release/, as after a failed `generate_assignment`. "
                f"Correct the notebook under source/, and run `hubspoke class init DIR --lessons {name}`."
            )


def add_settings(course: Course) -> None:
    """Add to nbgrader's settings each of ours that they do not mention, not even in a comment."""
    if not course.config_file.is_file():
        return
    added = tomllib.loads((Path(__file__).with_name("templates") / "added_settings.toml").read_text("utf-8"))
    text = course.config_file.read_bytes()
    if missing := [lines for mention, lines in added.items() if mention.encode() not in text]:
        write_whole(course.config_file, b"\n".join([text, *(lines.encode() for lines in missing)]))
