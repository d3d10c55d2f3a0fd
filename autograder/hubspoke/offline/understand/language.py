"""Noticing that a prompt is not in English."""

import re
from functools import lru_cache

from hubspoke.offline.text.data import vocabulary
from hubspoke.offline.understand.passage import Passage

ENGLISH = frozenset(vocabulary("languages")["english"])
OTHER = frozenset(vocabulary("languages")["other"])
OTHER_SCRIPT = re.compile(r"[\u0370-\u1dff\u2e80-\ud7ff]")


@lru_cache(maxsize=1024)
def is_foreign(passage: Passage) -> bool:
    words = [word for clause in passage.instructions for word in clause.words]
    english = sum(word in ENGLISH for word in words)
    other = len(OTHER.intersection(words)) + len(OTHER_SCRIPT.findall("".join(words))) // 3
    understood = any(clause.commands for clause in passage.instructions) and english > 0
    return other > english * (2 if understood else 1) and other >= 2
