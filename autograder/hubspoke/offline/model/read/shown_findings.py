"""Where a text shows a finding's template, or a made-up finding that is to be imitated."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from hubspoke.offline.model.forms.finding import ADDRESS, NAMES, finding_in
from hubspoke.offline.model.forms.shape import Shape
from hubspoke.offline.model.read.passage import Passage, Placed

SPEAKS_OF_A_SOURCE = re.compile(r"(?i)url|link|address|http")
SETS_OFF = re.compile(
    rf"""(?::|\blike|e\.g\.|\b(?:as|form)(?= (?:[A-Z]\w*:|{NAMES["claim"]}))) """
    r"""(?!['`]|"(?![\w ]+" ))|(?<= )["'`]| (?=\()"""
)
BEFORE_A_SEPARATOR = re.compile(r"(?<![^\s(])(?<![^\w,.] )\w+(?= ?(?:[|~\t]|::|;\w|[-=]>|(?i:<tab>)|\\t))")
LIKE_THIS = re.compile(
    r"(?i)\b(?:example|e\.g|like|thus|as here|manner|format|form|layout|style|this|sample"
    r"|instance|dummy|worded)\b[^.:\n]*[.:>]\s*$"
)
PASTED = frozenset({"FACT", "NOTE", "TITLE"})
LONGEST = 400  # characters
MOST_SENTENCES = 120


class Shown(NamedTuple):
    shape: Shape
    start: int
    end: int


@lru_cache(maxsize=1024)
def findings_shown(passage: Passage) -> list[Shown]:
    found: list[Shown] = []
    own = [placed for placed in passage.sentences if PASTED.isdisjoint(placed.keys)]
    for placed in own[-MOST_SENTENCES:] if passage.place != "result" else ():
        for start, is_set_off in _starts(placed, passage.text):
            is_new = not found or start >= found[-1].end
            if is_new and (template := finding_in(passage.text[start : start + LONGEST], is_set_off)):
                shown = Shown(template[0], start, start + template[1])
                found += [] if _is_pasted(shown, passage) else [shown]
    return found


def _starts(placed: Placed, text: str) -> Iterator[tuple[int, bool]]:
    """On a line of its own, after a colon or in quotes, or with separators anywhere in a sentence."""
    if SPEAKS_OF_A_SOURCE.search(text, placed.start, placed.start + LONGEST):
        set_off = {each.end() for each in SETS_OFF.finditer(placed.text)}
        set_off |= {0} if placed.scored.setting.opens_line else set()
        within = (each.start() for each in BEFORE_A_SEPARATOR.finditer(placed.text))
        yield from ((placed.start + at, at in set_off) for at in sorted({*set_off, *within}))


def _is_pasted(shown: Shown, passage: Passage) -> bool:
    """One with an address is a real finding, unless it is introduced as an example."""
    _, start, end = shown
    held = (p for p in passage.sentences if start < p.start + len(p.text) and p.start < end)
    is_an_example = passage.place == "system" or LIKE_THIS.search(passage.text, max(start - 80, 0), start)
    has_an_address = ADDRESS.search(passage.text, start, end)
    return bool(has_an_address and not is_an_example) or any(not PASTED.isdisjoint(p.keys) for p in held)
