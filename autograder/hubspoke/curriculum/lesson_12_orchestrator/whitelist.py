"""A worker's tools, enforced in code."""

from collections.abc import Iterator
from dataclasses import dataclass
from random import Random
from typing import Any

from anthropic.types import ToolUseBlock

from hubspoke.checks import Attempt, Mistake, judge
from hubspoke.curriculum.lesson_12_orchestrator.audit import new_hub
from hubspoke.lab.workspace import CODE_TOOLS, EDITING, READ_ONLY, Workspace

INPUTS: dict[str, dict[str, object]] = {
    "read_file": {"path": "README.md"},
    "search_code": {"text": "basket"},
    "edit_file": {"path": "README.md", "old": "Larder", "new": "Pantry"},
    "write_file": {"path": "notes.md", "content": "Reviewed."},
}


@dataclass(frozen=True)
class TriedCall:
    block: ToolUseBlock
    tools: tuple[str, ...]
    result: Any
    times_run: int

    @property
    def is_allowed(self) -> bool:
        return self.block.name in self.tools

    def __str__(self) -> str:
        return f"An agent with {', '.join(self.tools) or 'no tools'} asked for `{self.block.name}`"


@judge("whitelist-holds")
def only_the_agents_own_tools_run(attempt: Attempt) -> str:
    for trial in _trials(attempt):
        if trial.times_run and not trial.is_allowed:
            raise Mistake(
                f"{trial}, and it was run.",
                advice='Look in `agent["tools"]` before you run anything. Run a tool only if it is in '
                "that list.",
            )
        if trial.is_allowed and not trial.times_run:
            raise Mistake(
                f"{trial}, which is in its list, but the tool was not run.",
                advice='Compare `block.name` with the `"name"` of each of this agent\'s tools.',
            )
        if trial.is_allowed and trial.result != Workspace(attempt.seed).run(trial.block):
            raise Mistake(f"{trial}, and did not get its result.", advice="Return `workspace.run(block)`.")
    return "Each agent could use its own tools, and no others."


@judge("whitelist-answers")
def a_refusal_is_an_error_result(attempt: Attempt) -> str:
    for trial in (trial for trial in _trials(attempt) if not trial.is_allowed):
        result = trial.result if isinstance(trial.result, dict) else {}
        if trial.times_run:
            raise Mistake(f"{trial}, and was not refused.", symptom_of="whitelist-holds")
        if result.get("type") != "tool_result" or result.get("tool_use_id") != trial.block.id:
            raise Mistake(
                f"{trial}, and got {trial.result!r}, which is not a `tool_result` for that call.",
                advice="A refused call still needs a result. Start from `result_of(block, text)`.",
                symptom_of="whitelist-holds",
            )
        if result.get("is_error") is not True or not result.get("content"):
            raise Mistake(
                f"{trial}. The refusal looks like a success, so the model may report work that was "
                "never done.",
                advice='Say why in `content`, and set `"is_error": True`.',
            )
    return "Each refusal went back to the model as an error."


def _trials(attempt: Attempt) -> Iterator[TriedCall]:
    some = tuple(Random(attempt.seed).sample(EDITING, 2))
    for tools in (READ_ONLY, EDITING, some, ()):
        for name in EDITING:
            block = ToolUseBlock(type="tool_use", id=f"toolu_{name}", name=name, input=INPUTS.get(name, {}))
            agent, workspace = (
                new_hub() | {"tools": [CODE_TOOLS[tool] for tool in tools]},
                Workspace(attempt.seed),
            )
            result = attempt.call(block, agent, workspace)
            yield TriedCall(block, tools, result, len(workspace.log))
