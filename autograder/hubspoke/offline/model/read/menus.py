"""A router's options, where each has a line that explains it: "LOOKUP = wants one fact"."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from hubspoke.offline.model.decisions import likeliest
from hubspoke.offline.model.read.names import FAMILIES, cell_slot, name_scores
from hubspoke.offline.model.read.orders import MOST_SENTENCES, Orders, style_in
from hubspoke.offline.model.read.passage import Placed

ENTRY = re.compile(
    r"""(?:[-*\u2022] +)?[*"'`(]*(?P<word>[\w-]+(?: [\w-]+)?)[*"'`]* *"""
    r"""(?P<mark>:| [-\u2013\u2014]|=>?|->|\u2192|\)| \(|(?<=^\w)\.) *"""
    r"""(?P<gloss>[^<>{}\n]*\w \w[^<>{}\n]*)"""
)
NUMBERED = re.compile(r"\w+ [\dA-E]")  # "Class 1"
PHRASES = re.compile(r"(?<=: )[\w -]+(?: [/|] [\w -]+)+(?=\.?$)")
NAMED_AFTER = re.compile(r"(\w+(?: [\w-]+){1,15}) \(([\w-]{2,})\)")
NAMED_BEFORE = re.compile(r"""([\w-]+)["'`]? \(([^()]*\w \w[^()]*)\)""")
PICTURED = re.compile("([\u00d7\u25a0-\u27bf\U0001f300-\U0001faff])([ -~]{6,})")
KIND_OF_QUERY = re.compile(r"\ban? (?=(\w+))(\w+ (?:question|topic|query|subject|lookup))")
ALTERNATIVES = re.compile(r"(?:(\w+), (?:an? )?)?(\w+), (?:an? )?(\w+),? or (?:an? )?(\w+)")
EQUATION = re.compile(r"[A-Z]+ = ")
COUNTER = re.compile(r"(?i)\b(?:number|digit|letter)\b(?! of)")
HEADING = re.compile(r"(?i)role|output|input|task|format|goal|objective|context|rules?|style|notes?|example")
ANSWERED = re.compile(r"(?i)\b(?:true|false|yes|bool\w*)\b")


def menu_apart(texts: Sequence[Orders]) -> tuple[dict[str, str], Sequence[Orders]]:
    """The first menu, and the texts without its lines, which would otherwise pass for a layout."""
    wants_a_word = bool(style_in(["word"], texts))
    for text in texts:
        menu, lines = _menu_in(text, wants_a_word)
        if menu:
            rest = replace(text, sentences=[placed for placed in text.sentences if placed not in lines])
            return menu, [rest if each is text else each for each in texts]
    return {}, texts


def _menu_in(text: Orders, wants_a_word: bool) -> tuple[dict[str, str], list[Placed]]:
    """Each option with its gloss, and the sentences that they take up."""
    rows: list[list[Placed]] = []
    for placed in text.passage.sentences[:MOST_SENTENCES]:  # one that explains an option may look pasted
        rows += [[]] if placed.scored.setting.opens_line or not rows or EQUATION.match(placed.text) else []
        rows[-1].append(placed)
    entries = [(_entry(row), row) for row in rows]
    for mark, run in groupby(entries, lambda pair: pair[0] and pair[0]["mark"]):
        alike = [(entry, row) for entry, row in run if entry]
        menu = {entry["word"]: entry["gloss"] for entry, _ in alike}
        is_a_menu = mark != "." or any(COUNTER.search(placed.text) for placed in text.own)  # or else rules
        if mark and len(menu) > 1 and is_a_menu and _offers_routes(menu, wants_a_word):
            is_numbered = all(map(NUMBERED.fullmatch, menu))
            options = {word[-1] if is_numbered else word: gloss for word, gloss in menu.items()}
            return options, [placed for _, row in alike for placed in row]
    menus = (menu for placed in text.own for menu in _menus_within(placed.text, bool(text.eagerness)))
    return next((menu for menu in menus if _offers_routes(menu, False)), {}), []


def _menus_within(sentence: str, is_eager: bool) -> Iterator[dict[str, str]]:
    """As "one fact / a broad topic", or "one fact (small) or a broad topic (large)"."""
    phrases = re.split(" [/|] ", found[0]) if (found := PHRASES.search(sentence)) else []
    if any(" " in phrase for phrase in phrases):
        yield dict(zip(phrases, phrases, strict=True))
    yield {word: gloss for gloss, word in NAMED_AFTER.findall(sentence)}
    yield dict(PICTURED.findall(sentence))
    if is_eager:  # ordinary sentences look like these too
        yield dict(NAMED_BEFORE.findall(sentence))
        yield dict(KIND_OF_QUERY.findall(sentence))
        yield from (dict.fromkeys(filter(None, listed), "") for listed in ALTERNATIVES.findall(sentence))


def _entry(row: list[Placed]) -> re.Match[str] | None:
    if {"TOPIC", "LOOKUP"} & set(row[0].keys[:3]):
        return None
    entry = ENTRY.fullmatch(" ".join(placed.text for placed in row))
    is_a_field = entry and (
        ANSWERED.search(entry["gloss"])
        or HEADING.fullmatch(entry["word"])
        or (
            cell_slot(entry["word"]) in ("route", "reason", "topic", "query")
            and not NUMBERED.fullmatch(entry["word"])
        )
    )
    return None if is_a_field else entry


def _offers_routes(menu: dict[str, str], wants_a_word: bool) -> bool:
    scores = (name_scores("option", word, gloss) for word, gloss in menu.items())
    meanings = [likeliest(each) for each in scores]
    routes = [meaning for meaning in meanings if meaning in FAMILIES["route"]]
    is_whole = "broad" in routes and len(set(routes)) > 1
    if wants_a_word:
        return len(routes) * 2 >= len(menu) or all(map(str.isupper, menu))
    return is_whole and len(routes) >= len(menu) - (len(menu) > 3)
