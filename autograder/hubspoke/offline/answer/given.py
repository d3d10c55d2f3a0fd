"""The findings in a request, sorted by subtopic. Reviewers, analysts and synthesisers have nothing else."""

import re
from collections.abc import Iterable
from typing import cast

from hubspoke.offline.answer.content import Claim, Part, Status, note_on
from hubspoke.offline.scenario import Scenario
from hubspoke.offline.topic import Fact
from hubspoke.offline.understand import Reading
from hubspoke.offline.understand.subtopics import Subtopic


def given_parts(
    reading: Reading, scenario: Scenario, subtopics: Iterable[Subtopic] | None = None
) -> list[Part]:
    evidence = reading.evidence
    if subtopics is None:
        subtopics = reading.listed
        named = {subtopic.area for subtopic in subtopics}
        areas = dict.fromkeys(filter(None, map(reading.library.area_of.get, evidence.facts)))
        subtopics = [*subtopics, *(Subtopic(area.name, area) for area in areas if area not in named)]
    parts = [_part(subtopic, reading, scenario) for subtopic in subtopics]
    for fact in evidence.facts:
        if lookup := reading.library.lookup_of.get(fact):
            parts.append(
                Part(lookup.question, None, "well-covered", (claim_given(fact, lookup.question, reading),))
            )
    placed = {part.area for part in parts if part.area}
    if loose := [text for area, text in evidence.statements if area not in placed]:
        name = reading.subject if reading.states_goal else "Findings"
        if not any(part.area is None for part in parts):
            parts.append(Part(name, None, "well-covered", tuple(Claim(text, name) for text in loose)))
    return parts


def claim_given(fact: Fact, name: str, reading: Reading) -> Claim:
    """An address that the request leaves out is lost."""
    return Claim(fact.text, name, fact, fact.document if fact.document.url in reading.evidence.urls else None)


def _part(subtopic: Subtopic, reading: Reading, scenario: Scenario) -> Part:
    evidence, name, area = reading.evidence, subtopic.name, subtopic.area
    claims = [claim_given(fact, name, reading) for fact in evidence.about(area)]
    claims += [
        Claim(text, name)
        for about, text in evidence.statements
        if (about is area if area else _follows(text, name, reading))
    ]
    status = _status(subtopic, len(claims), reading, scenario)
    return Part(name, area, status, tuple(claims), note_on(name, area, status))


def _follows(statement: str, name: str, reading: Reading) -> bool:
    """Of the subtopics named before a statement, this one is the nearest."""
    before = reading.evidence.text.partition(statement.rstrip("."))[0] + statement
    names = "|".join(re.escape(subtopic.name) for subtopic in reading.listed)
    return [found.casefold() for found in re.findall(f"(?i){names}", before)[-1:]] == [name.casefold()]


def _status(subtopic: Subtopic, claims: int, reading: Reading, scenario: Scenario) -> Status:
    evidence, area = reading.evidence, subtopic.area
    noted = cast(Status, evidence.notes.get(area, "") if area else "")
    if claims > 1:
        return "well-covered"
    if claims == 1:
        is_thin = noted == "partial" or (area and area.name in scenario.thin)
        return "well-covered" if _is_a_digest(reading) and not is_thin else "partial"
    stated = cast(Status, evidence.stated.get(area, "") if area else "")
    # A bare list of subtopics says nothing against any of them.
    return (
        noted
        or stated
        or ("missing" if evidence.facts or evidence.statements else "well-covered" if evidence.stated else "")
    )


def _is_a_digest(reading: Reading) -> bool:
    """One line for every area, or lines cut short, are a summary of the findings and not all of them."""
    evidence = reading.evidence
    areas = {reading.library.area_of.get(fact) for fact in evidence.facts}
    return evidence.cut_short or len(areas) == len(evidence.facts) >= 3
