"""Lesson 7: unfinished replies, errors that carry their kind, and one policy at the hub."""

from hubspoke.checks.failures import kinds, one_task, policy, stop_reason

__all__ = ["kinds", "one_task", "policy", "stop_reason"]
