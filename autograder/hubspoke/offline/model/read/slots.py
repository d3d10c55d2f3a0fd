"""Matching a form's fields to the slots of a job's record."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import cycle

from hubspoke.offline.library.data import data_beside
from hubspoke.offline.library.words import words
from hubspoke.offline.model.classifier import SCALE, Scores
from hubspoke.offline.model.decisions import SURE, Decider, among, likeliest
from hubspoke.offline.model.forms.citations import with_a_body
from hubspoke.offline.model.forms.notation import kind_in
from hubspoke.offline.model.forms.repeats import VERDICTS
from hubspoke.offline.model.forms.shape import SAMPLE, Kind, Shape
from hubspoke.offline.model.read import names
from hubspoke.offline.model.read.glossary import Glossary
from hubspoke.offline.model.read.names import FAMILIES, YES_OR_NO, family_of, is_a_value, name_scores

RECORDS: dict[str, dict[str, list[str]]] = data_beside(__file__, "slots")
KINDS: dict[str, Kind] = {
    "text": "string",
    "list": "list",
    "map": "map",
    "number": "number",
    "flag": "boolean",
}
TRAINED_KINDS = {"string": "text", "integer": "number", "object": "map"}
VAGUE = (
    "text",
    "reason",
    "name",
    "gap",
    "score",
    "count",
    "id",
    "topic",
    "area",
    "scope",
    "",
)  # beside options
ONCE = (
    "url",
    "date",
    "area",
    "claim",
    "route",
    "status",
)  # no two fields of one object hold the same one of these
POSITIONS = {
    "plan": ("subtopic", "scope"),
    "review": ("subtopic", "status"),
    "research": ("claim", "url", "date"),
}
NUMBERS = ("id", "count", "score", "confidence", "priority", "route", "status", "date", "figure")
ONE_ROUTE_UP = {"nobody": "lookup", "somebody": "broad"}
CHANCE = re.compile(r"(?i)^p_|prob|likel|chance|odds")
USUAL = SCALE * 3 // 2  # what a slot gains in a job whose replies nearly always have it
ONLY_ITS_VALUES = r"\W*(?:(?:true|false|bool)\w*\W*$|(?i:yes\W+(?:or )?no)\b)"
RATHER_THAN = re.compile(r"(?i),? (?:or (?!not|no\b|false)|as opposed to|rather than|instead of)")
GRADE = re.compile(r"(?:^|[,;] )(\d)(?: ?[:=]| [a-z])")  # "0 no sources, 1 one source, 2 more"
RANGE = re.compile(
    r"(?<![\d.-])([01])(?:\.0)?(?: \([^()]*\))?\s*(?:-|\u2013|to|and|\.\.)\s*(100|10|5|3|1)\b"
    r"|(?:out of |(?<![\d-])\d-(?=10+\s)|(?<![\d/])/|(?<![\w./-]))(100|10)(?: =|\b(?! \w))"
)


def record_of(job: str) -> dict[str, list[str]]:
    return RECORDS.get(job, RECORDS["findings"])


@lru_cache(maxsize=1024)
def plain_slots(shape: Shape) -> frozenset[str]:
    """What a form's fields seem to be before the job is known, which helps to tell the job."""
    found = set()
    for part in shape.parts:
        choices = dict.fromkeys(map(str, part.options or part.examples), "")
        if len(choices) > 1 and not set(map(str.lower, choices)) <= set(YES_OR_NO):
            found.add(family_of(choices, list(FAMILIES)))
        elif part.name and part.kind in (*KINDS.values(), "any", "integer"):
            scores = (
                name_scores("flag", part.name, part.hint) if part.kind == "boolean" else _slot_scores(part)
            )
            found.add(likeliest(scores))
    return frozenset(found)


@lru_cache(maxsize=1024)
def lists_subtopics(shape: Shape) -> bool:
    """A form that does is for a plan, even if it also asks how much work the query needs."""
    lists = (part for part in shape.parts if part.kind == "list" and part.item and not part.item.options)
    scores = (among(_slot_scores(part), ("area", "section", "agent", "reason", "query")) for part in lists)
    return any(max(each["area"], each["section"]) + USUAL > max(each.values()) for each in scores)


def fit(shape: Shape, job: str) -> int:
    """How much more a form suits this job than the others."""
    slots, own = plain_slots(shape), record_of(job)
    foreign = {slot for record in RECORDS.values() if record is not own for slot in record["main"]}
    return 2 * len(slots.intersection(own["main"])) - len(slots & foreign - {*own["slots"], *own["flags"]})


@dataclass
class Matcher:
    job: str
    decider: Decider
    glossary: Glossary = field(default_factory=Glossary)
    is_exact: bool = False  # the shape is a schema, and not an example

    @property
    def offered(self) -> dict[str, str]:
        return self.glossary.offered

    @property
    def prompt(self) -> str:
        return self.glossary.prompt

    def of_schema(self, shape: Shape) -> Shape:
        """Only flags, options and numbers need the prompt to explain them. Other schemas are matched once."""
        plain = Decider(self.decider.second_choices).once(_by_itself, shape, self.job)
        if any(
            part.kind == "boolean" or part.options or part.limits or part.slot in FAMILIES
            for part in plain.parts
        ):
            return replace(self, is_exact=True).anchored(shape)
        return self.decider.once(_by_itself, shape, self.job)

    def holds_a_result(self, shape: Shape) -> bool:
        """It has a place for what the job gives back, or for findings at least a frame to go round them."""
        record = record_of(self.job)
        wanted = {*record["holders"], *(("url", "area", "name") if record is RECORDS["findings"] else ())}
        return any(
            part.slot in wanted and re.search("[A-Za-z]", part.name) for part in self.matched(shape).parts
        )

    def anchored(self, shape: Shape, bullet: str = "") -> Shape:
        """Matched, and with somewhere for the job's result to go, whatever the fields are called."""
        shape, record = self.matched(shape), record_of(self.job)
        if shape.kind == "block" and record is RECORDS["findings"]:
            if (bodied := with_a_body(shape, bullet)) is shape and shape.slots == {"url"}:
                return shape
            shape = bodied
        if (
            self.job == "synthesise"
            and shape.kind == "block"
            and shape.slots == {"claim"}
            and shape.fields[0].fields[-1].name.startswith("</")
        ):
            shape = swapped(
                shape, shape.blanks[0], Shape("string", slot="text")
            )  # tags round the whole report
        flags = [part for part in shape.parts if part.kind == "boolean" or part.slot == "route"]
        if self.job == "plan" and not flags:
            shape = self._with_the_options(shape, shape.item or shape, "route")
        if self.job == "review" and not any(
            part.slot in VERDICTS and part.kind != "list" for part in shape.parts
        ):
            entry = next((part.item for part in shape.parts if part.kind == "list" and part.item), shape)
            shape = self._with_the_options(shape, entry, "status")
        if len(flags) == 1 and flags[0].slot in ONE_ROUTE_UP and self.glossary.knows_only_two_routes:
            shape = swapped(shape, flags[0], replace(flags[0], slot=ONE_ROUTE_UP[flags[0].slot]))
        lists = [part for part in shape.parts if part.kind == "list"]
        if self.job in ("plan", "review") and [part.slot for part in lists] in (["conflict"], ["error"]):
            shape = swapped(
                shape, lists[0], replace(lists[0], slot="area")
            )  # the only place for the subtopics
        leaves = [
            part
            for part in shape.parts
            if part.kind in ("list", "map", "string", "boolean", "integer", "number")
        ]
        if not record.get("result") or any(part.slot in record["holders"] for part in leaves):
            return shape
        spare = [
            part
            for part in leaves
            if part.kind in ("list", "string") and part.slot not in ("entry", "conflict")
        ]
        if not (spare := [part for part in spare if part.slot != "url" or part.kind == "string"]):
            return shape
        chosen, slot = _nearest(
            [part for part in spare if part.slot != "reason"] or spare,
            record["result"],
            lambda part: (part.kind == "list") == (self.job != "route"),
        )
        if self.job != "route":
            return swapped(shape, chosen, replace(chosen, slot=slot))
        if chosen.item:
            return swapped(
                shape,
                chosen,
                replace(chosen, slot="agent", item=self._choice(replace(chosen.item, slot="agent"))),
            )
        if _is_yes_or_no(tuple(self.offered)):
            return swapped(shape, chosen, self._flag(Shape("string", options=tuple(self.offered))))
        family = family_of(self.offered, record["options"]) if self.offered else "route"
        return swapped(shape, chosen, self._choice(replace(chosen, slot=family)))

    def _with_the_options(self, whole: Shape, holder: Shape, family: str) -> Shape:
        """Where the prompt offers words to choose from, and no field has them yet, one is for them."""
        texts = (part for part in holder.fields if part.kind == "string" and not part.options)
        spare = [part for part in texts if family == "route" or part.slot not in ("area", "name")]
        quoted = [word for word in self.offered if f'"{word}"' in self.prompt] if spare else []
        if len(quoted) < 2 or family_of(self.offered, (family, "agent")) != family:
            return whole
        chosen, slot = _nearest(spare, [family], lambda part: part is spare[0])
        return swapped(whole, chosen, self._choice(replace(chosen, slot=slot, examples=tuple(quoted))))

    def matched(self, shape: Shape, taken: Sequence[str] = ()) -> Shape:
        """The shape with a slot for each field and a meaning for each option."""
        if shape.kind in ("literal", "prose", "null") or shape.slot:
            return shape
        if shape.kind == "any" and shape.name and not shape.hint and not shape.examples:
            shape = replace(shape, examples=self._options_for(shape.name))
        if shape.kind == "any" and not shape.options:
            shape = self._typed(shape)
        if shape.kind == "object" and self._is_a_map(shape):
            value, key = replace(shape.fields[0], name=""), shape.fields[0].name
            if names.cell_slot(key) == "url":
                return Shape("map", shape.name, item=Shape("string", slot="claim"), slot="url")
            shape = Shape("map", shape.name, shape.hint, item=value)
        if shape.kind == "number" and sorted(shape.examples) == ["0", "1"] and shape.name:
            return replace(self._flag(replace(shape, hint="", examples=())), options=(1, 0))
        if shape.kind == "boolean" or _is_yes_or_no(shape.options or shape.examples):
            return self._flag(shape, is_alone="boolean" not in taken)
        if not shape.fields and not shape.item:
            return self._scalar(shape, taken)
        if shape.kind == "list" and shape.fields and not shape.fields[0].name:  # a tuple's places
            places = zip(shape.fields, cycle(POSITIONS.get(self.job, POSITIONS["research"])))
            shape = replace(shape, fields=tuple(replace(part, name=name, hint="") for part, name in places))
        if (
            shape.kind == "list"
            and shape.item
            and not (shape.hint or self.is_exact)
            and names.cell_slot(shape.item.hint) == "area"
        ):
            shape = replace(shape, hint=shape.item.hint)
        is_named_by_its_item = shape.kind == "list" and not shape.name and shape.item
        slot = (
            self._slot(replace(shape.item, kind="list") if shape.item and is_named_by_its_item else shape)
            if shape.name or is_named_by_its_item
            else ""
        )
        slot = "partial" if slot == "id" and shape.kind == "list" and self.job == "review" else slot
        if (
            (slot, self.job, self.is_exact) == ("route", "route", False)
            and shape.item
            and not shape.item.fields
        ):
            return self._choice(Shape("string", shape.name, slot=slot))  # a query takes one route
        item = shape.item and self._item(shape, shape.item, slot)
        return replace(shape, hint="", slot=slot, fields=self._fields(shape), item=item)

    def entry(self, item: Shape) -> Shape:
        """An entry for a subtopic has to name it, and one that cites a source has to say something."""
        texts = [blank for blank in item.blanks if blank.kind == "string" and not blank.options]
        cites = any(blank.slot == "url" for blank in texts)
        if item.kind not in ("object", "block", "line") or self.job == "task":
            return item
        if record_of(self.job) is RECORDS["findings"]:
            wanted = "claim" if cites else "area"
            is_there = item.slots & ({"claim", "text"} if cites else {"area", "name"})
            spare = [
                b
                for b in texts
                if b.slot == "topic"
                or (cites and b.slot not in ("url", "date", "name", "publisher", "footnote"))
            ]
        else:
            wanted, is_there = "area", item.slots & {"area", "name"}
            spare = [
                blank
                for blank in texts
                if blank.slot not in ("status", "url", "agent", "route", "query", "brief")
            ]
            spare = [
                blank for blank in spare if blank.slot != "reason" or not item.slots & {"query", "brief"}
            ]
        if is_there:
            return item
        if cites and not spare and self.job == "research":
            mistyped = [
                b for b in item.blanks if b.slot != "url" and b.kind != "string" and not self.is_exact
            ]
            if mistyped:
                return swapped(item, mistyped[0], Shape("string", mistyped[0].name, slot="claim"))
            spare = [blank for blank in texts if blank.slot == "date" and len(item.blanks) == 2]
        if not spare:
            return item
        chosen = _nearest(spare, [wanted], lambda blank: blank is spare[0])[0]
        return swapped(item, chosen, replace(chosen, slot=wanted))

    def _options_for(self, name: str) -> tuple[str, ...]:
        """A later sentence may give them: "The grade is pass or redo"."""
        told = re.search(rf"(?i)\b{re.escape(name)}\W* (?:is|must be|should be|can be)\b(.*)", self.prompt)
        named = tuple(w for w in self.offered if told and re.search(rf"\b{re.escape(w)}\b", told[1]))
        return named if len(named) > 1 else ()

    def _fields(self, shape: Shape) -> tuple[Shape, ...]:
        """The surest field chooses first."""
        done: dict[Shape, Shape] = {}
        for part in sorted(shape.fields, key=_surety, reverse=True):
            taken = [
                each.slot for each in done.values() if each.slot in ONCE and each.kind in ("string", "any")
            ]
            taken += [each.kind for each in shape.fields if each.kind == "boolean" and each is not part]
            done[part] = self.matched(
                self._in_element(part, shape), taken if shape.kind in ("object", "line") else ()
            )
        return tuple(done[part] for part in shape.fields)

    def _in_element(self, part: Shape, parent: Shape) -> Shape:
        """An element with a singular name comes once for each thing, unless a list inside it is asked for."""
        is_an_element = parent.kind == "line" and parent.fields[-1].name.startswith("</")
        is_one_each = re.search(rf"(?i)\beach\b[^.<]* <{re.escape(part.name)}>", self.prompt)
        is_singular = (
            part.kind == "any" and (is_one_each or not part.name.endswith("s")) and "list" not in part.hint
        )
        if is_an_element and is_singular and not re.search(r"comma|per line|line each", self.prompt):
            return replace(part, kind="string") if self._typed(part).item else part
        return part

    def _item(self, whole: Shape, item: Shape, slot: str) -> Shape:
        is_plain = item.kind in ("string", "any") and not item.options
        is_a_row = item.kind == whole.kind == "list" and item.item and item.item.kind in ("string", "any")
        if (
            self.job == "research"
            and is_a_row
            and not any(part.limits or part.options for part in item.parts)
        ):
            item = Shape("list", fields=(Shape("string"),) * 3)  # a row, as a tuple is
        if whole.kind == "list" and is_plain:
            plain = replace(
                item,
                kind="string",
                hint="",
                slot=slot if slot in ("agent", "url", "date", "query", "brief") else "entry",
            )
            return self._choice(plain) if slot == "agent" else plain
        if whole.kind == "list" and item.kind == "integer" and not item.options:  # they stand for things
            return replace(item, slot="footnote" if slot == "url" else "id")
        if whole.kind == "map" and is_plain and not item.name:
            described = next(
                (text for text in (item.hint, whole.hint) if not re.fullmatch(r"\W*(?:str(?:ing)?)?", text)),
                "",
            )
            usual = "status" if self.job == "review" or slot == "status" else "description"
            name = "" if described else whole.name if slot not in ("", "area", "status") else usual
            item = replace(item, name=name, hint=described)
            if item.kind == "any" and self._typed(item).kind == "map":  # its name speaks of the whole
                item = replace(item, kind="string")
        item = self.matched(
            replace(item, name="agent")
            if whole.kind == "list" and item.options and self.job == "route"
            else item
        )
        return self.entry(item) if whole.kind == "list" else item

    def _typed(self, shape: Shape) -> Shape:
        kind: Kind = "string"
        if (shape.name or shape.hint) and len(shape.examples) < 2:
            named = names.cell_slot(shape.name)
            is_plain = named in ("url", "date") or (shape.hint.startswith("(") and named in ("name", "area"))
            hint = "" if is_plain else shape.hint
            scores = name_scores("kind", shape.name, hint)
            if shape.name and re.search(r"\w", hint):  # "<thin>one name</thin>" is one, despite "thin"
                scores = {
                    kind: score + name_scores("kind", shape.hint, "")[kind] for kind, score in scores.items()
                }
            # Findings are seldom a yes or no, and a list seldom has a singular name.
            scores = scores | {
                "flag": scores["flag"] - SURE * (self.job in ("research", "analyse", "synthesise")),
                "list": scores["list"] - SCALE // 2 * (not hint and not re.search("(?i)[^su]s$", shape.name)),
            }
            is_one = (named == "date" and not shape.name.endswith("s")) or (shape.name.lower(), hint) == (
                "status",
                "",
            )
            scores = among(scores, ["text"]) if is_one else scores
            kind = KINDS[
                self.decider.choose("kind", scores, shape.name or shape.hint, (shape.name, shape.hint))
            ]
        return replace(
            shape, kind=kind, item=Shape("any", examples=shape.examples) if kind in ("list", "map") else None
        )

    def _slot(self, shape: Shape, taken: Sequence[str] = ()) -> str:
        if not re.search(r"\w", shape.name + shape.hint) or (
            not shape.name and shape.hint in ("string", "str")
        ):
            return ""
        record = record_of(self.job)
        if shape.name == SAMPLE:
            return next((slot for slot in record["usual"] if slot not in taken), "text")
        free = [slot for slot in record["slots"] if slot not in taken]
        is_a_number = shape.kind in ("integer", "number") and not shape.options
        scores = among(_slot_scores(shape), (slot for slot in free if slot in NUMBERS or not is_a_number))
        scores |= {slot: scores[slot] + USUAL for slot in record["usual"] if slot in scores}
        scores |= {"text": scores["text"] + USUAL} if self.job == "synthesise" and "text" in scores else {}
        if self.job == "review" and shape.item and shape.item.fields and plain_slots(shape.item) & VERDICTS:
            scores["area"] += 2 * USUAL  # entries that each have a verdict are seldom only the bad ones
        return self.decider.choose("field", scores, shape.name or shape.hint, (shape.name, shape.hint))

    def _scalar(self, shape: Shape, taken: Sequence[str]) -> Shape:
        slot = self._slot(shape, taken)
        choices = shape.options or (shape.examples if len(shape.examples) > 1 else ())
        if self.job == "plan" and len(choices) > 1 and (kinds := names.by_prominence(choices)):
            return Shape("string", shape.name, options=choices, slot="edge", meanings=kinds)
        if (
            self.job == "route"
            and shape.kind == "integer"
            and not choices
            and (levels := names.levels_in(shape.hint))
        ):
            meanings = names.option_meanings(levels, "route", self.decider)
            return Shape(
                "integer", shape.name, options=tuple(map(int, levels)), slot="route", meanings=meanings
            )
        is_offered = not choices and any(example in self.offered for example in shape.examples)
        may_be_names = (
            self.job != "route" and not shape.options and slot in ("area", "name", "claim", "query", "text")
        )
        may_be_names &= not (
            len(choices) > 1 and self.job == "plan" and all(map(is_a_value, map(str, choices)))
        )
        is_a_choice = (
            choices
            and not (self.job == "task" and slot == "topic")
            and not may_be_names
            and (slot in (*VAGUE, *FAMILIES) or all(w in self.offered or is_a_value(str(w)) for w in choices))
        )
        if (is_a_choice or is_offered) and slot not in ("confidence", "priority"):
            families = [
                each
                for each in record_of(self.job)["options"]
                if each != "agent" or slot == "agent" or self.job == "task"
            ]
            glossed = self._glossed(shape, choices or shape.examples)
            slot = slot if slot == "route" and slot in families else family_of(glossed, families)
        if slot in ("route", "status") and shape.kind in ("integer", "number") and not shape.options:
            if len(numbers := [word for word in self.offered if word.isdecimal()]) > 1:
                return self._choice(replace(shape, slot=slot, options=tuple(map(int, numbers))))
            slot = self._measure(shape) if slot == "route" else "score"
        if (
            self.job == "route"
            and shape.kind == "number"
            and re.search("probabilit|sum to 1", self.prompt)
            and slot == "score"
        ):
            slot = likeliest(among(name_scores("option", shape.name, ""), FAMILIES["route"]))
        if slot in FAMILIES and (shape.kind in ("string", "any") or shape.options):
            return self._choice(replace(shape, slot=slot))
        is_a_number = shape.kind in ("number", "integer") or slot == "score"
        options = shape.options or (
            choices if slot in ("confidence", "priority") and shape.kind == "string" else ()
        )
        return replace(
            shape,
            slot=slot,
            hint="",
            options=options,
            limits=(self._range(shape) if is_a_number else {}) | shape.limits,
        )

    def _measure(self, shape: Shape) -> str:
        """A router's number: a count of agents, how broad the query is, or the chance of one route."""
        if CHANCE.search(shape.name):
            return likeliest(among(name_scores("option", shape.name, ""), FAMILIES["route"]))
        return "count" if re.search(r"(?i)how many|number of", self.prompt) else "score"

    def _choice(self, shape: Shape) -> Shape:
        options, family = shape.options or shape.examples, shape.slot
        if family == "route" and len(options) < 2 and _is_yes_or_no(tuple(self.offered)):
            return replace(self._flag(Shape("string", options=tuple(self.offered))), name=shape.name)
        if not shape.options and (len(options) < 2 or family == "agent" or set(options) < set(self.offered)):
            families = record_of(self.job)["options"]
            whole = family_of(self.offered, families) if self.offered else ""
            offered = [
                w for w, gloss in self.offered.items() if family in (whole, family_of({w: gloss}, families))
            ]
            if family == "status":  # the same prompt may name its agents
                offered = [word for word in offered if family_of({word: ""}, ("status", "agent")) == family]
            options = tuple(
                word for word in options if word in offered or str(word).lower() != shape.name.lower()
            )
            own = [word for word in options if word not in offered and (is_a_value(word) or offered)]
            options = (*offered, *own) if len(offered) + len(own) > 1 or family == "agent" else ()
        glossed = self._glossed(shape, options)
        if (
            self.job == family == "route"
            and not self.is_exact
            and (not options or names.lacks_a_route(glossed))
        ):
            what = "too few words to choose from" if options else "a word of its own choosing"
            self.decider.guess("form", what, ", ".join(glossed) or shape.name)
        counted = (
            names.by_number_of_sources(f"{shape.hint}\n{self.prompt}", glossed) if family == "status" else ()
        )
        meanings = counted or names.option_meanings(glossed, family, self.decider)
        return replace(shape, hint="", examples=(), options=tuple(dict.fromkeys(options)), meanings=meanings)

    def _glossed(self, shape: Shape, options: tuple[object, ...]) -> dict[str, str]:
        typed = list(map(str, options))
        glosses = names.glosses_in(self.prompt, [word for word in typed if len(word) > 1])
        glosses |= {
            word: gloss
            for word, gloss in (names.glosses_in(shape.hint, typed) | self.offered).items()
            if len(gloss) > 3
        }
        return {word: glosses.get(word, "") for word in typed}

    def _flag(self, shape: Shape, is_alone: bool = True) -> Shape:
        options = shape.options or shape.examples
        answers = (
            tuple(sorted(options, key=lambda word: not YES_OR_NO[str(word).lower()]))
            if _is_yes_or_no(options)
            else ()
        )
        description = re.sub(r"(?i)^(?:\W|true|false|yes|no|bool(?:ean)?|or)+(?!\w)", "", shape.hint).strip()
        description = re.split(r"(?i)\W+(?:no|false|yes|true) (?:if|when|for|otherwise)\b", description)[0]
        allowed = record_of(self.job)["flags"]
        if not description and not names.is_a_telling_flag(shape.name, allowed):
            explained = re.search(
                rf"""(?<![</])\b{re.escape(shape.name)}\b(?!{ONLY_ITS_VALUES})(.{{12,}})""", self.prompt
            )
            asked = RATHER_THAN.split(self.glossary.question())[0] if is_alone else ""
            description = explained[1] if explained and shape.name else asked
        is_the_false_case = re.match(r"(?i)\W*(?:true\W+false\W+)?(?:false|no) (?:if|when|for)\b", shape.hint)
        name = "" if is_the_false_case else shape.name
        meaning = names.flag_meaning(name, description, allowed, self.decider)
        meaning = names.opposite(meaning) if is_the_false_case else meaning
        is_a_word = answers and (shape.options or shape.kind != "boolean")
        return Shape("boolean", shape.name, options=answers if is_a_word else (), slot=meaning)

    def _range(self, shape: Shape) -> dict[str, float]:
        if len(grades := [int(grade) for grade in GRADE.findall(shape.hint)]) > 1:
            return {"from": min(grades), "to": max(grades)}
        if len(grades := [int(word) for word in self.offered if word.isdecimal()]) > 1:
            return {"from": min(grades), "to": max(grades)}
        for text in (f"{shape.name} {shape.hint}", self.prompt):
            if found := RANGE.search(text):
                return {"from": int(found[1] or 0), "to": int(found[2] or found[3])}
        is_percent = shape.kind == "integer" or re.search(r"(?i)percent|pct|%", shape.name + shape.hint)
        return {"from": 0, "to": 100 if is_percent else 1}

    def _is_a_map(self, shape: Shape) -> bool:
        """In an example, {"<subtopic>": "..."} has a key for each subtopic."""
        if self.is_exact or self.job == "route" or not shape.fields:
            return False
        first = shape.fields[0]
        name_areas = all(names.cell_slot(part.name) in ("area", "name") for part in shape.fields)
        are_placeholders = all(re.search(r"\s|\d$", part.name) for part in shape.fields)
        has_a_verdict = len(shape.fields) == 1 and len(first.examples) > 1 and self.job == "review"
        return first.name[:1] in "<[{" or (name_areas and (has_a_verdict or are_placeholders))


def _surety(part: Shape) -> tuple[bool, int]:
    return bool(part.options), max(_slot_scores(part).values()) if part.kind != "literal" else 0


def _by_itself(shape: Shape, job: str, decider: Decider) -> Shape:
    return Matcher(job, decider, is_exact=True).anchored(shape)


def swapped(shape: Shape, old: Shape, new: Shape) -> Shape:
    if shape is old:
        return new
    fields = tuple(swapped(part, old, new) for part in shape.fields)
    return replace(shape, fields=fields, item=shape.item and swapped(shape.item, old, new))


def _nearest(
    parts: list[Shape], slots: Sequence[str], is_likely: Callable[[Shape], bool]
) -> tuple[Shape, str]:
    """The field whose name comes closest to meaning one of these slots, and that slot."""

    def closeness(pair: tuple[Shape, str]) -> int:
        scores = _slot_scores(pair[0])
        return scores[pair[1]] - scores.get(pair[0].slot, 0) + 2 * SCALE * is_likely(pair[0])

    return max(((part, slot) for part in parts for slot in slots), key=closeness)


def _slot_scores(shape: Shape) -> Scores:
    kind = TRAINED_KINDS.get(shape.kind, shape.kind)
    hint = shape.hint or " | ".join(map(str, shape.options))
    name, hint = (shape.name, hint) if shape.name else (hint, "")
    known = [kind] if kind in KINDS else []
    scores = name_scores("field", name, hint, *known)
    if shape.options or not 0 < len(words(hint)) <= 4 or kind_in(hint) != "any":
        return scores
    alone = name_scores(
        "field", hint, "", *known
    )  # a few words are a second name: <authority>its URL</authority>
    return {slot: score + alone[slot] // 2 for slot, score in scores.items()}


def _is_yes_or_no(options: tuple[object, ...]) -> bool:
    return sorted(YES_OR_NO.get(str(option).lower(), 2) for option in options) == [False, True]
