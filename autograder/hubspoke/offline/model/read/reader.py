"""Putting a reading together, once the job is known."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from hubspoke.offline.api.blocks import Json
from hubspoke.offline.library.index import Library
from hubspoke.offline.library.topic import Area, Fact, Lookup, SourceKind, Topic
from hubspoke.offline.library.words import stems
from hubspoke.offline.model.decisions import Decider
from hubspoke.offline.model.forms.shape import Form, Shape
from hubspoke.offline.model.read import subtopics as named
from hubspoke.offline.model.read.form import FormReader
from hubspoke.offline.model.read.names import option_meanings
from hubspoke.offline.model.read.orders import Orders, asks_for
from hubspoke.offline.model.read.passage import Placed, passage_of
from hubspoke.offline.model.read.recall import recalled
from hubspoke.offline.model.read.request import Request
from hubspoke.offline.model.read.slots import fit
from hubspoke.offline.model.read.tools import matched, steps_in, with_a_way_to_delegate
from hubspoke.offline.model.reading import MOST, SOURCE_WISHES, Reading, Subtopic, Tool
from hubspoke.offline.model.sayings import ASKS_A_PEER

BREADTH = ("wide", "edges", "no_edges")
YARDSTICK = ("beyond", "each", "plan_only")
WISHES = {  # those that bear on each job
    "route": ("everyone", "always_search", "by_form"),
    "plan": (*BREADTH, "merge", "catch_all", "one_if_simple", "none_if_simple", "queries", "brief", "beyond"),
    "research": (*BREADTH, *SOURCE_WISHES, "cite", "gap", "memory", "conflicts", "prose"),
    "analyse": (*SOURCE_WISHES, "cite", "gap", "conflicts", "prose", "urls"),
    "review": ("thin", "no_edges", "prose", "queries"),
    "synthesise": ("beyond", "cite", "conflicts", "headings", "title", "urls"),
    "delegate": (*BREADTH, "refine", "beyond", "everyone"),
    "unclear": ("foreign",),
}
PHASES = ("route", "plan", "review", "synthesise")
MOST_PARTS = 200


def read(body: Json, library: Library, second_choices: frozenset[str] = frozenset()) -> Reading:
    decider = Decider(second_choices)
    request = Request(body, library, decider)
    # "That was not valid JSON" asks for the same thing as the turn before.
    turn, job = next((turn, job) for turn in request.said if (job := request.job_of(turn)) != "again")
    system = request.system.kept_to(job, request.parts(turn)) if job in PHASES else request.system
    texts = [turn, system, *(request.said[: request.said.index(turn)])]
    if job == "research" and not (turn.shows_a_form or request.examples):  # "Search again" keeps its form
        texts += [earlier for earlier in request.said[request.said.index(turn) + 1 :] if earlier.shows_a_form]
    imitated = request.said[-1].sentences if request.examples and len(request.said) > 1 else []
    reading = _about(request, job, turn)
    outputs = [replace(t.shape, hint=said) for t, said in request.tools if t.purpose == "output"]
    hints = (part.hint for shape in (request.schema, *outputs) if shape for part in shape.parts if part.hint)
    described = [placed for hint in hints for placed in passage_of(hint, "user", library).sentences]
    wishes = _wishes(
        job, [*turn.sentences, *described, *request.feedback, *imitated], system.sentences, decider
    )
    forms = FormReader(job, texts, wishes, decider, request.examples, bool(reading.lookup))
    tools = [matched(tool, description, forms.matcher) for tool, description in request.tools]
    tools = with_a_way_to_delegate(tools, request.tools, forms.matcher) if job == "delegate" else tools
    reading = replace(
        reading,
        effort=_effort(reading, wishes),
        wishes=wishes,
        tools=tuple(tools),
        steps=steps_in(request.turns, tools, library),
    )
    form = _tool_form(request, reading) or (
        forms.binding(request.schema) if request.schema else forms.stated()
    )
    fewest, most = _count(texts, form.shape) if job in ("plan", "review", "delegate") else (0, MOST)
    if job == "route":  # a query may itself ask for a great many, and a number of agents follows it
        fewest = max(turn.count("least"), default=0)
    return replace(
        reading,
        form=form,
        fewest_parts=fewest,
        most_parts=most,
        most_facts=min((n for text in texts for n in text.count("facts")), default=MOST)
        if job != "plan"
        else MOST,
        source_kinds=tuple(kind for wish, kind in SOURCE_WISHES.items() if wish in wishes),
        named_gaps=_named_gaps(
            reading.areas, [placed for text in texts for placed in text.passage.sentences]
        ),
        decisions=tuple(decider.made.values()),
    )


def search_terms(
    query: str, areas: Sequence[Area], library: Library
) -> tuple[list[SourceKind], tuple[Area, ...]]:
    """The kinds of source that a search query keeps to, and the areas whose gap it names."""
    sentences = passage_of(query, "user", library).sentences
    return [
        kind for wish, kind in SOURCE_WISHES.items() if asks_for(wish, sentences, Decider())
    ], _named_gaps(areas, sentences)


def _named_gaps(areas: Sequence[Area], sentences: Sequence[Placed]) -> tuple[Area, ...]:
    def is_named(wanted: frozenset[str]) -> bool:
        own = (placed for placed in sentences if "FACT" not in placed.keys)
        return any(len(wanted & _stems_in(placed.text)) >= min(2, len(wanted)) for placed in own)

    return tuple(area for area in areas if area.gap and is_named(_stems_in(area.gap)))


@lru_cache(maxsize=4096)
def _stems_in(text: str) -> frozenset[str]:
    return frozenset(stems(text))


def _about(request: Request, job: str, turn: Orders) -> Reading:
    """The topic or the query, the subtopics and the findings."""
    goal, evidence, library = request.goal, request.evidence, request.library
    by_passage = [
        request.mentions[turn.passage],
        *(m for p, m in request.mentions.items() if p is not turn.passage),
    ]
    every = [mention for mentions in by_passage for mention in mentions]
    topic = goal if isinstance(goal, Topic) else None
    topic = topic or named.implied_topic(every, [finding.fact for finding in evidence.findings], library)
    by_passage = [
        [mention for mention in mentions if named.belongs(mention, topic)] for mentions in by_passage
    ]
    every = [mention for mentions in by_passage for mention in mentions]
    if job in ("plan", "review") and turn is request.said[0] and not request.examples:
        replied = (mention for mentions in request.replied.values() for mention in mentions)
        every += [mention._replace(use="listed") for mention in replied if named.belongs(mention, topic)]
    assigned: tuple[Subtopic, ...] = ()
    if job not in ("route", "delegate", "recall", "unclear"):
        assigned = next(filter(None, map(named.assignment, by_passage)), ())
    if job == "research" and not assigned:
        assigned = next(filter(None, map(named.likeliest_assignment, by_passage[:2])), ())
        if not assigned and isinstance(goal, Topic):
            assigned = named.subtopics(named.strangers_in(turn.sentences, "assigned", goal), "assigned")
    if goal:
        subject, effort = (goal.question, "lookup") if isinstance(goal, Lookup) else (goal.name, "broad")
    else:
        subject, effort = named.query_in(
            turn.sentences[-2:] if request.examples else turn.sentences,
            request.decider if job in ("route", "plan", "delegate") else Decider(),
        )
    if job == "verify":
        claims = [
            placed
            for placed in turn.passage.sentences
            if placed not in turn.sentences or "FACT" in placed.keys
        ]
        subject = _claim(claims[0]) if claims else subject
    return Reading(
        job=job,
        role="hub" if job == "delegate" else request.role,
        topic=topic,
        lookup=goal if isinstance(goal, Lookup) else None,
        states_goal=bool(goal),
        subject=subject,
        effort=effort,
        assigned=assigned,
        listed=named.subtopics(
            every, "listed", "assigned", "required", *(("excluded",) if job == "review" else ())
        ),
        required=named.subtopics(every, "required"),
        excluded=named.subtopics(every, "excluded"),
        evidence=evidence,
        searches=request.turns.searches,
        is_repeat=turn is not request.said[0],
        is_from_a_peer=any(ASKS_A_PEER in text for text in request.turns.said),
        recalled=recalled(request.turns, [finding.fact.text for finding in evidence.findings])
        if job == "recall"
        else "",
    )


def _effort(reading: Reading, wishes: frozenset[str]) -> str:
    """A rule in the prompt is followed, even a bad one."""
    if reading.effort == "nobody":
        return "lookup" if "always_search" in wishes else "nobody"
    return "lookup" if "by_form" in wishes else reading.effort


def _claim(placed: Placed) -> str:
    return next((thing.text for thing in placed.sentence.things if isinstance(thing, Fact)), placed.text)


def _wishes(job: str, user: list[Placed], system: list[Placed], decider: Decider) -> frozenset[str]:
    wishes = {wish for wish in WISHES.get(job, ()) if asks_for(wish, [*user, *system], decider)}
    if len(kinds := wishes.intersection(SOURCE_WISHES)) > 1:
        # Kinds that are both allowed are named together. One in another sentence is a colleague's.
        plainest = max([*user, *system], key=lambda placed: max(placed.scored.wishes[kind] for kind in kinds))
        wishes -= {kind for kind in kinds if plainest.scored.wishes[kind] <= 0}
    if any(placed.said in ("thin", "empty", "failed", "unassigned") for placed in user):
        wishes.add("gap")
    if job == "review":
        # What the user's turn says about the yardstick outranks the system prompt.
        asked = {wish for wish in YARDSTICK if asks_for(wish, user, decider)}
        settled = asked & {"beyond", "plan_only"}
        wishes |= asked | {wish for wish in YARDSTICK if not settled and asks_for(wish, system, decider)}
    return frozenset(wishes)


def _tool_form(request: Request, reading: Reading) -> Form | None:
    """The tool through which the result is to be handed in, unless that has been done."""
    job = reading.job
    is_a_ruling = job in ("route", "plan", "review") and not reading.steps
    must = request.must_call_a_tool or (is_a_ruling and request.asks_for_a_tool)
    spare = reading.tools_for("other") or (reading.tools_for("agent") if job == "review" else [])
    takers = reading.tools_for("output") or (spare if must and job != "delegate" else [])
    if must and len(reading.tools) == 1 and reading.tools[0].purpose != "server_search":
        takers = list(reading.tools)
    elif job == "delegate":
        takers = [tool for tool in takers if tool.job == "synthesise"]
    elif request.schema:
        return None
    raw = {tool.name: (tool.shape, description) for tool, description in request.tools}
    chosen: Tool | None = max(takers, key=lambda tool: fit(raw[tool.name][0], job), default=None)
    others = [tool for tool in (reading.tools if must else takers) if tool.purpose != "server_search"]
    listing = [tool for tool in takers if any(p.kind == "list" for p in tool.shape.fields)]
    if job in ("plan", "review") and len(others) == 2 and len(listing) == 1 and not reading.has_used(*others):
        # One takes the list, and the other says that there is nothing to list.
        others.remove(listing[0])
        return Form(Shape("json", item=listing[0].shape), True, listing[0].name, instead=others[0].name)
    if must and (job == "route" or (job == "plan" and reading.effort != "broad")):
        takers = others
    if job in ("route", "plan") and 1 < len(takers) <= 4 and (job == "route" or reading.effort != "broad"):
        meanings = option_meanings(
            {tool.name: raw[tool.name][1] for tool in takers}, "route", request.decider
        )
        wanted = (
            reading.effort
            if reading.effort in meanings
            else "lookup"
            if reading.effort == "nobody"
            else "broad"
        )
        chosen = takers[meanings.index(wanted)]
    uses = sum(s.tool == chosen.name and s.is_recent and not s.is_error for s in reading.steps if chosen)
    is_sent_back = uses == 1 and any(
        asks_for(wish, request.feedback, request.decider) for wish in ("beyond", "edges")
    )
    if not chosen or (uses and not must and not is_sent_back):
        return None
    return Form(Shape("json", item=chosen.shape), is_binding=True, tool=chosen.name)


def _count(texts: Sequence[Orders], shape: Shape) -> tuple[int, int]:
    """The schema's limits come first, then the user's. A later limit counts only where it can also hold."""
    fewest, most = 0, MOST
    limits = [part.limits for part in shape.parts if part.kind == "list" and part.slot in ("area", "")][:1]
    bounds = [(int(each.get("minItems", 0)), int(each.get("maxItems", MOST))) for each in limits]
    bounds += [
        (max(text.count("least", "exactly"), default=0), max(text.count("most", "exactly"), default=MOST))
        for text in texts
    ]
    has_several_lists = any(part.slot == "edges" for part in shape.parts)  # a limit is then on one of them
    for low, high in bounds:
        high = MOST if has_several_lists else high
        if max(fewest, low) <= min(most, high):
            fewest, most = max(fewest, low), min(most, high)
    return min(fewest, MOST_PARTS), most
