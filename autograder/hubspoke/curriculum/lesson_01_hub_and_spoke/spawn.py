"""Four subagents, each one conversation with its own role and tools."""

from hubspoke.checks import CLIENT, Attempt, Mistake, Run, judge
from hubspoke.checks.common.one_agent import first_request, holds, reading_of, returns_the_reply, sent
from hubspoke.checks.common.worlds import invented
from hubspoke.lab.tools import SEARCH_TOOL
from hubspoke.offline.model.reading import Tool
from hubspoke.offline.trace import Call
from hubspoke.offline.trace.conversations import conversations

# For each agent, the roles that the model may take it to have.
ROLES = {
    "web_search": ("searcher",),
    "document_analysis": ("analyst", "searcher"),
    "synthesis": ("synthesiser", "analyst", "reporter"),
    "report": ("reporter", "synthesiser"),
}
DUTIES = {
    "searcher": "research",
    "analyst": "analyse",
    "synthesiser": "synthesise",
    "reporter": "write the report",
}
NEEDS = {"web_search": "WEB_SEARCH", "document_analysis": "DOCUMENTS_TOOL"}


def _spawned(attempt: Attempt, agent: str) -> tuple[Run, str]:
    topic, scenario = invented(attempt)
    area = topic.areas[list(ROLES).index(agent)]
    found = "\n".join(fact.text for fact in area.facts[:2])
    task = (
        f"Your subtopic: {area.name}"
        if agent in NEEDS
        else f"Write these up.\n<findings>\n{found}\n</findings>"
    )
    brief = f"Research goal: {topic.name}\n{task}"
    return attempt.run(scenario, agent, brief, CLIENT), brief


@judge("spawn-roles")
def each_subagent_has_its_own_role(attempt: Attempt) -> str:
    prompts: dict[str, str] = {}
    for agent in ROLES:
        run, brief = _spawned(attempt, agent)
        call = first_request(run)
        _is_one_fresh_conversation(agent, run)
        _has_its_role(agent, call)
        twin = prompts.setdefault(call.turns.system, agent)
        if twin != agent:
            raise Mistake(
                f"`{twin}` and `{agent}` have the same system prompt, so they are one kind of subagent.",
                advice="Give each a system prompt that says what its own job is.",
                at=call,
            )
        if not holds(sent(call), brief):
            raise Mistake(
                f"`{agent}` was never sent its prompt.", advice="Send `brief` as the user message.", at=call
            )
        returns_the_reply(run)
    return "Each of the four is one conversation with its own role, and you returned its reply."


def _is_one_fresh_conversation(agent: str, run: Run) -> None:
    first, *others = conversations(run.trace)
    if others:
        raise Mistake(
            f"Invoking `{agent}` also started another subagent (call {others[0].first.number}). "
            "The coordinator did not ask for that, and would never know.",
            advice="`spawn` starts one subagent and returns its reply. The coordinator decides which "
            "subagent runs next.",
            at=others[0].first,
        )
    if len(first.first.turns.said) > 1 or first.first.turns.replies:
        raise Mistake(
            f"`{agent}` began with turns left over from another conversation.",
            advice="Start every subagent with a new list of messages, holding only its prompt.",
            at=first.first,
        )


def _has_its_role(agent: str, call: Call) -> None:
    reading = reading_of(call)
    if not call.turns.system.strip():
        raise Mistake(
            f"`{agent}` has no system prompt, so it was never told its role.",
            advice="Send each subagent's role as `system`.",
            at=call,
        )
    if reading.role == "hub":
        raise Mistake(
            f"`{agent}` is told that it is the coordinator, so this is the coordinator doing "
            "the work itself.",
            advice="Keep `HUB_PROMPT` for the coordinator. Give each subagent a system prompt of its own.",
            at=call,
        )
    if reading.role in DUTIES and reading.role not in ROLES[agent]:
        raise Mistake(
            f"`{agent}` has the system prompt of another job: it is told to {DUTIES[reading.role]}.",
            advice="Choose the system prompt by `agent`, and begin it with that subagent's role.",
            at=call,
        )


@judge("spawn-tools")
def each_subagent_has_only_its_own_tools(attempt: Attempt) -> str:
    for agent in ROLES:
        call = first_request(_spawned(attempt, agent)[0])
        reading = reading_of(call)
        if peers := reading.tools_for("agent"):
            raise Mistake(
                f"`{agent}` is offered `{peers[0].name}`, a tool that reaches another agent.",
                advice="Take it away. A subagent returns what it has, and the coordinator decides "
                "whom to ask next.",
                at=call,
            )
        if extra := [tool for tool in reading.tools if _owner(tool) != agent]:
            raise Mistake(
                f"`{agent}` is offered `{extra[0].name}`, which its job does not need.",
                advice="A subagent uses what it is offered, even outside its role. Choose the tools "
                "by `agent`.",
                at=call,
            )
        if agent in NEEDS and not reading.tools:
            raise Mistake(
                f"`{agent}` has no tool, so it can only answer from memory, with no sources.",
                advice=f"Give it `{NEEDS[agent]}`.",
                at=call,
            )
    return "Web search and document analysis each have their own source, and no subagent can reach another."


def _owner(tool: Tool) -> str:
    if tool.purpose == "server_search" or tool.name == SEARCH_TOOL["name"]:
        return "web_search"
    return {"search": "document_analysis", "read": "document_analysis", "check": "synthesis"}.get(
        tool.purpose, ""
    )
