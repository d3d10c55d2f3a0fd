"""The work that every child would otherwise repeat, done once before the fork."""

from functools import cache

import hubspoke
from hubspoke.marking import originals


@cache
def package() -> None:
    from hubspoke.checks import verdicts  # noqa: F401

    originals.remember()


@cache
def lesson(name: str) -> None:
    """Get ready for notebooks of one lesson."""
    from hubspoke.marking.shell import shell

    package()
    shell()
    for public in hubspoke.__all__:
        setattr(hubspoke, public, getattr(hubspoke, public))
    originals.remember()
