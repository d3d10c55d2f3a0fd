"""Judges of lesson 4: slices that cover the topic and do not overlap."""

from hubspoke.checks.partitioning import plan, root_cause, slices

__all__ = ["plan", "root_cause", "slices"]
