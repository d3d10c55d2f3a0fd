"""Putting the parts of a reading together."""

import json
from collections import Counter
from dataclasses import replace

from hubspoke.offline.blocks import Json
from hubspoke.offline.forms.shape import LIST_STYLES, PROSE, Form
from hubspoke.offline.library import GENERAL, Library
from hubspoke.offline.topic import Topic
from hubspoke.offline.understand.decision import ENOUGH_VOTES, job_of
from hubspoke.offline.understand.evidence import Evidence, evidence_in
from hubspoke.offline.understand.form_choice import binding_form, form_for
from hubspoke.offline.understand.job import WORKERS, first_command, job_of_form, role_of, votes_of
from hubspoke.offline.understand.language import is_foreign
from hubspoke.offline.understand.passage import Passage, material_of, passage_of
from hubspoke.offline.understand.phase import phase_of
from hubspoke.offline.understand.product import product_in
from hubspoke.offline.understand.reading import Reading
from hubspoke.offline.understand.request import turns_of
from hubspoke.offline.understand.subject import areas_of, lookup_in, topic_in
from hubspoke.offline.understand.subtopics import Subtopic, assigned_in, stranger_assigned
from hubspoke.offline.understand.tools import tools_of


def read(request: Json, library: Library) -> Reading:
    turns = turns_of(request)
    system = passage_of(turns.system, library)
    said = [passage_of(text, library) for text in reversed(turns.said)]
    # "That was not valid JSON, try again" asks for the same thing as the turn before.
    user = next(
        (turn for turn in said if max(votes_of(turn, False).values(), default=0) >= ENOUGH_VOTES), said[0]
    )
    stands_alone = "recalls" in said[0].cues or said[0].text.rstrip().endswith("?") or said[0].urls
    user = said[0] if stands_alone else user
    instructions = (user, *(turn for turn in said if turn is not user), system)
    traffic = [text for exchange in turns.exchanges for text in (json.dumps(exchange.input), exchange.result)]
    passages = (*instructions, *(material_of(text, library) for text in (*turns.replies, *traffic) if text))
    evidence = evidence_in(passages, library)
    stated = topic_in(instructions)
    lookup = lookup_in(instructions)
    topic = stated or _implied_topic(instructions, evidence, library)
    tools = tools_of(request)
    reading = Reading(
        job="unclear",
        form=PROSE,
        role="",
        topic=topic,
        lookup=lookup,
        states_goal=bool(stated or lookup),
        assigned=_assigned(user, instructions, topic, bool(lookup), library),
        evidence=evidence,
        tools=tools,
        must_call_a_tool=(request.get("tool_choice") or {}).get("type") in ("any", "tool"),
        turns=turns,
        user=user,
        system=system,
        phase=system if any(tool.purpose == "agent" for tool in tools) else phase_of(system, user, library),
        passages=passages,
        library=library,
        is_foreign=is_foreign(user) or (is_foreign(system) and not first_command(user)),
    )
    binding = binding_form(request, reading.tools)
    if binding and binding.tool:
        reading = replace(reading, tools=tuple(tool for tool in reading.tools if tool.name == binding.tool))
    reading = replace(reading, role=_role(reading, binding))
    reading = replace(reading, product=_product(reading, binding))
    job = job_of(reading, binding)
    assigned = reading.assigned if job in ("research", "analyse") else ()
    role = "hub" if job == "delegate" else reading.role
    return replace(reading, job=job, role=role, form=binding or form_for(job, reading), assigned=assigned)


def _product(reading: Reading, binding: Form | None) -> str:
    """A form with fields says for itself what it wants, and a searcher always brings back findings."""
    product = product_in(reading.user)
    if not product or reading.tools_for("server_search", "search", "agent"):
        return ""
    is_a_list = any(form.style in LIST_STYLES for form in reading.user.forms)
    if reading.role in WORKERS and (
        product in ("queries", "questions", "briefs") or (product == "sources" and not is_a_list)
    ):
        return ""
    if product in ("queries", "questions", "briefs"):
        return product
    has_fields = any(
        form.fields for form in (*filter(None, [binding]), *reading.user.forms, *reading.phase.forms)
    )
    return (
        product
        if (reading.evidence or reading.evidence.stated or product == "title")
        and (product == "figures" or not has_fields)
        else ""
    )


def _role(reading: Reading, binding: Form | None) -> str:
    """A "research assistant" who is asked for a plan or a decision is not being used as a subagent."""
    user = reading.user
    role = role_of(user) or role_of(reading.system)
    form = binding or next(iter((*user.forms, *reading.phase.forms)), None)
    assigns = any(part.clause.mentions and part.scope in ("mine", "assigned") for part in user.placed)
    steers = first_command(user) in ("plan", "route") or (
        first_command(user) == "review" and role == "research"
    )
    is_idle = not (reading.evidence or len(reading.areas) == 1) and bool(
        form and (form.is_closed or form.lists_parts)
    )
    wants_parts = "object.plan" in user.cues and not (reading.evidence or reading.assigned or reading.lookup)
    wants_parts = wants_parts or (role == "synthesise" and not reading.evidence and len(reading.areas) > 1)
    is_idle = is_idle or (wants_parts and bool(form and form.wants_names))
    if role in WORKERS and not reading.can_search and (is_idle or (steers and not assigns)):
        return ""
    # A "reviewer" with a search tool is searching, and a "critic" of one area's findings is analysing.
    if role in ("review", "plan", "route") and reading.can_search:
        return "research"
    judges = (form and job_of_form(form) == "review") or "about_coverage" in user.cues | reading.phase.cues
    return "analyse" if role == "review" and reading.evidence and not judges else role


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
