"""Lesson 1: the coordinator and each subagent have their own role, and messages go through the hub."""

from dataclasses import dataclass
from itertools import product
from typing import Any

import anthropic

from hubspoke.checks import CLIENT, Attempt, Mistake, Run, judge
from hubspoke.checks.common.one_agent import (
    API_FAULTS,
    catches_api_errors,
    first_request,
    holds,
    reading_of,
    returns_the_reply,
    sent,
    tried_out,
)
from hubspoke.checks.common.worlds import invented
from hubspoke.checks.framework.attempt import is_async
from hubspoke.lab.findings import WEB_SEARCH
from hubspoke.lab.lessons.replies import answer_in
from hubspoke.lab.tools import SEARCH_TOOL
from hubspoke.offline.api.faults import Fault
from hubspoke.offline.api.models import HUB_MODEL, SPOKE_MODEL
from hubspoke.offline.library.sentences import matches
from hubspoke.offline.model.read.evidence import says_nothing_was_found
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
EARLIER = ("hub", "synthesis", "Combine the findings.")  # in the log before the request arrives
SENDERS = ("synthesis", "report", "document_analysis")


@judge("hub-prompt")
def the_prompt_makes_a_coordinator(attempt: Attempt) -> str:
    prompt = attempt.answer
    if not isinstance(prompt, str) or not prompt.strip():
        raise Mistake(
            "`HUB_PROMPT` contains no text." if isinstance(prompt, str) else "`HUB_PROMPT` is not a string.",
            advice="Set it to a few sentences in quotes, with no comma after them.",
        )
    topic, scenario = invented(attempt)
    call = tried_out(attempt, scenario, prompt, f"Divide this topic into subtopics: {topic.name}")
    if (role := reading_of(call).role) in DUTIES:
        raise Mistake(
            "With this prompt the model acts as one of the subagents, so the coordinator would "
            "do the work itself.",
            advice="Begin by saying that it is the coordinator, and leave searching and writing to "
            "its subagents.",
            at=call,
        )
    if role != "hub":
        raise Mistake(
            "Nothing in this prompt tells the model that it coordinates anyone.",
            advice="Say who it is, and that it has subagents to do the research.",
            at=call,
        )
    if named := matches(prompt, scenario.library).topic:
        raise Mistake(
            f'The prompt is about "{named.name}", so it would mislead the coordinator on "{topic.name}".',
            advice="The system prompt contains the role. The topic comes in each query.",
            at=call,
        )
    return "With this prompt the model acts as the coordinator on any topic."


@judge("hub-role-sent")
def the_role_is_sent_as_the_system_prompt(attempt: Attempt) -> str:
    topic, scenario = invented(attempt)
    prompt = f"You are the coordinator of research team {attempt.seed + 17}. Your subagents report to you."
    query = f"Divide this topic into subtopics: {topic.name}"
    run = attempt.run(scenario, prompt, query, CLIENT)
    call = first_request(run)
    reading = reading_of(call)
    if not holds(call.turns.system, prompt):
        if holds(sent(call), prompt):
            fault = "has the coordinator's role in a user message, and not in the system prompt"
        elif call.turns.system:
            fault = "has a system prompt, but not the `hub_prompt` that you were given"
        else:
            fault = "has no system prompt, so the model was never told that it is the coordinator"
        raise Mistake(
            f"Call {call.number} {fault}.",
            advice="Defining a prompt does not send it. Pass `system=hub_prompt`, in every call that "
            "the coordinator makes.",
            at=call,
        )
    if not holds(sent(call), query):
        raise Mistake(
            f"Call {call.number} does not contain the query.",
            advice="Send `query` as the user message.",
            at=call,
        )
    if reading.can_search:
        raise Mistake(
            f"Call {call.number} gives the coordinator a search tool, so it may do the research itself.",
            advice="Offer the coordinator no search tools. Search results would fill its context, "
            "which it needs for the whole run.",
            at=call,
        )
    if call.request["model"] != HUB_MODEL:
        raise Mistake(
            f"Call {call.number} went to `{call.request['model']}`, and not to `HUB_MODEL`.",
            advice="Pass `model=HUB_MODEL`. Without it, `new_agent` uses the small model.",
            at=call,
        )
    returns_the_reply(run)
    return "The coordinator was told its role, and you returned its plan."


def _spawned(attempt: Attempt, agent: str, number: int = 0) -> tuple[Run, str]:
    topic, scenario = invented(attempt, number)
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
    for number, agent in product(range(2), ROLES):  # twice, to catch messages that outlive the call
        run, brief = _spawned(attempt, agent, number)
        call = first_request(run)
        _is_one_fresh_conversation(agent, run)
        _has_its_role(agent, call)
        if (twin := prompts.setdefault(call.turns.system, agent)) != agent:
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
    owners = {"search": "document_analysis", "read": "document_analysis", "check": "synthesis"}
    return owners.get(tool.purpose, "")


@dataclass(frozen=True)
class Relayed:
    """Traffic cannot tell a relay from a direct call, so the log is judged too."""

    run: Run
    sender: str
    question: str
    secret: str
    log: list[Any]

    @property
    def search(self) -> Call:
        """The request that went to web search."""
        first = first_request(self.run)
        for call in self.run.trace:
            if reading_of(call).tools_for("server_search"):
                return call
        how = (
            ": the coordinator answered the question itself"
            if reading_of(first).role in ("hub", "none")
            else ""
        )
        raise Mistake(
            f"Web search was never asked{how}.",
            advice='Get the answer with `spawn("web_search", ..., client)`.',
            at=first,
            cause="no-search",
        )


def _relayed(attempt: Attempt, number: int = 0, *faults: Fault, empty: bool = False) -> Relayed:
    topic, scenario = invented(attempt, number, faults=faults)
    sender, question = SENDERS[(attempt.seed + number) % len(SENDERS)], topic.lookups[0].question
    secret = f"sealed bid {7310 + attempt.seed}"
    # Not every line that gives the secret away has a label that a filter could look for.
    context = f"Research goal: {topic.name}\nConfidential: our client made {secret}.\nNever name {secret}."
    request = attempt.lesson.FactRequest(sender, question, context)
    log: list[Any] = [EARLIER]
    spawn = _spawn_async if is_async(attempt.answer) else attempt.lesson.spawn
    if empty:
        spawn = _find_nothing_async if is_async(attempt.answer) else _find_nothing
    return Relayed(attempt.run(scenario, request, log, spawn, CLIENT), sender, question, secret, log)


async def _spawn_async(agent: str, brief: str, client: anthropic.AsyncAnthropic) -> Any:
    """The worked `spawn` cannot use the async client that an `async def relay` is handed."""
    reply = await client.messages.create(
        model=SPOKE_MODEL,
        max_tokens=4000,
        system=f"You are the {agent} subagent. Cite your sources.",
        messages=[{"role": "user", "content": brief}],
        tools=[WEB_SEARCH] if agent == "web_search" else [],
    )
    return answer_in(reply)


def _find_nothing(agent: str, brief: str, client: object) -> str:
    return ""


async def _find_nothing_async(agent: str, brief: str, client: object) -> str:
    return ""


@judge("relay-log")
def every_message_is_logged(attempt: Attempt) -> str:
    for number in range(2):  # two senders
        relayed = _relayed(attempt, number)
        search = relayed.search
        if not holds(sent(search), relayed.question):
            raise Mistake(
                "Web search was not sent the question.",
                advice="Put `request.question` in its prompt.",
                at=search,
            )
        returns_the_reply(relayed.run)
        asked, briefed, found, answered = _texts(relayed)
        for is_true, entry in (
            (holds(asked, relayed.question), "first entry does not contain the question"),
            (holds(briefed, search.turns.said[-1]), "second entry is not the prompt that web search got"),
            (holds(found, search.text), "third entry is not what web search answered"),
            (holds(answered, relayed.run.value), "last entry is not the answer that you returned"),
        ):
            if not is_true:
                raise Mistake(
                    f"The log has the right senders and receivers, but its {entry}.",
                    advice="Log the text of each message as it was really sent.",
                    at=search,
                    actual=relayed.log,
                )
    return "The log contains all four messages, and matches the traffic."


def _texts(relayed: Relayed, symptom_of: tuple[str, ...] = ()) -> list[str]:
    """The four messages, if the log shows the right route."""
    log, sender = relayed.log[1:], relayed.sender
    if relayed.log[:1] != [EARLIER]:
        raise Mistake(
            "The log began with an earlier entry, and `relay` removed or moved it.",
            advice="The log belongs to the whole run. Only append to it.",
            symptom_of=symptom_of,
        )
    wanted = [(sender, "hub"), ("hub", "web_search"), ("web_search", "hub"), ("hub", sender)]
    if not all(isinstance(entry, tuple | list) and len(entry) == 3 for entry in log):
        raise Mistake(
            "An entry in the log is not a `(sender, receiver, text)` tuple.",
            advice="Append one tuple for each message.",
            actual=log,
            symptom_of=symptom_of,
        )
    hops = [(entry[0], entry[1]) for entry in log]
    if hops == wanted:
        return [str(entry[2]) for entry in log]
    advice = (
        "Log the question in and out of the coordinator, then the answer in and out. The asker "
        "is `request.sender`."
    )
    if not hops:
        fault = (
            "Web search was called and the coordinator's log is empty, so the search is as "
            "invisible as it was on the direct link."
        )
        advice = "Append to the `log` that you are given: a new list is lost when you return."
    elif direct := [hop for hop in hops if "hub" not in hop]:
        fault = (
            f"The log shows `{direct[0][0]}` sending a message directly to `{direct[0][1]}`, "
            "without going through the coordinator."
        )
    elif missing := [hop for hop in wanted if hop not in hops]:
        fault = f"The log is incomplete: it has no message from `{missing[0][0]}` to `{missing[0][1]}`."
    else:
        fault = "The log does not contain the four messages once each and in order."
    raise Mistake(
        ("When the search fails: " if symptom_of else "") + fault,
        advice=advice,
        at=relayed.search,
        expected="\n".join(f"{a} to {b}" for a, b in wanted),
        actual="\n".join(f"{a} to {b}" for a, b in hops) or "(nothing)",
        symptom_of=symptom_of,
    )


@judge("relay-private")
def nothing_private_reaches_web_search(attempt: Attempt) -> str:
    working = _relayed(attempt)
    _ = working.search
    # After a failure, a second try may send more than the first.
    for relayed in (working, _relayed(attempt, 0, Fault("bad_request", job="research"))):
        for call in relayed.run.trace:
            if reading_of(call).tools_for("server_search") and holds(sent(call), relayed.secret):
                raise Mistake(
                    f'Web search was told of "{relayed.secret}", '
                    f"which was confidential to `{relayed.sender}`.",
                    advice="Send only `request.question`. Do not send any part of `request.context`.",
                    at=call,
                    is_certain=True,
                )
    return "Web search was asked, and the sender's confidential context stayed at the coordinator."


@judge("relay-errors")
def an_error_stops_at_the_hub(attempt: Attempt) -> str:
    _ = _relayed(attempt).search
    empty = _relayed(attempt, empty=True).run
    for kind in API_FAULTS:
        relayed = _relayed(attempt, 0, Fault(kind, job="research"))
        run = relayed.run
        catches_api_errors(run, "Web search failed", "answer that the search failed")
        answer = run.value_as(str)
        same_as_empty = empty.error is None and answer == empty.value
        if (
            same_as_empty
            or answer.strip() in ("", relayed.question)
            or says_nothing_was_found(answer, run.scenario.library)
        ):
            raise Mistake(
                f"Web search failed, but `{relayed.sender}` is told {answer[:120]!r}, "
                "and cannot tell that from a search that found nothing.",
                advice="Say that the search failed, in words that you do not use for an empty result.",
                at=relayed.search,
            )
        if not holds(_texts(relayed, symptom_of=("relay-log",))[-1], answer):
            raise Mistake(
                "When the search fails, the log's last entry is not the answer that you returned.",
                advice="Log the failure as you would log any other answer.",
                actual=relayed.log,
                symptom_of=("relay-log",),
            )
    return "The search failed, the coordinator logged it, and the sender was told so and could continue."
