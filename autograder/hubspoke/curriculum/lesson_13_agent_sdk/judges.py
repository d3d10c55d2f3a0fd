"""Lesson 13: an agent file, its definition, and options that hold the SDK to hub and spoke.

tests/sdk/ shows that the SDK obeys those options.
"""

from typing import Any

from pydantic import BaseModel, ConfigDict, ValidationError

from hubspoke.checks import CLIENT, Attempt, Mistake, judge
from hubspoke.lab.agent_files import AgentFile, AgentFileError, parse_agent
from hubspoke.lab.lessons.agent_trial import try_agent
from hubspoke.lab.workspace import Workspace
from hubspoke.offline.code.codebase import codebase

READING = ("Read", "Glob", "Grep")
FIELDS = {
    "description": "description",
    "prompt": "prompt",
    "tools": "tools",
    "disallowedTools": "disallowed_tools",
    "model": "model",
}
HARMLESS = {"Agent", *READING}
SWITCHES = {
    "CLAUDE_CODE_FORK_SUBAGENT": ("0", "a fork can still copy the coordinator's whole conversation"),
    "CLAUDE_CODE_MAX_SUBAGENT_SPAWN_DEPTH": (
        "1",
        "there is not exactly one level of subagents below the coordinator",
    ),
    "CLAUDE_CODE_DISABLE_BACKGROUND_TASKS": ("1", "subagents still run in the background"),
}


@judge("agent-file-fields")
def the_file_names_the_agent_and_its_model(attempt: Attempt) -> str:
    agent = _parsed(attempt)
    if agent.name != "reviewer":
        raise Mistake(
            f"The agent is named `{agent.name}`.", advice="The coordinator will ask for `reviewer`."
        )
    if not (agent.model or "").startswith(("haiku", "claude-haiku-")):
        model = f"`{agent.model}`" if agent.model else "the coordinator's model, since the file names none"
        raise Mistake(f"The agent runs on {model}.", advice="For a simple task, write `model: haiku`.")
    return "The file defines `reviewer`, on the small model."


@judge("agent-file-tools")
def it_has_the_least_tools(attempt: Attempt) -> str:
    agent = _parsed(attempt)
    if agent.tools is None and agent.disallowed_tools:
        raise Mistake(
            f"The agent has every tool except {', '.join(agent.disallowed_tools)}. It would also "
            "get any tool that is added later.",
            advice="Use an allow list: put the tools that it may use under `tools`.",
        )
    if agent.tools is None:
        raise Mistake(
            " ".join(agent.warnings) or "The file has no list of `tools`, so the agent gets every tool.",
            advice="Under `tools`, list only the tools that it needs to find and read files.",
        )
    if extra := [tool for tool in agent.tools if tool not in READING and agent.may_use(tool)]:
        raise Mistake(
            f"`{extra[0]}` is not one of the tools that only find and read files.",
            advice="Those are `Read`, `Glob` and `Grep`, with exactly that spelling. With `Bash` or "
            "`Agent`, it could still change a file.",
        )
    if not _can_look(agent):
        raise Mistake(
            "The agent cannot both find files and read them.", advice="It needs `Read`, and `Glob` or `Grep`."
        )
    return "It can find and read files, and nothing else."


@judge("agent-file-works")
def it_finds_the_slow_code(attempt: Attempt) -> str:
    agent, workspace = _parsed(attempt), Workspace(attempt.seed)
    if not _can_look(agent):
        raise Mistake("The agent could not see the code.", symptom_of="agent-file-tools")
    run = attempt.drive(try_agent, attempt.scenario, agent, "Review the repository.", workspace, CLIENT)
    slow = {flaw for flaw in workspace.codebase.flaws if flaw.lens == "performance"}
    if len(found := slow.intersection(workspace.codebase.flaws_in(run.value))) < len(slow):
        raise Mistake(
            f"With the prompt “Review the repository”, it found {len(found)} of the {len(slow)} "
            "performance problems.",
            advice="Say in the body that its only job is performance. Only the coordinator reads the "
            "description.",
            at=run.trace[-1],
        )
    return "With only a short prompt, it found every performance problem."


def _can_look(agent: AgentFile) -> bool:
    return agent.may_use("Read") and (agent.may_use("Glob") or agent.may_use("Grep"))


def _parsed(attempt: Attempt) -> AgentFile:
    if not isinstance(attempt.answer, str):
        raise Mistake("`REVIEWER_FILE` is not a string.", advice="Give the text of the file.", cause="file")
    try:
        return parse_agent(attempt.answer)
    except AgentFileError as error:
        raise Mistake(
            f"The file cannot be loaded. {error}",
            advice="Use the same layout as `CARELESS_FILE`. Put `---` directly after the opening quotes, "
            "and do not indent the lines.",
            cause="file",
        ) from None


@judge("definitions-precedence")
def the_projects_agent_wins(attempt: Attempt) -> str:
    personal, project = _files(attempt.seed)
    given = _definitions(attempt)
    if set(given) != (names := {agent.name for agent in personal + project}):
        raise Mistake(
            "The result does not have one entry for each name.",
            advice="Keep the agents of both lists, with `.name` as the key.",
            expected=sorted(names),
            actual=sorted(given),
        )
    mine, theirs = personal[0], project[0]
    if given[mine.name].get("prompt") == mine.prompt:
        raise Mistake(
            f"`{mine.name}` is in both lists, and your result has the personal agent.",
            advice="The project agent has priority, so add the project agents last.",
        )
    if given[theirs.name].get("model") == mine.model:
        raise Mistake(
            f"The project's `{theirs.name}` has no model, but it was given the personal agent's model.",
            advice="Replace the whole definition. The two are not merged.",
        )
    return "Every agent is there, and the project agent replaced the personal agent."


@judge("definitions-faithful")
def no_agent_gains_or_loses_a_tool(attempt: Attempt) -> str:
    personal, project = _files(attempt.seed)
    given = _definitions(attempt)
    for agent in (*personal[1:], *project[1:], project[0]):
        if agent.name not in given:
            raise Mistake(f"`{agent.name}` is missing.", symptom_of="definitions-precedence")
        fields = given[agent.name]
        if unknown := [key for key in fields if key not in FIELDS]:
            raise Mistake(
                f"`AgentDefinition` has no `{unknown[0]}`.", advice=f"Use the keys {', '.join(FIELDS)}."
            )
        for key, attribute in FIELDS.items():
            expected, actual = getattr(agent, attribute), fields.get(key)
            if not _same(key, expected, actual):
                raise Mistake(
                    f"`{agent.name}` has `{key}={expected!r}` in its file, and `{actual!r}` in its "
                    "definition. "
                    f"{_consequence(key, expected, actual)}".strip(),
                    advice="Copy each field without changing it.",
                    symptom_of="definitions-precedence" if agent is project[0] else (),
                )
    return "Each definition allows the same tools as its file."


def _same(key: str, expected: Any, actual: Any) -> bool:
    if key == "disallowedTools":
        expected, actual = expected or None, actual or None
    if key == "model" and actual == "inherit":
        return expected is None
    return bool(expected == (list(actual) if isinstance(actual, tuple) else actual))


def _consequence(key: str, expected: Any, actual: Any) -> str:
    if key == "tools" and actual is None:
        return "That gives it every tool."
    if key == "tools" and expected is None and not actual:
        return "That leaves it with no tools."
    return "That allows the tools that its file denies." if key == "disallowedTools" and not actual else ""


def _files(seed: int) -> tuple[list[AgentFile], list[AgentFile]]:
    """The first of each list share a name."""
    shared, mine, theirs = (f"{service}-expert" for service in codebase(seed).services)
    personal = [
        AgentFile(shared, "Mine.", "You follow my habits.", ["Read", "Edit"], model="opus"),
        AgentFile(mine, "Thinks aloud.", "You only think.", [], model="haiku"),
    ]
    project = [
        AgentFile(shared, "The team's.", "You follow the team's rules.", ["Read"]),
        AgentFile(theirs, "Does most things.", "You help.", None, ["Bash", "Write"], "sonnet"),
    ]
    return personal, project


def _definitions(attempt: Attempt) -> dict[str, dict[str, Any]]:
    return attempt.call_as(dict[str, dict[str, Any]], *_files(attempt.seed))


class SdkOptions(BaseModel):
    model_config = ConfigDict(extra="forbid")

    tools: list[str] | None = None
    allowed_tools: list[str] = []
    disallowed_tools: list[str] = []
    env: dict[str, Any] = {}


@judge("strict-tools")
def it_can_delegate_and_read_only(attempt: Attempt) -> str:
    options = _options(attempt)
    if options.tools is None:
        if options.allowed_tools:
            message = (
                "`allowed_tools` only skips the request for permission. Every other tool is still there."
            )
        elif options.disallowed_tools:
            message = "Every tool that `disallowed_tools` does not name is still there, and the SDK has many."
        else:
            message = "Nothing limits the tools, so `SendMessage` and `Edit` are still there."
        raise Mistake(message, advice="List all the tools that may exist in this run in `tools`.")
    pool = _named(options.tools) - _named(options.disallowed_tools)
    if extra := sorted(pool - HARMLESS):
        raise Mistake(
            f"`{extra[0]}` is still available in this run.",
            advice="Keep only the tools that delegate, find files or read files: `Agent`, `Glob`, `Grep` "
            "and `Read`.",
        )
    if "Agent" not in pool:
        raise Mistake("Without `Agent` the coordinator cannot delegate.", advice="Add it to `tools`.")
    if "Read" not in pool or not pool & {"Glob", "Grep"}:
        raise Mistake(
            "With these `tools`, the review subagent cannot both find and read files.",
            advice="`tools` limits the subagents too. Add `Read`, and `Glob` or `Grep`.",
        )
    return "The run can delegate and read, and has no way to edit or to send a message."


@judge("strict-switches")
def forks_nesting_and_background_are_off(attempt: Attempt) -> str:
    variables = _options(attempt).env
    for name, value in variables.items():
        if name not in SWITCHES:
            raise Mistake(
                f"`{name}` is not one of the three variables.", advice="Copy its name from the table."
            )
        if not isinstance(value, str):
            raise Mistake(f"`{name}` is {value!r}, which is not a string.", advice="Put the value in quotes.")
    for name, (wanted, otherwise) in SWITCHES.items():
        if variables.get(name) != wanted:
            state = f'is "{variables[name]}"' if name in variables else "is not set"
            raise Mistake(
                f"`{name}` {state}, so {otherwise}.", advice="Set it in `env`, as the table describes."
            )
    return "Forks, nesting and background work are all disabled."


def _named(tools: list[str]) -> set[str]:
    return {"Agent" if tool == "Task" else tool for tool in tools}


def _options(attempt: Attempt) -> SdkOptions:
    try:
        return SdkOptions.model_validate(attempt.answer)
    except ValidationError as error:
        first = error.errors()[0]
        raise Mistake(
            f"`{'.'.join(map(str, ('STRICT_HUB', *first['loc'])))}` is not valid: {first['msg']}.",
            advice="Write a dict whose keys are options from the table. Tools go in lists, and "
            "variables in `env`.",
            cause="options",
        ) from None
