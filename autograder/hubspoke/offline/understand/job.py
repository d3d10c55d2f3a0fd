"""Which job a request asks for. Each kind of evidence votes."""

from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache
from typing import Literal

from hubspoke.offline.forms.shape import Form, Shape
from hubspoke.offline.text.meanings import family_of, option_meaning
from hubspoke.offline.understand.passage import Passage

Job = Literal["plan", "route", "research", "analyse", "review", "synthesise", "delegate", "recall", "unclear"]
HUB_JOBS = frozenset({"plan", "route", "review", "delegate"})
YES_OR_NO = ("yes", "no", "y", "n", "true", "false")
WORKERS = ("research", "analyse", "synthesise", "worker")
Votes = dict[str, float]

FIRST_COMMAND, LATER_COMMAND, OBJECT, ROLE = 4.0, 2.0, 0.5, 4.0
FORM, SYSTEM_FORM = 5.0, 2.0
SYSTEM_SHARE, ALL_PHASES_SHARE = 0.6, 0.15  # the last user turn says what this call is for


@lru_cache(maxsize=1024)
def role_of(passage: Passage) -> str:
    named = (c for place, c in enumerate(passage.instructions) if place < 2 or "you_are" in c.cues)
    labels = {part.clause for part in passage.placed if part.is_label or part.is_item}
    if roles := [
        clause.role for clause in named if clause.role and (clause not in labels or "you_are" in clause.cues)
    ]:
        return next((role for role in roles[:2] if role != "worker"), roles[0])
    stated = (
        p.clause
        for p in passage.placed[:3]
        if p.label and p.label.words == ("role",) and not p.is_label and len(p.clause.words) <= 3
    )
    if roles := [
        hit.meaning[5:] for clause in stated for hit in clause.hits if hit.meaning.startswith("role.")
    ]:
        return "hub" if "hub" in roles else roles[0]
    # "You analyse documents." is a role too, unless the prompt goes on to list every other job.
    opening = passage.instructions[:1]
    is_a_role = opening and opening[0].words[:1] == ("you",) and len(set(_commands(passage))) < 3
    return opening[0].commands[0] if is_a_role and len(set(opening[0].commands)) == 1 else ""


def first_command(passage: Passage) -> str:
    return next(iter(_commands(passage)), "")


@lru_cache(maxsize=1024)
def votes_of(passage: Passage, is_system: bool) -> Votes:
    commands = _commands(passage)
    serves_every_phase = role_of(passage) in ("hub", "") and len(set(commands)) >= 3
    share = 1.0 if not is_system else ALL_PHASES_SHARE if serves_every_phase else SYSTEM_SHARE
    votes: Votes = defaultdict(float)
    for place, job in enumerate(dict.fromkeys(commands)):
        votes[job] += share * (LATER_COMMAND if place else FIRST_COMMAND)
    for job in (cue[7:] for cue in passage.cues if cue.startswith("object.")):
        votes[job] += share * OBJECT
    return dict(votes)


@lru_cache(maxsize=1024)
def _commands(passage: Passage) -> list[str]:
    """ "Plan:" labels a plan and does not ask for one."""
    labels = {
        p.clause
        for p in passage.placed
        if p.is_label and len(p.clause.words) <= 2 and "also_a_noun" in p.clause.cues
    }
    return [job for clause in passage.instructions if clause not in labels for job in clause.commands]


def tally(*ballots: Iterable[tuple[str, float]]) -> Votes:
    votes: Votes = defaultdict(float)
    for ballot in ballots:
        for job, weight in ballot:
            votes[job] += weight
    return votes


@lru_cache(maxsize=1024)
def job_of_form(form: Form) -> str:
    """A form with a place for findings wants research; one with statuses and none for findings, a review."""
    if form.is_closed:
        asked = form.fields or ((form.shape,) if form.shape else ())
        options = [str(o) for part in asked for o in part.options if str(o).lower() not in YES_OR_NO]
        if "status" not in {part.head for part in asked} and not options:
            return ""
        return {"effort": "route", "agent": "route", "status": "review"}.get(
            family_of(options) if options else "", ""
        )
    placeholders = [part for line in form.lines for part in line if isinstance(part, Shape)]
    parts = placeholders or list(form.shape.parts if form.shape else ())
    top = placeholders or ([*form.shape.fields, form.shape] if form.shape else [])
    top += [inner for part in top if part.kind == "object" for inner in part.fields]
    heads = {part.head for part in parts if part.name or form.style == "template"}
    meanings = {meaning for part in parts if part.name for meaning in part.meanings}
    lists = {part.head for part in top if part.kind in ("list", "map") and part.name}
    judges: object = heads & {"status", "enough", "more", "score"} or meanings & {
        "gap",
        "missing",
        "partial",
        "covered",
        "new",
    }
    judges = judges or any(
        part.options and family_of(part.options) == "status" and not part.name for part in parts
    )
    judges = judges or bool(
        form.shape
        and form.shape.kind == "map"
        and form.shape.item
        and option_meaning("status", form.shape.item.hint)
    )
    if "section" in lists:
        return "synthesise" if heads & {"text", "claim"} else "plan"
    if "claim" in heads and not (
        judges and "part" in heads and not heads & {"source", "url"} and "claim" not in lists
    ):
        return "research"
    if heads & {"source", "url"} and "text" in heads:
        return ""
    if judges and not (
        "part" in lists and not heads & {"status", "enough"} and not meanings & {"gap", "missing", "new"}
    ):
        return "review"
    if "part" in lists or (heads & {"part", "name"} and heads & {"scope", "query"}):
        return "plan"
    routes = heads & {"route", "agent"} or any(part.kind == "boolean" for part in parts)
    return "route" if routes else ""
