"""The kinds of worker that a hub can start, and which one suits a brief."""

import re
from dataclasses import dataclass

from hubspoke.offline.code.situation import Situation
from hubspoke.offline.code.task import CodeTask
from hubspoke.offline.code.tools import CodeTool
from hubspoke.offline.code.words import WORDS, meanings

LISTED = re.compile(r"^\s*[-*] `?([\w-]+)`?(?::| -) (.+)", re.MULTILINE)
NEXT_BEST = {"investigate": "review", "review": "explore", "explore": "review"}


@dataclass(frozen=True)
class AgentType:
    tool: CodeTool
    name: str
    description: str


def kinds_of(situation: Situation) -> list[AgentType]:
    """One tool with a choice of worker, or one tool for each."""
    kinds = []
    for tool in situation.tools["delegate"]:
        if not (field := tool.field("agent")):
            kinds.append(AgentType(tool, tool.tool.name, tool.description))
            continue
        listed = dict(LISTED.findall(f"{situation.turns.system}\n{field.hint}"))
        # A tool's description has bullets about other things too.
        listed |= {name: about for name, about in LISTED.findall(tool.description) if meanings("jobs", name)}
        names = [str(option) for option in field.options] or list(listed) or [""]
        names += [name for name in listed if name in WORDS["built_in_agents"] and name not in names]
        kinds += [AgentType(tool, name, listed.get(name, "")) for name in names]
    return sorted(kinds, key=lambda kind: kind.name in WORDS["built_in_agents"])


def best_for(task: CodeTask, kinds: list[AgentType]) -> AgentType:
    def fit(kind: AgentType) -> tuple[bool, ...]:
        named, described = meanings("jobs", kind.name), meanings("jobs", kind.description)
        speciality = set(meanings("lenses", kind.name) + meanings("layers", kind.name))
        return (
            bool(speciality & {*task.lenses[:1], *task.changes[:1]}),
            task.job in named,
            task.job in described[:1],
            "general" in meanings("cues", kind.name),
            NEXT_BEST.get(task.job) in (*named, *described),
        )

    return max(kinds, key=fit)
