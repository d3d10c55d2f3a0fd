"""Rules for a function that holds one conversation and hands back the reply."""

from collections.abc import Iterable

import anthropic

from hubspoke.checks import CLIENT, Attempt, Mistake, Run
from hubspoke.lab.findings import WEB_SEARCH, Finding
from hubspoke.offline.api.models import SPOKE_MODEL
from hubspoke.offline.library.sentences import unescaped
from hubspoke.offline.library.topic import Fact
from hubspoke.offline.library.words import words
from hubspoke.offline.model.reading import Reading
from hubspoke.offline.scenario import Scenario
from hubspoke.offline.trace import Call
from hubspoke.offline.trace.conversations import facts_in, facts_stated, tool_uses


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
        raise Mistake(
            f"Call {call.number} was rejected: {call.error}",
            advice="Fix that request.",
            at=call,
            cause="400",
        )
    return call.reading


def first_request(run: Run) -> Call:
    _ = run.value
    if not run.trace.calls:
        raise Mistake(
            f"`{run.name}` made no request, so no model wrote what it returned.",
            advice="Send a request with the `client` that you are given, and return what comes back.",
            cause="no-request",
        )
    return run.trace.calls[0]


def returns_the_reply(run: Run) -> None:
    returned, last = run.value_as(str), run.trace.calls[-1]
    if tool_uses(last):
        raise Mistake(
            f"Call {last.number} asked to use a tool and was never given the result, "
            "so there is no answer yet.",
            advice="While `stop_reason` is `tool_use`, run the tool, append its result and call again.",
            at=last,
        )
    stated = set(facts_stated(last))
    if not (stated <= set(facts_in(returned, last)) if stated else holds(returned, last.text)):
        raise Mistake(
            f"`{run.name}` did not return what the model answered in call {last.number}.",
            advice="Join the `text` of every block in `reply.content` whose `type` is `text`, "
            "and return that.",
            at=last,
            expected=last.text,
            actual=returned,
        )
