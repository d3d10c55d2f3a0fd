"""Checking one claim against the evidence that came with it."""

from hubspoke.offline.answer.content import Answer, Claim, Move, Part, ToolCall
from hubspoke.offline.answer.given import claim_given
from hubspoke.offline.text.meanings import say
from hubspoke.offline.understand import Reading
from hubspoke.offline.understand.clause import clause_of


def verify(reading: Reading) -> Move:
    if (checkers := reading.tools_for("check")) and not reading.turns.recent:
        text = reading.claim_to_check
        return Move(
            Answer("analyse"), [ToolCall(checkers[0], Part(text, claims=(Claim(text, ""),), brief=text))]
        )
    claim = clause_of(reading.claim_to_check, reading.library)
    quoted = [fact for passage in reading.passages for fact in passage.facts]
    has_evidence = len(quoted) > len(claim.facts)
    backing = [fact for fact in claim.facts if quoted.count(fact) > 1 or not has_evidence]
    claims = tuple(claim_given(fact, claim.text, reading) for fact in backing)
    verdict = say("supported" if claims else "unsupported")
    part = Part(claim.text, None, "well-covered" if claims else "missing", claims, verdict)
    return Move(Answer("analyse", (part,)))
