"""What the library holds. These compare by identity, which keeps sets of them cheap."""

from dataclasses import dataclass, field
from typing import Literal

SourceKind = Literal["news", "paper", "internal"]
Prominence = Literal["obvious", "wider", "fringe"]


@dataclass(frozen=True, eq=False)
class Document:
    title: str
    kind: SourceKind
    publisher: str
    date: str
    url: str


@dataclass(frozen=True, eq=False)
class Fact:
    """One sentence of a document. Two facts with one measure and different values conflict."""

    text: str
    document: Document
    measure: str = ""
    value: str = ""


@dataclass(frozen=True, eq=False)
class Area:
    name: str
    prominence: Prominence
    aliases: tuple[str, ...]
    scope: str
    facets: tuple[str, ...]
    gap: str  # what a thin first search leaves out
    drift: str  # what the area's name suggests to someone who was not told the goal
    facts: tuple[Fact, ...] = field(repr=False)


@dataclass(frozen=True, eq=False)
class Lookup:
    """A plain factual question. Any one of its phrases identifies it."""

    question: str
    phrases: tuple[str, ...]
    fact: Fact


@dataclass(frozen=True, eq=False)
class Topic:
    name: str
    aliases: tuple[str, ...]
    areas: tuple[Area, ...]
    lookups: tuple[Lookup, ...]
    areas_stand_alone: bool  # "tidal" says what it is about; "fees" does not

    @property
    def facts(self) -> list[Fact]:
        return [fact for area in self.areas for fact in area.facts] + [lookup.fact for lookup in self.lookups]

    def area(self, name: str) -> Area:
        for area in self.areas:
            if area.name == name:
                return area
        known = ", ".join(area.name for area in self.areas)
        raise KeyError(f"{self.name!r} has no area {name!r}. It has: {known}.")
