"""One run of the SDK, kept apart from your own settings, login and files, and which agent sent what."""

import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from importlib.util import find_spec
from itertools import pairwise
from pathlib import Path
from typing import Any

import psutil

from hubspoke.course.display import is_marking
from hubspoke.course.errors import PlainError
from hubspoke.offline.api.models import HUB_MODEL
from hubspoke.offline.code.codebase import codebase
from hubspoke.offline.scenario import Scenario
from hubspoke.offline.trace import Call, Trace
from hubspoke.offline.trace.conversations import tool_uses

SECONDS = 90
REQUIREMENT = "claude-agent-sdk==0.2.205"
# The pool for the hub and its subagents. None of these runs a command or reaches the network.
TOOLS = ("Agent", "Task", "SendMessage", "Read", "Glob", "Grep", "Edit", "Write")
OPTIONS = (
    "model",
    "system_prompt",
    "agents",
    "tools",
    "allowed_tools",
    "disallowed_tools",
    "env",
    "max_turns",
)
AGENT_FIELDS = (
    "description",
    "prompt",
    "tools",
    "disallowedTools",
    "model",
    "maxTurns",
    "background",
    "effort",
)
SWITCHES = (
    "CLAUDE_CODE_FORK_SUBAGENT",
    "CLAUDE_CODE_MAX_SUBAGENT_SPAWN_DEPTH",
    "CLAUDE_CODE_DISABLE_BACKGROUND_TASKS",
)
INHERITED = ("PATH", "SYSTEMROOT", "LD_LIBRARY_PATH")
SCRATCH = ("HOME", "USERPROFILE", "APPDATA", "LOCALAPPDATA", "CLAUDE_CONFIG_DIR", "TMPDIR", "TEMP", "TMP")


@dataclass(eq=False)
class SdkAgent:
    name: str  # "coordinator", "fork" or the type of subagent
    brief: str
    started_by: "SdkAgent | None"
    calls: list[Call] = field(default_factory=list)

    @property
    def tools(self) -> list[str]:
        """Without the stand-in that the SDK sends for tools not yet loaded."""
        offered = self.calls[0].request.get("tools", ())
        return sorted(tool["name"] for tool in offered if "Placeholder" not in tool["name"])

    @property
    def depth(self) -> int:
        return self.started_by.depth + 1 if self.started_by else 0

    @property
    def was_resumed(self) -> bool:
        """A later message came after its final reply, and was not a notification."""
        return bool(self.started_by) and any(
            not tool_uses(before) and "<task-notification>" not in json.dumps(after.request["messages"][-2:])
            for before, after in pairwise(self.calls)
        )

    def was_sent(self, text: str) -> bool:
        """Whether any of its requests holds the text."""
        return any(json.dumps(text)[1:-1] in json.dumps(call.request) for call in self.calls)


def _agents_in(trace: Trace) -> list[SdkAgent]:
    """In the order in which they were asked for, whichever got going first."""
    agents: list[SdkAgent] = []
    for call in trace:
        if not call.reading:
            continue
        opening = call.turns.said[0]
        if not agents:
            agents.append(SdkAgent("coordinator", opening, None))
        is_subagent = "cc_is_subagent" in call.request["system"][0]["text"]
        senders = [agent for agent in agents if bool(agent.started_by) == is_subagent]
        if sender := next((agent for agent in reversed(senders) if opening.startswith(agent.brief)), None):
            sender.calls.append(call)
            for use in tool_uses(call):
                if use["name"] == "Agent":
                    name = use["input"].get("subagent_type", "general-purpose")
                    agents.append(SdkAgent(name, use["input"]["prompt"], sender))
    return [agent for agent in agents if agent.calls]


class SdkUnavailable(PlainError):
    """The SDK is not installed, or cannot run here."""


class SdkOptionError(PlainError, ValueError):
    """The options ask for something that a sealed run does not offer."""


@dataclass(frozen=True)
class SdkRun:
    answer: str
    agents: list[SdkAgent]
    changed: list[str]  # files of the scratch copy
    trace: Trace


def run_sdk(prompt: str, options: Mapping[str, Any], scenario: Scenario | None = None) -> SdkRun:
    """`options` are those of `ClaudeAgentOptions`, with each agent as a dict of `AgentDefinition`'s."""
    settings = {"model": HUB_MODEL, "tools": list(TOOLS), **options}
    _check_options(settings)
    if is_marking() or os.environ.get("NBGRADER_EXECUTION"):
        raise SdkUnavailable("The Agent SDK is not started during marking.")
    if not find_spec("claude_agent_sdk"):
        raise SdkUnavailable(
            f"This cell runs the real Agent SDK, a large optional download. To get it, run "
            f"`%pip install {REQUIREMENT}` in a cell. The exercises work without it."
        )
    from hubspoke.offline.server import serving

    scenario = scenario or Scenario()
    files = codebase(scenario.seed).files
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch, serving(scenario) as served:
        home, project = Path(scratch, "home"), Path(scratch, "larder")
        home.mkdir()
        for path, text in files.items():
            (project / path).parent.mkdir(parents=True, exist_ok=True)
            (project / path).write_bytes(text.encode())
        answer = _run_child({"prompt": prompt, "options": settings}, project, environment(home, served.url))
        changed = [path for path, text in files.items() if (project / path).read_bytes() != text.encode()]
    return SdkRun(answer, _agents_in(served.trace), changed, served.trace)


def environment(home: Path, url: str) -> dict[str, str]:
    """Built from nothing, so no key, proxy or setting of yours can get in."""
    return {
        **{name: os.environ[name] for name in INHERITED if name in os.environ},
        **dict.fromkeys((*SCRATCH, "CLAUDE_CODE_TMPDIR"), str(home)),
        "PYTHONPATH": os.pathsep.join(os.path.abspath(path) for path in sys.path if path),
        "ANTHROPIC_BASE_URL": url,
        "ANTHROPIC_API_KEY": "offline",
        "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1",
    }


def _check_options(settings: Mapping[str, Any]) -> None:
    _allow_only("an option", settings, OPTIONS)
    _allow_only("a variable", settings.get("env", {}), SWITCHES)
    for key in ("tools", "allowed_tools"):
        _allow_only("a tool", settings.get(key, []), TOOLS)
    _allow_only("an agent", agents := settings.get("agents", {}), agents)
    for fields in agents.values():
        _allow_only("an agent's field", fields, AGENT_FIELDS)


def _allow_only(kind: str, given: Any, allowed: Any) -> None:
    if not isinstance(given, Mapping | list | tuple):
        raise SdkOptionError(f"Expected a list or a dict that names {kind}, and got {given!r}.")
    if others := [name for name in given if name not in allowed]:
        raise SdkOptionError(f"{others[0]!r} is not {kind} that this run offers: {', '.join(allowed)}.")


def _run_child(job: Mapping[str, Any], folder: Path, variables: dict[str, str]) -> str:
    command = [sys.executable, "-P", str(Path(__file__).with_name("child.py"))]
    pipe = subprocess.PIPE
    with subprocess.Popen(command, cwd=folder, env=variables, stdin=pipe, stdout=pipe, stderr=pipe) as child:
        try:
            out, errors = child.communicate(json.dumps(job).encode(), timeout=SECONDS)
        except subprocess.TimeoutExpired:
            raise SdkUnavailable(f"The Agent SDK gave no answer in {SECONDS} s, and was stopped.") from None
        finally:
            if child.poll() is None:
                for process in [*psutil.Process(child.pid).children(recursive=True), child]:
                    with suppress(psutil.NoSuchProcess):
                        process.kill()
    if child.returncode:
        why = errors.decode(errors="replace").strip()[-400:] or f"exit code {child.returncode}"
        raise SdkUnavailable(f"The Agent SDK did not run ({why}). The exercises work without it.")
    return str(json.loads(out))
