"""nbgrader's configuration for a course, as its own commands would load it there."""

import logging
import os

from jupyter_core.paths import jupyter_config_path
from nbgrader.coursedir import CourseDirectory
from traitlets.config import Config, LoggingConfigurable
from traitlets.config.loader import PyFileConfigLoader

from hubspoke.classroom.folder import Course
from hubspoke.course.errors import CommandError

_STEPS = ("source", "release", "submitted", "autograded", "feedback")


def configured(course: Course) -> LoggingConfigurable:
    """A parent for nbgrader's objects: the course's configuration, and a log that shows only errors."""
    config = Config()
    for folder in [*reversed(jupyter_config_path()), str(course.root)]:
        path = os.path.join(folder, course.config_file.name)
        if os.path.isfile(path):
            try:
                config.merge(PyFileConfigLoader(path).load_config())
            except Exception as error:
                raise CommandError(f"{path} cannot be loaded: {error!r}") from error
    config.CourseDirectory.root = str(course.root)
    log = logging.getLogger(__name__)
    log.setLevel(logging.ERROR)
    parent = LoggingConfigurable(config=config, log=log)
    _require_default_layout(course, CourseDirectory(parent=parent))
    return parent


def _require_default_layout(course: Course, layout: CourseDirectory) -> None:
    moved = [
        step
        for step in _STEPS
        if layout.format_path(getattr(layout, f"{step}_directory"), "s", "a")
        != str(course.folder(step, "a", "s"))
    ]
    if layout.db_url != course.db_url:
        moved.append("gradebook.db")
    if moved:
        raise CommandError(f"nbgrader's settings move {', '.join(moved)}. hubspoke needs the default layout.")
