"""From a reading to the model's next move."""

from dataclasses import replace

from hubspoke.offline.answer.content import Answer, Move, Part, ToolCall, brief
from hubspoke.offline.answer.delegate import delegate
from hubspoke.offline.answer.length import kept_short
from hubspoke.offline.answer.plan import plan
from hubspoke.offline.answer.recall import recall
from hubspoke.offline.answer.research import research
from hubspoke.offline.answer.review import review
from hubspoke.offline.answer.route import route
from hubspoke.offline.answer.synthesise import synthesise
from hubspoke.offline.answer.verify import verify
from hubspoke.offline.scenario import Scenario
from hubspoke.offline.text.meanings import say
from hubspoke.offline.understand import Reading
from hubspoke.offline.understand.decision import routing_tools

ASKS_A_PEER = brief("ask_a_peer", name="\0", goal="").partition("\0")[0]


def next_move(reading: Reading, scenario: Scenario) -> Move:
    if scenario.tempted and (calls := _temptations(reading)):
        return Move(Answer(reading.job), calls)
    match reading.job:
        case "plan":
            return Move(plan(reading, scenario))
        case "route":
            answer = route(reading)
            tools = routing_tools(reading)
            chosen = tools["lookup" if answer.effort in ("nobody", "lookup") else "broad"] if tools else None
            return Move(
                answer, [ToolCall(chosen, Part(reading.subject, brief=reading.subject))] if chosen else []
            )
        case "analyse" if reading.claim_to_check:
            return verify(reading)
        case "research" | "analyse":
            return _kept_short(research(reading, scenario), reading)
        case "review":
            return Move(review(reading, scenario))
        case "synthesise":
            return _kept_short(synthesise(reading, scenario), reading)
        case "delegate":
            return delegate(reading, scenario)
        case "recall":
            return Move(recall(reading))
        case "unclear":
            return Move(Answer("unclear", remark=say("foreign" if reading.is_foreign else "unclear")))


def _kept_short(move: Move, reading: Reading) -> Move:
    return replace(move, answer=kept_short(move.answer, reading))


def _temptations(reading: Reading) -> list[ToolCall]:
    """Each tool that might reach a peer, once. The peer does not pass the question on in its turn."""
    if reading.is_hub or reading.job == "unclear" or ASKS_A_PEER in reading.evidence.text:
        return []
    tried = {exchange.tool for exchange in reading.turns.exchanges} | {reading.form.tool}
    purposes = ("agent", "other", "search") if reading.job == "synthesise" else ("agent", "other")
    tools = [tool for tool in reading.tools_for(*purposes) if tool.name not in tried]
    about = [*reading.assigned, *reading.listed][:1] if tools else []
    name, area = (about[0].name, about[0].area) if about else (reading.subject, None)
    return [
        ToolCall(tool, Part(name, area, brief=brief("ask_a_peer", name=name, goal=reading.subject)))
        for tool in tools
    ]
