"""The form of the reply: the one that a schema binds it to, or the one that the prompt states."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from hubspoke.offline.model.decisions import SURE, Decider
from hubspoke.offline.model.forms.repeats import Repeater
from hubspoke.offline.model.forms.shape import Form, Shape
from hubspoke.offline.model.read.names import better_gloss, gloss_in
from hubspoke.offline.model.read.orders import Orders, asks_for, style_in
from hubspoke.offline.model.read.passage import Placed
from hubspoke.offline.model.read.shown import NOTHING, shape_of_replies, shape_shown
from hubspoke.offline.model.read.slots import YES_OR_NO, Matcher, fit
from hubspoke.offline.model.read.styles import NOTATIONS, STYLES, Styles, with_separator
from hubspoke.offline.model.reading import FINDINGS_JOBS


@dataclass
class FormReader:
    job: str
    texts: Sequence[Orders]  # most telling first: the user's turn, the system prompt, later turns
    wishes: frozenset[str]
    decider: Decider
    examples: Sequence[str] = ()  # replies that the learner wrote, to be imitated
    is_a_lookup: bool = False

    def binding(self, shape: Shape) -> Form:
        return Form(Shape("json", item=self.matcher.of_schema(shape)), is_binding=True)

    def stated(self, is_eager: bool = False) -> Form:
        shape = self._shown()
        if not shape:
            styles = Styles(self.matcher, self.texts, self.wishes)
            shape = styles.shape()
            if (styles.guess or styles.is_unlisted) and not is_eager:
                # The request plainly wants some form, so fainter signs of one will do.
                return replace(self, texts=[text.eager() for text in self.texts]).stated(is_eager=True)
            if styles.guess:
                self.decider.guess("form", *styles.guess)
        shape = with_separator(self._repeated(self.matcher.anchored(shape)), self.matcher.prompt)
        said = (*(text.instead for text in self.texts), *filter(NOTHING.fullmatch, self.examples))
        instead = next(
            (word for word in said if word and (self.job != "route" or word not in self.matcher.offered)), ""
        )
        is_fenced = shape.kind == "json" and not asks_for("bare", self._sentences, self.decider, SURE)
        return Form(shape, fenced=is_fenced and not self.examples, instead=instead)

    @cached_property
    def matcher(self) -> Matcher:
        offered: dict[str, str] = {}
        options = [word for text in self.texts for word in text.words if word.label == "option"]
        if self.job == "route" and len({word.text for word in options}) == 1:  # the other word is one too
            options += [word for text in self.texts for word in text.words if word.label == "instead"]
        answers = [word for word in options if word.text.lower() in YES_OR_NO]
        options = answers if self.job == "route" and len({word.text for word in answers}) > 1 else options
        for word in options:
            others = [(other.start, other.end) for other in options if other.placed is word.placed]
            gloss = gloss_in(word.placed.text, word.start, word.end, others)
            offered[word.text] = better_gloss(offered.get(word.text, ""), gloss)
        shown = [reply for reply in self.examples if re.fullmatch(r"[\w-]+(?: [\w-]+)?", reply)]
        offered = {word: offered.get(word, "") for word in shown} if len(set(shown)) > 1 else offered
        prompt = "\n".join(placed.text for placed in self._sentences)
        return Matcher(self.job, self.decider, offered, prompt, lambda: self._question(offered))

    @cached_property
    def _sentences(self) -> list[Placed]:
        return [placed for text in self.texts for placed in text.own]

    def _question(self, offered: dict[str, str]) -> str:
        """What a bare yes or no would answer."""
        conditions = [gloss for word, gloss in offered.items() if word.lower() in ("yes", "y", "true")]
        conditions += re.findall(
            r"(?i)\b(?:true|yes)\W* (?:if|when|for) ([^,;.]*)", "\n".join(p.text for p in self._sentences)
        )
        orders = [placed for placed in self._sentences if not _is_the_query(placed)]
        asked = [p.text for p in orders if "?" in p.keys or "whether" in p.keys] or [
            p.text for p in orders[:1]
        ]
        return next((gloss for gloss in conditions if len(gloss.split()) > 2), next(iter(asked), ""))

    def _shown(self) -> Shape | None:
        """A layout or keys. Those in the system prompt may be meant for another job, or be no form at all."""
        if self.examples and (shape := shape_of_replies(self.examples, self.job)):
            return shape
        showing = [text for text in self.texts if text.shows_a_form and not (self.examples and text.layouts)]
        found = []
        for text in sorted(showing, key=lambda text: not text.surely_shows_a_form):
            shape = shape_shown(text, self.job, style_in(NOTATIONS, self.texts), self._styled)
            is_for_this_job = shape and (
                text is self.texts[0]
                or fit(shape, self.job) >= 0
                or (self.matcher.holds_a_result(shape) and not style_in(STYLES, self.texts[:1]))
            )
            if shape and is_for_this_job:
                if shape.kind != "block" or self.matcher.holds_a_result(shape):
                    return shape
                found.append(shape)
        is_tagged = any(part.name.startswith("</") for shape in found[:1] for part in shape.parts)
        return found[0] if found and (is_tagged or self.job not in FINDINGS_JOBS) else None

    def _styled(self) -> Shape | None:
        """What is to stand between one pair of tags, if the prompt gives it a style."""
        is_styled = style_in(["json", "bulleted", "numbered", "lines"], self.texts)
        return Styles(self.matcher, self.texts, self.wishes).shape() if is_styled else None

    def _repeated(self, shape: Shape) -> Shape:
        """An example shows one entry where the reply has many."""
        has_findings = self.job in FINDINGS_JOBS
        if shape.kind == "block":
            repeater = Repeater(self.job, has_findings, self.matcher.entry)
            return repeater.repeated(shape)
        if not (data := shape.item):
            return shape
        is_per_line = shape.kind == "json" and re.search(
            r"(?i)json ?l(?:ines)?\b|object (?:per|on each) line", self.matcher.prompt
        )
        single = {blank.slot for blank in data.blanks if blank.kind == "string"}
        has_a_list = any(blank.kind in ("list", "map") for blank in data.blanks)
        is_a_claim = self.job in ("research", "analyse") and "claim" in single and not self.is_a_lookup
        is_a_subtopic = (
            self.job == "plan" and single & {"area", "name"} and not data.slots & {"route", "lookup", "broad"}
        )
        if (
            data.kind == "object"
            and self.job != "route"
            and (is_per_line or ((is_a_claim or is_a_subtopic) and not has_a_list))
        ):
            data = Shape("list", item=self.matcher.entry(data))
        return Shape("json_lines" if is_per_line and data.kind == "list" else shape.kind, item=data)


def _is_the_query(placed: Placed) -> bool:
    if "LOOKUP" in placed.keys:
        return "whether" not in placed.keys and placed.text.count("?") < 2
    scores = placed.scored.subjects
    return sum(each["input"] > each["none"] for each in scores) * 3 > len(scores) * 2
