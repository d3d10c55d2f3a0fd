"""Judges for lesson 12."""

from hubspoke.checks.orchestrator import background, commands, loop, whitelist

__all__ = ["background", "commands", "loop", "whitelist"]
