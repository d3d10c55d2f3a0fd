"""The three things that a learner is asked about a case, how the answers are read, and which are right."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from hubspoke.lab.diagnosis.cases import Case
from hubspoke.lab.diagnosis.catalogue import COMPONENTS, NOBODY
from hubspoke.lab.diagnosis.run import brief_of
from hubspoke.lab.questions.sheet import Blank
from hubspoke.offline.api.blocks import Json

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


def question_on(case: Case) -> Json:
    """As much of a case as is needed to ask about it. A class's notebook holds this, and not the case."""
    return {"fixes": {letter: fix.text for letter, fix in case.fixes.items()}, "call_count": len(case.trace)}


def blanks_for(question: Json) -> list[Blank]:
    return [
        Blank("component", "Which component is the root cause?", COMPONENTS, title="The component"),
        Blank(
            "call",
            "In which call? Give its number, or leave this empty if nothing is wrong.",
            title="The call",
        ),
        Blank("fix", "What would you do?", question["fixes"], title="The fix"),
    ]


def read_diagnosis(question: Json, answer: Mapping[Any, Any]) -> Diagnosis:
    who, where, what = blanks_for(question)
    component = _one(who, {who.key: _plain_component(answer.get(who.key))})
    call = (
        None
        if component == NOBODY
        else _call(question["call_count"], "".join(where.read(answer.get(where.key))))
    )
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


def _call(call_count: int, text: str) -> int:
    typed = re.fullmatch(r"(?:call)?\s*#?(\d{1,4})\.?", text, re.IGNORECASE)
    if not typed or not 1 <= int(typed[1]) <= call_count:
        raise Incomplete(f"Give the number of one call, from 1 to {call_count}.")
    return int(typed[1])


def fair_calls(case: Case) -> list[int]:
    """The calls that are a fair answer to "where did it begin?". The best answer comes first."""
    run = case.run
    searches, on_area = run.calls_of("search"), run.searches_on(case.area)
    asking = run.peer_requests
    places = {
        "plan": run.plans,
        "search": on_area[:1],
        "follow-up": on_area[1:],
        "first-search": searches[:1],
        "last-search": searches[-1:],
        "every-search": searches,
        "goalless": [call for call in searches if case.world.query not in brief_of(call)],
        "failed": [call for call in on_area if call.error],
        "repeats": run.repeats_in(case.topic),
        "analysis": run.calls_of("analysis"),
        "synthesis": run.calls_of("synthesis"),
        # The call that asks, and the one that this starts.
        "asks-a-peer": [*asking, *(run.trace[call.number] for call in asking)],
    }
    return list(dict.fromkeys(call.number for place in case.kind.calls for call in places[place]))


def explanation(case: Case) -> str:
    return case.kind.why.format(area=f"“{case.area.name}”", call=next(iter(fair_calls(case)), None))
