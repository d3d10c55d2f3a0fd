"""One text of a request: its instructions, its quoted material and the forms that it states."""

import re
from dataclasses import dataclass
from functools import cached_property, lru_cache

from hubspoke.offline.forms.examples import HoldsData
from hubspoke.offline.forms.notation import bracketed
from hubspoke.offline.forms.shape import Form
from hubspoke.offline.forms.stated import examples_in, forms_in
from hubspoke.offline.library import Library
from hubspoke.offline.topic import Area, Fact
from hubspoke.offline.understand.clause import Clause
from hubspoke.offline.understand.layout import URL, Placed, clauses_of_line, place, replaced

LONGEST_WORDING = 20_000  # characters, less findings. Past that, a form is looked for only at either end
UNESCAPED = {"\\n": "\n", '\\"': '"', "\r\n": "\n"}  # findings are often relayed inside JSON


@dataclass(frozen=True, eq=False)
class Passage:
    text: str
    placed: tuple[Placed, ...]
    examples: tuple[Form, ...]

    @cached_property
    def instructions(self) -> tuple[Clause, ...]:
        """Quoted findings are material, however much they sound like orders."""
        return tuple(
            part.clause
            for part in self.placed
            if not part.clause.is_material
            and not (part.within == "quoted" or (part.is_item and part.within in ("material", "example")))
        )

    @cached_property
    def cues(self) -> frozenset[str]:
        return frozenset().union(*(clause.cues for clause in self.instructions))

    @property
    def facts(self) -> list[Fact]:
        """In order, and as often as each is quoted."""
        return [fact for part in self.placed for fact in part.clause.facts]

    @property
    def areas(self) -> list[Area]:
        """Each area that it names, in order, whatever it says of it."""
        return list(
            dict.fromkeys(mention.named.area for part in self.placed for mention in part.clause.mentions)
        )

    @cached_property
    def urls(self) -> frozenset[str]:
        return frozenset(URL.findall(self.text))

    @cached_property
    def wording(self) -> str:
        """The text as typed, less examples and the lines that quote the library."""
        quoted = {
            part.clause.text[:40] for part in self.placed if part.clause.is_material or part.clause.scopes
        }
        text = _without(self.text, self.examples)
        # "SUBTOPIC: Solar power" is data, though it looks like the template "SUBTOPIC: name".
        values = {
            p.clause.text
            for p in self.placed
            if p.label and not p.is_label and (p.clause.mentions or p.clause.topics)
        }
        text = "\n".join(line for line in text.split("\n") if not _is_a_value(line, values))
        if not quoted:
            return text
        text = URL.sub(lambda url: "\0" if "example" in url[0] else "", text)
        for opening in quoted:
            text = text.replace(opening, "\0")
        kept, position = [], 0
        for start, end in bracketed(text):
            if "\0" in text[start:end]:
                kept.append(text[position:start])
                position = end
        text = "".join([*kept, text[position:]])
        return "\n".join(_less_quotations(line) if "\0" in line else line for line in text.split("\n"))

    @cached_property
    def forms(self) -> tuple[Form, ...]:
        return forms_in(_ends(self.wording, LONGEST_WORDING), list(self.examples))


@lru_cache(maxsize=1024)
def passage_of(text: str, library: Library) -> Passage:
    text = replaced(text, UNESCAPED)
    examples = tuple(examples_in(text, _data_test(library)))
    return Passage(text, place(_without(text, examples), library), examples)


@lru_cache(maxsize=1024)
def material_of(text: str, library: Library) -> Passage:
    """For tool results and earlier replies, which state no form."""
    text = replaced(text, UNESCAPED)
    return Passage(text, place(text, library), ())


def _is_a_value(line: str, values: set[str]) -> bool:
    label, _, value = line.partition(": ")
    return label.isupper() and (value.strip() in values or value[:4].isdecimal())


def _less_quotations(line: str) -> str:
    """Instructions may stand before or after the findings on one line. A short remnant is a citation."""
    before, after = line.partition("\0")[0], re.sub(r"^[^.<]*\.?", "", line.rpartition("\0")[2])
    return " ".join(
        part for part in (before, after) if len(part.split()) > 4 or "<" in part or " or " in part
    )


def _ends(text: str, most: int) -> str:
    return text if len(text) <= most else f"{text[: most // 2]}\n{text[-most // 2 :]}"


def _data_test(library: Library) -> HoldsData:
    def holds_data(span: str) -> bool:
        clauses = (
            clause for line in span.split("\n") for clause, _ in clauses_of_line(line, library) if clause
        )
        return any(
            c.facts or c.said or c.topics or c.lookups or any(m.scope != "example" for m in c.mentions)
            for c in clauses
        )

    return holds_data


def _without(text: str, examples: tuple[Form, ...]) -> str:
    for form in examples:
        for source in [form.source] if form.source in text else form.source.split("\n"):
            text = text.replace(source, " ") if source.strip() else text
    return text
