"""The form of the reply: the one that a schema binds it to, or the one that the prompt states."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from hubspoke.offline.model.decisions import SURE, Decider
from hubspoke.offline.model.forms.repeats import Repeater
from hubspoke.offline.model.forms.shape import Form, Shape, block, line
from hubspoke.offline.model.read.checklist import checklist_in
from hubspoke.offline.model.read.glossary import Glossary
from hubspoke.offline.model.read.marks import Marks
from hubspoke.offline.model.read.menus import menu_apart
from hubspoke.offline.model.read.names import cell_slot, lacks_a_route
from hubspoke.offline.model.read.orders import Orders, asks_for, style_in
from hubspoke.offline.model.read.shown import NOTHING, shape_of_replies, shape_shown
from hubspoke.offline.model.read.slots import Matcher, fit, swapped
from hubspoke.offline.model.read.styles import (
    MAPS_A_PART,
    NAMED_NOTATION,
    PYTHON,
    STYLES,
    Styles,
    notation_in,
    punctuated,
)
from hubspoke.offline.model.reading import FINDINGS_JOBS

JSON_LINES = re.compile(r"(?i)json ?l(?:ines?)?\b|ndjson|object (?:per|on each|on its own) line")
ONE_TO_A_LINE = re.compile(
    rf"{JSON_LINES.pattern}|one per line|, \w+ a line\b|\bline (?:each|per|for each)\b"
)
ON_ONE_LINE = re.compile(r"(?i)\b(?:single|on one|exactly one) line\b|\bone line of\b")
ONE_OBJECT = re.compile(
    r"(?i)\b(?:only|with|return) (?:a|one|a single) JSON object\b(?![^.]*\b(?:per|each)\b)"
)
SPEAKS_OF_THE_REPLY = re.compile(
    r"(?i)\b(?:return|repl|respon|answer|output|format|json|shape|schema|give|like)"
)
FENCED = re.compile(
    r"(?im)\bfenced\b|\b(?:in|as|inside) (?:an?|one) (?:\w+ )?(?:code (?:block|fence)|fence)"
    r"|\ba \w+ code block|```\w+ (?:block|fence)|^```yaml"
)
RULED_OUT = re.compile(r"(?i)(?:\b(?:no|not|never|without)|n't)\b[^,;\n]*$")
NO_HEADER = re.compile(r"(?i)\b(?:no|without(?: a)?) header")
LANGUAGE = re.compile(r"```(\w+)")


@dataclass
class FormReader:
    job: str
    texts: Sequence[Orders]  # most telling first: the user's turn, the system prompt, later turns
    wishes: frozenset[str]
    decider: Decider
    examples: Sequence[str] = ()  # replies that the learner wrote, to be imitated
    is_a_lookup: bool = False
    menu: dict[str, str] = field(default_factory=dict)  # options that are explained one to a line

    def __post_init__(self) -> None:
        if self.job == "route" and not self.menu:
            self.menu, self.texts = menu_apart(self.texts)

    @cached_property
    def matcher(self) -> Matcher:
        glossary = Glossary(self.texts, self.job == "route", self.menu, self.examples)
        return Matcher(self.job, self.decider, glossary)

    def binding(self, shape: Shape) -> Form:
        return Form(Shape("json", item=self.matcher.of_schema(shape)), is_binding=True)

    def stated(self, is_eager: bool = False) -> Form:
        if self.job == "route" and not is_eager and lacks_a_route(self.matcher.offered):
            return self._eagerly()
        shape = self._shown()
        if not shape:
            styles = self._styles
            shape = styles.shape()
            if (styles.guess or styles.is_unlisted) and not is_eager:
                return self._eagerly()
            if styles.guess:
                self.decider.guess("form", *styles.guess)
        shape = self._framed(shape)
        shape = self._repeated(self.matcher.anchored(shape, self._bullet if shape.kind == "block" else ""))
        said = (
            *(text.instead for text in self.texts),
            *filter(NOTHING.fullmatch, self.examples),
            *self._lone_option,
        )
        instead = next(
            (word for word in said if word and (self.job != "route" or word not in self.matcher.offered)), ""
        )
        if shape.kind in ("block", "csv"):
            shape = punctuated(shape, self._marks.without({instead, *self.matcher.offered}))
        prompt = self.matcher.prompt
        if shape.kind == "csv" and NO_HEADER.search(prompt):
            shape = replace(shape, has_a_header=False)
        if shape.kind in ("block", "csv", "table") and "true" not in prompt.lower():
            shape = _in_yes_or_no(shape, prompt)
        is_python = shape.kind == "json" and bool(PYTHON.search(prompt)) and "json" not in prompt.lower()
        is_fenced = bool(
            shape.kind in ("json", "yaml", "toml", "csv", "block") and _asks_for_a_fence(prompt)
        ) or (
            shape.kind == "json"
            and not (is_python or ON_ONE_LINE.search(prompt) or JSON_LINES.search(prompt))
            and not asks_for("bare", self.matcher.glossary.sentences, self.decider, 2 * SURE)
        )
        language = "".join(LANGUAGE.findall(prompt)[:1]) if shape.kind == "block" else shape.kind
        return Form(
            shape,
            fence=f"```{language}" if is_fenced and not self.examples else "",
            is_python=is_python,
            instead=instead,
        )

    def _eagerly(self) -> Form:
        """The request plainly wants more of a form than was found, so fainter signs of one will do."""
        return replace(self, texts=[text.eager() for text in self.texts]).stated(is_eager=True)

    @cached_property
    def _styles(self) -> Styles:
        return Styles(self.matcher, self.texts, self.wishes, self._marks)

    @property
    def _lone_option(self) -> list[str]:
        """A plan's only word to choose is what to say in place of a plan."""
        options = [*self.matcher.offered] if self.job == "plan" else []
        return options if len(options) == 1 and options[0].isupper() else []

    @cached_property
    def _marks(self) -> Marks:
        marks = next((text.marks for text in self.texts if text.marks.found), Marks(()))
        return Marks(tuple(mark for mark in marks.found if mark.is_sure)) if self.job == "route" else marks

    @property
    def _bullet(self) -> str:
        mark = self._marks.first("before").strip() or "-" * bool(style_in(["bulleted"], self.texts))
        return f"{mark} " if mark and not re.search(r"\w", mark) else ""

    def _framed(self, shape: Shape) -> Shape:
        """The tags for the whole reply may be named apart from what goes between them."""
        turn, system = self.texts[:2]
        tags = [*turn.keys, *(key for key in system.keys if key.text.strip("<>") not in turn.passage.text)]
        names = {
            tag.text.strip("<>")
            for tag in tags
            if tag.text[0] == "<" and tag.is_sure and cell_slot(tag.text) != "reason"
        }
        is_tagged = any(part.kind == "literal" and "<" in part.name for part in shape.parts)
        if len(names) != 1 or is_tagged or shape.kind == "prose":
            return shape
        name = names.pop()
        return block([line(f"<{name}>", shape, f"</{name}>", name=name)])

    def _shown(self) -> Shape | None:
        """A layout or keys. Those in the system prompt may be meant for another job, or be no form at all."""
        if self.examples and (shape := shape_of_replies(self.examples, self.job)):
            return shape
        if boxes := checklist_in(self.texts, self.job, self.decider):
            return boxes
        notation = notation_in(self.texts)
        if self._is_told_better(notation) or (
            self.job == "research" and MAPS_A_PART.search(self.matcher.prompt)
        ):
            return None
        showing = [
            text
            for text in self.texts
            if (text.shows_a_form or notation == "toml")
            and not (self.examples and text.layouts)
            and (
                text is self.texts[0]
                or text.layouts
                or text.surely_shows_a_form
                or not style_in(STYLES, self.texts[:1])
            )
        ]
        found = []
        for text in sorted(showing, key=lambda text: (not text.surely_shows_a_form, _only_passes_data(text))):
            shape = shape_shown(text, self.job, notation, self._styled)
            is_for_this_job = shape and (
                text is self.texts[0]
                or fit(shape, self.job) >= bool(shape.kind == "block" and self._wants_a_bare_word(shape))
                or (self.matcher.holds_a_result(shape) and not style_in(STYLES, self.texts[:1]))
            )
            if shape and is_for_this_job:
                if shape.kind != "block" or self.matcher.holds_a_result(shape):
                    return self._opened(shape)
                found.append(shape)
        if not found:
            return None
        if any(part.name.startswith("</") for part in found[0].parts):
            return found[0]
        return None if self.job in FINDINGS_JOBS else self._with_its_list(found[0])

    def _opened(self, shown: Shape) -> Shape:
        """A number or a bullet may be asked for in words, and the rest of a finding's line shown."""
        is_a_finding = "claim" in shown.slots and len(shown.fields) == 1
        style = style_in(["numbered", "bulleted"], self.texts) if is_a_finding else ""
        if style or (is_a_finding and self._marks.first("before").endswith(":")):
            return block([self._styles.opened(shown.fields[0], style)])
        return shown

    def _is_told_better(self, notation: str) -> bool:
        """The labels and signs of a finding that is told in words look like templates."""
        if self.job not in FINDINGS_JOBS or (notation and not NAMED_NOTATION.search(self.matcher.prompt)):
            return False
        shown = [each.shape for text in self.texts for each in text.layouts]
        blanks = [blank for shape in shown for blank in shape.blanks]
        is_whole = len(blanks) > 1 or any(
            "url" in (b.slot, b.hint.lower(), b.name.lower()) or b.kind in ("json", "table") for b in blanks
        )
        is_whole |= any(key.text[0] == "<" for text in self.texts for key in text.keys)
        return (not is_whole or "bibtex" in self.matcher.prompt.lower()) and bool(self._styles.finding)

    def _with_its_list(self, shown: Shape) -> Shape:
        """A plan may show only the line that says what kind of query it is, and ask for a list in words."""
        style = style_in(["bulleted", "numbered"], self.texts) if self.job == "plan" else ""
        if style and any(blank.examples[1:] for blank in shown.blanks):
            return block([*shown.fields, *self._styles.entries(style)])
        return shown

    def _wants_a_bare_word(self, shape: Shape) -> bool:
        """Tags that the system prompt puts round every reply hold all the same."""
        return "<" not in shape.fields[0].fields[0].name and bool(style_in(["word"], self.texts[:1]))

    def _styled(self) -> Shape | None:
        """What is to stand between one pair of tags, if the prompt gives it a style."""
        if style_in(["json"], self.texts[:2]) and self.texts[1].shows_a_form:
            shown = shape_shown(self.texts[1], self.job, "json", lambda: None)
            if shown and shown.kind == "json":
                return shown
        is_styled = style_in(["json", "bulleted", "numbered", "lines", "semicolons"], self.texts)
        return self._styles.shape() if is_styled or self._styles.finding else None

    def _repeated(self, shape: Shape) -> Shape:
        """An example shows one entry where the reply has many."""
        has_findings = self.job in FINDINGS_JOBS
        if shape.kind == "block":
            repeater = Repeater(self.job, has_findings, self.matcher.entry)
            return repeater.repeated(shape)
        if not (data := shape.item):
            return shape
        single = {blank.slot for blank in data.blanks if blank.kind == "string"}
        has_a_list = any(blank.kind in ("list", "map") for blank in data.blanks)
        is_per_line = shape.kind == "json" and (JSON_LINES if has_a_list else ONE_TO_A_LINE).search(
            self.matcher.prompt
        )
        is_a_claim = self.job in ("research", "analyse") and "claim" in single and not self.is_a_lookup
        is_a_subtopic = (
            self.job == "plan"
            and single & {"area", "name"}
            and not data.slots & {"route", "lookup", "broad"}
            and not ONE_OBJECT.search(self.matcher.prompt)
        )
        if (
            data.kind == "object"
            and self.job != "route"
            and (is_per_line or ((is_a_claim or is_a_subtopic) and not has_a_list))
        ):
            data = Shape("list", item=self.matcher.entry(data))
        table = re.search(r"\[\[(\w+)\]\]", self.matcher.prompt) if shape.kind == "toml" else None
        kind = "json_lines" if is_per_line and data.kind == "list" else shape.kind
        return replace(shape, kind=kind, name=table[1] if table else "", item=data)


def _only_passes_data(text: Orders) -> bool:
    """ "Context: {...}" is the code's own state, unless nothing else shows a form."""
    has_data = any(layout.shape.kind == "json" for layout in text.layouts)
    told = (placed.text for placed in text.own if not text.is_in_a_layout(placed.start))
    return has_data and not any(map(SPEAKS_OF_THE_REPLY.search, told))


def _in_yes_or_no(shape: Shape, prompt: str) -> Shape:
    flags = [part for part in shape.parts if part.kind == "boolean" and not part.options]
    if flags and (yes := re.search(r"(?i)\byes\b", prompt)):
        answers = yes[0], {"Yes": "No", "YES": "NO"}.get(yes[0], "no")
        return _in_yes_or_no(swapped(shape, flags[0], replace(flags[0], options=answers)), prompt)
    return shape


def _asks_for_a_fence(prompt: str) -> bool:
    return any(
        not RULED_OUT.search(prompt, max(f.start() - 60, 0), f.start()) for f in FENCED.finditer(prompt)
    )
