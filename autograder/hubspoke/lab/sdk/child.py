"""Calls the SDK, in a process of its own because the SDK hands its whole environment on."""

import asyncio
import json
import sys
from pathlib import Path
from typing import Any

import claude_agent_sdk
from claude_agent_sdk import AgentDefinition, ClaudeAgentOptions, ResultMessage, query

CLI = (
    Path(claude_agent_sdk.__file__).parent
    / "_bundled"
    / ("claude.exe" if sys.platform == "win32" else "claude")
)


async def answer(prompt: str, settings: dict[str, Any]) -> str:
    agents = {name: AgentDefinition(**fields) for name, fields in settings.pop("agents", {}).items()}
    options = ClaudeAgentOptions(
        **settings,
        agents=agents,
        cli_path=CLI,
        setting_sources=[],
        permission_mode="acceptEdits",  # in the scratch folder only
    )
    said = ""
    async for message in query(prompt=prompt, options=options):
        if isinstance(message, ResultMessage):  # one for each turn that a notification wakes
            said = message.result or ""
    return said


if __name__ == "__main__":
    job = json.load(sys.stdin)
    try:
        print(json.dumps(asyncio.run(answer(job["prompt"], job["options"]))))
    except Exception as error:
        sys.exit(f"{type(error).__name__}: {error}")
