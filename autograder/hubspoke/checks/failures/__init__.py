"""Lesson 7: unfinished replies, errors that carry their kind, and one policy at the hub."""

from hubspoke.checks.failures import kinds, policy, stop_reason

__all__ = ["kinds", "policy", "stop_reason"]
