"""Lesson 16: the learner's own files, a prompt injection, a budget and an evaluation."""

from hubspoke.checks.shipping import budget, evaluation, folder, injection

__all__ = ["budget", "evaluation", "folder", "injection"]
