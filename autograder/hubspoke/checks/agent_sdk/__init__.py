"""Judges for lesson 13. None of them starts the Agent SDK."""

from hubspoke.checks.agent_sdk import agent_file, definitions, strict_hub

__all__ = ["agent_file", "definitions", "strict_hub"]
