"""The vocabulary, ready for matching."""

import re
from collections.abc import Sequence
from functools import lru_cache

from hubspoke.offline.text.data import vocabulary
from hubspoke.offline.text.phrases import phrases_of
from hubspoke.offline.text.words import stems, words

PLACEHOLDER = re.compile(r"\{\w+\}")
SENTENCE_END = re.compile(r"[.:] ")


def _fixed_runs(template: str) -> list[str]:
    runs = (max(PLACEHOLDER.split(sentence), key=len) for sentence in SENTENCE_END.split(template))
    return [run for run in runs if len(run.split()) >= 3]


# The advice in "unclear" and "foreign" is an example request, which has to be read as one.
STOCK = {
    f"said.{key}": _fixed_runs(template.partition("A request that works")[0])
    for key, template in vocabulary("replies").items()
}
CUES = phrases_of({**vocabulary("cues"), **STOCK})
CUE_WORDS = frozenset(words(" ".join(phrase for listed in vocabulary("cues").values() for phrase in listed)))
FIELDS = phrases_of(vocabulary("fields"))
OPTIONS = {family: phrases_of(table) for family, table in vocabulary("options").items()}


def say(key: str, **values: str) -> str:
    return str(vocabulary("replies")[key]).format(**values)


@lru_cache(maxsize=4096)
def cues_in(text: str) -> frozenset[str]:
    return frozenset(hit.meaning for hit in CUES.every(stems(text)))


@lru_cache(maxsize=4096)
def option_meaning(family: str, option: str) -> str | None:
    """What a word such as "well_covered" means among the statuses, efforts, agents or source kinds."""
    return next(iter(OPTIONS[family].meanings(option)), None)


def family_of(options: Sequence[object]) -> str:
    """Whether a set of words names statuses, efforts, agents or kinds of source, if any of these."""
    fits = {
        family: {option_meaning(family, str(option)) for option in options} - {None} for family in OPTIONS
    }
    best = max(fits, key=lambda family: len(fits[family]))
    return best if len(fits[best]) >= min(2, len(options)) else ""
