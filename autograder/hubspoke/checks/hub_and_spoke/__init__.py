"""Lesson 1: a hub with a role, spokes with scoped tools, and every message through the hub."""

from hubspoke.checks.hub_and_spoke import hub, relay, spawn

__all__ = ["hub", "relay", "spawn"]
