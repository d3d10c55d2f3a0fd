"""The form of a reply that has no layout and no keys: a style of list, a word out of a set, or prose."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from hubspoke.offline.model.forms.finding import NAMES, template_of
from hubspoke.offline.model.forms.shape import COUNTER, Shape, block, line, rows, written_as
from hubspoke.offline.model.read.features import phrasing
from hubspoke.offline.model.read.marks import Marks
from hubspoke.offline.model.read.names import YES_OR_NO, cell_slot, family_of, flag_meaning
from hubspoke.offline.model.read.orders import Orders, style_in
from hubspoke.offline.model.read.slots import RATHER_THAN, Matcher, record_of, swapped
from hubspoke.offline.model.read.told import finding_told
from hubspoke.offline.model.reading import FINDINGS_JOBS

NOTATIONS = ("json", "yaml", "csv", "table")
BULLETS = {"numbered": "", "bulleted": "- ", "headings": "## ", "lines": ""}
RUN_IN = {"commas": ", ", "semicolons": "; "}
STYLES = (*NOTATIONS, *BULLETS, *RUN_IN, "word")
COUNTED = re.compile(r"(\(?)([1aAiI])([.)]) ?")
# What stands round the name of a part, after the mark before it.
TOLD = re.compile(r"^(?:\W|character|symbol|sign|a space|and\b|then\b)*|(?:[,.;]| and | then ).*")
LAST = r"(?:last|final) (?:line|word)|end (?:with|your)|finish with"
MARKDOWN_LINK = r"markdown(?:[- ]style)? (?:hyper)?link"
LINKED_FACT = rf"(?:fact|finding|claim) (?:is the \w+ text of |as )?a {MARKDOWN_LINK}"
FOOTNOTES = r"footnote|citation number|numbered (?:citation|reference)"
TABLE_COLUMNS = re.compile(r"(?s)[Cc]olumns: \w[\w ]* \| |\btable\b.*\b[Cc]olumns: ")
PYTHON = re.compile(r"(?i)python (?:list|dict|tuple|literal)|literal_eval")
OF_CSV = ("csv", "header", "column", "row")
NAMED_NOTATION = re.compile(r"\bRIS\b|(?i:\b(?:bibtex|ini)\b)")
DECORATED = r"(?<![^\s\"'`])(\[+|#|/|--|@){}(\]*)(?!\w)"
MAPS_A_PART = re.compile(
    rf"(?i)\b(?:mapping (?:each|every)|key (?:is|=) (?:the|an?)(?: \w+)?) "
    rf"(?:(?P<url>{NAMES['url']})|{NAMES['claim']})\b"
    r"(?P<rest>.*)"
)
CHANCE = re.compile(r"(?i)\b(?:probability|likelihood)\b[^.]* that ([^.:]*)")
PRODUCTS = {"urls": "url", "queries": "query", "brief": "brief"}
MAPPING = re.compile(  # the keys are the subtopics themselves
    r"(?i)\b(?:mapping|maps|keyed|as (?:the )?keys?|keys? (?:is|are) (?:\w+ ){0,2}(?:name|subtopic|area)s?)\b"
    r"(?!\W+(?:and )?[a-z_]+(?:,| and))"
)
DEFAULT_KEYS = {
    "route": ("", ("route", "agents", "reason")),
    "plan": ("subtopics", ("name", "scope")),
    "review": ("coverage", ("subtopic", "status", "reason")),
    "synthesise": ("sections", ("title", "text", "sources")),
}

Styled = Callable[[], Shape | None]  # the list or the data that a prompt asks for in words


def notation_in(texts: Sequence[Orders]) -> str:
    turn = "\n".join(placed.text for placed in texts[0].own)
    if _names(texts, "toml"):
        return "toml"
    if _names(texts, "tsv"):  # with no header, it is only lines with tabs in them
        return "csv" if _names(texts[:2], "header") else ""
    notation = style_in(NOTATIONS, texts)
    if notation == "csv" and style_in(["commas"], texts) and not any(_names(texts, w) for w in OF_CSV):
        return ""  # "comma separated" alone asks for one line
    if not notation:
        return "json" if PYTHON.search(turn) else "table" if TABLE_COLUMNS.search(turn) else ""
    is_only_the_systems = notation in ("csv", "table") and not style_in(NOTATIONS, texts[:1])
    return "" if is_only_the_systems and style_in([*BULLETS, "word"], texts[:1]) else notation


def _names(texts: Sequence[Orders], word: str) -> bool:
    return any(word in phrasing(placed.keys) for text in texts for placed in text.own if word in placed.keys)


def punctuated(shape: Shape, marks: Marks) -> Shape:
    """Marks told in words apply to a layout too: between columns, in a list, and round it all."""
    if shape.kind == "csv" and (mark := marks.separator("within", "between")) and len(mark.strip(" ")) == 1:
        return replace(shape, separator=mark.strip(" "))
    if shape.kind != "block":
        return shape
    mark = marks.separator("between")
    listed = next((part for part in shape.parts if part.kind == "list" and part.item), None)
    if mark and listed and listed.item and (listed.item.kind == "string" or "\n" in mark):
        shape = swapped(shape, listed, replace(listed, separator=mark))
    written = "".join(part.name for part in shape.parts if part.kind == "literal")
    first, last = (
        [line(mark)] if mark.partition(":")[0] not in written else []
        for mark in map(marks.first, ("opens", "closes"))
    )
    return replace(shape, fields=(*first, *shape.fields, *last))


@dataclass
class Styles:
    matcher: Matcher
    texts: Sequence[Orders]
    wishes: frozenset[str]
    marks: Marks
    guess: tuple[str, str] | None = None  # what had to be made up, and the words that called for it
    is_unlisted: bool = False  # it probably wants a list or a word, and none was found

    def shape(self) -> Shape:
        job, options = self.matcher.job, self.matcher.offered
        is_a_flag = job == "route" and self._says(r"bool|true\b") and not self._says("json|yaml")
        if not is_a_flag and (notation := notation_in(self.texts)):
            return self._data(notation)
        # Where words are offered, it is the user's query that speaks of a probability.
        if (
            job == "route"
            and all(map(str.isdecimal, options))
            and (chance := CHANCE.search(self.matcher.prompt))
        ):
            meaning = flag_meaning(
                "", RATHER_THAN.split(chance[1])[0], ("lookup", "broad"), self.matcher.decider
            )
            return block([line(Shape("number", slot=meaning))])
        has_findings = job in FINDINGS_JOBS
        if job == "research" and self._says(FOOTNOTES):
            return block([line("[", Shape("string", slot="footnote"), "] ", Shape("string", slot="url"))])
        style = style_in([s for s in (*RUN_IN, *BULLETS) if s != "headings" or not has_findings], self.texts)
        if not style and job in ("plan", "review"):
            style = "lines" * bool(self.marks.found or any(text.instead for text in self.texts))
        style = style or "lines" * bool(job != "route" and any(map(self.marks.first, ("before", "within"))))
        style = style or "lines" * bool(self.finding)
        family = family_of(options, record_of(job)["options"]) if len(options) > 1 else ""
        choice, is_a_word = Shape("string", options=tuple(options)), bool(style_in(["word"], self.texts))
        is_a_word |= (
            not style
            and bool(options)
            and all(word.lower() in YES_OR_NO for word in options)
            and not self._says("list|name|which")
        )
        if family == "agent" and job == "route" and (style or not is_a_word):
            return block(
                [
                    line(
                        Shape(
                            "list",
                            "agents",
                            item=Shape("string"),
                            separator=RUN_IN.get(style or "commas", "\n"),
                        )
                    )
                ]
            )
        if (
            family == "status"
            and job == "review"
            and (style or not is_a_word)
            and sum(map(bool, (style, len(options) > 2, style_in(["each"], self.texts)))) > 1
        ):
            shown = re.search(
                rf"\w( ?(?:[-=]>|::|[|=]) ?)<?(?:{'|'.join(map(re.escape, options))})\b", self.matcher.prompt
            )
            within = shown[1] if shown else self.marks.separator("within") or ": "
            return block([line(*self._opening(style), Shape("string", slot="area"), within, choice)])
        lines = []
        is_marked = not all(option.islower() for option in options)  # plain words abound in a plan's guidance
        may_choose = job in ("review", "verify") or (job == "plan" and is_marked)
        if (
            options
            and not (len(options) == 1 and (is_a_flag or "".join(options).isdecimal()))
            and not (len(options) == 1 and job == "plan")
            and (is_a_word or job == "route" or (family and may_choose))
        ):
            self._guess("one word out of a set", r"\bor\b", when=len(options) == 1 and job == "route")
            left, right = self._round(list(options))
            lines.append(line(left, choice, right))
        elif job == "route" or (is_a_word and job in ("review", "verify") and not style):
            lines.append(line(self._unlisted_word()))
        is_followed_by_a_list = job != "route" and bool(
            style or (lines and not is_a_word and job != "verify")
        )
        if lines and style_in(["reason"], self.texts):
            comes_last = any(mark.text in options for mark in self.marks.every("closes"))
            lines.insert(0 if comes_last or self._says(LAST) else 1, line(Shape("string", slot="reason")))
        if is_followed_by_a_list:
            lines += self.entries(style or "lines")
        self.is_unlisted |= not lines and job in ("plan", "review")
        return block(lines) if lines else Shape("prose")

    def _says(self, pattern: str) -> bool:
        return bool(re.search(rf"(?i)\b(?:{pattern})", self.matcher.prompt))

    def _guess(self, what: str, pattern: str, when: bool = True) -> None:
        sentences = self.matcher.prompt.split("\n")
        if when:
            self.guess = (
                what,
                next((s for s in sentences if re.search(pattern, s, re.IGNORECASE)), sentences[0]),
            )

    def _unlisted_word(self) -> Shape:
        self.is_unlisted = True
        if self._says(r"bool|true\b"):
            return Shape(
                "string", options=("true", "false") if "true" in self.matcher.prompt else ("True", "False")
            )
        if self._says("number|digit|integer|how many|score|scale"):
            return Shape("integer", "count" if self._says("how many|number of") else "score")
        if self._says(r"yes\b"):
            return Shape("string", options=("yes", "no"))
        self._guess("a word of its own choosing", r"\bor\b|word")
        return Shape("string", "route" if self.matcher.job == "route" else "status")

    def entries(self, style: str) -> list[Shape]:
        slot = next((slot for wish, slot in PRODUCTS.items() if wish in self.wishes), "")
        slot = slot or ("claim" if self.matcher.job in FINDINGS_JOBS else "area")
        if slot == "claim" and self.finding:
            return [line(*self.opened(self.finding, style).fields, "\n" * self._says("paragraph"))]
        between, rest = self.marks.separator("between") or RUN_IN.get(style, ""), self._rest(slot)
        if between.strip() and not rest and "\n" not in between and (slot != "claim" or style in RUN_IN):
            return [line(Shape("list", item=Shape("string", slot=slot), slot=slot, separator=between))]
        left, right = self.marks.pair("around")
        entry = line(*self._opening(style), left, Shape("string", slot=slot), right, *rest)
        return [entry, line(Shape("string", slot="scope"))] if style == "headings" else [entry]

    @cached_property
    def finding(self) -> Shape | None:
        """Its layout, where that is told in words or has a name."""
        if self.matcher.job not in FINDINGS_JOBS:
            return None
        if named := NAMED_NOTATION.search(self.matcher.prompt):
            return template_of(named[0].lower())
        claim, url = (Shape("string", slot=slot) for slot in ("claim", "url"))
        if self._says(LINKED_FACT):
            return line("[", claim, "](", url, ")")
        if self._says(MARKDOWN_LINK):
            return line(claim, " [", Shape("string", slot="name"), "](", url, ")")
        told = (
            finding_told([p.text for p in text.own if "URL" not in p.keys], text.marks.found)
            for text in self.texts
        )
        return next(filter(None, told), None)

    def opened(self, row: Shape, style: str) -> Shape:
        """With the number or the bullet that is asked for, unless it has one."""
        fixed = "".join(part.name for part in row.fields if part.kind == "literal")
        is_bare = row.fields[0].kind == "string" or row.fields[0].name in ("[", "(", '"')
        mark = self.marks.first("before").strip()
        return line(*self._opening(style), *row.fields) if is_bare and not (mark and mark in fixed) else row

    def _opening(self, style: str) -> list[Shape | str]:
        mark = self.marks.first("before") or "1." * (style == "numbered")
        if counter := COUNTED.fullmatch(mark):
            return [counter[1], replace(COUNTER, name=counter[2]), f"{counter[3]} "]
        return [f"{mark.rstrip()} " if mark else BULLETS.get(style, "")]

    def _rest(self, slot: str) -> list[Shape | str]:
        """What follows the entry itself: "its name, a colon and one line of scope"."""
        usual = Shape("string", slot="url" if slot == "claim" else "scope")
        parts: list[Shape | str] = []
        for mark in (mark for mark in self.marks.every("within") if "\n" not in mark.spaced):
            name = " ".join(TOLD.sub("", mark.sentence[mark.at + 1 :]).split()[:6])
            is_named = name and cell_slot(name) not in ("sample", "value", slot)
            parts += [mark.spaced, Shape("string", name) if is_named else usual]
        left, right = self.marks.pair("tail") if not self.marks.first("tail").isupper() else ("", "")
        return [*parts, f" {left}", usual, right] if left else parts

    def _round(self, options: Sequence[str]) -> tuple[str, str]:
        """The signs that belong to a word to choose: "#quick", "[FACT]", or a box that it is to go in."""
        found = (re.search(DECORATED.format(re.escape(word)), self.matcher.prompt) for word in options)
        signs = {each.groups() if each else () for each in found}
        signs = {each for each in signs if each[:1] == ("[[",)} or signs  # these are never mere emphasis
        if "\\boxed{" in self.matcher.prompt:
            return "\\boxed{", "}"
        own = signs.pop() if len(signs) == 1 else ()
        return (own[0], own[1]) if own else ("**", "**") if self._says("in bold") else ("", "")

    def _data(self, notation: str) -> Shape:
        job, is_a_list = self.matcher.job, self._says(r"array|list|\w+\[\]")
        name, keys = DEFAULT_KEYS.get(job, ("findings", ("claim", "source", "date")))
        fields = tuple(Shape("any", key) for key in keys)
        if notation in ("csv", "table"):
            self._guess("a table with columns of its own choosing", notation)
            return rows("csv" if notation == "csv" else "table", fields)
        is_a_map = bool(MAPPING.search(self.matcher.prompt)) and job != "route"
        if job in FINDINGS_JOBS and (mapped := MAPS_A_PART.search(self.matcher.prompt)):
            held = Shape("string", slot="claim" if mapped["url"] else "url")
            has_many = re.search(r"list|array|\[\]|(?:fact|claim|finding)s", mapped["rest"])
            held = Shape("list", item=held, slot=held.slot) if has_many else held
            data = Shape("map", item=held, slot="url" if mapped["url"] else "claim")
        elif is_a_list and not is_a_map and not self._says("objects|dicts"):
            product = next(
                (wish for wish in PRODUCTS if wish in self.wishes), "agents" if job == "route" else ""
            )
            data = Shape("list", product, item=Shape("string"))
        elif is_a_map:
            value = "summary" if job in FINDINGS_JOBS else "status" if self.matcher.offered else "reason"
            data = Shape("map", item=Shape("string", value))
        else:
            self._guess(f"{notation.upper()} with keys of its own choosing", notation)
            listed = Shape("list", name, item=Shape("object", fields=fields))
            data = listed if is_a_list else Shape("object", fields=(listed,) if name else fields)
        return written_as(notation, data)
