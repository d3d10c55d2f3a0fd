"""The three things that a learner is asked about a case, and how the answers are read."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from hubspoke.lab.diagnosis.cases import Case
from hubspoke.lab.diagnosis.catalogue import COMPONENTS, NOBODY
from hubspoke.lab.diagnosis.class_cases import ClassCase
from hubspoke.lab.diagnosis.origins import fair_calls
from hubspoke.lab.questions.blank import Blank

# What the trace and the lesson call the components, which is what a learner is likely to type.
ALSO_CALLED = {
    "hub": "coordinator",
    "web search": "search",
    "searcher": "search",
    "document analysis": "analysis",
    "analyst": "analysis",
    "nothing": NOBODY,
    "none": NOBODY,
}


class Incomplete(ValueError):
    """An answer that cannot be judged yet. The text says what to put right."""


@dataclass(frozen=True)
class Diagnosis:
    component: str
    call: int | None
    fix: str  # a letter


def blanks_for(case: Case | ClassCase) -> list[Blank]:
    fixes = {letter: fix.text for letter, fix in case.fixes.items()}
    return [
        Blank("component", "Which component is the root cause?", COMPONENTS, title="The component"),
        Blank(
            "call",
            "In which call? Give its number, or leave this empty if nothing is wrong.",
            title="The call",
        ),
        Blank("fix", "What would you do?", fixes, title="The fix"),
    ]


def read_diagnosis(case: Case | ClassCase, answer: Mapping[Any, Any]) -> Diagnosis:
    who, where, what = blanks_for(case)
    component = _one(who, {who.key: _plain_component(answer.get(who.key))})
    call = None if component == NOBODY else _call(case, "".join(where.read(answer.get(where.key))))
    return Diagnosis(component, call, _one(what, answer))


def names_the_component(case: Case, diagnosis: Diagnosis) -> bool:
    return diagnosis.component == case.kind.component


def names_the_call(case: Case, diagnosis: Diagnosis) -> bool:
    return diagnosis.call in fair_calls(case) if case.kind.calls else diagnosis.call is None


def _plain_component(typed: object) -> object:
    if not isinstance(typed, str):
        return typed
    name = " ".join(typed.casefold().replace("_", " ").split()).removeprefix("the ").removesuffix(" subagent")
    return ALSO_CALLED.get(name, name)


def _one(blank: Blank, answer: Mapping[Any, Any]) -> str:
    chosen = blank.read(answer.get(blank.key))
    if len(chosen) != 1 or chosen[0] not in blank.options:
        raise Incomplete(f"Choose one {blank.key}: {', '.join(blank.options)}.")
    return chosen[0]


def _call(case: Case | ClassCase, text: str) -> int:
    typed = re.fullmatch(r"(?:call)?\s*#?(\d{1,4})\.?", text, re.IGNORECASE)
    if not typed or not 1 <= int(typed[1]) <= case.call_count:
        raise Incomplete(f"Give the number of one call, from 1 to {case.call_count}.")
    return int(typed[1])
