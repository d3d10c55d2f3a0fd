"""The exam's coverage test."""

from functools import cache

from hubspoke.offline.topic import Area
from hubspoke.offline.topic_file import built_in_topics

ENERGY = "renewable energy technologies"
ENERGY_TYPES = ("solar", "wind", "geothermal", "tidal", "biomass", "fusion")


@cache
def six_energy_types() -> tuple[Area, ...]:
    areas = next(topic for topic in built_in_topics() if topic.name == ENERGY).areas
    return tuple(next(area for area in areas if word in area.name.lower().split()) for word in ENERGY_TYPES)
