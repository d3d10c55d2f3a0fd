"""Finding the patterns for the reply that a text shows. A head proposes, and the grammar parses."""

import re
from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from heapq import nlargest
from itertools import pairwise
from typing import NamedTuple

from hubspoke.offline.model.decisions import SURE, Decider
from hubspoke.offline.model.forms.layout import COLUMNS, QUOTED_LABEL, TUPLE
from hubspoke.offline.model.forms.notation import definitions_in, shape_of_data
from hubspoke.offline.model.forms.shape import Shape
from hubspoke.offline.model.read.names import grammar_of
from hubspoke.offline.model.read.passage import HINTED, Passage, Placed, favoured
from hubspoke.offline.model.read.shown_findings import findings_shown

# A generic type, a quoted bullet or heading, a tuple, a header, fenced YAML, a source in brackets, nested
# or blank XML, or a footnote.
CERTAIN = re.compile(
    r"(?m)\b(?:[Ll]ist|Array|[Dd]ict|Record)[<\[](?=[\w{])"
    r"""|(?<=['"`])[-*] \w[^'"`\n]{0,40}(?=['"`])"""
    rf"|{TUPLE.pattern}|{COLUMNS.pattern}|{QUOTED_LABEL.pattern}|(?<=```yaml\n)\S|"
    r"[(\[](?i:source|src|ref|url|link): (?!https?://\w)[^()\[\]\n]{2,40}[)\]]"
    r"""|<\w+(?: \w+="(?:\.\.\.|\u2026)")+ ?/>|<\w+>[\d.]+ ?- ?[\d.]+</"""
    r"""|(?<!>)<\w+(?:>(?=<\w+(?: ?/?>| \w+=))| \w+="(?i:url|\.\.\.)")"""
    r"""|(?:(?<=['"`])|(?<=like )|(?<=as in )|(?<=Style: )|(?<=e\.g\.\s))"""
    r"""[A-Z][a-z]+ 1(?:[:.]| -)(?= \w|['"`])"""
    r"|^(?:BEGIN|START|END)[_ A-Z]*$|^\w+:(?=\n +- \w+: \"?[a-z<.][^\n]{0,30}\n)|(?<=<example>\n)[\[{]"
    r"|(?<=['\"`])#+ <?\w|(?<![^\s'\"`])\[\^?[1nN]\]:? <?(?:\w+ ){0,2}(?i:url|http|source|title)"
)
QUERY = frozenset({"TOPIC", "LOOKUP"})
ONLY_MARKS = frozenset([*'[]{",()', "1", "NUMBER"])  # as in a footnote's [1]
EMPTY_PAIR = re.compile(r"<(\w+)></\1>")
GOES_INSIDE = re.compile(r"JSON|\b(?:its own|in|inside|between|within) $")
# A line, or a label over a list, with the address of a real page.
PASTED = re.compile(r"(?:(?:(?![.:] [A-Z]).)*|\w+:\s+[-*] )https?://[\w.-]+/[\w/-]*-[\w/]+-\w")
NESTED = re.compile(r"""(?:(?<!format)(?<!schema)(?<!_with)(?<!emit)(?<!output)(?<!reply)["']\s*:|\},)\s*$""")
MARKED = re.compile(r"(?m)[^\w\s.'-]|^[-*]")
OPENING = re.compile(r"""<\w+ \w+=|\W*\w+\W*?[=:]|#+ """)
LABELLED = re.compile(r"(?m)(?:^|(?<=^  )|(?<=^    ))(?:- )?\w+(?: \w+)? ?[:=] (?:\S+ ){0,9}\S*[^\s.?]$")
ONLY_NAMES_SIGNS = re.compile(
    r"[:=], \w+[:=]|^(?:</|\(\w+\), |[a-z]+$|[A-Z]\w+ 2: (?:\.\.\.|<)"
    r"|\\boxed|#\w+(?:$|, #| or #)|\[\[[\w ]+\]\]$)"
)
LONGEST_OPENING = 80
LEAD_UP, LONGEST_RUN_ON = 10, 40  # characters before and after a sentence
MOST_STARTS = 120  # the likeliest. In junk, every other mark could begin a layout
LONGEST_LABEL = 5  # different tokens

Types = dict[str, tuple[str, int, int]]


class Layout(NamedTuple):
    shape: Shape
    start: int
    end: int
    is_sure: bool = True


def layouts_in(passage: Passage, orders: Sequence[Placed], gain: int, decider: Decider) -> list[Layout]:
    return LayoutFinder(passage, orders, definitions_in(passage.text), decider, gain).layouts()


@dataclass
class LayoutFinder:
    passage: Passage
    sentences: Sequence[Placed]  # its orders
    types: Types
    decider: Decider
    gain: int  # for a layout about which nothing else is known

    def layouts(self) -> list[Layout]:
        text = self.passage.text
        grammar = grammar_of({name: source for name, (source, *_) in self.types.items()})

        @cache
        def parsed(start: int) -> Layout:
            shape, end = grammar.layout_at(text, start := grammar.true_start(text, start))
            return Layout(shape, start, end)

        found = [
            Layout(Shape("json", item=shape_of_data(source, grammar.types)), start, end)
            for name, (source, start, end) in self.types.items()
            if not any(name in other for key, other in grammar.types.items() if key != name)
            and self._keys_in(start, end)
        ]
        found += (findings := [Layout(*shown) for shown in findings_shown(self.passage)])
        certain = {start for placed in self.sentences for start in _certain_starts(placed, text)}
        starts = {p.offset(at): (p, at) for p in self.sentences for at in p.scored.layouts}
        leads = {start: p.scored.layouts[at]["layout"] for start, (p, at) in starts.items()}
        undecided = sorted({*sorted(certain)[:MOST_STARTS], *nlargest(MOST_STARTS, leads, leads.__getitem__)})
        while undecided:  # each new layout makes its neighbours likelier
            known = len(found)
            for start in list(undecided):
                if is_inside(start, found, self.types) or self._is_impossible(parsed(start), findings):
                    continue
                new = (
                    parsed(start) if start in certain else self._judged(parsed(start), *starts[start], found)
                )
                if new:
                    undecided.remove(start)
                    found = [*(each for each in found if not new.start <= each.start < new.end), new]
            undecided = undecided if len(found) > known else []
        return sorted(found, key=lambda layout: layout.start)

    def _is_impossible(self, layout: Layout, findings: list[Layout]) -> bool:
        """It holds the request's input, only leads up to a finding, or has no blank and is no label."""
        text = self.passage.text
        held, shown = self._keys_in(layout.start, layout.end), text[layout.start : layout.end]
        if layout.shape.kind == "json":
            return "FACT" in held
        is_no_label = len(held) > LONGEST_LABEL and not layout.shape.blanks
        is_data = bool(held & {"FACT", "NOTE", *QUERY} or PASTED.match(text, layout.start))
        is_data |= bool(held & {"URL", "DATE"}) and "FACT" in self._keys_in(layout.start - 400, layout.start)
        leads_up = "</" not in shown and any(layout.start < each.start < layout.end for each in findings)
        is_only_a_sign = (
            not re.search(r"[\w.]", shown) and text[layout.start - 1 : layout.start] == " " and len(shown) > 2
        )
        if leads_up or is_only_a_sign or ONLY_NAMES_SIGNS.search(shown):
            return True
        lead_up = text[max(layout.start - 40, 0) : layout.start]
        is_only_a_wrapper = EMPTY_PAIR.fullmatch(shown) and GOES_INSIDE.search(lead_up)
        return is_no_label or held <= ONLY_MARKS or is_data or bool(is_only_a_wrapper)

    def _judged(self, layout: Layout, placed: Placed, at: int, found: list[Layout]) -> Layout | None:
        shown = self.passage.text[layout.start : layout.end]
        scores = favoured(placed.scored.layouts[at], self._gain(layout, not at, found))
        if self.decider.choose("layout", scores, shown, (placed.scored.key, at), "none") == "none":
            return None
        is_sure = layout.shape.kind == "json" or scores["layout"] - scores["none"] >= SURE
        return layout._replace(is_sure=is_sure)

    def _gain(self, layout: Layout, opens_a_sentence: bool, found: list[Layout]) -> int:
        """The head sees only how it opens. What it turns out to hold, and its neighbours, count too."""
        shape, start, end, _ = layout
        text, held = self.passage.text, self._keys_in(start, end)
        if shape.kind == "json":
            has_keys = any(part.name for part in shape.parts) and not held & {"AREA", *QUERY}
            is_in_other_data = NESTED.search(text, max(start - 20, 0), start) and '"<' not in text[start:end]
            return 2 * HINTED if has_keys and not is_in_other_data else max(self.gain, 0)
        shown = text[start:end]
        if ("AREA" in held and not re.search(r"</\w+>$|/>$", shown)) or self._is_own_heading(shown):
            return -2 * HINTED
        lines = [each for each in found if each.shape.kind == "line"]
        openings = (OPENING.match(text, each.start, each.start + LONGEST_OPENING) for each in lines)
        if any(opening and shown.startswith(opening[0]) for opening in openings):
            return 2 * HINTED
        gaps = (text[each.end : start] if each.end <= start else text[start : each.start] for each in lines)
        if shape.name and not held & {"URL", "DATE"} and self._adjoins_a_label(layout, lines):
            return 3 * HINTED
        most_apart = 2 if shown[0] in "<#" else 1
        if opens_a_sentence and MARKED.search(shown) and any(0 < g.count("\n") <= most_apart for g in gaps):
            return HINTED
        labels_what_follows = opens_a_sentence and not shape.blanks and text[end:].strip()
        is_only_words = " " in shown and not MARKED.search(shown)
        return self.gain - HINTED * bool(labels_what_follows or is_only_words)

    def _adjoins_a_label(self, layout: Layout, lines: list[Layout]) -> bool:
        """Labelled lines with nothing between them are one template."""
        text = self.passage.text
        rows = {text.count("\n", 0, each.start) for each in lines if LABELLED.match(text, each.start)}
        row = text.count("\n", 0, layout.start)
        return bool(LABELLED.match(text, layout.start) and rows & {row - 1, row + 1})

    def _is_own_heading(self, shown: str) -> bool:
        """Headings like the one over the topic divide the prompt, and not the reply."""
        over = (one.keys[0] for one, other in pairwise(self.passage.sentences) if QUERY & set(other.keys))
        return bool(re.fullmatch(r"#+ [\w #]+", shown)) and shown.split()[0] in over

    def _keys_in(self, start: int, end: int) -> set[str]:
        offsets, keys = self._tokens
        return set(keys[bisect_left(offsets, start) : bisect_left(offsets, end)])

    @cached_property
    def _tokens(self) -> tuple[list[int], list[str]]:
        """Where each token of the orders starts, and its key."""
        orders = [p for p in self.passage.sentences if "FACT" in p.keys or p in self.sentences]
        offsets = [p.start + token.start for p in orders for token in p.sentence.tokens[: len(p.keys)]]
        return offsets, [key for p in orders for key in p.keys]


def _certain_starts(placed: Placed, text: str) -> list[int]:
    """A pattern may run on past the end of its first sentence. A real address is data, and no pattern."""
    if "URL" in placed.keys and "://example" not in placed.text:
        return []
    first, end = max(placed.start - LEAD_UP, 0), placed.start + len(placed.text)
    starts = (first + start for start in _certain_in(text[first : end + LONGEST_RUN_ON]))
    return [
        start
        for start in starts
        if placed.start <= start < end and not (text[start] == "<" and "AREA" in placed.keys)
    ]


@lru_cache(maxsize=4096)
def _certain_in(text: str) -> list[int]:
    return [found.start() for found in CERTAIN.finditer(text)]


def is_inside(offset: int, layouts: Sequence[Layout], types: Types) -> bool:
    return any(each.start <= offset < each.end for each in layouts) or any(
        start <= offset < end for _, start, end in types.values()
    )
