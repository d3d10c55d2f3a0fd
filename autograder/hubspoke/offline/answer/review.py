"""Judging coverage. Only a review against the topic finds the areas that nobody was assigned."""

from dataclasses import replace

from hubspoke.offline.answer.content import Answer, Part
from hubspoke.offline.answer.given import given_parts
from hubspoke.offline.answer.plan import unlisted
from hubspoke.offline.scenario import Scenario
from hubspoke.offline.text.meanings import say
from hubspoke.offline.understand import Reading
from hubspoke.offline.understand.subtopics import singled_out


def review(reading: Reading, scenario: Scenario) -> Answer:
    parts = given_parts(reading, scenario)
    if _expects_findings(reading):
        parts = [replace(part, status=part.status or "missing") for part in parts]
    alone = singled_out(reading.user) if "against_topic" not in reading.user.cues else None
    if alone and (own := [part for part in parts if part.area is alone]) and len(parts) == len(own):
        parts = [replace(part, status=part.status or "missing") for part in own]
    elif "about_the_run" in reading.user.cues and not reading.evidence and reading.form.is_closed:
        parts = [
            Part(reading.subject, status="well-covered" if "exhausted" in reading.user.cues else "partial")
        ]
    elif is_against_the_topic(reading):
        parts += [replace(part, note=say("unassigned", name=part.name)) for part in unlisted(reading)]
    if reading.lookup and not parts:
        parts = [Part(reading.subject, status="missing")]
    return Answer("review", tuple(parts), "" if parts else say("no_material"))


def is_against_the_topic(reading: Reading) -> bool:
    shape = reading.form.shape
    lists = [part for part in shape.parts if part.kind == "list"] if shape else []
    has_room = any({"new", "missing"}.intersection(part.meanings) for part in lists)
    has_own_list = any("new" in part.meanings for part in lists)
    cues = reading.user.cues | (reading.cues - reading.system.cues)
    if not cues & {"against_topic", "against_plan"} or reading.role != "hub":
        cues = reading.cues
    if "plan_only" in cues and "against_topic" not in cues:
        return False
    if (
        has_own_list
        or cues & {"against_topic"}
        or ("against_topic" in reading.system.cues and "against_plan" not in cues)
    ):
        return True
    lists_covered = any("covered" in part.meanings for part in lists)
    return "against_plan" not in cues or (has_room and not lists_covered and not _only_of_the_plan(reading))


def _only_of_the_plan(reading: Reading) -> bool:
    """ "Which of these are missing?" Beside a status for each, a list of the missing means something more."""
    shape = reading.form.shape
    return not (shape and any(part.head == "status" for part in shape.parts))


def _expects_findings(reading: Reading) -> bool:
    return (
        any(part.is_label and "findings" in part.clause.stems for part in reading.user.placed)
        and len(reading.listed) < 2
    )
