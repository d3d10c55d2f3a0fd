"""Saying a status, an effort or an agent in the learner's own words."""

import re
from collections.abc import Sequence
from typing import Any

from hubspoke.offline.forms.wording import options_in
from hubspoke.offline.text.meanings import FIELDS, option_meaning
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


def what_is_asked(reading: Reading) -> str:
    """The question that a yes or a no answers."""
    clauses = (*reading.user.instructions, *reading.system.instructions)
    questions = [
        c.text
        for c in clauses
        if c.text.endswith("?") and (c.cues & {"object.route", "deictic"} or not (c.lookups or c.topics))
    ]
    telling = [text for text in questions if option_meaning("effort", text) or reading.job == "review"]
    asking = telling or [
        clause.text for clause in clauses if {"route", "review"}.intersection(clause.commands)
    ]
    return (
        asking or [clause.text for clause in clauses if re.search(r"(?i)\b(yes|true)\b", clause.text)] or [""]
    )[0]


def is_true(statement: str, effort: str, is_covered: bool, job: str) -> bool:
    # "True for a broad topic, false for a lookup" asserts its first half. "False for a lookup" denies itself.
    sides = dict(re.findall(r"\b(true|false)\b((?:(?!\btrue\b|\bfalse\b).)*)", statement.lower()))
    if len(sides.get("true", "").split()) > 1:
        return is_true(sides["true"], effort, is_covered, job)
    if len(sides.get("false", "").split()) > 1:
        return not is_true(sides["false"], effort, is_covered, job)
    if job == "review":
        negative = {"gap", "missing", "more", "new", "partial", "error"}.intersection(
            FIELDS.meanings(statement)
        )
        return is_covered != bool(negative)
    bare = re.sub(r"(?i)\b(?:topic|question|query)\b|(?<=[a-z]_)(?:topic|question|query)", " ", statement)
    meant = option_meaning("effort", bare) or option_meaning("effort", statement)
    meant = meant or ("broad" if re.search(r"(?i)need|requir|warrant|should", statement) else "lookup")
    return (effort in ("nobody", "lookup")) == (meant in ("nobody", "lookup"))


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
