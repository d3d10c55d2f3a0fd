"""The capstone's checks. Each calls `coordinator(topic, client)` and judges its traffic and its report."""

from hubspoke.checks.capstone import breadth, direct, honesty, hub, isolation, pipeline, refinement

__all__ = ["breadth", "direct", "honesty", "hub", "isolation", "pipeline", "refinement"]
