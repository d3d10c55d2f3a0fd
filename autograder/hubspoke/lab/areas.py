"""The library as an answer key: which of a topic's areas a text names, or states facts about."""

from hubspoke.offline.library import Library, Named
from hubspoke.offline.scenario import Scenario
from hubspoke.offline.understand.passage import material_of
from hubspoke.offline.understand.subject import topic_in

BY_SOURCES = ("missing", "partial", "well-covered")


def areas_covered(topic: str, text: str) -> dict[str, str]:
    """Each area's status, by the number of documents whose facts `text` states."""
    library = Scenario().library
    if not (known := topic_in([material_of(topic, library)])):
        raise ValueError(f"The offline library has no topic {topic!r}, so there is no answer key for it.")
    stated = set(material_of(text, library).facts)
    sources = {area.name: {f.document for f in area.facts if f in stated} for area in known.areas}
    return {name: BY_SOURCES[min(len(documents), 2)] for name, documents in sources.items()}


def named_in(text: str, library: Library) -> list[Named]:
    """The areas, and facets of areas, that `text` names."""
    placed = material_of(text, library).placed
    return list(dict.fromkeys(mention.named for part in placed for mention in part.clause.mentions))
