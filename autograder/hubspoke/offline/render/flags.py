"""Whether a yes-or-no field is true, going by what its name asserts."""

import re

from hubspoke.offline.answer.content import Answer, Claim, Part, conflicts
from hubspoke.offline.answer.route import AGENTS
from hubspoke.offline.forms.shape import Shape
from hubspoke.offline.render.members import GAP_WORDS, Thing, status_of
from hubspoke.offline.text.meanings import FIELDS, cues_in, option_meaning
from hubspoke.offline.understand import Reading
from hubspoke.offline.understand.subject import subject_in


def flag_for(shape: Shape, thing: Thing, answer: Answer, reading: Reading) -> bool:
    status = status_of(thing)
    if isinstance(thing, Part) and not shape.name and answer.job == "review":
        return (
            status in ("well-covered", "partial") if "any" in reading.user.text.split() else not thing.is_gap
        )
    if isinstance(thing, Answer) and (
        answer.job == "route" or (answer.job == "plan" and not answer.gaps and not answer.only_new)
    ):
        agent = option_meaning("agent", re.sub(r"(?i)research", "", shape.name))
        is_about_effort = option_meaning("effort", shape.name) in ("lookup", "nobody")
        if agent in AGENTS["broad"] and not is_about_effort and not re.match(r"(?i)is", shape.name):
            return agent in AGENTS[answer.effort]
        if shape.head not in ("enough", "more") or answer.job == "route":
            return _is_true(_statement(shape, "effort", reading), answer.effort, True, "route")
    if shape.head in ("found", "claim", "source", "text") and not GAP_WORDS.intersection(shape.meanings):
        return status in ("well-covered", "partial")
    if isinstance(thing, Part) and "fringe" in cues_in(shape.name):
        return bool(thing.area and thing.area.prominence == "fringe")
    if shape.head == "conflict":
        return not isinstance(thing, Claim) and bool(conflicts(thing.claims))
    if shape.head == "error":
        return status == "failed"
    if shape.head == "new" and isinstance(thing, Part):
        return thing.is_new
    statement = shape.name if shape.head not in ("", "text") else shape.hint or _what_is_asked(reading)
    needs = (
        "more " if re.match(r"(?i)(?:needs?|requires?|should)", shape.name) and shape.head != "enough" else ""
    )
    return _is_true(needs + statement, answer.effort, status == "well-covered", "review")


def _statement(shape: Shape, family: str, reading: Reading) -> str:
    """What a flag asserts: its name if that tells, else its description, else the question asked."""
    telling = (
        text for text in (shape.name, shape.hint) if option_meaning(family, text) and shape.head != "text"
    )
    return next(telling, None) or _what_is_asked(reading)


def _what_is_asked(reading: Reading) -> str:
    """The question that a yes or a no answers."""
    clauses = (*reading.user.instructions, *reading.system.instructions)
    questions = [
        c.text for c in clauses if c.text.endswith("?") and ("object.route" in c.cues or not c.lookups)
    ]
    questions = [
        text for text in questions if text != subject_in(reading.user) or "object.route" in cues_in(text)
    ] or questions
    telling = [text for text in questions if option_meaning("effort", text) or reading.job == "review"]
    asking = telling or [
        clause.text for clause in clauses if {"route", "review"}.intersection(clause.commands)
    ]
    conditions = [c.text for c in clauses if re.search(r"(?i)\bwhether\b|\b(?:yes|true)\W{0,2} if\b", c.text)]
    return (asking or conditions or [""])[0]


def _is_true(statement: str, effort: str, is_covered: bool, job: str) -> bool:
    # "True for a broad topic, false for a lookup" asserts its first half. "False for a lookup" denies itself.
    sides = dict(re.findall(r"\b(true|false)\b((?:(?!\btrue\b|\bfalse\b).)*)", statement.lower()))
    if len(sides.get("true", "").split()) > 1:
        return _is_true(sides["true"], effort, is_covered, job)
    if len(sides.get("false", "").split()) > 1:
        return not _is_true(sides["false"], effort, is_covered, job)
    if job == "review":
        negative = {"gap", "missing", "more", "new", "partial", "error"}.intersection(
            FIELDS.meanings(statement)
        )
        return is_covered != bool(negative)
    bare = re.sub(r"(?i)\b(?:topic|question|query)\b|(?<=[a-z]_)(?:topic|question|query)", " ", statement)
    meant = option_meaning("effort", bare) or option_meaning("effort", statement)
    meant = meant or ("broad" if re.search(r"(?i)need|requir|warrant|should", statement) else "lookup")
    return (effort in ("nobody", "lookup")) == (meant in ("nobody", "lookup"))
