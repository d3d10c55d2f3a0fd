"""The machinery of checking, and what a judge is written with. The judges are in `hubspoke.curriculum`."""

from hubspoke.checks.framework.attempt import CLIENT, Attempt
from hubspoke.checks.framework.mistake import Mistake, Unattempted
from hubspoke.checks.framework.registry import judge
from hubspoke.checks.framework.run import Run

__all__ = ["CLIENT", "Attempt", "Mistake", "Run", "Unattempted", "judge"]
