"""An unmarked look at a report that Claude wrote, whose facts the offline library cannot know."""

from typing import Any

from hubspoke.lab.areas import ENERGY_TYPES, six_energy_types
from hubspoke.lab.report import Report
from hubspoke.offline.library.words import words

ENOUGH_WORDS = 40


def measure_report(report: Report | dict[str, Any]) -> dict[str, str]:
    """Each of the six energy types as "covered", "only mentioned" or "missing"."""
    sections = Report.model_validate(report, from_attributes=True).sections
    measured = {}
    for energy in ENERGY_TYPES:
        own = sum(len(section.text.split()) for section in sections if _names(section.title, energy))
        mentioned = any(_names(f"{section.title}\n{section.text}", energy) for section in sections)
        measured[energy] = "covered" if own >= ENOUGH_WORDS else "only mentioned" if mentioned else "missing"
    return measured


def _names(text: str, energy: str) -> bool:
    area = six_energy_types()[ENERGY_TYPES.index(energy)]
    said = f" {' '.join(words(text))} "
    return any(f" {' '.join(words(name))} " in said for name in (energy, *area.aliases))
