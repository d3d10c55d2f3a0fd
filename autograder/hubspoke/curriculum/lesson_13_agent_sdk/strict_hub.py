"""Options that hold the SDK to hub and spoke. tests/sdk/ shows that the SDK obeys them."""

from typing import Any

from pydantic import BaseModel, ConfigDict, ValidationError

from hubspoke.checks import Attempt, Mistake, judge

HARMLESS = {"Agent", "Read", "Glob", "Grep"}
SWITCHES = {
    "CLAUDE_CODE_FORK_SUBAGENT": ("0", "a fork can still copy the coordinator's whole conversation"),
    "CLAUDE_CODE_MAX_SUBAGENT_SPAWN_DEPTH": (
        "1",
        "there is not exactly one level of subagents below the coordinator",
    ),
    "CLAUDE_CODE_DISABLE_BACKGROUND_TASKS": ("1", "subagents still run in the background"),
}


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
