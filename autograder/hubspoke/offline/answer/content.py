"""The content of a reply."""

from dataclasses import dataclass, field
from typing import Literal

from hubspoke.offline.text.data import vocabulary
from hubspoke.offline.text.meanings import say
from hubspoke.offline.topic import Area, Document, Fact
from hubspoke.offline.understand.tools import Tool

Status = Literal["well-covered", "partial", "missing", "failed", ""]
Effort = Literal["nobody", "lookup", "comparison", "broad"]
WORTH = {"well-covered": 1.0, "partial": 0.5}


@dataclass(frozen=True)
class Claim:
    text: str
    part: str
    fact: Fact | None = None
    document: Document | None = None  # None when the model does not know where it came from

    @property
    def cited(self) -> str:
        return (
            f"{self.text} Source: {self.document.url} ({self.document.date})" if self.document else self.text
        )


@dataclass(frozen=True)
class Part:
    """One subtopic: as planned, as researched, as judged or as written up."""

    name: str
    area: Area | None = None
    status: Status = ""
    claims: tuple[Claim, ...] = ()
    note: str = ""
    is_new: bool = False  # the request had not listed it
    brief: str = ""
    agent: str = ""
    effort: Effort | None = None  # of one query among several

    @property
    def is_gap(self) -> bool:
        return self.is_new or self.status not in ("well-covered", "")


@dataclass(frozen=True)
class Answer:
    job: str
    parts: tuple[Part, ...] = ()
    remark: str = ""  # said before anything else, or instead of it
    effort: Effort = "broad"
    only_new: bool = False  # a second plan that lists only what the first one lacked

    @property
    def claims(self) -> tuple[Claim, ...]:
        return tuple(
            {
                (claim.text, self.job == "research" and claim.part): claim
                for part in self.parts
                for claim in part.claims
            }.values()
        )

    @property
    def gaps(self) -> list[Part]:
        return [part for part in self.parts if part.is_gap]


@dataclass(frozen=True)
class ToolCall:
    tool: Tool
    about: Part
    others: tuple[Part, ...] = ()  # for a tool that takes several subtopics at once


@dataclass(frozen=True)
class Search:
    query: str
    facts: tuple[Fact, ...] | None  # None when it failed


@dataclass(frozen=True)
class Move:
    """One turn of the model: an answer or tool calls, perhaps after searches on the server."""

    answer: Answer
    calls: list[ToolCall] = field(default_factory=list)
    searches: list[Search] = field(default_factory=list)
    failed: bool = False


def conflicts(claims: tuple[Claim, ...]) -> list[tuple[str, list[Claim]]]:
    """Each measure on which the claims disagree, as a sentence and the claims behind it."""
    by_measure: dict[str, dict[str, Claim]] = {}
    for claim in claims:
        if claim.fact and claim.fact.measure:
            by_measure.setdefault(claim.fact.measure, {})[claim.fact.value] = claim
    return [
        (say("conflict", measure=measure, values=" against ".join(values)), list(values.values()))
        for measure, values in by_measure.items()
        if len(values) > 1
    ]


def brief(kind: str, **values: str) -> str:
    return str(vocabulary("briefs")[kind]).format(**values)


def note_on(name: str, area: Area | None, status: Status) -> str:
    if status == "partial":
        return say("thin", name=name, gap=area.gap if area else "the details")
    if status == "missing":
        return say("empty" if area and area.facts else "outside_library", name=name.rstrip("?."))
    return say("failed", name=name) if status == "failed" else ""
