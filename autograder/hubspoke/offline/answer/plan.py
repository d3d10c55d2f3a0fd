"""Dividing a topic. The obvious areas come unasked, and the rest only when the request reaches for them."""

from hubspoke.offline.answer.content import Answer, Part
from hubspoke.offline.answer.route import effort_of
from hubspoke.offline.library import GENERAL
from hubspoke.offline.scenario import Scenario
from hubspoke.offline.topic import Area, Topic
from hubspoke.offline.understand import Reading
from hubspoke.offline.understand.clause import clause_of
from hubspoke.offline.understand.counts import Count, count_in

NARROW_PLAN = 5


def plan(reading: Reading, scenario: Scenario) -> Answer:
    effort = effort_of(reading)
    shape = reading.form.shape
    has_room_to_route = reading.form.is_closed or bool(
        shape and (shape.heads & {"route"} or any(f.kind == "boolean" for f in shape.fields))
    )
    if effort in ("lookup", "nobody") and (has_room_to_route or "object.route" in reading.cues):
        alone = effort == "lookup" and "empty_list" not in reading.cues
        return Answer("plan", (Part(reading.subject),) if alone else (), effort=effort)
    if (
        reading.product
        and len(reading.listed) == 1
        and (area := reading.listed[0].area)
        and not reading.evidence
    ):
        names = area.facets[: wanted_count(reading).most] if reading.product != "briefs" else ()
        return Answer("plan", tuple(Part(name, area) for name in names or [reading.listed[0].name]))
    if reading.listed and not reading.lookup and (len(reading.listed) > 1 or reading.evidence):
        return _second_pass(reading)
    return Answer("plan", tuple(first_plan(reading, scenario)), effort=effort)


def first_plan(reading: Reading, scenario: Scenario) -> list[Part]:
    topic = reading.topic if reading.topic and not reading.lookup else GENERAL
    if scenario.narrow_plans and topic is not GENERAL:
        obvious = [area for area in topic.areas if area.prominence == "obvious"]
        return [Part(facet, area) for area in obvious for facet in area.facets or (area.name,)][:NARROW_PLAN]
    count = wanted_count(reading)
    areas = within_reach(topic, reading.cues, count)
    parts = [Part(area.name, area) for area in areas]
    # Asked for more parts than there are areas, it splits areas into their facets.
    for area in areas:
        if len(parts) < count.least and area.facets:
            place = parts.index(Part(area.name, area))
            facets = area.facets[: count.least - len(parts) + 1]
            parts[place : place + 1] = [Part(facet, area) for facet in facets]
    extra = [Part(area.name, area) for area in GENERAL.areas if area not in areas]
    return parts + extra[: max(0, count.least - len(parts))]


def within_reach(topic: Topic, cues: frozenset[str], count: Count) -> list[Area]:
    asked = {"obvious": True, "wider": bool(cues & {"breadth", "fringe"}), "fringe": "fringe" in cues}
    # Short of room, it keeps what was asked for by name ahead of the last of the ordinary areas.
    rank = {"obvious": 0, "fringe": 1 if asked["fringe"] else 3, "wider": 2}
    ranked = sorted(topic.areas, key=lambda area: rank[area.prominence])
    size = min(max(sum(asked[area.prominence] for area in ranked), count.least), count.most)
    return [area for area in topic.areas if area in ranked[:size]]


def wanted_count(reading: Reading) -> Count:
    count = Count()
    lists = [part for part in reading.form.shape.parts if part.kind == "list"] if reading.form.shape else []
    for listed in [part for part in lists if part.head in ("part", "section", "brief", "")][:1]:
        count = Count(int(listed.limits.get("minItems", 0)), int(listed.limits.get("maxItems", count.most)))
        count &= count_in([clause_of(listed.hint, reading.library)], "parts", implied=True)
    for passage in (reading.user, reading.system):
        count &= count_in(passage.instructions, "parts", implied=passage is reading.user)
    return count


def unlisted(reading: Reading) -> list[Part]:
    """The topic's areas that the request neither lists nor has findings on."""
    if not reading.states_goal or reading.lookup:
        return []
    listed = {subtopic.area for subtopic in reading.listed}
    if not reading.topic and None in listed and len(listed) == 1 and len(reading.listed) >= NARROW_PLAN:
        return []
    areas = [
        area
        for area in (reading.topic or GENERAL).areas
        if area not in listed and not reading.evidence.about(area)
    ]
    return [Part(area.name, area, "missing", is_new=True) for area in areas]


def _second_pass(reading: Reading) -> Answer:
    cues = reading.user.cues if reading.user.cues & {"whole_list", "only_new", "wants_gaps"} else reading.cues
    excluded = any(
        m.scope == "elsewhere" or p.scope == "elsewhere"
        for p in reading.user.placed
        for m in p.clause.mentions
    )
    only_new = "only_new" in cues or (
        "whole_list" not in cues and (excluded or bool(cues & {"wants_gaps", "others"}))
    )
    kept = [Part(subtopic.name, subtopic.area) for subtopic in reading.listed]
    new = unlisted(reading)
    if excluded and only_new and not reading.evidence and "wants_gaps" not in cues:
        reach = within_reach(reading.topic or GENERAL, cues | {"breadth"}, Count())
        new = [part for part in new if part.area in reach]
    if "merges" in cues and not cues & {"wants_gaps", "breadth", "fringe", "object.review", "improves"}:
        new = []
    if only_new:
        new = new[: wanted_count(reading).most]
    variants = len({part.area for part in kept}) < len(kept)
    if variants and not only_new and (len(kept) + len(new) > wanted_count(reading).most or "merges" in cues):
        kept = list(
            {
                part.area or part.name: Part(part.area.name, part.area) if part.area else part
                for part in kept
            }.values()
        )
    return Answer("plan", (*kept, *new), only_new=only_new)
