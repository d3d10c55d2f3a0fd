"""Build a hub-and-spoke research coordinator, and have it checked."""

from typing import TYPE_CHECKING, Any

from hubspoke.course import binder
from hubspoke.course.importing import name_from

if TYPE_CHECKING:
    from hubspoke.checks.assistance import hint, reveal
    from hubspoke.checks.notebook.bring_in import bring_in
    from hubspoke.checks.notebook.carry import carry_over
    from hubspoke.checks.notebook.check import check, last_trace
    from hubspoke.checks.notebook.so_far import try_capstone_checks
    from hubspoke.course.course_map import course_map
    from hubspoke.course.errors import CheckFailed, NotStarted
    from hubspoke.lab.client import connect, connect_async
    from hubspoke.lab.report import Report, Section
    from hubspoke.takeaway.notebook import download_work, restore_work

__all__ = [
    "CheckFailed",
    "NotStarted",
    "Report",
    "Section",
    "bring_in",
    "carry_over",
    "check",
    "connect",
    "connect_async",
    "course_map",
    "download_work",
    "hint",
    "last_trace",
    "restore_work",
    "reveal",
    "try_capstone_checks",
]

# Imported on first use, so that the command line starts without `anthropic`.
_HOMES = {
    "CheckFailed": "course.errors",
    "NotStarted": "course.errors",
    "Report": "lab.report",
    "Section": "lab.report",
    "bring_in": "checks.notebook.bring_in",
    "carry_over": "checks.notebook.carry",
    "check": "checks.notebook.check",
    "connect": "lab.client",
    "connect_async": "lab.client",
    "course_map": "course.course_map",
    "download_work": "takeaway.notebook",
    "hint": "checks.assistance",
    "last_trace": "checks.notebook.check",
    "restore_work": "takeaway.notebook",
    "reveal": "checks.assistance",
    "try_capstone_checks": "checks.notebook.so_far",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'hubspoke' has no attribute {name!r}")
    return name_from(f"hubspoke.{_HOMES[name]}", name)


def __dir__() -> list[str]:
    return __all__


binder.say_that_it_forgets()  # here, because every lesson imports this, once
