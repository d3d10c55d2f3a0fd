"""Filling any shape with any answer."""

from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

from hubspoke.offline.answer.content import Answer, Claim, Part
from hubspoke.offline.forms.shape import Shape, field_named
from hubspoke.offline.render.choices import FAMILIES, option_for
from hubspoke.offline.render.flags import flag_for
from hubspoke.offline.render.limits import fit_list, fit_number, fit_text
from hubspoke.offline.render.members import GAP_WORDS, HAS_FINDINGS, Thing, main_parts, members
from hubspoke.offline.render.numbers import number_for
from hubspoke.offline.render.words import of_answer, of_claim, of_part
from hubspoke.offline.text.meanings import option_meaning
from hubspoke.offline.understand import Reading

NOWHERE = Shape("object")


@dataclass(frozen=True)
class Filler:
    answer: Answer
    reading: Reading

    def value(self, shape: Shape, thing: Thing, within: Shape = NOWHERE) -> Any:
        """`within` is the object that holds this field."""
        if isinstance(thing, Answer) and (named := self._part_named(shape.name)):
            return self.value(_renamed(shape, "text" if self.answer.job in HAS_FINDINGS else "status"), named)
        if shape.options:
            return option_for(shape, thing, self.answer, self.reading)
        match shape.kind:
            case "object":
                inner = (
                    next(iter(self.members(shape, thing, within)), thing) if shape.head == "source" else thing
                )
                return {
                    part.name: self.value(part, thing if isinstance(inner, str) else inner, shape)
                    for part in shape.fields
                }
            case "list":
                return self._list(shape, thing, within)
            case "map":
                return self._map(shape, thing, within)
            case "either":
                return self.value(self._alternative(shape), thing, within)
            case "boolean":
                return flag_for(shape, thing, self.answer, self.reading)
            case "number" | "integer":
                return fit_number(number_for(shape, thing, self.answer, self.reading), shape)
            case "null":
                return None
            case "any" if shape.name and field_named(shape.name).kind != "string":
                return self.value(field_named(shape.name), thing, within)
        text = self._text(shape, thing, within)
        return None if shape.nullable and not text else fit_text(text, shape)

    def members(self, shape: Shape, thing: Thing, within: Shape) -> list[Part | Claim | str]:
        return members(shape, thing, within.fields, self.answer, self.reading)

    def _list(self, shape: Shape, thing: Thing, within: Shape) -> list[Any]:
        if shape.fields:
            return [self.value(part, thing) for part in shape.fields]
        item = shape.item or Shape("string")
        if item.kind == "null":
            return []
        found = self.members(shape, thing, within)
        if not found and self.answer.job == "unclear" and shape.head not in ("source", "url"):
            found = [self.answer.remark]
        values = [self._entry(shape, item, member) for member in found]
        return fit_list(values, shape, lambda: self._entry(shape, item, found[-1] if found else ""))

    def _entry(self, shape: Shape, item: Shape, member: Part | Claim | str) -> Any:
        if item.kind not in ("string", "any") or item.options:
            return self.value(item, Part(member, note=member) if isinstance(member, str) else member)
        if isinstance(member, str):
            return fit_text(member, item)
        is_claim = isinstance(member, Claim)
        asks = shape.head in (("source", "url") if is_claim else ("query", "brief", "section"))
        if isinstance(member, Part) and member.effort:
            return self.value(_renamed(item, "route"), member)
        if shape.head == "advice":
            return self.value(_renamed(item, shape.name), member)
        if not shape.name and not is_claim and "wants_queries" in self.reading.user.cues:
            return self.value(_renamed(item, "query"), member)
        name = "text" if shape.head == "section" and self.answer.job in HAS_FINDINGS else shape.name
        return self.value(_renamed(item, name if asks else "claim" if is_claim else "name"), member)

    def _map(self, shape: Shape, thing: Thing, within: Shape) -> dict[str, Any]:
        item = shape.item or Shape("any")
        if not isinstance(thing, Answer) or item.kind == "null":
            return {}
        chosen = (
            self.members(shape, thing, within)
            if shape.name and GAP_WORDS.intersection(shape.meanings)
            else None
        )
        parts = main_parts(shape, within.fields, self.answer, self.reading) if chosen is None else chosen
        meaning = _meaning_of_values(shape, item, self.answer.job)
        return {
            part.name: self.value(_renamed(item, meaning), part) for part in parts if isinstance(part, Part)
        }

    def _text(self, shape: Shape, thing: Thing, within: Shape) -> str:
        head = shape.head
        is_a_kind_of_source = isinstance(thing, Claim) and head in ("route", "source_kind")
        explains_a_status = head == "status" and any(
            part.head == head and part.options for part in within.fields
        )
        if head in FAMILIES and not is_a_kind_of_source and not explains_a_status:
            return str(option_for(shape, thing, self.answer, self.reading))
        if explains_a_status:
            shape = _renamed(shape, "reason")
        if isinstance(thing, Claim):
            return (
                str(number_for(shape, thing, self.answer, self.reading))
                if head == "id"
                else of_claim(shape, thing, within.heads, self.reading)
            )
        if (
            isinstance(thing, Answer)
            and thing.job == "review"
            and within.heads & {"part", "name"}
            and thing.gaps
        ):
            worst = min(thing.gaps, key=lambda part: part.status == "partial")
            return of_part(shape, worst, within.heads, self.answer, self.reading)
        if (
            isinstance(thing, Answer)
            and shape.hint != "list"
            and self.reading.product not in ("title", "limitations")
            and len(thing.parts) == 1
            and (
                thing.job in HAS_FINDINGS
                or ("status" in within.heads and thing.job != "route")
                or head == "brief"
            )
        ):
            text = of_part(shape, thing.parts[0], within.heads, self.answer, self.reading)
            return f"{thing.remark} {text}".strip() if head in ("text", "claim") else text
        if isinstance(thing, Part):
            return of_part(shape, thing, within.heads, self.answer, self.reading)
        return of_answer(shape, thing, self.reading)

    def _alternative(self, shape: Shape) -> Shape:
        """Of a union, the member whose constant says the right thing."""
        effort = "lookup" if self.answer.effort in ("lookup", "nobody") else "broad"
        for option in shape.fields:
            if any(
                len(p.options) == 1 and option_meaning("effort", str(p.options[0])) == effort
                for p in option.fields
            ):
                return option
        return shape.fields[0]

    def _part_named(self, name: str) -> Part | None:
        """A schema may have a property for each subtopic."""
        wanted = name.replace("_", " ").casefold()
        return next(
            (part for part in self.answer.parts if part.area and part.name.casefold() == wanted), None
        )


def _meaning_of_values(shape: Shape, item: Shape, job: str) -> str:
    if shape.name and shape.head not in ("", "part", "section"):
        return shape.name
    if item.options or option_meaning("status", item.hint):
        return "status"
    if item.head not in ("", "part", "name"):
        return item.hint
    return "status" if job == "review" else "findings" if job in HAS_FINDINGS else "scope"


@lru_cache(maxsize=4096)
def _renamed(shape: Shape, name: str) -> Shape:
    return replace(shape, name=name)
