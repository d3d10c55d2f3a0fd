"""Broken systems to diagnose: a working coordinator, one planted fault, and fixes that are really tried."""

from hubspoke.lab.diagnosis.cases import draw_case
from hubspoke.lab.diagnosis.practice import practise
from hubspoke.lab.diagnosis.views import show_case, show_lineup, sit_case, try_fix

__all__ = ["draw_case", "practise", "show_case", "show_lineup", "sit_case", "try_fix"]
