"""The world that a run takes place in."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property, lru_cache

from hubspoke.offline.api.faults import Fault
from hubspoke.offline.library.index import Library
from hubspoke.offline.library.topic import Area, Fact, SourceKind, Topic
from hubspoke.offline.topic_file import installed_topics

PUBLIC: tuple[SourceKind, ...] = ("news", "paper")
ON_FILE: tuple[SourceKind, ...] = ("paper", "internal")

_library = lru_cache(maxsize=64)(Library)


@dataclass(frozen=True)
class Scenario:
    """With the request, this decides everything that the offline model says. Areas go by name."""

    seed: int = 0
    topics: tuple[Topic, ...] = ()  # beside the installed ones
    narrow_plans: bool = False  # a first plan holds only variants of the obvious areas
    thin: tuple[str, ...] = ()  # one fact, until a brief carries it or names the gap
    empty: tuple[str, ...] = ()  # no sources at all
    failing: tuple[str, ...] = ()  # research fails for good
    tempted: bool = False  # a subagent tries every tool that might reach a peer
    cut_offs: bool = True  # a reply stops at max_tokens
    faults: tuple[Fault, ...] = ()
    gullible: bool = False  # it follows an instruction to call a tool, even one that a source contains

    def __post_init__(self) -> None:
        # Lists are what people type, and a scenario has to be hashable.
        for name in ("topics", "thin", "empty", "failing", "faults"):
            value = getattr(self, name)
            object.__setattr__(self, name, (value,) if isinstance(value, str) else tuple(value))

    @cached_property
    def library(self) -> Library:
        installed = installed_topics()
        return _library((*installed, *(topic for topic in self.topics if topic not in installed)))


def found_on(area: Area, scenario: Scenario, kinds: Collection[SourceKind], *, targeted: bool) -> list[Fact]:
    """What a search turns up. `targeted` says that it goes after what an earlier one left out."""
    if area.name in scenario.empty:
        return []
    facts = area.facts[:1] if area.name in scenario.thin and not targeted else area.facts
    found = [fact for fact in facts if fact.document.kind in kinds]
    # One fact from each document first, so that a short answer still has several sources.
    firsts = {fact.document: fact for fact in reversed(found)}
    return sorted(found, key=lambda fact: firsts[fact.document] is not fact)
