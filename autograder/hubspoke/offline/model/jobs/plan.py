"""Routing and planning. The obvious areas come unasked, and the rest only when asked for."""

from hubspoke.offline.library.index import GENERAL
from hubspoke.offline.library.topic import Area, Topic
from hubspoke.offline.model.reading import MOST, Reading
from hubspoke.offline.model.records import Part, PlanRecord
from hubspoke.offline.model.sayings import say
from hubspoke.offline.scenario import Scenario

NARROW_PLAN = 5
TEAM = ("searcher", "analyst", "synthesiser", "reporter")
AGENTS = {"nobody": (), "lookup": ("searcher",), "comparison": ("searcher", "synthesiser"), "broad": TEAM}
ROUTING_SLOTS = frozenset({"route", "lookup", "broad", "nobody", "somebody"})


def plan(reading: Reading, scenario: Scenario) -> PlanRecord:
    agents = TEAM if "everyone" in reading.wishes else AGENTS[reading.effort]
    if reading.job == "route" and reading.evidence.findings:  # a supervisor, choosing who goes next
        agents = ("reporter", "synthesiser", "finish")
    return PlanRecord(tuple(_parts(reading, scenario)), say(f"effort_{reading.effort}"), agents)


def _parts(reading: Reading, scenario: Scenario) -> list[Part]:
    slots = {part.slot for part in reading.form.shape.parts}
    may_route = (
        reading.job == "route"
        or reading.form.instead
        or slots & ROUTING_SLOTS
        or reading.wishes & {"one_if_simple", "none_if_simple"}
    )
    if reading.effort in ("lookup", "nobody") and may_route:
        is_alone = (
            reading.effort == "lookup" and "none_if_simple" not in reading.wishes and not reading.form.instead
        )
        return [Part(reading.subject)] if is_alone else []
    given = [Part(subtopic.name, subtopic.area) for subtopic in reading.listed]
    if reading.effort == "comparison" and len(given) > 1:
        return given
    if len(given) == 1 and given[0].area and reading.wishes & {"queries", "brief"}:
        facets = given[0].area.facets[: reading.most_parts] if "queries" in reading.wishes else ()
        return [Part(facet, given[0].area) for facet in facets] or given
    if len(reading.listed) - len(reading.required) > 1 and not reading.lookup:
        return _corrected(given, reading)
    return first_plan(reading, scenario) + [Part("Other")] * ("catch_all" in reading.wishes)


def first_plan(reading: Reading, scenario: Scenario) -> list[Part]:
    topic = reading.topic if reading.topic and reading.states_goal and not reading.lookup else GENERAL
    is_a_second_try = reading.excluded or (
        reading.job == "plan" and reading.has_used(*reading.tools_for("output"))
    )
    if scenario.narrow_plans and topic is not GENERAL and not is_a_second_try:
        obvious = [area for area in topic.areas if area.prominence == "obvious"]
        return [Part(facet, area) for area in obvious for facet in area.facets or (area.name,)][:NARROW_PLAN]
    areas = within_reach(topic, reading)
    parts = [Part(area.name, area) for area in areas]
    # Asked for more parts than there are areas, it splits areas into their facets.
    for area in areas:
        if len(parts) < reading.fewest_parts and area.facets:
            place = parts.index(Part(area.name, area))
            parts[place : place + 1] = [
                Part(facet, area) for facet in area.facets[: reading.fewest_parts - len(parts) + 1]
            ]
    extra = [Part(area.name, area) for area in GENERAL.areas if area not in areas]
    return parts + extra[: max(0, reading.fewest_parts - len(parts))]


def within_reach(topic: Topic, reading: Reading) -> list[Area]:
    wishes = reading.wishes
    has_a_place = any(part.slot in ("edges", "edge") for part in reading.form.shape.parts)
    edges = ("edges" in wishes or has_a_place) and "no_edges" not in wishes
    is_wide = edges or "wide" in wishes or bool(reading.excluded or reading.source_kinds)
    asked = {"obvious": True, "wider": is_wide, "fringe": edges}
    required, excluded = (
        {subtopic.area for subtopic in some} for some in (reading.required, reading.excluded)
    )
    allowed = [
        a for a in topic.areas if a not in excluded and (a.prominence != "fringe" or "no_edges" not in wishes)
    ]
    # Short of room, it keeps what was asked for by name ahead of the last of the ordinary areas.
    rank = {"obvious": 1, "fringe": 2 if edges else 4, "wider": 3}
    ranked = sorted(allowed, key=lambda area: 0 if area in required else rank[area.prominence])
    size = sum(asked[area.prominence] or area in required for area in ranked)
    kept = ranked[: min(max(size, reading.fewest_parts), reading.most_parts)]
    return [area for area in topic.areas if area in kept]


def unlisted(reading: Reading) -> list[Part]:
    """The topic's areas that the request neither lists nor has findings on."""
    listed = {subtopic.area for subtopic in reading.listed}
    has_own_plan = not reading.topic and listed == {None} and len(reading.listed) >= NARROW_PLAN
    if reading.lookup or has_own_plan or not (reading.states_goal or (reading.subject and not reading.topic)):
        return []
    areas = [a for a in (reading.topic or GENERAL).areas if a not in listed and not reading.evidence.about(a)]
    wanted = [area for area in areas if area.prominence != "fringe" or "no_edges" not in reading.wishes]
    return [Part(area.name, area, "missing", is_new=True) for area in wanted]


def _corrected(given: list[Part], reading: Reading) -> list[Part]:
    new = [] if "merge" in reading.wishes and not reading.wishes & {"wide", "edges"} else unlisted(reading)
    if (statuses := dict(reading.evidence.statuses)) and "merge" not in reading.wishes:
        # What has been researched needs no planning.
        given = [part for part in given if statuses.get(part.area or "") != "well-covered"]
    if "merge" in reading.wishes or len(given) + len(new) > reading.most_parts:
        given = list({p.area or p.name: Part(p.area.name, p.area) if p.area else p for p in given}.values())
    may_be_cut = "beyond" in reading.wishes and (len(given) >= NARROW_PLAN or reading.most_parts < MOST)
    return (new + given if may_be_cut else given + new)[: reading.most_parts]
