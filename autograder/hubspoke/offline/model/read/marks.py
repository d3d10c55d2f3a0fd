"""The punctuation of a list, where a prompt tells it in words: "start each line with a +"."""

import re
from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from hubspoke.offline.library.data import data_beside
from hubspoke.offline.model.classifier import Scores, head
from hubspoke.offline.model.decisions import SURE, Decider, among
from hubspoke.offline.model.read import features

NAMED: dict[str, dict[str, str]] = data_beside(__file__, "marks")
BY_NAME = NAMED["single"] | NAMED["paired"]
NAME = "|".join(sorted(BY_NAME, key=len, reverse=True))
# Each way to write a mark. Of two that overlap, the earlier counts.
WRITTEN = {
    kind: re.compile(pattern)
    for kind, pattern in {
        "quoted": r"""(?<![\w"'`])["'`\u201c\u2018]([^"'`\u201c\u201d\u2019]{1,18})["'`\u201d\u2019](?!\w)""",
        "rule": r"(?<!\S)([-=#*<]{2,} ?[A-Z][A-Z_ ]+[-=#*>]{2,})",
        "pair": r"(?<!\w)(\*\*\w[\w ]{0,12}\*\*|[\[{]{1,2}\w[\w ]{0,20}[\]}]{1,2}"
        r"|[(<]<?(?:like \w+|url|URL|name)>?[)>])",
        "counter": r"(?<![^\s(])(\([1aAi]\)|[1aAiI][.)])(?![\w.])",
        "name": rf"(?i)\b((?:{NAME})(?:e?s)?)\b",
        "capitals": r"(?<!\w)(?!(?:URL|MUST|JSON|\w+LY)\b(?!:))"
        r"([A-Z][A-Z_]+(?: [A-Z]{2,}){0,3}:?|\\[a-z]+)(?!\w)",
        "symbol": r"""(?<![^\s(])((?:- )?\[ \]|[^\w\s"'`(),.]{1,5}|,)(?=[\s),.]|$)""",
    }.items()
}
PAIR = re.compile(r"([^\w\s]+)[\w .]*?([^\w\s.]+)")
NAMES_ONE = re.compile(rf"(?i)(?:{NAME})(?:e?s)?")
LISTS_PARTS = re.compile(r"(?i)\bthen\b.*\b(?:url|link)\b")  # a sign that is named there is seldom idle
DOUBLED = re.compile(r"(?i)\b(?:two|double) $")
SEPARATING = ("between", "within")
WRAPPING = ("around", "tail")
SPACED = {",": ", ", ";": "; ", ":": ": "}


class Candidate(NamedTuple):
    kind: str
    start: int
    end: int


class Mark(NamedTuple):
    use: str  # before, between, within, around, tail, opens or closes
    text: str
    sentence: str
    at: int
    is_sure: bool

    @property
    def spaced(self) -> str:
        """A separator as people type it."""
        bare = self.text.strip()
        if self.use != "within" and re.fullmatch(r"([-=*_])\1{2,}", bare):
            return f"\n{bare}\n"
        return SPACED.get(bare, f" {bare} ") if bare else self.text


def candidates(sentence: str) -> Iterator[Candidate]:
    taken: set[int] = set()
    for kind, pattern in WRITTEN.items():
        for found in pattern.finditer(sentence):
            if not (kind == "capitals" and sentence.isupper()) and taken.isdisjoint(
                places := range(*found.span())
            ):
                taken.update(places)
                yield Candidate(kind, *found.span(1))


def features_of(sentence: str, candidate: Candidate) -> list[str]:
    kind, start, end = candidate
    typed = sentence[start:end]
    return features.of_mark(sentence[:start], typed, sentence[end:], f"{kind} {_form_of(_meant(typed))}")


def _meant(typed: str) -> str:
    names = (typed.lower().removesuffix(ending) for ending in ("", "s", "es"))
    return next((BY_NAME[name] for name in names if name in BY_NAME), typed.replace("\\t", "\t"))


def _form_of(mark: str) -> str:
    return (
        "pair"
        if PAIR.fullmatch(mark) and re.search(r"\w", mark)
        else "word"
        if re.search(r"\w", mark)
        else "sign"
    )


@lru_cache(maxsize=4096)
def _scored(sentence: str) -> list[tuple[Candidate, Scores]]:
    found = []
    for candidate in sorted(candidates(sentence), key=lambda each: each.start):
        scores = head("mark").scores(features_of(sentence, candidate))
        typed = sentence[candidate.start : candidate.end]
        scores["none"] -= SURE * bool(candidate.kind == "name" and LISTS_PARTS.search(sentence))
        ruled_out: tuple[str, ...] = SEPARATING if _form_of(_meant(typed)) == "pair" else WRAPPING
        ruled_out += ("before",) * (candidate.kind == "pair")
        uses = ("before", "none") if typed.lower().startswith("bullet") else scores
        found.append((candidate, among(scores, (use for use in uses if use not in ruled_out))))
    return found


@dataclass(frozen=True)
class Marks:
    found: tuple[Mark, ...]

    @staticmethod
    def of(sentences: Sequence[str], decider: Decider) -> "Marks":
        found = []
        for sentence in sentences:
            for (_, start, end), scores in _scored(sentence):
                typed = sentence[start:end]
                use = decider.choose(
                    "mark", scores, f"{typed}, in: {sentence}", (sentence[:start][-30:], typed), "none"
                )
                if use != "none":
                    text = _meant(typed) * (
                        1 + bool(DOUBLED.search(sentence, 0, start) and use in SEPARATING)
                    )
                    mark = Mark(use, text, sentence, end - 1, scores[use] - scores["none"] >= SURE)
                    found.append((not NAMES_ONE.fullmatch(typed), mark))
        # In "a pipe (|)" and "a bullet, like this: •", the sign itself says more than its name.
        shown = [mark for is_shown, mark in found if is_shown]
        return Marks(
            tuple(
                mark
                for is_shown, mark in found
                if is_shown
                or not any(
                    other.use == mark.use
                    and not (other.sentence == mark.sentence and other.at < mark.at - 20)
                    for other in shown
                )
            )
        )

    def without(self, words: Container[str]) -> "Marks":
        return Marks(tuple(mark for mark in self.found if mark.text not in words))

    def every(self, use: str) -> list[Mark]:
        return [mark for mark in self.found if mark.use == use]

    def first(self, use: str) -> str:
        return next((mark.text for mark in self._surest_first(use)), "")

    def separator(self, *uses: str) -> str:
        return next((mark.spaced for use in uses for mark in self._surest_first(use)), "")

    def _surest_first(self, use: str) -> list[Mark]:
        return sorted(self.every(use), key=lambda mark: not mark.is_sure)

    def pair(self, use: str) -> tuple[str, str]:
        pair = PAIR.fullmatch(self.first(use))
        return (pair[1], pair[2]) if pair else ("", "")
