"""A system prompt with a labelled part for each step, of which the turn names one: "Perform section 4"."""

import re
from collections.abc import Sequence
from itertools import pairwise

from hubspoke.offline.model.read.passage import Placed

LABEL = re.compile(
    r"(?P<lead>\W*(?:\d+[.)] )?(?:(?i:step|mode|phase|task|stage|section|command|job|action)\W+)?)"
    r"(?P<name>[A-Z][A-Z_]{3,}(?: [A-Z]{2,})*\b|(?<=# )\w[\w ]{3,30}$)"
)
LONGEST_NAMING = 12  # tokens in a sentence that only names a part


def parts_of(system: Sequence[Placed], turn: Sequence[Placed]) -> list[list[Placed]]:
    """The part that the turn names, and then those labelled like it. Empty unless it names just one."""
    families: dict[str, dict[int, str]] = {}
    for number, placed in enumerate(system):
        if placed.scored.setting.opens_line and (label := LABEL.match(placed.text)):
            families.setdefault(re.sub(r"\d+", "1", label["lead"]), {})[number] = label["name"]
    for labels in families.values():
        named = [number for number, name in labels.items() if any(_names(placed, name) for placed in turn)]
        if len(named) == 1 and len(labels) > 1:
            parts = {first: list(system[first:end]) for first, end in pairwise([*labels, len(system)])}
            return [parts.pop(named[0]), *parts.values()]
    return []


def _names(placed: Placed, name: str) -> bool:
    """In capitals, or else as all that stands after a word such as "step"."""
    if len(placed.keys) > LONGEST_NAMING:
        return False
    after_a_word = rf"(?i:\b(?:step|mode|phase|stage|section)\b[\W\d]*{name})\W*$"
    in_capitals = rf"(?<![\w'\"`]){name.upper()}\b(?!: *\S)"
    return bool(re.search(f"{after_a_word}|{in_capitals}", placed.text))
