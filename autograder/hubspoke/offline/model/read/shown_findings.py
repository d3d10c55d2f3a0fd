"""Where a text shows a finding's template, or a made-up finding that is to be imitated."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from hubspoke.offline.model.forms.finding import ADDRESS, NAMES, SPEAKS_OF_A_SOURCE, finding_in
from hubspoke.offline.model.forms.shape import Shape
from hubspoke.offline.model.read.passage import Passage, Placed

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
LEAD_UP = 80


class Shown(NamedTuple):
    shape: Shape
    start: int
    end: int


@lru_cache(maxsize=1024)
def findings_shown(passage: Passage) -> list[Shown]:
    """One with an address is a real finding, unless it is introduced as an example."""
    text, found = passage.text, list[Shown]()
    for placed, window in islice(_windows(passage), MOST_SENTENCES) if passage.place != "result" else ():
        if "URL" in placed.keys[:2] and not placed.scored.setting.opens_line:
            continue
        for shape, first, last in _shown_in(window, len(placed.text), placed.scored.setting.opens_line):
            start, end = placed.start + first, placed.start + last
            is_an_example = passage.place == "system" or LIKE_THIS.search(
                text, max(start - LEAD_UP, 0), start
            )
            if (not found or start >= found[-1].end) and (
                is_an_example or not ADDRESS.search(text, start, end)
            ):
                found.append(Shown(shape, start, end))
    return found


def _windows(passage: Passage) -> Iterator[tuple[Placed, str]]:
    """Each sentence with what follows it, short of the next name or fact, which differs between requests."""
    ends, end = {}, len(passage.text)
    for placed in reversed(passage.sentences):
        ends[placed] = end
        end = placed.start if placed.sentence.things or placed.said else end
    for placed in passage.sentences:
        if PASTED.isdisjoint(placed.keys):
            window = passage.text[placed.start : min(ends[placed], placed.start + LONGEST)]
            yield from [(placed, window)] * bool(SPEAKS_OF_A_SOURCE.search(window))


@lru_cache(maxsize=4096)
def _shown_in(window: str, length: int, opens_a_line: bool) -> list[Shown]:
    """On a line of its own, after a colon or in quotes, or with separators anywhere in a sentence."""
    set_off = {each.end() for each in SETS_OFF.finditer(window, 0, length)} | ({0} if opens_a_line else set())
    starts = sorted({*set_off, *(each.start() for each in BEFORE_A_SEPARATOR.finditer(window, 0, length))})
    templates = ((start, finding_in(window[start:], start in set_off)) for start in starts)
    return [Shown(found[0], start, start + found[1]) for start, found in templates if found]
