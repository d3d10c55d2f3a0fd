"""Scenarios and judges, one module per lesson, and what a judge is written with."""

from hubspoke.checks.attempt import CLIENT, Attempt
from hubspoke.checks.mistake import Mistake, Unattempted
from hubspoke.checks.registry import judge
from hubspoke.checks.run import Run

__all__ = ["CLIENT", "Attempt", "Mistake", "Run", "Unattempted", "judge"]
