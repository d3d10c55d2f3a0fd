"""A reply that is a list of boxes to tick."""

import re
from collections.abc import Sequence

from hubspoke.offline.model.decisions import Decider
from hubspoke.offline.model.forms.shape import Shape, block, line
from hubspoke.offline.model.read.names import option_meanings
from hubspoke.offline.model.read.orders import Orders

BOX = re.compile(r"(?m)^([-*] )?\[ \] (.+)")
TICKED = re.compile(r"([-*] )?\[x\](?! [<\w ]+>?(?: ?[-:|(]))")


def checklist_in(texts: Sequence[Orders], job: str, decider: Decider) -> Shape | None:
    """A router ticks one of the given rows, and a reviewer the subtopics that are covered."""
    for text in (text.passage.text for text in texts if "[ ]" in text.passage.text):
        if job == "route" and len(rows := BOX.findall(text)) > 1:
            meanings = option_meanings({words: words for _, words in rows}, "route", decider)
            boxes = (
                _box(bullet, meaning, words) for (bullet, words), meaning in zip(rows, meanings, strict=False)
            )
            return block(boxes)
        if job == "review" and (ticked := TICKED.search(text)):
            return block([_box(ticked[1] or "- ", "done", Shape("string", slot="area"))])
    return None


def _box(bullet: str, meaning: str, label: Shape | str) -> Shape:
    return line(f"{bullet}[", Shape("boolean", options=("x", " "), slot=meaning), "] ", label)
