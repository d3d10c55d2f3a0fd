"""The cases that follow from a student's id, and from nothing else."""

import unicodedata
from functools import lru_cache
from random import Random

from hubspoke.lab.diagnosis.cases import Case, draw_case
from hubspoke.lab.diagnosis.catalogue import COMPONENTS, KINDS, TRAPS

CASES = len(COMPONENTS) + 1
NO_ID = 'Set `STUDENT_ID = "your id"` above and run that cell, then run this one again.'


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
