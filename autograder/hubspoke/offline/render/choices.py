"""Saying a status, an effort or an agent in the learner's own words."""

import re
from collections.abc import Sequence
from typing import Any

from hubspoke.offline.answer.content import Answer, Claim, Part
from hubspoke.offline.forms.shape import Shape
from hubspoke.offline.forms.wording import options_in
from hubspoke.offline.render.flags import flag_for
from hubspoke.offline.render.members import Thing, status_of
from hubspoke.offline.text.meanings import cues_in, family_of, option_meaning
from hubspoke.offline.understand import Reading

# What to say when the words on offer have no exact match.
NEXT_BEST = {
    "well-covered": ("well-covered",),
    "partial": ("partial", "missing"),
    "missing": ("missing", "partial", "failed"),
    "failed": ("failed", "missing", "partial"),
    "nobody": ("nobody", "lookup"),
    "lookup": ("lookup", "nobody"),
    "comparison": ("comparison", "broad"),
    "broad": ("broad", "comparison"),
}
GLOSS_LENGTH = 90
FAMILIES = {
    "status": "status",
    "confidence": "status",
    "route": "effort",
    "agent": "agent",
    "source_kind": "source_kind",
}


def option_for(shape: Shape, thing: Thing, answer: Answer, reading: Reading) -> Any:
    options = shape.options
    if len(options) == 1:
        return options[0]
    name = thing.name if isinstance(thing, Part) else thing.part if isinstance(thing, Claim) else ""
    if same := [
        o
        for o in options
        if str(o).casefold() == name.casefold() or (isinstance(thing, Part) and o == thing.agent)
    ]:
        return same[0]
    if {str(option).lower() for option in options} in ({"yes", "no"}, {"y", "n"}, {"true", "false"}):
        truth = flag_for(shape, thing, answer, reading)
        return next(option for option in options if (str(option).lower() in ("yes", "y", "true")) == truth)
    unusual = [option for option in options if "fringe" in cues_in(str(option))]
    if isinstance(thing, Part) and thing.area and 0 < len(unusual) < len(options):
        usual = [option for option in options if option not in unusual]
        return (unusual if thing.area.prominence == "fringe" else usual)[0]
    routes = answer.job == "route" or (answer.job == "plan" and isinstance(thing, Answer))
    family = FAMILIES.get(shape.head, "") if shape.head != "route" or not options else ""
    family = family or family_of(options) or ("effort" if routes else "status")
    if routes and (family != "agent" or (not options and shape.head != "agent")):
        family = "effort"
    return choose(family, _meaning(family, thing, options, answer, reading), options, reading)


def _meaning(family: str, thing: Thing, options: tuple[Any, ...], answer: Answer, reading: Reading) -> str:
    place = answer.parts.index(thing) if thing in answer.parts else 0
    if family == "effort":
        return (isinstance(thing, Part) and thing.effort) or answer.effort
    if family == "status":
        return status_of(thing)
    if family == "source_kind":
        document = thing.document if isinstance(thing, Claim) else None
        return document.kind if document else ("news", "paper")[place % 3 == 2]
    if isinstance(thing, Part) and thing.agent:
        return thing.agent
    reads_sources = any(option_meaning("agent", str(option)) == "documents" for option in options)
    if answer.job == "route" and (fitting := option_meaning("agent", reading.subject)):
        return fitting
    return "documents" if reads_sources and place % 2 and answer.job == "plan" else "search"


def choose(family: str, meaning: str, options: Sequence[Any], reading: Reading) -> Any:
    """With no options in the form, those that the prompt mentions are used."""
    options = (
        options or options_in(reading.user.wording, family) or options_in(reading.system.wording, family)
    )
    if not options:
        return "missing" if meaning == "failed" else meaning
    meanings = [
        option_meaning(family, str(option)) or _by_gloss(family, str(option), reading) for option in options
    ]
    for wanted in NEXT_BEST.get(meaning, (meaning,)):
        if wanted in meanings:
            return options[meanings.index(wanted)]
    unexplained = [option for option, meant in zip(options, meanings, strict=True) if not meant]
    return (unexplained or options)[0 if meaning in ("well-covered", "lookup", "search") else -1]


def _by_gloss(family: str, option: str, reading: Reading) -> str | None:
    """ "A if it is a simple lookup" says what A means."""
    hints = "\n".join(part.hint for part in reading.form.shape.parts) if reading.form.shape else ""
    text = f"{reading.user.wording}\n{reading.system.wording}\n{hints}"
    for found in re.finditer(
        rf"(?<!\w){re.escape(option)}\W*(?:if|for|when|means|is|[:(=-]|\s)([^\n.;]*)", text
    ):
        if meaning := option_meaning(family, found[1][:GLOSS_LENGTH]):
            return meaning
    return None
