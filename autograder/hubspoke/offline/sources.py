"""What a search of the library turns up in a scenario."""

from collections.abc import Collection

from hubspoke.offline.scenario import Scenario
from hubspoke.offline.topic import Area, Fact, SourceKind

PUBLIC: tuple[SourceKind, ...] = ("news", "paper")
ON_FILE: tuple[SourceKind, ...] = ("paper", "internal")


def is_thin(area: Area, scenario: Scenario, *, targeted: bool) -> bool:
    return area.name in scenario.thin and not targeted


def found_on(area: Area, scenario: Scenario, kinds: Collection[SourceKind], *, targeted: bool) -> list[Fact]:
    """`targeted` says that the search goes after what an earlier one left out."""
    if area.name in scenario.empty:
        return []
    facts = area.facts[:1] if is_thin(area, scenario, targeted=targeted) else area.facts
    found = [fact for fact in facts if fact.document.kind in kinds]
    # One fact from each document first, so that a short answer still has several sources.
    firsts = {fact.document: fact for fact in reversed(found)}
    return sorted(found, key=lambda fact: firsts[fact.document] is not fact)
