"""Keeping to a length, and to an order."""

from dataclasses import replace
from itertools import zip_longest

from hubspoke.offline.answer.content import Answer, Claim, Part
from hubspoke.offline.forms.shape import LIST_STYLES
from hubspoke.offline.understand import Reading
from hubspoke.offline.understand.counts import count_in

WORDS_IN_A_FACT = 20


def kept_short(answer: Answer, reading: Reading) -> Answer:
    """However short a write-up of several areas is, each keeps two sources."""
    if not answer.claims:
        return answer
    clauses = (*reading.user.instructions, *reading.phase.instructions)
    most = count_in(clauses, "claims").most
    if (
        answer.job != "research"
        and len(answer.parts) > 1
        and reading.form.style in LIST_STYLES
        and most < len(answer.claims)
    ):
        mixed = [
            claim
            for claims in zip_longest(*(part.claims for part in answer.parts))
            for claim in claims
            if claim
        ]
        if not any({"each", "per"}.intersection(c.words) for c in clauses if c.numbers):
            return replace(answer, parts=(Part(reading.subject, None, "well-covered", tuple(mixed[:most])),))
    if answer.job == "synthesise":
        most = min(
            most, count_in(clauses, "sentences").most, count_in(clauses, "words").most // WORDS_IN_A_FACT
        )
        shared = len(answer.parts) > 1 and not any(
            "each" in c.words or "per" in c.words for c in clauses if c.numbers
        )
        most = max(most // len(answer.parts) if shared else most, min(len(answer.parts), 2))
    parts = [replace(part, claims=_chosen(part.claims, most, reading)) for part in answer.parts]
    return replace(answer, parts=tuple(parts))


def _chosen(claims: tuple[Claim, ...], most: int, reading: Reading) -> tuple[Claim, ...]:
    if reading.product == "figures":
        claims = tuple(claim for claim in claims if any(map(str.isdigit, claim.text)))
    if len(claims) > most:
        firsts = {claim.fact and claim.fact.document: claim for claim in reversed(claims)}.values()
        claims = tuple(sorted(claims, key=lambda claim: claim not in firsts)[:most])
    if order := reading.cues & {"newest_first", "oldest_first"}:
        dated = sorted(claims, key=lambda claim: claim.document.date if claim.document else "")
        claims = tuple(reversed(dated) if "newest_first" in order else dated)
    return claims
