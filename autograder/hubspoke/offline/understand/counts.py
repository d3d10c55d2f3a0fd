"""How many things a request asks for."""

from collections.abc import Iterable
from dataclasses import dataclass

from hubspoke.offline.text.phrases import outermost
from hubspoke.offline.understand.clause import Clause

NOUN_REACH = 7
MOST = 10_000
MOST_PARTS = 200


@dataclass(frozen=True)
class Count:
    least: int = 0
    most: int = MOST

    def __and__(self, other: "Count") -> "Count":
        """The first one wins where they cannot both hold."""
        both = Count(max(self.least, other.least), min(self.most, other.most))
        return both if both.least <= both.most else self


def count_in(clauses: Iterable[Clause], things: str, *, implied: bool = False) -> Count:
    """`things` is "parts" or "claims". With `implied`, a bound that names no noun counts them too."""
    count = Count()
    for clause in clauses:
        if not clause.numbers or (
            "conditional" in clause.cues and "otherwise" not in clause.words and "not" not in clause.words[:4]
        ):
            continue
        for hit in outermost([hit for hit in clause.hits if hit.meaning.startswith("count.")]):
            nouns = [
                noun.meaning[7:]
                for noun in clause.hits
                if noun.meaning.startswith("counts.") and hit.start < noun.start < hit.end + NOUN_REACH
            ]
            bound = hit.meaning[6:]
            beside = [
                n
                for n in clause.hits
                if n.meaning.startswith("counts.") and hit.start < n.start <= hit.end + 1
            ]
            if implied and bound != "exact" and not beside and nouns[:1] == ["other"]:
                nouns = []  # "at least 5 different causes, as JSON" counts causes
            if things in nouns[:1] or (
                not nouns and bound != "exact" and (implied or f"counts.{things}" in clause.cues)
            ):
                numbers = [number for place, number in clause.numbers.items() if hit.start <= place < hit.end]
                least, most = min(numbers), max(numbers)
                count &= Count(
                    0 if bound == "most" else min(least, MOST_PARTS), MOST if bound == "least" else most
                )
    return count
