"""Which lines of a template are written once, and which for each subtopic or each claim."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from hubspoke.offline.model.forms.shape import Shape

WHOLE, PART, CLAIM = range(3)
SELECTIONS = frozenset({"gap", "missing", "new", "partial", "covered", "edges"})  # some of the subtopics
VERDICTS = frozenset({"status", "score", "done", "more", "found", "empty", "count"})
OF_A_CLAIM = frozenset(
    {"claim", "url", "date", "publisher", "source_kind", "figure", "confidence", "text", "name"}
)
OF_THE_WHOLE = frozenset(
    {"route", "topic", "lookup", "broad", "area", "missing", "new", "partial", "covered"}
)


@dataclass(frozen=True)
class Repeater:
    job: str
    has_findings: bool
    named: Callable[[Shape], Shape]  # makes sure that a repeated group says what it is about

    def repeated(self, shape: Shape, level: int = WHOLE) -> Shape:
        """The same template, with each group of lines that repeats made the item of a list."""
        if shape.kind == "line":
            return replace(shape, fields=tuple(self.repeated(part, level) for part in shape.fields))
        if shape.kind != "block":
            return shape
        lines, done = list(shape.fields), []
        while lines:
            group = [lines.pop(0)]
            needs = self._level(group[0], lines, level)
            if needs <= level:
                done.append(self.repeated(group[0], level))
                continue
            while lines and not _inner(group[0]) and self._belongs(lines[0], group, needs):
                group.append(lines.pop(0))
            rest = self.repeated(replace(shape, fields=tuple(group[1:])), needs).fields
            item = replace(shape, fields=(self.repeated(group[0], needs), *rest))
            item = self.named(item)
            slot = (
                _selection(group[0], shape)
                if needs == PART
                else "claim"
                if item.slots & {"claim", "text", "figure"}
                else "url"
            )
            done.append(Shape("list", item=item, slot=slot))
        return replace(shape, fields=tuple(done))

    def _level(self, row: Shape, following: list[Shape], level: int) -> int:
        blanks = _own(row)
        if row.is_a_section:
            return WHOLE
        if not blanks and (inner := _inner(row)):
            # An element round several others repeats whole, unless it is their plural.
            if (
                (len(inner.fields) < 2 and row.name != "li")
                or row.name.endswith("s")
                or not _own(inner.fields[0])
            ):
                return WHOLE
            is_a_finding = row.slot in ("claim", "url") or inner.slots - {"date"} == {"text", "url"}
            if self.has_findings and is_a_finding and not any(map(_inner, inner.fields)):
                return CLAIM
            first, *others = inner.fields
            names = any(_own(other) and _own(other)[0].slot in ("area", "name") for other in others)
            opens = _own(first)[0].slot in ("area", "name", "id", "claim", "url") or row.slot in SELECTIONS
            return (
                self._level(first, others, level)
                if opens
                else PART * (names and row.slot != "" and "route" not in row.slots)
            )
        slots = {blank.slot for blank in blanks if blank.kind not in ("list", "json")}
        later = {blank.slot for other in following for blank in other.blanks}
        if self.has_findings:
            is_of_a_source = "claim" not in later or any("url" in other.slots for other in following[:1])
            is_a_title = "name" in slots and self.job == "research" and "url" in later and is_of_a_source
            is_a_title |= slots == {"id"} and "claim" in later and self.job == "research"
            if slots & {"claim", "figure"} or is_a_title or ("url" in slots and not slots & {"area", "name"}):
                return CLAIM
        elif self.job == "route":
            return PART * ("agent" in slots and "route" not in slots)
        elif slots & {"scope", "brief", "query", "id"} or (blanks and blanks[0].slot in slots & SELECTIONS):
            return PART
        return PART * ("area" in slots or ("name" in slots and not later & {"area", "name"}))

    def _belongs(self, row: Shape, group: list[Shape], level: int) -> bool:
        blanks, used = row.blanks, {blank.slot for member in group for blank in member.blanks}
        if row.is_a_section:
            return False
        if not blanks:
            return level == PART or not any(part.name.strip("-=*# ") for part in row.fields)
        if self._level(row, [], level) > level or row.fields[0].name.startswith(" "):
            return True
        slot = blanks[0].slot
        if slot in used and slot != "gap":
            return False
        if level == CLAIM:
            return slot in OF_A_CLAIM and (blanks[0].kind != "list" or slot == "url")
        is_another_list = slot in SELECTIONS and (
            blanks[0].kind == "list" or group[0].blanks[0].slot in SELECTIONS
        )
        is_complete = (
            len([blank for blank in group[0].blanks if blank.slot != "id"]) > 1
            or group[0].blanks[0].slot in SELECTIONS
        )
        return (
            slot not in OF_THE_WHOLE
            and not is_another_list
            and (not is_complete or slot in ("reason", "query", "brief", "text"))
        )


def _own(row: Shape) -> list[Shape]:
    return [part for part in row.fields if part.kind not in ("literal", "block")]


def _inner(row: Shape) -> Shape | None:
    return next((part for part in row.fields if part.kind == "block"), None)


def _selection(row: Shape, within: Shape) -> str:
    slots = (row.slot, *(blank.slot for blank in row.blanks[:1]), within.slot)
    return next((slot for slot in slots if slot in SELECTIONS), "")
