"""The work that every child would otherwise repeat, done once before the fork."""

from functools import cache

import hubspoke
from hubspoke.course import outline
from hubspoke.marking import originals


@cache
def get_ready(lesson: str | None) -> None:
    """For notebooks of this lesson. With None it is for a script, which needs no IPython."""
    from hubspoke.checks import registry, verdicts  # noqa: F401

    for check in outline.lesson_named(lesson or outline.CAPSTONE).checks:
        registry.judge_of(check.id)
    if lesson:
        from hubspoke.marking.shell import shell

        shell()
        for public in hubspoke.__all__:
            setattr(hubspoke, public, getattr(hubspoke, public))
    originals.remember()
