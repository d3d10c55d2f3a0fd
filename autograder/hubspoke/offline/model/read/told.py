"""A finding's layout, where a prompt tells it in words: "the fact, a dash, and its URL on the next line"."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from hubspoke.offline.model.forms.finding import NAMES, WORDS, slot_of_label
from hubspoke.offline.model.forms.shape import Shape, line
from hubspoke.offline.model.read.marks import PAIR, SEPARATING, WRAPPING, Mark

NOT_A_PART = r"(?<!for every )(?<!for each )(?<!of each )"
PARTS = "|".join(
    rf"(?P<{slot}>{NOT_A_PART}\b(?i:(?:{pattern}){plural})\b(?![:=-]| to a line))"
    for slot, pattern in NAMES.items()
    for plural in ["s?" * (slot == "claim")]  # "URLs" are a list of their own
)
TOLD = re.compile(
    r"""(?P<label>(?<![\w"'`])["'`]\w[\w ]{0,24}[:=]? ?["'`](?!\w)|(?<=the word )[A-Z]\w*"""
    r"|(?<=[\w,:] )\w+[:=](?=,| and | line| followed)"
    r"|(?<=[a-z,:] |.\()[A-Z]\w*[:=](?=[ ,.)]|$)|(?<=[:=], )\w+[:=])"
    r"|(?P<below>(?i:\b(?:next|following|second|third|another|new) line(?! for)|on the next"
    r"|below|beneath|underneath|under it|line (?:under|after)|then (?:a|one) (?:\w+: )?line)\b)"
    rf"|(?P<indented>indented)|{PARTS}|(?P<clause>,|;| then\b| and\b| followed by\b)"
)
NAMES_A_URL = re.compile(rf"(?i){NAMES['url']}|{WORDS['labels']['url']}")
BRACKETED = re.compile(r"(?i)[\[<](?:url|link|date)[\]>]")
EACH_ON_A_LINE = re.compile(r"each \w+ on a new line")
IN_ORDER = re.compile(r"(?i)\b(?:then|followed by|end(?:s|ing)?|last|first|after|same line|begin\w*)\b")
SAME_LINE = re.compile(r"(?i)\b(?:same|single|on one|a) line(?! (?:start|begin|with|below))|one per line")
SEVERAL_LINES = re.compile(r"(?i)\b(?:two|three|\w[:=]|key=value) (?:\w+ )?lines\b")


class Told(NamedTuple):
    kind: str  # a slot, "label", "below", or the use of a mark
    text: str
    clause: int
    at: int


@dataclass
class Part:
    slot: str
    at: int
    label: str = ""
    before: str = ""
    pair: tuple[str, str] = ("", "")
    is_below: bool = False
    is_indented: bool = False

    def pieces(self, joint: str) -> list[Shape | str]:
        opening = "".join(f"{each} " for each in (self.before, self.label) if each).replace("= ", "=")
        left, right = self.pair
        return [
            joint + "  " * self.is_indented + opening + left,
            Shape("string", self.slot, slot=self.slot),
            right,
        ]


def finding_told(sentences: Sequence[str], marks: tuple[Mark, ...]) -> Shape | None:
    """Nothing, if they only say that a finding has a URL, and not where."""
    return _finding_told(tuple(filter(NAMES_A_URL.search, sentences)), marks)


@lru_cache(maxsize=1024)
def _finding_told(sentences: tuple[str, ...], marks: tuple[Mark, ...]) -> Shape | None:
    readings = [(_parts(list(_told(text, marks))), text) for text in sentences]
    arranged = [(parts, text) for parts, text in readings if _is_arranged(parts, text, marks)]
    if not arranged:
        return None
    parts, text = max(arranged, key=lambda reading: len(reading[0]))
    if all(part.slot != "claim" for part in parts):
        parts.insert(0, Part("claim", -1))
    _divide_into_lines(parts, text)
    labels = {part.label.strip(": ") for part in parts}
    signs = [
        m
        for m in marks
        if m.use in SEPARATING and "\n" not in m.spaced and m.text.strip(": ") not in labels - {""}
    ]
    pieces = parts[0].pieces("")
    for previous, part in pairwise(parts):
        own = [mark for mark in signs if mark.sentence == text and previous.at < mark.at < part.at]
        own.sort(key=lambda mark: mark.text != " ")  # "a space, a bar and a space" is a bar
        between = own or ([] if part.pair[0] or part.before or part.label else signs[:1])
        pieces += part.pieces("\n" if part.is_below else between[-1].spaced if between else " ")
    return line(*pieces)


def _divide_into_lines(parts: list[Part], sentence: str) -> None:
    """Labelled parts have a line each unless it says otherwise, and so have all if it counts the lines."""
    are_labelled = sum(bool(part.label) for part in parts) > 1 and not SAME_LINE.search(sentence)
    are_counted = SEVERAL_LINES.search(sentence) and not any(part.is_below for part in parts)
    for part in parts:
        part.is_below |= bool(are_counted or (are_labelled and part.label))
        part.label = part.label or f"{part.slot}=" * ("key=value" in sentence)


def _told(sentence: str, marks: Sequence[Mark]) -> Iterator[Told]:
    within_one = EACH_ON_A_LINE.sub(lambda found: " " * len(found[0]), sentence)
    found = [(one.start(), one.lastgroup or "", one[0].strip("\"'` ")) for one in TOLD.finditer(within_one)]
    labels = {text for _, kind, text in found if kind == "label"}
    found += [(each.end(), "tail", each[0]) for each in BRACKETED.finditer(sentence)]
    found += [(m.at, m.use, m.text) for m in marks if m.sentence == sentence and m.text.strip() not in labels]
    clause = 0
    for at, kind, text in sorted(found):
        clause += kind == "clause" or text.startswith("then ")
        if kind != "clause":
            yield Told(kind, text, clause, at)


def _parts(told: list[Told]) -> list[Part]:
    """What is said of a part stands in its clause, or else leads up to it."""
    parts = {each: Part(each.kind, each.at) for each in told if each.kind in NAMES}
    for label in (each for each in told if each.kind == "label"):
        end = min((each.at for each in told if each.kind == "label" and each.at > label.at), default=None)
        owner = _owner(label, parts, end)
        if label.text.islower() and label.text[-1] not in ":=" and label.text not in WORDS["connectives"]:
            continue
        named = slot_of_label(label.text)
        if not (named or owner) and label.text[-1] not in ":=":
            continue  # a quoted word, such as what to write for no date
        if not owner or owner.label or (named and named != owner.slot and owner.at < label.at):
            owner = parts[label] = Part(named or "text", label.at)
        owner.label = label.text
    for each in told:
        if each.kind in WRAPPING and (pair := PAIR.fullmatch(each.text)):
            earlier = [part for part in parts.values() if part.at < each.at]
            if owner := max(earlier, key=lambda part: part.at, default=None) or _owner(each, parts):
                owner.pair = pair[1], pair[2]
        elif each.kind in ("below", "indented") and (owner := _owner(each, parts)):
            owner.is_below, owner.is_indented = True, owner.is_indented or each.kind == "indented"
        elif each.kind == "before" and not re.search(r"\w", each.text) and (owner := _owner(each, parts)):
            opens_the_entry = owner.slot != "claim" and all(
                p.at > each.at and p.slot != "claim" for p in parts.values()
            )
            owner.before = "" if opens_the_entry else each.text.strip()
    # A part that is named twice stands where something is said of it, or else where it is named last.
    ranked = sorted(
        parts.values(), key=lambda p: (bool(p.label or p.before or p.pair[0] or p.is_below), p.at)
    )
    return sorted({part.slot: part for part in ranked}.values(), key=lambda part: part.at)


def _owner(said: Told, parts: dict[Told, Part], end: int | None = None) -> Part | None:
    near = [each for each in parts if end is None or each.at < end]
    near = [each for each in near if each.clause == said.clause] or [e for e in near if e.at > said.at]
    later = [each for each in near if each.at > said.at and said.kind != "before"]
    nearest = min if later or said.kind == "before" else max
    return parts[nearest(later or near, key=lambda each: each.at)] if near else None


def _is_arranged(parts: list[Part], sentence: str, marks: Sequence[Mark]) -> bool:
    has_a_separator = len(parts) > 1 and any(mark.use in SEPARATING for mark in marks)
    is_marked = any(part.label or part.pair[0] or part.is_below or part.before for part in parts)
    has_a_url = any(part.slot == "url" for part in parts)
    return has_a_url and bool(
        is_marked or has_a_separator or IN_ORDER.search(sentence) or SEVERAL_LINES.search(sentence)
    )
