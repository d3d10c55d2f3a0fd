"""Finding the patterns for the reply that a text shows. A head proposes, and the grammar parses."""

import re
from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import pairwise
from typing import NamedTuple

from hubspoke.offline.model.decisions import SURE, Decider
from hubspoke.offline.model.forms.layout import TUPLE
from hubspoke.offline.model.forms.notation import definitions_in, shape_of_data
from hubspoke.offline.model.forms.shape import Shape
from hubspoke.offline.model.read.names import grammar_of
from hubspoke.offline.model.read.passage import HINTED, Passage, Placed, favoured

# A generic type, a line that ends in an address which is only for show, a quoted bullet, or a tuple.
CERTAIN = re.compile(
    r"(?m)\b(?:[Ll]ist|Array|[Dd]ict|Record)[<\[](?=[\w{])|^(?=.*://example)[^\s{<\[].{9,200} (?:\W+ )https?://example\.\w+\S*$"
    r"""|(?<=['"`])[-*] \w[^'"`\n]{0,40}(?=['"`])"""
    rf"|{TUPLE.pattern}"
)
QUERY = frozenset({"TOPIC", "LOOKUP"})
ONLY_MARKS = frozenset([*'[]{",', "1", "NUMBER"])  # as in a footnote's [1]
NESTED = re.compile(r"""(?:(?<!format)(?<!schema)["']\s*:|\},)\s*$""")
MARKED = re.compile(r"(?m)[^\w\s.'-]|^[-*]")
OPENING = re.compile(r"""<\w+ \w+=|\W*\w+\W*?[=:]|#+ """)
LONGEST_OPENING = 80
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
        certain = {match.start() for match in CERTAIN.finditer(text) if self._keys_in(*match.span())}
        starts = {p.offset(at): (p, at) for p in self.sentences for at in p.scored.layouts}
        undecided = sorted({*certain, *starts})
        while undecided:  # each new layout makes its neighbours likelier
            known = len(found)
            for start in list(undecided):
                if is_inside(start, found, self.types) or self._is_impossible(parsed(start)):
                    continue
                new = (
                    parsed(start) if start in certain else self._judged(parsed(start), *starts[start], found)
                )
                if new:
                    undecided.remove(start)
                    found = [*(each for each in found if not new.start <= each.start < new.end), new]
            undecided = undecided if len(found) > known else []
        return sorted(found, key=lambda layout: layout.start)

    def _is_impossible(self, layout: Layout) -> bool:
        """It holds the request's input, or it has no blank and is no label either."""
        held = self._keys_in(layout.start, layout.end)
        if layout.shape.kind == "json":
            return "FACT" in held
        is_no_label = len(held) > LONGEST_LABEL and not layout.shape.blanks
        closes = self.passage.text.startswith("</", layout.start)
        return closes or is_no_label or held <= ONLY_MARKS or bool(held & {"FACT", "NOTE", *QUERY})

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
            is_in_other_data = NESTED.search(text, max(start - 20, 0), start)
            return 2 * HINTED if has_keys and not is_in_other_data else max(self.gain, 0)
        shown = text[start:end]
        if ("AREA" in held and not re.search(r"</\w+>$|/>$", shown)) or self._is_own_heading(shown):
            return -2 * HINTED
        lines = [each for each in found if each.shape.kind == "line"]
        openings = (OPENING.match(text, each.start, each.start + LONGEST_OPENING) for each in lines)
        if any(opening and shown.startswith(opening[0]) for opening in openings):
            return 2 * HINTED
        gaps = (text[each.end : start] if each.end <= start else text[start : each.start] for each in lines)
        most_apart = 2 if shown[0] in "<#" else 1
        if opens_a_sentence and MARKED.search(shown) and any(0 < g.count("\n") <= most_apart for g in gaps):
            return HINTED
        labels_what_follows = opens_a_sentence and not shape.blanks and text[end:].strip()
        return self.gain - HINTED * bool(labels_what_follows)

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


def is_inside(offset: int, layouts: Sequence[Layout], types: Types) -> bool:
    return any(each.start <= offset < each.end for each in layouts) or any(
        start <= offset < end for _, start, end in types.values()
    )
