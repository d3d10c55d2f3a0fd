"""The number for one field: a count, a place, a year or a score on the learner's own scale."""

import re

from hubspoke.offline.answer.content import WORTH, Answer, Claim, Part
from hubspoke.offline.forms.shape import Shape
from hubspoke.offline.render.members import Thing, status_of
from hubspoke.offline.render.words import of_part
from hubspoke.offline.understand import Reading

SCALE = re.compile(r"(?:\b([01])(?: \([^()]*\))?\s*(?:-|\u2013|to|and)\s*|out.of.|/)(100|10|5|3)\b")
UNIT_SCALE = re.compile(r"\b0(?:\.0)?\W+(?:to |and )?1(?:\.0)?\b|\b[01]\.\d")
SUBAGENTS = {"nobody": 0, "lookup": 1, "comparison": 3, "broad": 6}
BREADTH = {"nobody": 0.0, "lookup": 0.0, "comparison": 0.5, "broad": 1.0}


def number_for(shape: Shape, thing: Thing, answer: Answer, reading: Reading) -> float:
    head = shape.head
    claims = (thing,) if isinstance(thing, Claim) else thing.claims
    if head == "date":
        return int(next((claim.document.date[:4] for claim in claims if claim.document), 0))
    if head == "figure":
        return float(
            next((found for claim in claims for found in re.findall(r"\d+(?:\.\d+)?", claim.text)), 0)
        )
    if head in ("id", "priority"):
        given = of_part(shape, thing, frozenset(), answer, reading) if isinstance(thing, Part) else ""
        among: tuple[object, ...] = answer.claims if isinstance(thing, Claim) else answer.parts
        return int(given) if given.isdecimal() else among.index(thing) + 1 if thing in among else 1
    steers = answer.job in ("route", "plan")
    counts = "count" in shape.meanings or head in ("agent", "source", "claim", "part", "query")
    if shape.name.startswith("max") or (steers and (counts or head not in ("confidence", "score"))):
        return max(SUBAGENTS[answer.effort], len(answer.parts) if answer.effort == "broad" else 0)
    if counts:
        return (
            len({claim.document for claim in claims} - {None}) if "source" in shape.meanings else len(claims)
        )
    if steers and head == "score":
        share = BREADTH[answer.effort]
    elif isinstance(thing, Answer) and not steers and len(thing.parts) != 1:
        share = sum(not part.is_gap for part in thing.parts) / max(len(thing.parts), 1)
    else:
        share = WORTH.get(status_of(thing), 0.0)
    least, most = _scale(shape, reading)
    number = least + share * (most - least)
    return round(number, 2) if most == 1 else round(number)


def _scale(shape: Shape, reading: Reading) -> tuple[float, float]:
    if "maximum" in shape.limits:
        return 0, shape.limits["maximum"]
    for text in (f"{shape.name} {shape.hint}", reading.user.wording, reading.phase.wording):
        if UNIT_SCALE.search(text) and shape.kind != "integer":
            return 0, 1
        if stated := SCALE.search(text):
            return int(stated[1] or 0), int(stated[2])
    return (
        (0, 100)
        if re.search(r"(?i)percent|pct", shape.name + shape.hint) or shape.kind == "integer"
        else (0, 1)
    )
