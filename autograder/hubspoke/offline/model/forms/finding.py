"""A template for one finding, read by its blanks: all that is not the fact, its URL or its date is fixed."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import chain, pairwise
from typing import NamedTuple

from hubspoke.offline.library.data import data_beside
from hubspoke.offline.model.forms.shape import COUNTER, Shape, line

WORDS = data_beside(__file__, "finding")
NAMES: dict[str, str] = WORDS["names"]
ARTICLES = r"(?:(?:the|its|an?|one|full|bare|raw|short|key|main|single)[ _-])*"
NAME = "|".join(rf"(?P<{slot}>{ARTICLES}(?:{pattern}))" for slot, pattern in NAMES.items())
WHOLE_NAME = re.compile(rf"(?i)[<{{]?(?:{NAME})(?: (?:of|in|as) .*| only)?[>}}]?")
FIRST_NAME, LAST_NAME = re.compile(rf"(?i)(?:{NAME})\b"), re.compile(rf"(?i)\b(?:{NAME})$")
LABEL = re.compile("(?i)" + "|".join(rf"(?P<{s}>{NAMES[s]}|{more})" for s, more in WORDS["labels"].items()))
WORD = r"(?!https?:|___|\d{4}-\d|YYYY-|URL\b(?! of)|DATE\b)\w(?:[\w%-]|['\u2019.](?=\w)|,(?=\d))*"
NEXT_WORD = rf"(?: |, (?=[a-z ]{{25}}.*http)(?!on the))(?![A-Z]\w* ?[:=]|\w+=){WORD}"
CELL = re.compile(
    r"(?P<fixed>(?i:<tab>)|\\t|\[/\w+\]|\[[ x]\]|\[[A-Z]+(?:\|[A-Z]+)+\]"
    r"|[\[\u3010][A-Z]\w*[\]\u3011](?= ?[\w.<]))"
    r"|(?P<id>\b[1N](?=[.)] ))"
    rf"|(?P<label>(?:[A-Z]+(?: [A-Z]+)*|{WORD}(?: (?:(?![A-Z]{{2}}){WORD}|URL)){{0,3}})"
    r"(?= ?(?::(?!//|: (?!url|date))|=(?!>))))"
    r"|(?P<url>https?://(?:[\w./%#-]*[\w/])?(?:\.\.\.|\u2026)?)|(?P<date>(?:\d{4}|YYYY)-\w\w(?:-\w\w)?)"
    r"|(?P<blank><\w[\w ,'-]*>|\{\w[\w ,'-]*\}|\.\.\.?|\u2026|___+)"
    rf"|(?P<words>(?i:{ARTICLES}(?:source )?)(?:URL(?! of)|DATE)|{WORD}(?:{NEXT_WORD})*)"
)
ALTERNATIVES = re.compile(r"(?<=[A-Z])(?:\|[A-Z]+)+(?=\])")  # of "[HIGH|LOW]", the first will do
SPEAKS_OF_A_SOURCE = re.compile(r"(?i)url|link|address|http")
ADDRESS = re.compile(r"https?://\w")
SEPARATOR = re.compile(r"(?i)[|~\t]|::|;;|--|[-=]>|//|<tab>|\\t|^;$")
SOFT = re.compile(r"""[ ,:"'`]*""")
# JSON, XML, a link, a table or a label with a gloss, which other grammars read.
DATA = re.compile(r"""["']:|</|<\w+ \w+=|\]\(|\(\{|: \(|:["']|\w" \(|^\||^\W*[\[{(]\W*["']""")
CLOSING = re.compile(r"""(?m)(?:\[/\w+\]|["']?[)\]}>\u3011]|\*\*)+(?:;|\.$)?""")
GOES_ON = re.compile(r"""[ ,;]*(?:[^\w\s.,;"'`(]|\w+ ?[:=])| \(\w+\)""")
AN_ORDER = re.compile(
    r"(?i)(?:and|or|then|with|before|after|followed|on the \w+ line|"
    r"always|include|give|cite|add|list|provide|return|write|state)\b"
)
LONGEST_NAME = 5  # words


class Blank(NamedTuple):
    slot: str
    start: int
    end: int
    is_plain: bool = False  # it could be part of an ordinary sentence
    is_named: bool = True


@lru_cache(maxsize=4096)
def finding_in(text: str, is_set_off: bool = True) -> tuple[Shape, int] | None:
    """The template with which this text opens, and its length. Within a sentence it needs separators."""
    blanks = _Scanner(text, is_set_off).blanks() if SPEAKS_OF_A_SOURCE.search(text) else []
    parts = [blank for blank in blanks if blank.slot != "id"]
    slots = [blank.slot for blank in parts]
    is_a_source = text.startswith("(") and (
        (slots == ["url", "date"] and "\n" not in text[: parts[-1].end])
        or (slots == ["url"] and "//" in text[:9])
    )
    if not (is_a_source or (_is_whole(slots) and (slots[0], text[0]) != ("claim", "("))):
        return None
    end = parts[-1].end + text.count('"', 0, parts[-1].end) % 2
    closing = CLOSING.match(text, end)
    end = closing.end() if closing and re.search(r"[(\[{<*\u3010]", text[:end]) else end
    end -= text[end - 2 : end] in (").", "].") and not text[0].isdecimal()  # more likely the sentence's own
    gaps = [text[one.end : other.start] for one, other in pairwise(parts)]
    is_a_template = (is_a_source or _is_no_sentence(text, parts, gaps)) and not DATA.search(text[:end])
    if not is_a_template or GOES_ON.match(text, end) or not (is_set_off or all(map(SEPARATOR.search, gaps))):
        return None
    return line(*_filled(text[:end], [blank for blank in blanks if blank.end <= end])), end


def template_of(notation: str) -> Shape:
    text = WORDS["notations"][notation]
    return line(*_filled(text, [Blank(each[1], *each.span()) for each in re.finditer(r"<(\w+)>", text)]))


def slot_of_label(label: str) -> str:
    return _slot_in(LABEL.fullmatch(label.strip("[]\u3010\u3011*:= ").removesuffix("_n").rstrip("1 ")))


@dataclass
class _Scanner:
    text: str
    is_set_off: bool
    found: list[Blank] = field(default_factory=list)
    label: str = ""  # of the blank to come

    @property
    def slots(self) -> list[str]:
        return [blank.slot for blank in self.found if blank.slot != "id"]

    def blanks(self) -> list[Blank]:
        """As far as the template goes."""
        end = 0
        for cell, following in pairwise(chain(CELL.finditer(self.text), [None])):
            if not cell or self._ends_at(end, cell.start()) or not self._takes(cell, following):
                break
            end = cell.end()
        return self.found

    def _ends_at(self, start: int, end: int) -> bool:
        """At a blank line, a full stop other than a fact's own, or a quotation mark with no partner."""
        gap = self.text[start:end]
        stops = (
            re.match(r"[)\]]*[.?!](?:\s|$)", gap)
            and self.slots
            and (self.slots[-1:] != ["claim"] or _is_whole(self.slots))
        )
        is_quoted = re.search(r"""^["'`]| ["'`]""", gap) and not re.search(r"""["']""", self.text[:start])
        is_a_new_line = "\n\n" in gap or ("\n" in gap and self.label)
        return bool(start and (is_a_new_line or stops or (is_quoted and "(" not in gap and not self.label)))

    def _takes(self, cell: re.Match[str], following: re.Match[str] | None) -> bool:
        kind, words = cell.lastgroup, cell[0]
        if kind == "label" and not self._is_a_blank(words, following):
            self.label = words
            self.found += [Blank("id", cell.end() - 1, cell.end())] * words.endswith(("1", " N"))
            return not self._only_leads_in(words)
        if kind == "id":
            self.found.append(Blank("id", *cell.span()))
        elif kind == "fixed" or (kind == "words" and following and self._is_fixed(cell, following)):
            self.label = words if words[0] in "[\u3010" and "|" not in words else self.label
        elif (blank := self._blank(cell)) and blank.slot not in self.slots:
            self.found.append(blank)
            self.label = ""
            return blank.end >= cell.end() - 1
        else:
            return False
        return True

    def _only_leads_in(self, label: str) -> bool:
        is_of_a_sentence = label[0].islower() and not self.slots and not slot_of_label(label)
        return is_of_a_sentence or any(word in WORDS["lead_ins"] for word in label.lower().split())

    def _is_a_blank(self, label: str, value: re.Match[str] | None) -> bool:
        """In "fact: URL", both are to be filled in."""
        is_a_claim = label.islower() and slot_of_label(label) == "claim" and "claim" not in self.slots
        return bool(is_a_claim and value and _slot_in(WHOLE_NAME.fullmatch(value[0])) == "url")

    def _is_fixed(self, cell: re.Match[str], following: re.Match[str]) -> bool:
        """Words that lead up to a blank, a tag such as REC, or the name of a function."""
        gap, words = self.text[cell.end() : following.start()], cell[0].split()
        if gap.strip() in ("", "<") and words[-1].lower() in WORDS["connectives"]:
            return len(words) <= LONGEST_NAME and not AN_ORDER.match(cell[0])
        if self.slots or self.label or _slot_in(WHOLE_NAME.fullmatch(cell[0])) not in ("", "claim"):
            return False
        later = (_slot_in(WHOLE_NAME.fullmatch(each[0])) for each in CELL.finditer(self.text, cell.end()))
        is_a_call = gap.strip() in ("('", '("') or (gap == "(" and following.lastgroup == "label")
        return is_a_call or (cell[0].isupper() and bool(SEPARATOR.search(gap)) and "claim" in later)

    def _blank(self, cell: re.Match[str]) -> Blank | None:
        kind, words, (start, end) = cell.lastgroup or "", cell[0], cell.span()
        if (
            kind in NAMES
            or AN_ORDER.match(words)
            or words.isdecimal()
            or (len(words) == 1 and not self.label)
        ):
            return Blank(kind, start, end) if kind in NAMES else None
        is_plain = kind != "blank" and not self.label and (words.endswith("URL") or not words.isupper())
        is_made_up = bool(ADDRESS.search(self.text.partition("\n\n")[0]))
        if slot := _slot_in(WHOLE_NAME.fullmatch(words)) or slot_of_label(self.label):
            # Beside plain words, the angle brackets of "claim <url>" are to be written too.
            keeps = (
                slot == "url"
                and self.text.count("<") == 1
                and words[0] == "<"
                and self.text[start - 1] == " "
            )
            keeps &= bool(self.found) and self.found[-1].is_plain and self.found[-1].end == start - 1
            start, end = start + keeps, end - keeps
            return Blank(slot, start, end, is_plain)
        if not (self.slots or self.is_set_off):  # the sentence runs into its first blank
            return Blank(slot, start, end, is_plain) if (slot := _slot_in(LAST_NAME.search(words))) else None
        if (
            self.slots and (not is_made_up or "claim" in self.slots) and (named := FIRST_NAME.match(words))
        ):  # or on from its last
            return Blank(_slot_in(named), start, start + named.end(), is_plain)
        is_a_fact = is_made_up or len(words.split()) <= LONGEST_NAME
        return Blank("claim", start, end, is_plain, is_named=is_made_up) if is_a_fact else None


def _slot_in(found: re.Match[str] | None) -> str:
    return found.lastgroup or "" if found else ""


def _is_whole(slots: list[str]) -> bool:
    return {"claim", "url"} <= set(slots)


def _filled(text: str, blanks: list[Blank]) -> Iterator[Shape | str]:
    position = 0
    for slot, start, end, *_ in blanks:
        yield ALTERNATIVES.sub("", re.sub(r"(?i) ?(?:<tab>|\\t) ?", "\t", text[position:start]))
        yield COUNTER if slot == "id" else Shape("string", slot, slot=slot)
        position = end + (slot == "claim" and text.startswith(".", end))  # a fact has its own full stop
    yield text[position:]


def _is_no_sentence(text: str, parts: list[Blank], gaps: list[str]) -> bool:
    """ "The fact, its URL" only lists the parts, and so do bullets that are all alike."""
    shown, are_named = text[: parts[-1].end], all(part.is_named for part in parts)
    if "\n" in shown and not ADDRESS.search(shown) and not re.match(r"\w+ 1:", shown):
        openings = {re.sub(r"\w.*", "", row) for row in shown.split("\n")}
        return len(openings) > 1 and are_named and not re.search(r"\w *[:=]", shown)
    if any(map(SEPARATOR.search, gaps)):
        return not SOFT.fullmatch(gaps[0])
    if all(part.is_plain for part in parts) and re.search(
        r"[A-Za-z]", text[: parts[0].start] + "".join(gaps)
    ):
        return are_named
    if not all(part.is_named or not part.is_plain for part in parts) and not re.search(
        r"[-\u2013\u2014]", gaps[0]
    ):
        return False
    is_shouted = not any(part.is_plain and text[part.start : part.end] != "URL" for part in parts)
    return is_shouted or not all(map(SOFT.fullmatch, gaps))
