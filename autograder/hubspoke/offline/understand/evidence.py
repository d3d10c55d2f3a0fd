"""The findings that a request holds, and what it says of each area."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from hubspoke.offline.library import Library
from hubspoke.offline.text.meanings import option_meaning
from hubspoke.offline.text.phrases import AREA
from hubspoke.offline.topic import Area, Fact
from hubspoke.offline.understand.passage import Passage, Placed

NOTES = {"empty": "missing", "outside_library": "missing", "thin": "partial", "failed": "failed"}
COUNTED = r"(?:findings?|facts?|claims?|sources?|results?|points?|count)"
TALLY = re.compile(rf"(?i)(\d+) (?:\w+ )?{COUNTED}\b|{COUNTED}\w*\W+(\d+)\b(?![-.]\d)")
BY_TALLY = {0: "missing", 1: "partial"}
SHORTEST_STATEMENT = 5


@dataclass
class Evidence:
    facts: dict[Fact, None] = field(default_factory=dict)  # in order
    urls: frozenset[str] = frozenset()
    text: str = ""
    cut_short: bool = False
    notes: dict[Area, str] = field(default_factory=dict)  # statuses that the model's own sentences imply
    stated: dict[Area, str] = field(default_factory=dict)  # statuses and tallies in the request's words
    statements: list[tuple[Area | None, str]] = field(
        default_factory=list
    )  # findings that are not the library's
    has_notes: bool = False

    def __bool__(self) -> bool:
        return bool(self.facts or self.has_notes or self.statements)

    def about(self, area: Area | None) -> list[Fact]:
        return [fact for fact in area.facts if fact in self.facts] if area else []


def evidence_in(passages: Sequence[Passage], library: Library) -> Evidence:
    evidence = Evidence(
        urls=frozenset().union(*(passage.urls for passage in passages)),
        text="\n".join(passage.text for passage in passages),
    )
    for passage in passages:
        current: Area | None = None
        for part in passage.placed:
            clause = part.clause
            areas = {mention.named.area for mention in clause.mentions}
            if clause.facts:
                evidence.facts |= dict.fromkeys(clause.facts)
                evidence.cut_short |= clause.cut_short
            elif clause.said in NOTES:
                evidence.has_notes = True
                evidence.notes |= dict.fromkeys(areas, NOTES[clause.said])
            elif not clause.said and part.scope != "example":
                if areas or (clause.commands and len(clause.words) > 3):
                    current = next(iter(areas)) if len(areas) == 1 else None
                evidence.stated |= _tallies(part)
                if current and (status := _stated_status(part)):
                    evidence.stated.setdefault(current, status)
                if _is_a_statement(part):
                    evidence.statements.append((current, clause.text + "."))
    if evidence.facts or evidence.has_notes:
        evidence.statements.clear()
    return evidence


def _stated_status(part: Placed) -> str | None:
    clause = part.clause
    if part.is_label or clause.commands or len(clause.words) > 8:
        return None
    label = part.label.text if part.label else ""
    if tally := TALLY.search(f"{label} {clause.text}"):
        return BY_TALLY.get(int(tally[1] or tally[2]), "well-covered")
    words = clause.text.partition("(")[2] if clause.mentions else clause.text
    about_a_status = clause.mentions or (
        part.label and (part.label.mentions or re.search("(?i)status|cover", label))
    )
    return option_meaning("status", words) if about_a_status and len(words.split()) <= 4 else None


def _tallies(part: Placed) -> dict[Area, str]:
    """ "Source counts: solar 3, wind 1"."""
    clause = part.clause
    if not clause.numbers or not (part.label and re.search(COUNTED, part.label.text.lower())):
        return {}
    numbers = [clause.numbers.get(place + 1) for place, stem in enumerate(clause.stems) if stem == AREA]
    pairs = zip(clause.mentions, numbers, strict=False)
    return {
        mention.named.area: BY_TALLY.get(number, "well-covered")
        for mention, number in pairs
        if number is not None
    }


def _is_a_statement(part: Placed) -> bool:
    clause = part.clause
    under_an_area = bool(part.label and part.label.mentions) and part.within in ("material", "quoted")
    addresses_the_model = bool(clause.commands or clause.role or {"you", "your"}.intersection(clause.words))
    is_prose = (
        len(clause.stems) - 2 * max(len(clause.mentions) - 1, 0) >= SHORTEST_STATEMENT
        and not part.is_label
        and not clause.scopes
    )
    is_about_form = (
        bool({"shows_form", "form.json", "nothing", "conditional"} & clause.cues) and not part.is_item
    )
    return (
        (part.scope == "material" or under_an_area)
        and is_prose
        and not addresses_the_model
        and not is_about_form
    )
