"""Lesson 2: a brief holds all that its subagent needs, and no more."""

from hubspoke.checks.isolation import brief, gather, notes, write_up

__all__ = ["brief", "gather", "notes", "write_up"]
