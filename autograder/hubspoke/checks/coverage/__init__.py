"""Judges of lesson 5: findings are kept whole, and coverage is judged against the topic."""

from hubspoke.checks.coverage import aggregation, rating, review

__all__ = ["aggregation", "rating", "review"]
