"""The real Claude Agent SDK, run against the offline model."""
