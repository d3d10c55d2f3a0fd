"""Scenarios and judges, one module per lesson, and what a judge is written with."""

from hubspoke.checks.framework.attempt import CLIENT, Attempt
from hubspoke.checks.framework.mistake import Mistake, Unattempted
from hubspoke.checks.framework.registry import judge
from hubspoke.checks.framework.run import Run

__all__ = ["CLIENT", "Attempt", "Mistake", "Run", "Unattempted", "judge"]
