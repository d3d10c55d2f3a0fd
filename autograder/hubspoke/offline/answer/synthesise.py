"""Writing up what was given, and nothing else."""

from hubspoke.offline.answer.content import Answer, Move, Part, ToolCall
from hubspoke.offline.answer.given import given_parts
from hubspoke.offline.answer.plan import unlisted
from hubspoke.offline.scenario import Scenario
from hubspoke.offline.text.meanings import say
from hubspoke.offline.understand import Reading
from hubspoke.offline.understand.subtopics import singled_out


def synthesise(reading: Reading, scenario: Scenario) -> Move:
    if reading.product == "title":
        return Move(Answer("synthesise"))
    if (
        reading.lookup
        and reading.evidence.facts
        and reading.lookup.fact not in reading.evidence.facts
        and not reading.evidence.has_notes
    ):
        return Move(Answer("synthesise", remark=say("not_answered")))
    if not reading.evidence:
        return Move(Answer("synthesise", remark=say("no_material")))
    parts = given_parts(reading, scenario)
    if area := singled_out(reading.user):
        parts = [part for part in parts if part.area is area] or parts
    elif "against_topic" in reading.cues and "wants_gaps" in reading.cues:
        parts += unlisted(reading)
    answer = Answer("synthesise", tuple(parts))
    checkers = reading.tools_for("check")
    if (
        checkers
        and answer.claims
        and not any(exchange.tool == checkers[0].name for exchange in reading.turns.recent)
    ):
        first = answer.claims[0]
        return Move(answer, [ToolCall(checkers[0], Part(first.part, claims=(first,), brief=first.text))])
    return Move(answer)
