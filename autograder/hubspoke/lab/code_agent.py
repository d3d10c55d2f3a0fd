"""The tool loop of lesson 12, ready made for the lessons after it."""

from collections.abc import Callable, Iterable

from anthropic import Anthropic
from anthropic.types import ToolParam, ToolResultBlockParam, ToolUseBlock

from hubspoke.lab.tools import tool_error, tool_loop
from hubspoke.lab.workspace import CODE_TOOLS, READ_ONLY, Workspace
from hubspoke.offline.api.models import SPOKE_MODEL


def work(
    brief: str,
    workspace: Workspace,
    client: Anthropic,
    *,
    system: str = "You work on a code repository. Do what the brief asks, and report briefly.",
    tools: Iterable[str | ToolParam] = READ_ONLY,
    model: str = SPOKE_MODEL,
    run: Callable[[ToolUseBlock], ToolResultBlockParam] | None = None,
) -> str:
    """One agent's final report. `run` carries out its tool calls in place of `workspace.run`."""
    offered = [CODE_TOOLS[tool] if isinstance(tool, str) else tool for tool in tools]

    def answer(block: ToolUseBlock) -> ToolResultBlockParam:
        if block.name in {tool["name"] for tool in offered}:
            return (run or workspace.run)(block)
        return tool_error(block.id, f"You may not use {block.name}.")

    return tool_loop(brief, client, answer, model=model, max_tokens=4000, system=system, tools=offered)
