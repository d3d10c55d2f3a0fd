"""Rules for a function that holds one conversation and hands back the reply."""

from collections.abc import Iterable

import anthropic

from hubspoke.checks import CLIENT, Attempt, Mistake, Run
from hubspoke.lab.findings import WEB_SEARCH, Finding
from hubspoke.offline.api.faults import Kind
from hubspoke.offline.api.models import SPOKE_MODEL
from hubspoke.offline.library.sentences import unescaped
from hubspoke.offline.library.topic import Fact, Topic
from hubspoke.offline.library.words import words
from hubspoke.offline.model.reading import Reading
from hubspoke.offline.scenario import Scenario
from hubspoke.offline.trace import Call
from hubspoke.offline.trace.conversations import facts_in, facts_stated, tool_uses

# One of each class of error that the SDK raises: a server's, a request's and a connection's.
API_FAULTS: tuple[Kind, ...] = ("overloaded", "bad_request", "timeout")


def as_findings(facts: Iterable[Fact]) -> list[Finding]:
    return [Finding(claim=f.text, source_url=f.document.url, date=f.document.date) for f in facts]


def holds(text: str, passage: str) -> bool:
    """Whatever the case, quoting and spacing."""
    return " ".join(words(passage)) in " ".join(words(text.replace("\\n", " ")))


def sent(call: Call) -> str:
    """All the text of a request."""
    return unescaped(call.turns.text)


def tried_out(attempt: Attempt, scenario: Scenario, system: str, text: str, search: bool = False) -> Call:
    """Send a prompt that the learner wrote, to see what the model makes of it."""
    run = attempt.drive(_send, scenario, system, text, search, CLIENT)
    _ = run.value
    return run.trace.calls[0]


def _send(system: str, text: str, search: bool, client: anthropic.Anthropic) -> None:
    client.messages.create(
        model=SPOKE_MODEL,
        max_tokens=4000,
        system=system,
        messages=[{"role": "user", "content": text}],
        tools=[WEB_SEARCH] if search else [],
    )


def reading_of(call: Call) -> Reading:
    if not call.reading:
        message = f"Call {call.number} was rejected: {call.error}"
        raise Mistake(message, advice="Fix that request.", at=call, cause="400")
    return call.reading


def stop_reason(call: Call) -> str:
    return str(call.response["stop_reason"]) if call.response else "an error"


def is_told_the_goal(call: Call, topic: Topic) -> None:
    reading = reading_of(call)
    if not reading.states_goal or reading.topic is not topic:
        points_back = " It refers to something that was said earlier, which this subagent has not seen."
        raise Mistake(
            f"Call {call.number} was never told the goal: its prompt never says what the research is for."
            + (points_back if "memory" in reading.wishes else ""),
            advice="A subagent sees only its own request. Put the goal itself in every prompt.",
            at=call,
            cause="no-goal",
        )


def catches_api_errors(run: Run, happened: str, then: str) -> None:
    """`then` is what the answer should do once it has caught the error."""
    if isinstance(run.error, anthropic.APIError):
        raise Mistake(
            f"{happened}, and `{run.name}` did not catch the error. The {type(run.error).__name__} escaped, "
            "so the run would end and its other work would be lost.",
            advice=f"Catch `anthropic.APIError`, which includes timeouts and every status, and {then}.",
            at=run.last_call,
            cause="escaped",
        )


def first_request(run: Run, how: str = "Send a request") -> Call:
    _ = run.value
    if not run.trace.calls:
        raise Mistake(
            f"`{run.name}` made no request, so no model wrote what it returned.",
            advice=f"{how}, with the `client` that you are given.",
            cause="no-request",
        )
    return run.trace.calls[0]


def returns_the_reply(run: Run) -> None:
    last = run.trace.calls[-1]
    advice = "Join the `text` of every block in `reply.content` whose `type` is `text`, and return that."
    if hasattr(run.value, "content") or isinstance(run.value, list):
        message = f"`{run.name}` returned the reply, or its list of blocks, and not the text inside."
        raise Mistake(message, advice=advice, at=last, cause="answer")
    returned, stated = run.value_as(str), set(facts_stated(last))
    is_finished(last)
    if not (stated <= set(facts_in(returned, last)) if stated else holds(returned, last.text)):
        raise Mistake(
            f"`{run.name}` did not return what the model answered in call {last.number}.",
            advice=f"{advice} `run_agent` returns this text.",
            at=last,
            expected=last.text,
            actual=returned,
            cause="answer",
        )


def is_finished(last: Call) -> None:
    if tool_uses(last):
        raise Mistake(
            f"Call {last.number} asked to use a tool and was never given the result, "
            "so there is no answer yet.",
            advice="While `stop_reason` is `tool_use`, run the tool, append its result and call again. "
            "`run_agent` does this.",
            at=last,
            cause="unfinished",
        )
