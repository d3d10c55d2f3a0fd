"""Subagents defined in Markdown, as in `.claude/agents/`. Files are only ever read."""

import os
import re
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import yaml

from hubspoke.course.errors import PlainError
from hubspoke.decoding import decoded
from hubspoke.lab.views.table import show_table

MAX_BYTES = 200_000
KEYS = ("name", "description", "model", "tools", "disallowedTools")
MEANT_AS_TOOLS = re.compile(
    r"(?i)(?!disallowed|den|block|forbid|exclu).*(?:tool|tols|toosl).*|permissions|allow"
)
MEANT_AS_DENIAL = re.compile(r"(?i)(?:disallow|den|block|forbid|exclu).*tools?")
TOOL = re.compile(r"""[^\s,()\[\]"'`\u2018\u2019\u201c\u201d]+(?:\([^)]*\))?""")

FENCED = re.compile(r"\A---[ \t]*\n(.*?)^---[ \t]*$(.*)", re.DOTALL | re.MULTILINE)
ENTRY = re.compile(r"^([\w-]+)[ \t]*:(.*?)(?=^[\w-]+[ \t]*:|\Z)", re.DOTALL | re.MULTILINE)
ITEM = re.compile(r"^\s*- +(.*)", re.MULTILINE)


class AgentFileError(PlainError, ValueError):
    """A file or folder cannot be used. The message names the cause."""


@dataclass(frozen=True)
class AgentFile:
    name: str
    description: str
    prompt: str
    tools: list[str] | None = None  # None is every tool, and an empty list is none
    disallowed_tools: list[str] | None = None
    model: str | None = None  # None is the parent's
    warnings: tuple[str, ...] = ()

    def may_use(self, tool: str) -> bool:
        return (self.tools is None or tool in self.tools) and tool not in (self.disallowed_tools or ())


@dataclass(frozen=True)
class AgentFolder:
    agents: list[AgentFile]
    left_out: dict[str, str]  # why, by file


def parse_agent(text: str) -> AgentFile:
    """One file's text. Raises `AgentFileError` if it does not define an agent."""
    if len(text) > MAX_BYTES:
        raise AgentFileError(f"It is longer than {MAX_BYTES:,} characters.")
    if text[:1].isspace() and text.lstrip().startswith("---"):
        raise AgentFileError("Its `---` must be at the start of the first line, or Claude Code ignores it.")
    plain = "\n".join(text.removeprefix("\ufeff").splitlines()).replace("\N{NO-BREAK SPACE}", " ")
    if not (parts := FENCED.match(plain)):
        raise AgentFileError("It has no front matter between two lines of `---`, so it is not an agent.")
    entries, prompt = _entries(parts[1]), parts[2].strip()
    fields = dict(entries)
    for key in KEYS:
        if any(name == key and value != fields[key] for name, value in entries):
            raise AgentFileError(f"It gives `{key}` twice, with different values.")
    for key in ("name", "description"):
        if not (isinstance(fields.get(key), str) and fields[key]):
            raise AgentFileError(f"It has no `{key}` at the top level of its front matter.")
    if not isinstance(fields.get("model", ""), str):
        raise AgentFileError("Its `model` is not one name.")
    tools = _tools(fields, "tools")
    return AgentFile(
        fields["name"],
        fields["description"],
        prompt,
        None if tools == ["*"] else tools,
        _tools(fields, "disallowedTools"),
        fields.get("model") or None,
        _look_alikes(fields),
    )


def load_agent(path: str | os.PathLike[str]) -> AgentFile:
    try:
        with open(path, "rb") as file:
            raw = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise AgentFileError(f"It cannot be read: {error.strerror}.") from None
    if len(raw) > MAX_BYTES:
        raise AgentFileError(f"It is larger than {MAX_BYTES:,} bytes.")
    return parse_agent(decoded(raw))


def load_agents(*folders: str | os.PathLike[str]) -> AgentFolder:
    """The agents in some folders. On a shared name the later folder wins, so give the project's last."""
    agents: dict[str, tuple[Path, AgentFile]] = {}
    left_out = {}
    for folder in (Path(folder).expanduser() for folder in folders):
        if not folder.is_dir():
            raise AgentFileError(f"There is no folder {folder}.")
        for path in sorted(path for path in folder.rglob("*.md") if path.is_file()):
            try:
                agent = load_agent(path)
            except AgentFileError as error:
                left_out[str(path)] = str(error)
                continue
            if agent.name in agents:
                left_out[str(agents[agent.name][0])] = f"{path} has the same `name`, and replaces it."
            agents[agent.name] = path, agent
    return AgentFolder([agent for _, agent in agents.values()], left_out)


def show_agents(found: AgentFolder | list[AgentFile]) -> None:
    """Show each agent's model and tools, and any file that was left out."""
    folder = found if isinstance(found, AgentFolder) else AgentFolder(found, {})
    show_table(map(_row, folder.agents), "Agents")
    if folder.left_out:
        show_table(({"file": file, "why": why} for file, why in folder.left_out.items()), "Left out")


def _row(agent: AgentFile) -> dict[str, str]:
    tools = "every tool" if agent.tools is None else ", ".join(agent.tools) or "none"
    if agent.disallowed_tools:
        tools += f", but not {', '.join(agent.disallowed_tools)}"
    row = {"name": agent.name, "model": agent.model or "inherit", "tools": tools}
    return row | ({"warning": " ".join(agent.warnings)} if agent.warnings else {})


def _tools(fields: dict[str, Any], key: str) -> list[str] | None:
    value = fields.get(key)
    if isinstance(value, dict):
        raise AgentFileError(f"Its `{key}` is not a list. Write it as `{key}: Read, Grep`.")
    return None if value is None else TOOL.findall(value if isinstance(value, str) else ",".join(value))


def _look_alikes(fields: dict[str, Any]) -> tuple[str, ...]:
    warnings = []
    for key in (key for key in fields if key not in KEYS):
        if MEANT_AS_DENIAL.fullmatch(key):
            warnings.append(f"`{key}` is ignored, so it forbids nothing. The key is `disallowedTools`.")
        elif MEANT_AS_TOOLS.fullmatch(key) and "tools" not in fields:
            warnings.append(f"`{key}` is ignored, so this agent gets every tool. The key is `tools`.")
    return tuple(warnings)


def _entries(front_matter: str) -> list[tuple[str, Any]]:
    """The top-level keys with their values, repeats included, read as leniently as people write them."""
    with suppress(yaml.YAMLError, RecursionError):
        if isinstance(whole := yaml.compose(front_matter, yaml.BaseLoader), yaml.MappingNode):
            return [(str(_value(key)), _value(value)) for key, value in whole.value]
    return [(key, _alone(rest)) for key, rest in ENTRY.findall(front_matter)]


def _alone(rest: str) -> Any:
    """One value that is not YAML, mostly for a colon in a sentence, must not cost the others."""
    try:
        entry: Any = yaml.compose(f"key: {rest.expandtabs(2)}", yaml.BaseLoader)
        return _value(entry.value[0][1])
    except (yaml.YAMLError, RecursionError):
        return ITEM.findall(rest) if rest.lstrip().startswith("- ") else " ".join(rest.split())


def _value(node: yaml.Node) -> Any:
    """Text or a list of texts. Nothing deeper is unfolded, so aliases cannot blow a small file up."""
    if isinstance(node, yaml.SequenceNode) and all(isinstance(item, yaml.ScalarNode) for item in node.value):
        return [item.value for item in node.value]
    return node.value.strip() if isinstance(node, yaml.ScalarNode) else {}
