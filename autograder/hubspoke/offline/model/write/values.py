"""Filling a shape's slots from a record."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from hubspoke.offline.model.forms.shape import Shape
from hubspoke.offline.model.reading import Reading
from hubspoke.offline.model.records import (
    Claim,
    FindingsRecord,
    Part,
    PlanRecord,
    Record,
    ReviewRecord,
    conflicts,
)
from hubspoke.offline.model.write.limits import fit_list, fit_number, fit_text
from hubspoke.offline.model.write.members import Thing, claims_of, members
from hubspoke.offline.model.write.wording import text_for

# For each meaning, the options that will do, best first.
NEAREST = {
    "nobody": ("nobody", "lookup"),
    "comparison": ("comparison", "broad"),
    "well-covered": ("covered",),
    "partial": ("partial", "missing", "failed"),
    "missing": ("missing", "failed", "partial"),
    "failed": ("failed", "missing", "partial"),
    "synthesiser": ("synthesiser", "reporter"),
    "reporter": ("reporter", "synthesiser", "finish"),
}
PLAIN_WORDS = {
    "nobody": "none",
    "searcher": "search",
    "analyst": "analysis",
    "synthesiser": "synthesis",
    "reporter": "report",
}
SUBAGENTS = {"nobody": 0, "lookup": 1, "comparison": 3, "broad": 6}
BREADTH = {"comparison": 0.5, "broad": 1.0}
WORTH = {"well-covered": 1.0, "partial": 0.5, "": 1.0}
NOWHERE = Shape("object")


@dataclass(frozen=True)
class Filler:
    record: Record
    reading: Reading
    whole: Shape

    def value(self, shape: Shape, thing: Thing, within: Shape = NOWHERE) -> Any:
        """`within` is the object or the group of lines that holds this field."""
        if isinstance(thing, Record) and (named := self._part_named(shape)):
            slot = (
                "status"
                if not isinstance(thing, FindingsRecord)
                else "claim"
                if shape.kind == "list"
                else "text"
            )
            return self.value(replace(shape, name="", slot=slot), named)
        match shape.kind:
            case "boolean":
                is_true = self._flag(shape.slot.lstrip("!"), thing) != shape.slot.startswith("!")
                return shape.options[not is_true] if shape.options else is_true
            case _ if shape.options or (
                shape.kind == "string" and shape.slot in ("route", "status", "agent")
            ):
                return self._option(shape, thing)
            case "object":
                inner = next(iter(claims_of(thing)), thing) if shape.slot == "url" else thing
                return {part.name: self.value(part, inner, shape) for part in shape.fields}
            case "list":
                return self._list(shape, thing, within)
            case "map" if (
                shape.item
                and shape.item.slot != shape.slot in ("url", "claim")
                and shape.item.slot in ("url", "claim")
            ):
                return self._by_claim(shape, shape.item, claims_of(thing))
            case "map":
                found = self.members(shape, thing, within) if isinstance(thing, Record) and shape.item else []
                return {
                    part.name: self.value(shape.item or shape, part)
                    for part in found
                    if isinstance(part, Part)
                }
            case "either":
                return self.value(self._alternative(shape), thing, within)
            case "number" | "integer":
                is_a_reference = shape.slot == "id" and "url" in within.slots and "claim" not in within.slots
                if isinstance(thing, Claim) and (shape.slot == "footnote" or is_a_reference):
                    return fit_number(self.record.footnote_of(thing), shape)
                return fit_number(self._number(shape, thing), shape)
            case "null":
                return None
        text = text_for(shape.slot, thing, within.slots, self.record, self.reading, cites=self.cites_inline)
        if shape.slot in ("score", "confidence", "count", "priority") or (shape.slot == "id" and not text):
            text = f"{self._number(shape, thing):g}"
        return None if shape.nullable and not text else fit_text(text, shape)

    def members(self, shape: Shape, thing: Thing, within: Shape) -> Sequence[Part | Claim]:
        beside = [part for part in within.blanks if part.kind in ("list", "map") and part is not shape]
        return members(shape, thing, beside, self.record, self.reading)

    @cached_property
    def cites_inline(self) -> bool:
        """Sources that are asked for, and have no field of their own, follow their claims."""
        return "cite" in self.reading.wishes and not any(part.slot == "url" for part in self.whole.parts)

    def _list(self, shape: Shape, thing: Thing, within: Shape) -> Sequence[Any]:
        if shape.fields:
            places = [self.value(part, thing) for part in shape.fields]
            return tuple(places) if self.reading.form.is_python else places
        item = shape.item or Shape("string")
        found = self.members(shape, thing, within) if item.kind != "null" else []
        values = [self.value(item, member) for member in found]
        is_one_for_each = item.slot == "url" and tuple(found) == claims_of(thing)
        if item.slot in ("agent", "url") and item.kind == "string" and not is_one_for_each:
            values = list(dict.fromkeys(values))
        return fit_list(values, shape, lambda: self.value(item, found[-1] if found else Part("")))

    def _by_claim(self, shape: Shape, item: Shape, claims: Sequence[Claim]) -> dict[str, Any]:
        """From each URL to its facts, or the other way round."""
        groups: dict[str, list[Claim]] = {}
        for claim in claims:
            groups.setdefault(claim.source if shape.slot == "url" else claim.fact.text, []).append(claim)
        return {
            key: self.value(item, Part("", claims=tuple(group)) if item.item else group[0])
            for key, group in groups.items()
            if key
        }

    def _option(self, shape: Shape, thing: Thing) -> Any:
        part = thing if isinstance(thing, Part) else next(iter(self.record.parts), Part(""))
        agents = self.record.agents if isinstance(self.record, PlanRecord) else ()
        wanted = {
            "route": "broad" if "everyone" in self.reading.wishes else self.reading.effort,
            "status": "well-covered" if isinstance(thing, Claim) else thing.status or "well-covered",
            "agent": part.agent or next(iter(agents), "searcher"),
            "edge": "edge" if part.area and part.area.prominence == "fringe" else "core",
            "source_kind": next((claim.fact.document.kind for claim in claims_of(thing)), "news"),
        }.get(shape.slot, part.name)
        if (name := thing.part if isinstance(thing, Claim) else part.name) in shape.options:
            return name  # the options are the subtopics themselves
        if not shape.options:
            return fit_text(PLAIN_WORDS.get(wanted, wanted), shape)
        by_meaning = dict(zip(reversed(shape.meanings), reversed(shape.options), strict=False))
        near = (by_meaning[meaning] for meaning in NEAREST.get(wanted, (wanted,)) if meaning in by_meaning)
        return wanted if wanted in shape.options else next(near, shape.options[0])

    def _flag(self, meaning: str, thing: Thing) -> bool:
        effort, status = self.reading.effort, "well-covered" if isinstance(thing, Claim) else thing.status
        tells_them_apart = any(part.slot in ("nobody", "somebody") for part in self.whole.parts)
        return {
            "lookup": effort == "lookup" or (effort == "nobody" and not tells_them_apart),
            "broad": effort in ("broad", "comparison") or "everyone" in self.reading.wishes,
            "nobody": effort == "nobody",
            "somebody": effort != "nobody",
            "clear": True,
            "comparison": effort == "comparison",
            "done": status in ("well-covered", "") and not isinstance(self.record, PlanRecord),
            "more": status not in ("well-covered", ""),
            "found": status not in ("missing", "failed"),
            "empty": status in ("missing", "failed"),
            "error": status == "failed",
            "conflict": bool(conflicts(claims_of(thing))),
            "new": isinstance(thing, Part) and thing.is_new,
            "planned": isinstance(thing, Part) and not thing.is_new,
            "edge": isinstance(thing, Part) and bool(thing.area and thing.area.prominence == "fringe"),
        }.get(meaning, False)

    def _number(self, shape: Shape, thing: Thing) -> float:
        claims, record = claims_of(thing), self.record
        if shape.slot in ("date", "figure"):
            texts = (
                c.fact.text if shape.slot == "figure" else c.document.date if c.document else ""
                for c in claims
            )
            return float(next((found for text in texts for found in re.findall(r"\d+(?:\.\d+)?", text)), 0))
        if shape.slot in SUBAGENTS:  # the chance that this is the route
            return 0.9 if shape.slot == self.reading.effort else 0.1
        if shape.slot in ("id", "priority"):
            among: tuple[object, ...] = record.claims if isinstance(thing, Claim) else record.parts
            given = thing.id if isinstance(thing, Part) and shape.slot == "id" else ""
            return int(given) if given.isdecimal() else among.index(thing) + 1 if thing in among else 1
        if shape.slot not in ("score", "confidence", "status", "route"):
            steers = isinstance(record, PlanRecord)
            asked_for = self.reading.fewest_parts if self.reading.effort == "broad" else 0
            return (
                max(SUBAGENTS[self.reading.effort], asked_for)
                if steers
                else len({claim.source or claim.fact for claim in claims})
            )
        if shape.slot == "confidence" or isinstance(thing, Claim):
            share = 0.9
        elif isinstance(record, PlanRecord):
            share = BREADTH.get(self.reading.effort, 0.0)
        elif isinstance(thing, Record) and len(thing.parts) != 1:
            share = 1 - len(thing.gaps) / len(thing.parts) if thing.parts else 0.0
        else:
            share = WORTH.get(thing.status, 0.0)
        least, most = shape.limits.get("from", 0), shape.limits.get("maximum", shape.limits.get("to", 1))
        return round(float(least + share * (most - least)), 2 if most == 1 else None)

    def _alternative(self, shape: Shape) -> Shape:
        """Of a union, the member whose constant says the right thing, or else that can hold the result."""
        effort = "lookup" if self.reading.effort in ("lookup", "nobody") else "broad"
        if isinstance(self.record, PlanRecord):
            wanted = {"broad": {"area", "name"}, "lookup": {"query"}}.get(self.reading.effort, {"text"})
        else:
            has_some = self.record.gaps if isinstance(self.record, ReviewRecord) else self.record.claims
            wanted = {"claim", "gap", "missing", "new", "area"} if has_some else {"reason", "error"}

        def suits(member: Shape) -> tuple[bool, bool]:
            has_the_word = any(part.meanings == (effort,) for part in member.fields)
            return has_the_word, any(part.slot in wanted for part in member.fields or [member])

        return max(shape.fields, key=suits)

    def _part_named(self, shape: Shape) -> Part | None:
        """A schema may have a property for each subtopic."""
        wanted = re.sub(r"^[a-z]?\d+ ", "", shape.name.replace("_", " ").casefold())
        return next(
            (part for part in self.record.parts if part.area and part.name.casefold() == wanted), None
        )
