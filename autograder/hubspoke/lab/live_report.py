"""An unmarked look at a report that Claude wrote, whose facts the offline library cannot know."""

from typing import Any

from hubspoke.lab.report import Report
from hubspoke.offline.text.words import words
from hubspoke.offline.topic_file import built_in_topics

ENERGY_TYPES = ("solar", "wind", "geothermal", "tidal", "biomass", "fusion")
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
    area = next(a for topic in built_in_topics() for a in topic.areas if energy in a.name.lower().split())
    said = f" {' '.join(words(text))} "
    return any(f" {' '.join(words(name))} " in said for name in (energy, *area.aliases))
