"""Whether a request is about the code, and if so the answer to it."""

import re
from dataclasses import replace
from hashlib import blake2b

from hubspoke.offline.api.blocks import Json, as_blocks
from hubspoke.offline.api.turns import Turns, turns_of
from hubspoke.offline.code.codebase import codebase
from hubspoke.offline.code.hub import delegates, direct, goal_of
from hubspoke.offline.code.situation import NextMove, Situation
from hubspoke.offline.code.task import CodeTask, task_of
from hubspoke.offline.code.tools import FILE_ROLES, code_tools, tools_of
from hubspoke.offline.code.words import WORDS
from hubspoke.offline.code.worker import work
from hubspoke.offline.library.index import Library
from hubspoke.offline.model.read.reader import read
from hubspoke.offline.model.reading import Reading
from hubspoke.offline.scenario import Scenario

SUBJECT = re.compile(WORDS["marks"]["subject"])


def read_code(request: Json, library: Library) -> Reading | None:
    """None for a request that is not about the code."""
    turns, tools = turns_of(request), code_tools(request)
    text = "\n".join([turns.system, *turns.said]).lower()
    has_files = not FILE_ROLES.isdisjoint(tools)
    if not has_files and not any(hint in text for hint in WORDS["marks"]["hint"]):
        return None
    situation = Situation(turns, tools, tempted=False)
    task = _task(situation)
    if not _holds_our_code(text):
        by_task = task.job in ("edit", "investigate") or (task.job == "review" and task.lenses)
        if not (SUBJECT.search(text) or (has_files and by_task)):
            return None
        research = read(request, library)
        searches = not has_files and research.can_search
        if research.states_goal or research.held or searches:
            return None
    is_hub = "delegate" in tools and not _is_a_fork(turns) and (task.job == "edit" or delegates(situation))
    return Reading(
        job="delegate" if is_hub else "synthesise" if task.job == "sum_up" else "analyse",
        role="hub" if is_hub else "code worker",
        tools=tools_of(request),
    )


def answer_code(request: Json, scenario: Scenario) -> list[Json]:
    turns = turns_of(request)
    situation = Situation(turns, code_tools(request), scenario.tempted)
    if delegates(situation) and not _is_a_fork(turns):
        move = direct(situation)
    else:
        move = work(_task(situation), situation)
    if (request.get("tool_choice") or {}).get("disable_parallel_tool_use"):
        move = replace(move, uses=move.uses[:1])
    return _blocks(move, f"{scenario.seed} {len(turns.replies)} {turns.system} {turns.said}")


def _task(situation: Situation) -> CodeTask:
    """A follow-up keeps the scope of the brief before it, and the job if it names none."""
    turns = situation.turns
    if "delegate" in situation.tools and not _is_a_fork(turns):
        return task_of(goal_of(situation))
    task = task_of(turns.said[0], turns.system)
    for text in turns.said[1:]:
        later = task_of(text)
        task = replace(later, scope=later.scope or task.scope) if later.job else task
    return task


def _holds_our_code(text: str) -> bool:
    known = codebase()
    marks = [known.feature, known.symptom[:-1]]
    marks += [mark for flaw in known.flaws for mark in (flaw.says, flaw.line)]
    marks += [hypothesis.says for hypothesis in known.hypotheses]
    return any(mark.lower() in text for mark in marks)


def _is_a_fork(turns: Turns) -> bool:
    return "<inherited>" in turns.said[0]


def _blocks(move: NextMove, turn: str) -> list[Json]:
    return as_blocks(move.text) + [
        {
            "type": "tool_use",
            "id": "toolu_" + blake2b(f"{turn} {place}".encode(), digest_size=12).hexdigest(),
            "name": use.name,
            "input": use.input,
        }
        for place, use in enumerate(move.uses)
    ]
