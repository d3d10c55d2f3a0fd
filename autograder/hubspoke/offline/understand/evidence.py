"""The findings that a request holds, and what it says of each area."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from hubspoke.offline.library import Library
from hubspoke.offline.text.meanings import OPTIONS
from hubspoke.offline.text.phrases import AREA
from hubspoke.offline.topic import Area, Fact
from hubspoke.offline.understand.clause import clause_of
from hubspoke.offline.understand.layout import Placed
from hubspoke.offline.understand.passage import Passage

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
    statements: list[tuple[Area | None, str]] = field(default_factory=list)  # findings not in the library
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
                if current or areas:
                    evidence.stated = dict(_statuses_stated(part, current, library)) | evidence.stated
                if _is_a_statement(part):
                    evidence.statements.append((current, clause.text + "."))
    if evidence.facts or evidence.has_notes:
        evidence.statements.clear()
    return evidence


def _statuses_stated(part: Placed, current: Area | None, library: Library) -> Iterator[tuple[Area, str]]:
    """ "Solar: 3 findings", "solar 3, wind 1", "Tidal: ERROR, timed out", "wind (partial)"."""
    clause, label = part.clause, part.label.text if part.label else ""
    if (
        part.is_label
        or (clause.commands and not part.label)
        or len(clause.words) > 12 * max(len(clause.mentions), 1)
    ):
        return
    is_counted = bool(re.search(COUNTED, label.lower()) or TALLY.search(clause.text))
    is_judged = bool(
        part.label and (part.label.mentions or re.search("(?i)status|cover|result|error", label))
    )
    for text in clause.text.split(",") if len(clause.mentions) > 1 else [clause.text]:
        item = clause_of(text.strip(), library)
        area = item.mentions[0].named.area if len(item.mentions) == 1 else None if item.mentions else current
        rest = [stem for stem in item.stems if stem != AREA]
        if not area or item.commands or not (item.mentions or is_judged or is_counted):
            continue
        if tally := TALLY.search(text if item.mentions else f"{label} {text}"):
            yield area, BY_TALLY.get(int(tally[1] or tally[2]), "well-covered")
        elif is_counted and len(item.numbers) == len(rest) == 1:
            yield area, BY_TALLY.get(sum(item.numbers.values()), "well-covered")
        elif len(rest) <= 5 and (is_judged or "(" in text or not item.mentions):
            after = item.stems[item.stems.index(AREA) + 1 :] if AREA in item.stems else item.stems
            yield from ((area, hit.meaning) for hit in OPTIONS["status"].longest(after)[:1])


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
