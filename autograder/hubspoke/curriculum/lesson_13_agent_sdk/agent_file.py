"""A reviewer, defined in a file."""

from hubspoke.checks import CLIENT, Attempt, Mistake, judge
from hubspoke.lab.agent_files import AgentFile, AgentFileError, parse_agent
from hubspoke.lab.lessons.agent_trial import try_agent
from hubspoke.lab.workspace import Workspace
from hubspoke.offline.scenario import Scenario

READING = ("Read", "Glob", "Grep")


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
    run = attempt.drive(
        lambda client: try_agent(agent, "Review the repository.", workspace, client),
        Scenario(seed=attempt.seed),
        CLIENT,
    )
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
