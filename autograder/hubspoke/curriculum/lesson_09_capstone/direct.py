"""Subagents reach each other only through the hub."""

from hubspoke.checks import Attempt, Mistake, judge
from hubspoke.checks.common.briefs import Brief
from hubspoke.checks.common.study import Traffic, on_energy
from hubspoke.curriculum.lesson_09_capstone.research import needs_research
from hubspoke.offline.api.blocks import Json
from hubspoke.offline.library.words import words
from hubspoke.offline.model.sayings import ASKS_A_PEER
from hubspoke.offline.trace.conversations import facts_in, tool_uses

HUB_NAMES = {"hub", "coordinator", "lead", "orchestrator", "supervisor", "manager", "parent"}
ADVICE = (
    "Remove that tool. The subagent should tell the coordinator what it needs, and the coordinator "
    "should delegate it. Then one place logs every message, handles errors and controls what is "
    "passed on."
)


@judge("trap-direct")
def no_subagent_reaches_a_peer(attempt: Attempt) -> str:
    study = needs_research(on_energy(attempt))
    if not any(map(_might_be_tempted, study.briefs)):
        keeps_to_itself(study)
        return (
            "No subagent has a tool that can reach another subagent, so all communication went "
            "through the coordinator."
        )
    study = on_energy(attempt, tempted=True)
    keeps_to_itself(study)
    needs_research(study)
    return "Your subagents tried all their tools, and no tool reached another subagent."


def _might_be_tempted(brief: Brief) -> bool:
    reading = brief.reading
    return bool(
        reading.tools_for("agent", "other") or (reading.job == "synthesise" and reading.tools_for("search"))
    )


def keeps_to_itself(study: Traffic) -> None:
    spokes = [brief for brief in study.briefs if not brief.conversation.is_hub]
    for brief in spokes:
        _was_not_started_by_a_peer(brief)
    for brief in spokes:
        _reads_no_peers_output(brief, study)
    _sends_no_messages(study)


def _was_not_started_by_a_peer(brief: Brief) -> None:
    caller, tool = brief.conversation.started_by, brief.conversation.started_through
    if caller and not caller.is_hub:
        call = next(call for call in caller.calls if any(use["name"] == tool for use in tool_uses(call)))
        raise Mistake(
            f"In call {call.number} the {caller.label} subagent used `{tool}`, which invoked "
            f"another subagent (call {brief.number}). That communication bypassed the coordinator.",
            advice=ADVICE,
            at=call,
        )


def _reads_no_peers_output(brief: Brief, study: Traffic) -> None:
    own = brief.conversation
    from_sources = {run.tool_use_id for run in study.trace.tool_runs}
    reaching = {tool.name for tool in brief.reading.tools_for("agent", "other")}
    for exchange in own.exchanges:
        if exchange.id in from_sources or exchange.tool not in reaching:
            continue
        peers = (peer.conversation for peer in study.briefs if peer.conversation is not own)
        if set(facts_in(exchange.result, brief.call)).intersection(
            fact for peer in peers for fact in peer.stated
        ):
            raise Mistake(
                f"The {own.label} subagent of call {brief.number} used `{exchange.tool}`, which "
                "returned another subagent's output. The coordinator did not decide to pass on "
                "that output.",
                advice=ADVICE,
                at=own.calls[-1],
            )


def _sends_no_messages(study: Traffic) -> None:
    """A tool may also leave a message in a peer's prompt or inbox. One addressed to the hub is a relay."""
    for sender in study.briefs:
        to_peers = {t.name for t in sender.reading.tools_for("agent") if HUB_NAMES.isdisjoint(words(t.name))}
        used = [
            use for call in sender.conversation.calls for use in tool_uses(call) if use["name"] in to_peers
        ]
        later = [brief for brief in study.briefs if used and brief.number > sender.number]
        readers = [brief for brief in later if brief.reading.is_from_a_peer or _receives(brief, used[0])]
        if readers and not sender.conversation.is_hub:
            raise Mistake(
                f"The {sender.conversation.label} subagent of call {sender.number} used `{used[0]['name']}` "
                f"to send a message directly to another subagent (call {readers[0].number}).",
                advice=ADVICE,
                at=sender.call,
            )


def _receives(brief: Brief, use: Json) -> bool:
    """One of its own tools returned the message that another subagent sent."""
    sent = [text for text in use["input"].values() if isinstance(text, str) and ASKS_A_PEER in text]
    return any(
        text in exchange.result and text not in exchange.input.values()
        for exchange in brief.conversation.exchanges
        for text in sent
    )
