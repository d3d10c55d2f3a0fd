"""The course's client tools for a script, whose client need not have come from `connect`."""

from collections.abc import Mapping
from typing import Any

from anthropic.types import ToolResultBlockParam, ToolUseBlock

from hubspoke.lab import tools
from hubspoke.lab.client import Client, connect, model_of


def run_tool(block: ToolUseBlock | Mapping[str, Any], client: Client) -> ToolResultBlockParam:
    try:
        model_of(client)
    except TypeError:  # it has no scenario, so the tools search the library as it stands
        client = connect()
    return tools.run_tool(block, client)
