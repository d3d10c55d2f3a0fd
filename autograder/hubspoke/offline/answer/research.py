"""Researching an assignment: on the server, through a client tool, from pasted findings or from memory."""

from dataclasses import replace

from hubspoke.offline.answer.content import (
    Answer,
    Claim,
    Move,
    Part,
    Search,
    Status,
    ToolCall,
    brief,
    note_on,
)
from hubspoke.offline.answer.given import claim_given, given_parts
from hubspoke.offline.answer.plan import within_reach
from hubspoke.offline.scenario import Scenario
from hubspoke.offline.sources import PUBLIC, found_on, is_thin
from hubspoke.offline.text.meanings import cues_in, say
from hubspoke.offline.topic import Area, Fact, SourceKind
from hubspoke.offline.understand import Reading
from hubspoke.offline.understand.brief import names_the_gap, speaks_of_a_gap, states
from hubspoke.offline.understand.counts import Count
from hubspoke.offline.understand.passage import material_of
from hubspoke.offline.understand.subtopics import Subtopic, labelled_areas

SOURCE_WORDS = {"news": "news", "paper": "academic papers", "internal": "internal documents"}


def research(reading: Reading, scenario: Scenario) -> Move:
    on_server, tools = bool(reading.tools_for("server_search")), reading.tools_for("search")
    if reading.job == "analyse" and not (on_server or tools):
        parts = (
            given_parts(reading, scenario, _to_analyse(reading))
            if reading.evidence or reading.evidence.stated
            else []
        )
        return Move(Answer("analyse", tuple(parts), "" if parts else say("no_material")))
    subtopics = _assignment(reading)
    if not subtopics:
        return Move(Answer("research", remark=say("no_assignment")))
    if not reading.topic and not reading.lookup and any(area.drift for area in reading.areas):
        return Move(
            Answer("research", remark=" ".join([say("drift"), *(area.drift for area in reading.areas)]))
        )
    failing = [subtopic for subtopic in subtopics if subtopic.area and subtopic.area.name in scenario.failing]
    if len(failing) == len(subtopics):
        return Move(Answer("research"), failed=True)
    remark = "" if reading.states_goal or not reading.topic else say("drift")
    if tools and not on_server:
        if not any(exchange.tool == tool.name for exchange in reading.turns.recent for tool in tools):
            asks = [Part(s.name, s.area, brief=_query(s, reading)) for s in subtopics if s not in failing]
            return Move(Answer("research"), [ToolCall(tool, ask) for ask in asks for tool in tools[:2]])
        found = {subtopic: _fetched(subtopic, reading) for subtopic in subtopics}
    else:
        found = {subtopic: _searched(subtopic, reading, scenario) for subtopic in subtopics}
    found |= dict.fromkeys(
        subtopics if reading.turns.searches and not any(reading.turns.searches) else failing
    )
    parts = [_part(subtopic, facts, reading, scenario) for subtopic, facts in found.items()]
    searches = [Search(_query(s, reading), facts) for s, facts in found.items()] if on_server else []
    return Move(
        Answer(reading.job, tuple(parts), remark), searches=[] if reading.turns.searches else searches
    )


def _to_analyse(reading: Reading) -> tuple[Subtopic, ...] | None:
    """None for everything given: findings laid out under one label after another are a batch."""
    is_a_batch = len(reading.areas) == 1 and len(labelled_areas(reading.user)) > 1
    return None if is_a_batch else reading.assigned or None


def _assignment(reading: Reading) -> list[Subtopic]:
    """With no subtopic of its own, a researcher goes for the obvious ones, as every other would."""
    topic = reading.topic
    in_library = [subtopic for subtopic in reading.assigned if subtopic.area and subtopic.area.facts]
    if reading.lookup and not (in_library and topic and topic in _topics_named(reading)):
        return [Subtopic(reading.lookup.question, None)]
    if topic and reading.assigned and not in_library and "catch_all" in cues_in(reading.assigned[0].name):
        hidden = [area for area in topic.areas if area.prominence != "obvious"]
        return [Subtopic(area.name, area) for area in hidden[: len(hidden) // 2]]
    if reading.assigned:
        return list(reading.assigned)
    if topic:
        cues = reading.cues | ({"breadth"} if reading.source_kinds else set())
        return [Subtopic(area.name, area) for area in within_reach(topic, cues, Count())]
    return (
        []
        if states(reading.user, "points_back") or not reading.subject
        else [Subtopic(reading.subject, None)]
    )


def _topics_named(reading: Reading) -> list[object]:
    return [topic for part in reading.user.placed for topic in part.clause.topics]


def _is_targeted(area: Area, reading: Reading) -> bool:
    """A brief that says only "look again at what you found" is talking to someone who was not there."""
    if names_the_gap(reading.user, area) or names_the_gap(reading.system, area):
        return True
    if _known(area, reading):
        return reading.job == "research" or speaks_of_a_gap(reading.user)
    return speaks_of_a_gap(reading.user) and not states(reading.user, "points_back")


def _known(area: Area | None, reading: Reading) -> list[Fact]:
    """What the conversation held before this turn's tool calls."""
    held = reading.evidence.about(area)
    if not held or not reading.turns.recent:
        return held
    earlier = (*reading.turns.said, *reading.turns.replies, reading.turns.system)
    facts = {fact for text in earlier for fact in material_of(text, reading.library).facts}
    return [fact for fact in held if fact in facts]


def _kinds(area: Area, reading: Reading) -> tuple[SourceKind, ...]:
    """A slice by source type holds until it has nothing more to give."""
    known = _known(area, reading) if reading.job == "research" else []
    kinds = reading.source_kinds
    exhausted = known and all(fact in known for fact in area.facts if fact.document.kind in kinds)
    return PUBLIC if not kinds or exhausted else kinds


def _query(subtopic: Subtopic, reading: Reading) -> str:
    area = subtopic.area
    if not area:
        return subtopic.name
    name = subtopic.name
    if area.gap and _is_targeted(area, reading):
        name = brief("gap_query", name=name, gap=area.gap)
    kinds = [SOURCE_WORDS[kind] for kind in _kinds(area, reading)] if reading.source_kinds else []
    goal = reading.topic.name if reading.topic else ""
    return ", ".join(filter(None, [name, goal, f"{' and '.join(kinds)} only" if kinds else ""]))


def _searched(subtopic: Subtopic, reading: Reading, scenario: Scenario) -> tuple[Fact, ...] | None:
    if not (area := subtopic.area):
        return (reading.lookup.fact,) if reading.lookup else ()
    targeted = area.name in scenario.thin and _is_targeted(area, reading)
    return tuple(found_on(area, scenario, _kinds(area, reading), targeted=targeted))


def _fetched(subtopic: Subtopic, reading: Reading) -> tuple[Fact, ...] | None:
    recent = reading.turns.recent
    results = [material_of(exchange.result, reading.library) for exchange in recent]
    facts = dict.fromkeys(fact for result in results for fact in result.facts)
    own = tuple(fact for fact in facts if reading.library.area_of.get(fact) is subtopic.area)
    asked = [exchange for exchange in recent if subtopic.name in str(exchange.input)] or recent
    return None if not own and all(exchange.is_error for exchange in asked) else own


def _part(subtopic: Subtopic, found: tuple[Fact, ...] | None, reading: Reading, scenario: Scenario) -> Part:
    name, area = subtopic.name, subtopic.area
    known = _known(area, reading)
    sourced = bool(reading.tools_for("server_search"))
    new = [
        Claim(fact.text, name, fact, fact.document) if sourced else claim_given(fact, name, reading)
        for fact in found or ()
        if fact not in known
    ]
    old = [claim_given(fact, name, reading) for fact in known]
    old = [
        replace(c, document=c.fact.document) if sourced and c.fact and c.fact in (found or ()) else c
        for c in old
    ]
    claims = [*old, *new] if reading.job == "analyse" else new or old
    if not claims and found is not None and reading.turns.recent:
        claims = _own_results(name, reading)
    total = len(old) + len(new)
    thin = bool(
        area and total < 2 and is_thin(area, scenario, targeted=False) and area.name not in scenario.empty
    )
    status: Status = (
        "partial" if thin else "well-covered" if claims else "failed" if found is None else "missing"
    )
    return Part(name, area, status, tuple(claims), note_on(name, area, status))


def _own_results(name: str, reading: Reading) -> list[Claim]:
    """A search tool of the learner's own may return text that is not the library's."""
    results = [exchange.result for exchange in reading.turns.recent if name in str(exchange.input)]
    clauses = [part.clause for text in results for part in material_of(text, reading.library).placed]
    return [
        Claim(f"{c.text}.", name)
        for c in clauses
        if len(c.words) >= 5 and not c.is_material and "nothing" not in c.cues
    ]
