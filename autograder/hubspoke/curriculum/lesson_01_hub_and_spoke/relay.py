"""A request for a fact goes through the hub.

Traffic cannot tell that from a direct call, so the log is judged too.
"""

from dataclasses import dataclass, replace
from typing import Any

import anthropic

from hubspoke.checks import CLIENT, Attempt, Mistake, Run, judge
from hubspoke.checks.common.one_agent import first_request, holds, reading_of, returns_the_reply, sent
from hubspoke.checks.common.worlds import invented
from hubspoke.checks.framework.attempt import is_async
from hubspoke.checks.reference import reference
from hubspoke.lab.findings import WEB_SEARCH
from hubspoke.lab.lessons.replies import answer_in
from hubspoke.offline.api.faults import Fault
from hubspoke.offline.api.models import SPOKE_MODEL
from hubspoke.offline.model.read.evidence import says_nothing_was_found
from hubspoke.offline.trace import Call

LESSON = "01_hub_and_spoke"
SENDERS = ("synthesis", "report", "document_analysis")


@dataclass(frozen=True)
class Relayed:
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
        raise Mistake(
            "Web search was never asked"
            + (
                ": the coordinator answered the question itself."
                if reading_of(first).role in ("hub", "none")
                else "."
            ),
            advice='Get the answer with `spawn("web_search", ..., client)`.',
            at=first,
            cause="no-search",
        )


def _relayed(
    attempt: Attempt, number: int = 0, faults: tuple[Fault, ...] = (), *, empty: bool = False
) -> Relayed:
    topic, scenario = invented(attempt, number)
    sender, question = SENDERS[(attempt.seed + number) % len(SENDERS)], topic.lookups[0].question
    secret = f"sealed bid {7310 + attempt.seed}"
    context = f"Research goal: {topic.name}\nConfidential: our client is behind {secret}."
    request = reference(LESSON).FactRequest(sender, question, context)
    log: list[Any] = []
    spawn = _spawn_async if is_async(attempt.answer) else reference(LESSON).spawn
    if empty:
        spawn = _find_nothing_async if is_async(attempt.answer) else _find_nothing
    run = attempt.run(replace(scenario, faults=faults), request, log, spawn, CLIENT)
    return Relayed(run, sender, question, secret, log)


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
            (
                holds(briefed, search.turns.said[-1]),
                "second entry is not the prompt that web search got",
            ),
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
    log, sender = relayed.log, relayed.sender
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
    relayed = _relayed(attempt)
    _ = relayed.search
    for call in relayed.run.trace:
        if reading_of(call).tools_for("server_search") and holds(sent(call), relayed.secret):
            raise Mistake(
                f'Web search was told of "{relayed.secret}", which was confidential to `{relayed.sender}`.',
                advice="Send only `request.question`. Do not send `request.context`.",
                at=call,
            )
    return "Web search was asked, and the sender's confidential context stayed at the coordinator."


@judge("relay-errors")
def an_error_stops_at_the_hub(attempt: Attempt) -> str:
    _ = _relayed(attempt).search
    empty = _relayed(attempt, empty=True).run
    for kind in ("overloaded", "bad_request"):
        relayed = _relayed(attempt, faults=(Fault(kind, job="research"),))
        run = relayed.run
        if isinstance(run.error, anthropic.APIError):
            raise Mistake(
                f"Web search failed, and the {type(run.error).__name__} escaped from `relay`. "
                f"The work of `{relayed.sender}` would be lost.",
                advice="Catch `anthropic.APIError` around `spawn`, and answer that the search failed.",
                at=run.trace.calls[-1],
            )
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
