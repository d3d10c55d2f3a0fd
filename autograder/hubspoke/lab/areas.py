"""The library as an answer key: which of a topic's areas a text names, or states facts about."""

from functools import cache

from hubspoke.lab.report import Status
from hubspoke.offline.library.sentences import matches
from hubspoke.offline.library.topic import Area
from hubspoke.offline.scenario import Scenario
from hubspoke.offline.topic_file import built_in_topic

BY_SOURCES: tuple[Status, ...] = ("missing", "partial", "well-covered")
ENERGY = "renewable energy technologies"
ENERGY_TYPES = ("solar", "wind", "geothermal", "tidal", "biomass", "fusion")


def areas_covered(topic: str, text: str) -> dict[str, str]:
    """Each area's status, by the number of documents whose facts `text` states."""
    library = Scenario().library
    if not (known := matches(topic, library).topic):
        raise ValueError(f"The offline library has no topic {topic!r}, so there is no answer key for it.")
    stated = set(matches(text, library).facts)
    sources = {area.name: {f.document for f in area.facts if f in stated} for area in known.areas}
    return {name: BY_SOURCES[min(len(documents), 2)] for name, documents in sources.items()}


@cache
def six_energy_types() -> tuple[Area, ...]:
    areas = built_in_topic(ENERGY).areas
    return tuple(next(area for area in areas if word in area.name.lower().split()) for word in ENERGY_TYPES)
