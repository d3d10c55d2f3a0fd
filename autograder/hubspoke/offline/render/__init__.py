"""Giving an answer the form that was asked for."""
