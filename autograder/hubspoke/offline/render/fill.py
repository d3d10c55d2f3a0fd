"""Filling any shape with any answer."""

import re
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

from hubspoke.offline.answer.content import Answer, Claim, Part, conflicts
from hubspoke.offline.answer.route import AGENTS
from hubspoke.offline.forms.shape import Shape, field_named
from hubspoke.offline.render.choices import choose, is_true, what_is_asked
from hubspoke.offline.render.limits import fit_list, fit_number, fit_text
from hubspoke.offline.render.members import GAP_WORDS, HAS_FINDINGS, Thing, main_parts, members, status_of
from hubspoke.offline.render.numbers import number_for
from hubspoke.offline.render.words import of_answer, of_claim, of_part
from hubspoke.offline.text.meanings import cues_in, family_of, option_meaning
from hubspoke.offline.understand import Reading

NOWHERE = Shape("object")
FAMILIES = {
    "status": "status",
    "confidence": "status",
    "route": "effort",
    "agent": "agent",
    "source_kind": "source_kind",
}


@dataclass(frozen=True)
class Filler:
    answer: Answer
    reading: Reading

    def value(self, shape: Shape, thing: Thing, within: Shape = NOWHERE) -> Any:
        """`within` is the object that holds this field."""
        if isinstance(thing, Answer) and (named := self._part_named(shape.name)):
            return self.value(_renamed(shape, "text" if self.answer.job in HAS_FINDINGS else "status"), named)
        if shape.options:
            return self._choice(shape, thing)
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
                return self._truth(shape, thing)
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
        job = self.answer.job
        chosen = (
            self.members(shape, thing, within)
            if shape.name and GAP_WORDS.intersection(shape.meanings)
            else None
        )
        parts = main_parts(shape, within.fields, self.answer, self.reading) if chosen is None else chosen
        default = "status" if job == "review" else "findings" if job in HAS_FINDINGS else "scope"
        meaning = (
            shape.name
            if shape.name and shape.head not in ("", "part", "section")
            else "status"
            if item.options or option_meaning("status", item.hint)
            else item.hint
            if item.head not in ("", "part", "name")
            else default
        )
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
            return str(self._choice(shape, thing))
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

    def _choice(self, shape: Shape, thing: Thing) -> Any:
        options = shape.options
        if len(options) == 1:
            return options[0]
        name = thing.name if isinstance(thing, Part) else thing.part if isinstance(thing, Claim) else ""
        if same := [
            o
            for o in options
            if str(o).casefold() == name.casefold() or (isinstance(thing, Part) and o == thing.agent)
        ]:
            return same[0]
        if {str(option).lower() for option in options} in ({"yes", "no"}, {"y", "n"}, {"true", "false"}):
            truth = self._truth(shape, thing)
            return next(
                option for option in options if (str(option).lower() in ("yes", "y", "true")) == truth
            )
        routes = self.answer.job == "route" or (self.answer.job == "plan" and isinstance(thing, Answer))
        family = FAMILIES.get(shape.head, "") if shape.head != "route" or not options else ""
        family = family or family_of(options) or ("effort" if routes else "status")
        if routes and (family != "agent" or (not options and shape.head != "agent")):
            family = "effort"
        return choose(family, self._meaning(family, thing, options), options, self.reading)

    def _meaning(self, family: str, thing: Thing, options: tuple[Any, ...]) -> str:
        place = self.answer.parts.index(thing) if thing in self.answer.parts else 0
        if family == "effort":
            return (isinstance(thing, Part) and thing.effort) or self.answer.effort
        if family == "status":
            return status_of(thing)
        if family == "source_kind":
            document = thing.document if isinstance(thing, Claim) else None
            return document.kind if document else ("news", "paper")[place % 3 == 2]
        if isinstance(thing, Part) and thing.agent:
            return thing.agent
        reads_sources = any(option_meaning("agent", str(option)) == "documents" for option in options)
        if self.answer.job == "route" and (fitting := option_meaning("agent", self.reading.subject)):
            return fitting
        return "documents" if reads_sources and place % 2 and self.answer.job == "plan" else "search"

    def _truth(self, shape: Shape, thing: Thing) -> bool:
        answer, status = self.answer, status_of(thing)
        if isinstance(thing, Part) and not shape.name and answer.job == "review":
            return (
                status in ("well-covered", "partial")
                if "any" in self.reading.user.text.split()
                else not thing.is_gap
            )
        if isinstance(thing, Answer) and (
            answer.job == "route" or (answer.job == "plan" and not answer.gaps and not answer.only_new)
        ):
            agent = option_meaning("agent", re.sub(r"(?i)research", "", shape.name))
            is_about_effort = option_meaning("effort", shape.name) in ("lookup", "nobody")
            if agent in AGENTS["broad"] and not is_about_effort and not re.match(r"(?i)is", shape.name):
                return agent in AGENTS[answer.effort]
            if shape.head not in ("enough", "more") or answer.job == "route":
                return is_true(_statement(shape, "effort", self.reading), answer.effort, True, "route")
        if shape.head in ("found", "claim", "source", "text") and not GAP_WORDS.intersection(shape.meanings):
            return status in ("well-covered", "partial")
        if isinstance(thing, Part) and "fringe" in cues_in(shape.name):
            return bool(thing.area and thing.area.prominence == "fringe")
        if shape.head == "conflict":
            return not isinstance(thing, Claim) and bool(conflicts(thing.claims))
        if shape.head == "error":
            return status == "failed"
        if shape.head == "new" and isinstance(thing, Part):
            return thing.is_new
        statement = (
            shape.name if shape.head not in ("", "text") else shape.hint or what_is_asked(self.reading)
        )
        needs = (
            "more "
            if re.match(r"(?i)(?:needs?|requires?|should)", shape.name) and shape.head != "enough"
            else ""
        )
        return is_true(needs + statement, answer.effort, status == "well-covered", "review")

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


def _statement(shape: Shape, family: str, reading: Reading) -> str:
    """What a flag asserts: its name if that tells, else its description, else the question asked."""
    telling = (
        text for text in (shape.name, shape.hint) if option_meaning(family, text) and shape.head != "text"
    )
    return next(telling, None) or what_is_asked(reading)


@lru_cache(maxsize=4096)
def _renamed(shape: Shape, name: str) -> Shape:
    return replace(shape, name=name)
