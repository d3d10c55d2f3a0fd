"""The form of a reply that has no layout and no keys: a style of list, a word out of a set, or prose."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from hubspoke.offline.model.forms.shape import MARKS, Shape, block, line, rows
from hubspoke.offline.model.read.names import family_of
from hubspoke.offline.model.read.orders import Orders, style_in
from hubspoke.offline.model.read.slots import Matcher, record_of, swapped
from hubspoke.offline.model.reading import FINDINGS_JOBS

NOTATIONS = ("json", "yaml", "csv", "table")
BULLETS = {"numbered": "", "bulleted": "- ", "headings": "## ", "lines": ""}
RUN_IN = {"commas": ", ", "semicolons": "; "}
STYLES = (*NOTATIONS, *BULLETS, *RUN_IN, "word")
SEPARATED = re.compile(
    r"""(?i)(?:(?:separated?|delimited|joined)(?: \w+)? (?:by|with)|CSV with) (?:an? )?["'`]? ?"""
    r"""(pipe|semicolon|tab|slash|[|;])|(pipe|semicolon|tab|[|;])["'`]?[- ](?:separated|delimited)"""
)
PREFIXED = re.compile(
    r"""(?:(?:start|begin|prefix)\w*(?: \w+){0,3}? with |(?=["'`](?:#+|[-*]) ?["'`]))"""
    r"""(["'`])([^"'`\n]{1,12})\1"""
)
# A line told in words: "the fact, a vertical bar and its URL".
TOLD = re.compile(
    r"""(?:,|then|followed by|after) (?:an? space(?:,| and) )?(?:an? )?"""
    r"""(?:(pipe|vertical bar|tab|colon|dash|space)\b"""
    r"""|["'`]? ?(\||::|[-=]>|@) ?["'`]?)(?: character| symbol)?(?:, a space)?(?:,| and| then)+ """
)
PRODUCTS = {"urls": "url", "queries": "query", "brief": "brief"}
DEFAULT_KEYS = {
    "route": ("", ("route", "agents", "reason")),
    "plan": ("subtopics", ("name", "scope")),
    "review": ("coverage", ("subtopic", "status", "reason")),
    "synthesise": ("sections", ("title", "text", "sources")),
}


def _rest(told: str) -> list[Shape | str]:
    """What follows the entry itself in a line that is told in words."""
    parts: list[Shape | str] = []
    for mark in TOLD.finditer(told):
        name = re.split(r"[,.;]| and ", told[mark.end() :])[0]
        parts += [MARKS.get(mark[1], f" {mark[2]} "), Shape("string", " ".join(name.split()[:6]))]
    return parts


def with_separator(shape: Shape, prompt: str) -> Shape:
    """A mark that the prompt names goes between the columns of CSV, and the entries of a list in a line."""
    if not (named := SEPARATED.search(prompt)):
        return shape
    mark = MARKS[(named[1] or named[2]).lower()]
    if shape.kind == "csv":
        return replace(shape, separator=mark.strip(" "))
    for part in shape.parts if shape.kind == "block" else ():
        if part.kind == "list" and part.item and part.item.kind == "string":
            return swapped(shape, part, replace(part, separator=mark))
    return shape


@dataclass
class Styles:
    matcher: Matcher
    texts: Sequence[Orders]
    wishes: frozenset[str]
    guess: tuple[str, str] | None = None  # what had to be made up, and the words that called for it
    is_unlisted: bool = False  # it probably wants a list or a word, and none was found

    def shape(self) -> Shape:
        job, options = self.matcher.job, self.matcher.offered
        is_a_flag = job == "route" and self._says(r"bool|true\b") and not self._says("json|yaml")
        if not is_a_flag and (notation := style_in(NOTATIONS, self.texts)):
            return self._data(notation)
        has_findings = job in FINDINGS_JOBS
        style = style_in([s for s in (*RUN_IN, *BULLETS) if s != "headings" or not has_findings], self.texts)
        if not style and job in ("plan", "review"):
            is_listed = any(text.instead for text in self.texts) or bool(PREFIXED.search(self.matcher.prompt))
            style = "commas" if SEPARATED.search(self.matcher.prompt) else "lines" * is_listed
        told = next((p.text for text in self.texts for p in text.sentences if TOLD.search(p.text)), "")
        style = style or "lines" * bool(told and job != "route")
        family = family_of(options, record_of(job)["options"]) if len(options) > 1 else ""
        choice, is_a_word = Shape("string", options=tuple(options)), bool(style_in(["word"], self.texts))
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
            return block([line(BULLETS.get(style, ""), Shape("string", slot="area"), ": ", choice)])
        lines = []
        is_marked = not all(option.islower() for option in options)  # plain words abound in a plan's guidance
        may_choose = job in ("review", "verify") or (job == "plan" and is_marked)
        if (
            options
            and not (is_a_flag and len(options) == 1)
            and (is_a_word or job == "route" or (family and may_choose))
        ):
            self._guess("one word out of a set", r"\bor\b", when=len(options) == 1 and job == "route")
            lines.append(line(choice))
        elif job == "route" or (is_a_word and job in ("review", "verify") and not style):
            lines.append(line(self._unlisted_word()))
        is_followed_by_a_list = job != "route" and bool(
            style or (lines and not is_a_word and job != "verify")
        )
        if lines and style_in(["reason"], self.texts):
            lines.append(line(Shape("string", slot="reason")))
        if is_followed_by_a_list:
            lines += self._entries(style or "lines", told)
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

    def _entries(self, style: str, told: str) -> list[Shape]:
        slot = next((slot for wish, slot in PRODUCTS.items() if wish in self.wishes), "")
        slot = slot or ("claim" if self.matcher.job in FINDINGS_JOBS else "area")
        if style in RUN_IN:
            return [line(Shape("list", item=Shape("string", slot=slot), slot=slot, separator=RUN_IN[style]))]
        number: list[Shape | str] = [Shape("integer", slot="id"), ". "] if style == "numbered" else []
        prefix = PREFIXED.search(self.matcher.prompt)
        opening = f"{prefix[2].rstrip()} " if prefix and not number else BULLETS[style]
        is_linked = slot == "claim" and self._says(r"markdown link|\w+\]\((?:url|link|http)")
        link: list[Shape | str] = [" [", Shape("string", slot="name"), "](", Shape("string", slot="url"), ")"]
        entry = line(*number, opening, Shape("string", slot=slot), *(link if is_linked else _rest(told)))
        return [entry, line(Shape("string", slot="scope"))] if style == "headings" else [entry]

    def _data(self, notation: str) -> Shape:
        job, is_a_list = self.matcher.job, self._says("array|list")
        name, keys = DEFAULT_KEYS.get(job, ("findings", ("claim", "source", "date")))
        fields = tuple(Shape("any", key) for key in keys)
        if notation in ("csv", "table"):
            self._guess("a table with columns of its own choosing", notation)
            return rows("csv" if notation == "csv" else "table", fields)
        is_a_map = self._says(r"mapping|maps\b|keyed") and job != "route"
        if is_a_list and not is_a_map and not self._says("objects|dicts"):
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
        return Shape("yaml" if notation == "yaml" else "json", item=data)
