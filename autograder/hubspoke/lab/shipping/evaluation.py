"""An evaluation set, and a report as the claims that it makes."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from hubspoke.lab.report import Report
from hubspoke.offline.scenario import Scenario
from hubspoke.offline.topic_file import built_in_topics

COMMENTARY = ("summary", "gaps", "conflicts between sources")  # sections about the other sections
CITATION = re.compile(r"\s*\[(\d+)\]")
SENTENCE_END = re.compile(r"(?<=[.!?\]])\s+(?!\[)|\n")


@dataclass(frozen=True)
class EvaluationCase:
    name: str
    topic: str
    must_cover: list[str]  # words that a good report's claims contain
    scenario: Scenario = field(default_factory=Scenario)


CASES = [
    EvaluationCase(
        "energy", "renewable energy technologies", ["solar", "wind", "geothermal", "tidal", "fusion"]
    ),
    EvaluationCase("bank", "why customers close their bank accounts", ["fee", "interest", "branch", "fraud"]),
    EvaluationCase(
        "creative work, narrow first plan",
        "the impact of AI on creative industries",
        ["graphic", "photograph", "music", "film"],
        Scenario(narrow_plans=True),
    ),
]


class CitedClaim(NamedTuple):
    text: str
    cites: list[str]  # URLs


def claims_in(report: Report) -> list[CitedClaim]:
    """Each sentence, with the sources that it cites. In a section without `[1]` marks, it cites them all."""
    claims = []
    for section in Report.model_validate(report, from_attributes=True).sections:
        if section.title.casefold() in COMMENTARY:
            continue
        by_number = {str(number): source for number, source in enumerate(section.sources, 1)}
        is_numbered = bool(CITATION.search(section.text))
        for sentence in filter(str.strip, SENTENCE_END.split(section.text)):
            numbers = CITATION.findall(sentence) if is_numbered else by_number
            cites = [by_number[number] for number in numbers if number in by_number]
            claims.append(CitedClaim(CITATION.sub("", sentence).strip(), cites))
    return claims


def source_texts() -> dict[str, str]:
    """The text of each document in the course's library, by its URL."""
    texts: dict[str, str] = {}
    for fact in (fact for topic in built_in_topics() for area in topic.areas for fact in area.facts):
        texts[fact.document.url] = f"{texts.get(fact.document.url, '')} {fact.text}".strip()
    return texts
