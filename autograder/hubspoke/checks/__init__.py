"""Scenarios and judges, one module per lesson."""
