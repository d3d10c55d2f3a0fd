"""Lesson 6: targeted follow-ups, a rule for stopping, and the loop that joins them."""

from hubspoke.checks.refinement import follow_ups, loop, stopping

__all__ = ["follow_ups", "loop", "stopping"]
