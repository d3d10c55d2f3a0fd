"""Putting the parts of a reading together."""

import json
from collections import Counter
from dataclasses import replace
from typing import cast

from hubspoke.offline.blocks import Json
from hubspoke.offline.forms.shape import PROSE
from hubspoke.offline.library import GENERAL, Library
from hubspoke.offline.topic import Topic
from hubspoke.offline.understand.brief import speaks_of_a_gap, states
from hubspoke.offline.understand.evidence import Evidence, evidence_in
from hubspoke.offline.understand.form_choice import binding_form, form_for
from hubspoke.offline.understand.job import (
    FORM,
    ROLE,
    SYSTEM_FORM,
    Job,
    Votes,
    first_command,
    job_of_form,
    role_of,
    tally,
    votes_of,
)
from hubspoke.offline.understand.language import is_foreign
from hubspoke.offline.understand.passage import Passage, material_of, passage_of
from hubspoke.offline.understand.reading import Reading
from hubspoke.offline.understand.request import turns_of
from hubspoke.offline.understand.subject import (
    Subtopic,
    areas_of,
    assigned_in,
    lookup_in,
    stranger_assigned,
    topic_in,
)
from hubspoke.offline.understand.tools import tools_of

WORKERS = ("research", "analyse", "synthesise", "worker")
ENOUGH_VOTES = 1.5


def read(request: Json, library: Library) -> Reading:
    turns = turns_of(request)
    system = passage_of(turns.system, library)
    said = [passage_of(text, library) for text in reversed(turns.said)]
    # "That was not valid JSON, try again" asks for the same thing as the turn before.
    user = next(
        (turn for turn in said if max(votes_of(turn, False).values(), default=0) >= ENOUGH_VOTES), said[0]
    )
    user = said[0] if "recalls" in said[0].cues or said[0].text.rstrip().endswith("?") else user
    instructions = (user, *(turn for turn in said if turn is not user), system)
    traffic = [text for exchange in turns.exchanges for text in (json.dumps(exchange.input), exchange.result)]
    passages = (*instructions, *(material_of(text, library) for text in (*turns.replies, *traffic) if text))
    evidence = evidence_in(passages, library)
    stated = topic_in(instructions)
    lookup = lookup_in(instructions)
    topic = stated or _implied_topic(instructions, evidence, library)
    reading = Reading(
        job="unclear",
        form=PROSE,
        role=_role(user, system),
        topic=topic,
        lookup=lookup,
        states_goal=bool(stated or lookup),
        assigned=_assigned(user, instructions, topic, bool(lookup), library),
        evidence=evidence,
        tools=tools_of(request),
        must_call_a_tool=(request.get("tool_choice") or {}).get("type") in ("any", "tool"),
        turns=turns,
        user=user,
        system=system,
        passages=passages,
        library=library,
        is_foreign=is_foreign(user) or (is_foreign(system) and not first_command(user)),
    )
    binding = binding_form(request, reading.tools)
    if binding and binding.tool:
        reading = replace(reading, tools=tuple(tool for tool in reading.tools if tool.name == binding.tool))
    forms = [(binding, FORM)] if binding else [(form, FORM) for form in user.forms[:1]]
    if not forms and len(system.forms) == 1:
        forms = [(system.forms[0], SYSTEM_FORM)]
    job = (
        "unclear"
        if reading.is_foreign
        else _job(reading, tally((job_of_form(f), weight) for f, weight in forms))
    )
    assigned = reading.assigned if job in ("research", "analyse") else ()
    return replace(reading, job=job, form=binding or form_for(job, reading), assigned=assigned)


def _role(user: Passage, system: Passage) -> str:
    """A "research assistant" who is asked for a plan is not being used as a subagent."""
    role = role_of(user) or role_of(system)
    assigns = any(part.clause.mentions and part.scope in ("mine", "assigned") for part in user.placed)
    steers = first_command(user) in ("plan", "route") or (
        first_command(user) == "review" and role == "research"
    )
    return "" if role in WORKERS and steers and not assigns else role


def _implied_topic(instructions: tuple[Passage, ...], evidence: Evidence, library: Library) -> Topic | None:
    """Facts give their topic away, and so do areas such as "tidal". "Fees" alone does not."""
    topics = [library.topic_of[fact] for fact in evidence.facts]
    named = {
        mention.named.area
        for passage in instructions
        for part in passage.placed
        for mention in part.clause.mentions
        if "example" not in (part.scope, mention.scope)
    }
    topics += [
        topic for topic in library.topics if topic.areas_stand_alone for area in topic.areas if area in named
    ]
    return Counter(topics).most_common(1)[0][0] if topics else None


def _assigned(
    user: Passage, instructions: tuple[Passage, ...], topic: Topic | None, has_lookup: bool, library: Library
) -> tuple[Subtopic, ...]:
    in_force = (user, instructions[-1])
    for areas in (areas_of(topic), frozenset(GENERAL.areas) if topic or has_lookup else None):
        if assigned := assigned_in(in_force, areas, library) or assigned_in(instructions, areas, library):
            return tuple(assigned)
    stranger = stranger_assigned(user)
    return (Subtopic(stranger, None),) if stranger and not has_lookup else ()


def _job(reading: Reading, from_form: Votes) -> Job:
    if _drives_subagents(reading):
        return "delegate"
    if _asks_about_the_conversation(reading) and not from_form.keys() - {""}:
        return "recall"
    by_tool = [(job_of_form(tool.form), SYSTEM_FORM) for tool in reading.tools_for("output")]
    from_words = tally(votes_of(reading.user, False).items(), votes_of(reading.system, True).items())
    if reading.role not in ("", "hub", "worker"):
        from_words[reading.role] += ROLE
    votes = tally(from_words.items(), from_form.items(), by_tool)
    votes.pop("", None)
    circumstances = _circumstances(reading, votes)
    says_nothing = reading.role == "hub" and not votes_of(reading.user, False) and not from_form.keys() - {""}
    if max([*votes.values(), circumstances["plan"]]) < ENOUGH_VOTES or (
        says_nothing and first_command(reading.system) not in ("plan", "route", "review")
    ):
        return _by_subject(reading)
    votes = tally(votes.items(), circumstances.items())
    # An analyst's reply has the form of research, so the two are one candidate until the end.
    votes["research"] += votes.pop("analyse", 0)
    job = max(sorted(votes), key=lambda job: votes[job])
    has_a_list = reading.evidence or reading.evidence.stated or (reading.topic and reading.areas)
    if job == "review" and not has_a_list and votes["plan"] > 1 and not from_form["review"]:
        return "plan"
    return _kind_of_work(job, reading, from_words) if job in ("research", "synthesise") else cast(Job, job)


def _circumstances(reading: Reading, votes: Votes) -> Votes:
    """What the request holds makes some jobs likelier, whatever its words."""
    has_findings, can_search = bool(reading.evidence), _can_search(reading)
    has_one_area, is_worker = len(reading.areas) == 1, reading.role in WORKERS
    has_nothing_yet = not (reading.assigned or has_findings or can_search or is_worker)
    wants_parts = (
        has_nothing_yet and "object.plan" in reading.user.cues and votes.get("route", 0) < ENOUGH_VOTES
    )
    return {
        "research": 3.0 * can_search + 1.5 * (has_one_area and not has_findings) - (reading.role == "hub"),
        "plan": 3.5 * wants_parts
        - 3.0 * (has_one_area and reading.states_goal)
        - has_findings
        - 2.0 * is_worker,
        "review": -1.5 * (not has_findings and len(reading.areas) < 2) - 2.0 * is_worker,
        "route": -2.0 * is_worker,
        "synthesise": 0.0 if has_findings else -1.0,
    }


def _kind_of_work(job: str, reading: Reading, from_words: Votes) -> Job:
    """Looking for findings, going over those that were given, or writing them up."""
    evidence, can_search = reading.evidence, _can_search(reading)
    wants_material = any(states(passage, "refers_to_material") for passage in (reading.user, reading.system))
    has_subject = reading.topic or reading.lookup or reading.assigned
    if _asks_afresh(reading) and not wants_material:
        return "research"
    if job == "synthesise":
        from_scratch = not evidence and not wants_material and (can_search or reading.role != "synthesise")
        return "research" if from_scratch and has_subject else "synthesise"
    if reading.role == "synthesise" and evidence:
        return "synthesise"
    is_analyst = reading.role == "analyse" or 0 < from_words["analyse"] >= from_words["research"]
    has_its_own = evidence and (
        not reading.areas
        or evidence.statements
        or any(evidence.about(a) or a in evidence.notes for a in reading.areas)
    )
    if is_analyst and (has_its_own or (wants_material and not can_search)):
        return "analyse"
    seeks_more = (
        can_search
        or reading.role == "research"
        or speaks_of_a_gap(reading.user)
        or _is_told_to_search(reading)
    )
    return "analyse" if has_its_own and not seeks_more else "research"


def _is_told_to_search(reading: Reading) -> bool:
    return any(
        clause.commands and clause.cues & {"firm.research", "seeks"} for clause in reading.user.instructions
    )


def _asks_afresh(reading: Reading) -> bool:
    """The last turn asks a question whose answer the conversation does not hold."""
    lookup = lookup_in([reading.user])
    return bool(lookup and lookup.fact not in reading.evidence.facts and not reading.evidence.has_notes)


def _can_search(reading: Reading) -> bool:
    return bool(reading.tools_for("server_search", "search"))


def _by_subject(reading: Reading) -> Job:
    """For a request that gives no order, only something to talk about."""
    if _asks_afresh(reading):
        return "research"
    if reading.evidence.facts and not _can_search(reading):
        return "synthesise"
    if "needs_nobody" in reading.user.cues and not (reading.topic or reading.lookup):
        return "recall"
    if reading.role == "hub" and reading.states_goal and len(reading.areas) != 1 and not reading.lookup:
        return "plan"
    asks = reading.user.text.rstrip().endswith("?") and "asks_a_fact" in reading.user.cues
    if reading.topic or reading.lookup or reading.assigned or asks or _can_search(reading):
        return "research"
    return "unclear"


def _drives_subagents(reading: Reading) -> bool:
    """A subagent may have been handed a tool that reaches a peer. That does not make it the hub."""
    if not reading.tools_for("agent") or reading.role in WORKERS:
        return False
    if reading.role == "hub":
        return True
    first = passage_of(reading.turns.said[0], reading.library)
    was_briefed = 0 < len(reading.areas) < 3 or any(part.clause.facts for part in first.placed)
    return not was_briefed and not reading.tools_for("server_search")


def _asks_about_the_conversation(reading: Reading) -> bool:
    last = reading.user.instructions[-2:]
    asks = [
        clause
        for clause in last
        if clause.text.endswith("?") or clause.words[:1] in (("remind",), ("repeat",))
    ]
    about_us = any(
        "recalls" in clause.cues and not {"plan", "review", "route"}.intersection(clause.commands)
        for clause in asks
    )
    return (
        about_us
        and not any(clause.lookups or clause.topics for clause in asks)
        and not any(
            part.clause.mentions and part.scope in ("mine", "assigned") for part in reading.user.placed
        )
    )
