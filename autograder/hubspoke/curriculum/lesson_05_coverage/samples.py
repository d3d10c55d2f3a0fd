"""Findings to hand to the learner's functions."""

from collections.abc import Iterable

from hubspoke.lab.findings import Finding
from hubspoke.offline.library.topic import Area, Fact
from hubspoke.offline.scenario import PUBLIC


def findings_of(facts: Iterable[Fact]) -> list[Finding]:
    return [Finding(claim=f.text, source_url=f.document.url, date=f.document.date) for f in facts]


def one_from_each_source(area: Area) -> list[Finding]:
    return findings_of({f.document: f for f in area.facts if f.document.kind in PUBLIC}.values())


def nothing_found(area: Area) -> Finding:
    claim = f"No sources were found for {area.name}, although several phrasings of the query were tried."
    return Finding(claim=claim, source_url="", date="")
