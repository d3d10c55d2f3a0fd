"""From agent files to the SDK's definitions."""

from typing import Any

from hubspoke.checks import Attempt, Mistake, judge
from hubspoke.lab.agent_files import AgentFile
from hubspoke.offline.code.codebase import codebase
from hubspoke.offline.scenario import Scenario

FIELDS = {
    "description": "description",
    "prompt": "prompt",
    "tools": "tools",
    "disallowedTools": "disallowed_tools",
    "model": "model",
}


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
    run = attempt.run(Scenario(seed=attempt.seed), *_files(attempt.seed))
    return run.value_as(dict[str, dict[str, Any]])
