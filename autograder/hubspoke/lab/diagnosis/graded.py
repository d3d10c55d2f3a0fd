"""The cases that a student is marked on. They follow from the student's id, and from nothing else.

A class has its own, as a table. Each column has several cases of one sort, and a student's id chooses the
order of the columns and one case from each. The notebook holds only what a student is shown, and hidden
tests hold the keys.
"""

import base64
import json
import lzma
import unicodedata
from functools import lru_cache
from random import Random
from typing import Any, TypeVar

from hubspoke.lab.diagnosis.answers import explanation, fair_calls
from hubspoke.lab.diagnosis.cases import Case, draw_case
from hubspoke.lab.diagnosis.catalogue import COMPONENTS, KINDS, TRAPS

CASES = len(COMPONENTS) + 1
NO_ID = 'Set `STUDENT_ID = "your id"` above and run that cell, then run this one again.'
VARIANTS = 4  # cases in each column of a class's table

Entry = TypeVar("Entry")


def plain_id(student_id: object) -> str:
    """Case and surrounding spaces do not count. It is empty for anything that is not an id."""
    if isinstance(student_id, bool) or not isinstance(student_id, str | int):
        return ""
    return unicodedata.normalize("NFKC", str(student_id)).strip().casefold()


def graded_case(student_id: object, number: int) -> Case:
    if number not in range(1, CASES + 1):
        raise ValueError(f"The graded cases are numbered 1 to {CASES}, so there is no case {number!r}.")
    return _cases(plain_id(student_id))[number - 1]


def one_of_each_sort(seed: str) -> list[Case]:
    """One of the exam's traps, and one case for each component."""
    cases = [draw_case(f"{seed} trap", TRAPS)]
    for component in COMPONENTS:
        kinds = [k for k in KINDS.values() if k.component == component and k is not cases[0].kind]
        cases.append(draw_case(f"{seed} {component}", kinds))
    return cases


@lru_cache(maxsize=4)
def _cases(student: str) -> list[Case]:
    """Everybody gets the same mix, in an order of their own, so that no set is easier than another."""
    student = ascii(student)  # a seed has to be text that can be encoded
    cases = one_of_each_sort(student)
    Random(student).shuffle(cases)
    return cases


def class_table(seed: int) -> list[list[Case]]:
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


def key_to(case: Case) -> dict[str, Any]:
    """Kept whole, so that a later version of the offline model cannot change a class's answers."""
    return {
        "fixes": dict.fromkeys(case.fixes, ""),
        "call_count": len(case.trace),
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
