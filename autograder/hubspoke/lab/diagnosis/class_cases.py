"""A class's own cases. Its notebook holds only what a student is shown, and hidden tests hold the keys.

They are a table. Each column has several cases of one sort, and a student's id chooses the order of the
columns and one case from each.
"""

import base64
import json
import lzma
from dataclasses import dataclass
from functools import lru_cache
from random import Random
from typing import Any, TypeVar

from hubspoke.lab.diagnosis.cases import Case
from hubspoke.lab.diagnosis.catalogue import Fix
from hubspoke.lab.diagnosis.graded import CASES, one_of_each_sort, plain_id
from hubspoke.lab.diagnosis.origins import explanation, fair_calls

VARIANTS = 4

Entry = TypeVar("Entry")


@dataclass(frozen=True)
class ClassCase:
    """As much of a case as is needed to ask about it."""

    fixes: dict[str, Fix]
    call_count: int

    @classmethod
    def of(cls, entry: dict[str, Any]) -> "ClassCase":
        return cls(
            {letter: Fix("", text, {}) for letter, text in entry["fixes"].items()}, entry["call_count"]
        )


def drawn(seed: int) -> list[list[Case]]:
    columns = [
        [*each] for each in zip(*(one_of_each_sort(f"{seed} {n}") for n in range(VARIANTS)), strict=True)
    ]
    Random(f"columns {seed}").shuffle(columns)  # or a column's place would give away its component
    return columns


def chosen(table: list[list[Entry]], student_id: object, number: int) -> Entry:
    random = Random(f"class {plain_id(student_id)!a}")
    picks = [(column, random.randrange(len(table[column]))) for column in random.sample(range(CASES), CASES)]
    column, row = picks[number - 1]
    return table[column][row]


def question(case: Case) -> dict[str, Any]:
    return {"fixes": {letter: fix.text for letter, fix in case.fixes.items()}, "call_count": case.call_count}


def key(case: Case) -> dict[str, Any]:
    """Kept whole, so that a later version of the offline model cannot change a class's answers."""
    return {
        "fixes": dict.fromkeys(case.fixes, ""),
        "call_count": case.call_count,
        "component": case.kind.component,
        "calls": fair_calls(case),
        "fix": next(letter for letter, fix in case.fixes.items() if fix.name == case.kind.fix),
        "why": explanation(case),
    }


def packed(table: list[list[dict[str, Any]]]) -> str:
    return base64.b64encode(lzma.compress(json.dumps(table).encode())).decode()


@lru_cache(maxsize=1)
def unpacked(text: str) -> list[list[dict[str, Any]]]:
    table: list[list[dict[str, Any]]] = json.loads(lzma.decompress(base64.b64decode(text)))
    return table
