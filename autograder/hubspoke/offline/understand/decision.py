"""Deciding the job, from what a request says and from what it holds."""

from typing import cast

from hubspoke.offline.forms.shape import Form
from hubspoke.offline.text.meanings import option_meaning
from hubspoke.offline.understand.brief import speaks_of_a_gap
from hubspoke.offline.understand.circumstances import hindered, invited
from hubspoke.offline.understand.job import (
    FORM,
    ROLE,
    SYSTEM_FORM,
    WORKERS,
    Job,
    Votes,
    first_command,
    job_of_form,
    tally,
    votes_of,
)
from hubspoke.offline.understand.passage import passage_of
from hubspoke.offline.understand.product import literal_reply
from hubspoke.offline.understand.reading import Reading
from hubspoke.offline.understand.subject import lookup_in
from hubspoke.offline.understand.tools import Tool

ENOUGH_VOTES = 1.5


def job_of(reading: Reading, binding: Form | None) -> Job:
    if reading.is_foreign:
        return "unclear"
    if routing_tools(reading):
        return "route"
    if _drives_subagents(reading):
        return "delegate"
    stated = binding or next(iter(reading.user.forms), None)
    form = stated or (reading.phase.forms[0] if len(reading.phase.forms) == 1 else None)
    form = form or next((tool.form for tool in reading.tools_for("output")), None)
    if _asks_about_the_conversation(reading) and not (form and (job_of_form(form) or form.is_closed)):
        return "recall"
    if literal_reply(reading.user):
        return "recall"
    if reading.claim_to_check and not reading.can_search:
        return "analyse"
    if reading.product in ("queries", "questions", "briefs"):
        return "review" if reading.evidence else "plan"
    if reading.product:
        return "synthesise" if reading.product == "title" else "analyse"
    from_words = tally(
        votes_of(reading.user, False).items(),
        votes_of(reading.phase, reading.phase is reading.system).items(),
    )
    if len(reading.turns.said) > 1 and not reading.evidence:  # "Too narrow, do it again."
        from_words = tally(
            from_words.items(), ((job, w / 2) for job, w in votes_of(reading.passages[1], False).items())
        )
    if reading.role not in ("", "hub", "worker"):
        from_words[reading.role] += ROLE
    from_form = {job_of_form(form): FORM if stated else SYSTEM_FORM} if form else {}
    votes = tally(from_words.items(), from_form.items(), invited(reading, form).items())
    votes.pop("", None)
    is_bare = reading.role == "hub" and not form and not votes_of(reading.user, False)
    if max(votes.values(), default=0) < ENOUGH_VOTES or (
        is_bare and first_command(reading.phase) not in ("plan", "route", "review")
    ):
        return _by_subject(reading)
    votes = tally(votes.items(), hindered(reading).items())
    # An analyst's reply has the form of research, so the two are one candidate until the end.
    votes["research"] += votes.pop("analyse", 0)
    job = max(sorted(votes), key=lambda job: votes[job])
    job = _feasible(job, reading, form, may_plan=votes["plan"] > 0 and "review" not in from_form)
    return _kind_of_work(job, reading, from_words) if job in ("research", "synthesise") else cast(Job, job)


def routing_tools(reading: Reading) -> dict[str, Tool]:
    """A tool for lookups beside one for broad topics: choosing between them is routing."""
    if reading.turns.exchanges or reading.evidence or reading.role in WORKERS or len(reading.tools) != 2:
        return {}
    by_effort = {option_meaning("effort", tool.name) or "": tool for tool in reading.tools}
    takes_the_query = all(part.kind == "string" for tool in reading.tools for part in tool.shape.fields)
    return by_effort if by_effort.keys() == {"lookup", "broad"} and takes_the_query else {}


def _feasible(job: str, reading: Reading, form: Form | None, *, may_plan: bool) -> str:
    """The winner gives way to its neighbour when the request lacks what it would need."""
    if job == "route" and form and form.lists_parts:
        return "plan"
    if (
        job == "synthesise"
        and len(reading.areas) > 1
        and reading.has_nothing_to_write_up
        and not reading.can_search
    ):
        return "plan" if "merges" in reading.user.cues or reading.role == "hub" else job
    if job == "research" and _is_only_a_list(reading, form):
        return "plan"
    if (
        job == "plan"
        and reading.evidence.facts
        and form
        and form.shape
        and any(p.head == "text" for p in form.shape.parts)
        and not form.lists_parts
    ):
        return "synthesise"
    if job == "plan" and reading.evidence and not form and not reading.user.cues & {"whole_list", "others"}:
        job = "review"
    of_conflicts = "wants_conflicts" in reading.user.cues and "about_coverage" not in reading.user.cues
    if job == "review" and (
        _is_about_the_findings(reading, form) or (of_conflicts and reading.role != "hub")
    ):
        job = "research"
    has_a_list = reading.evidence or reading.evidence.stated or (reading.topic and reading.areas)
    revises = "whole_list" in reading.user.cues and not reading.evidence
    if job == "review" and (revises or not has_a_list) and may_plan:
        return "plan"
    return job


def _kind_of_work(job: str, reading: Reading, from_words: Votes) -> Job:
    """Looking for findings, going over those that were given, or writing them up."""
    evidence, can_search, wants_material = reading.evidence, reading.can_search, reading.wants_material
    if (
        reading.lookup
        and evidence.facts
        and not can_search
        and not _asks_afresh(reading)
        and reading.role != "analyse"
    ):
        return "synthesise"
    if _asks_afresh(reading) and not wants_material and reading.role != "synthesise":
        return "research"
    if job == "synthesise":
        from_scratch = not evidence and not wants_material and (can_search or reading.role != "synthesise")
        return (
            "research"
            if from_scratch and (reading.topic or reading.lookup or reading.assigned)
            else "synthesise"
        )
    if reading.role in ("synthesise", "hub") and evidence and not can_search:
        return "synthesise"
    is_analyst = reading.role == "analyse" or 0 < from_words["analyse"] >= from_words["research"]
    has_its_own = evidence and (
        not reading.areas
        or evidence.statements
        or any(evidence.about(area) or area in evidence.notes for area in reading.areas)
    )
    follows_up = can_search and reading.role == "research"
    if is_analyst and not follows_up and (has_its_own or (wants_material and not can_search)):
        return "analyse"
    is_told_to_search = any(
        c.commands and c.cues & {"firm.research", "seeks"} for c in reading.user.instructions
    )
    seeks_more = (
        can_search or reading.role == "research" or speaks_of_a_gap(reading.user) or is_told_to_search
    )
    return "analyse" if has_its_own and not seeks_more else "research"


def _by_subject(reading: Reading) -> Job:
    """For a request that gives no order, only something to talk about."""
    if _asks_afresh(reading) or reading.can_search:
        return "research"
    if reading.evidence.facts:
        return "analyse" if reading.role == "worker" else "synthesise"
    if "needs_nobody" in reading.user.cues and not (reading.topic or reading.lookup):
        return "recall"
    if reading.role == "hub" and reading.states_goal and len(reading.areas) != 1 and not reading.lookup:
        return "plan"
    asks = reading.user.text.rstrip().endswith("?") and "asks_a_fact" in reading.user.cues
    return "research" if reading.topic or reading.lookup or reading.assigned or asks else "unclear"


def _drives_subagents(reading: Reading) -> bool:
    """A subagent may have been handed a tool that reaches a peer. That does not make it the hub."""
    if not reading.tools_for("agent"):
        return False
    if reading.role == "hub":
        return True
    first = passage_of(reading.turns.said[0], reading.library)
    was_briefed = 0 < len(reading.areas) < 3 or any(part.clause.is_material for part in first.placed)
    is_a_searcher = reading.role in WORKERS and reading.can_search
    return not was_briefed and not is_a_searcher and not reading.tools_for("server_search")


def _asks_about_the_conversation(reading: Reading) -> bool:
    last = reading.user.instructions[-2:]
    asks = [c for c in last if c.text.endswith("?") or c.words[:1] in (("remind",), ("repeat",))]
    about_us = any(
        "recalls" in c.cues and not c.cues & {"wants_gaps", "object.plan", "object.route"} for c in asks
    )
    assigns = any(part.clause.mentions and part.scope in ("mine", "assigned") for part in reading.user.placed)
    return about_us and not assigns and not any(clause.lookups or clause.topics for clause in asks)


def _asks_afresh(reading: Reading) -> bool:
    """The last turn asks a question whose answer the conversation does not hold."""
    lookup = lookup_in([reading.user])
    has_notes = reading.evidence.has_notes or any(part.clause.facts for part in reading.user.placed)
    return bool(lookup and lookup.fact not in reading.evidence.facts and not has_notes)


def _is_about_the_findings(reading: Reading, form: Form | None) -> bool:
    """ "Assess these findings", with no word of coverage and no place for a verdict, wants them analysed."""
    judges = form and (job_of_form(form) == "review" or form.is_closed or form.wants_names)
    speaks_of_coverage = bool((reading.user.cues | reading.phase.cues) & {"about_coverage", "object.review"})
    return bool(reading.evidence) and reading.role != "hub" and not judges and not speaks_of_coverage


def _is_only_a_list(reading: Reading, form: Form | None) -> bool:
    """Several subtopics, no findings, no tools and no order to research them: a plan to look over."""
    is_ordered = any(
        "firm.research" in c.cues and "research" in c.commands for c in reading.user.instructions
    )
    is_for_a_hub = reading.role == "hub" or (reading.role not in WORKERS and bool(form and form.wants_names))
    return (
        is_for_a_hub
        and len(reading.listed) > 1
        and not (reading.evidence or reading.can_search or is_ordered)
    )
