"""How often each trained head is right, unsure and silently wrong."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from hubspoke.offline.model.classifier import Scores, head
from hubspoke.offline.model.decisions import Decider, among
from training.corpus import Corpus
from training.examples import Example, Examples

TEST_SET = Corpus(Path(__file__).with_name("test-set"))
# Most words and sentences are nothing in particular. Getting those right would flatter the figures.
NOTHING = {
    "number": "none",
    "word": "none",
    "layout": "none",
    "ending": "later",
    "mark": "none",
    "subject": "none",
    "sentence": "order",
    "phase": "any",
    "wish": "no",
}


class Case(NamedTuple):
    expected: str
    got: str
    is_unsure: bool
    words: str

    @property
    def is_right(self) -> bool:
        return self.expected == self.got


def cases(name: str, examples: Examples) -> list[Case]:
    found = [case for example in examples.of(name) for case in _cases(name, example)]
    return [case for case in found if not (case.is_right and case.got == NOTHING.get(name))]


def _cases(name: str, example: Example) -> Iterator[Case]:
    scores = head(name).scores(example.features)
    if name != "wish":
        yield _case(example.label, scores, example.words)
        return
    for mark in example.label.split():
        wish = mark[1:]
        yield _case(wish if mark[0] == "+" else "no", {"no": 0} | among(scores, [wish]), example.words)


def _case(expected: str, scores: Scores, words: str) -> Case:
    decider = Decider()
    decider.choose("", scores, words, "")
    (decision,) = decider.made.values()
    return Case(expected, decision.value, decision.is_unsure, words)
