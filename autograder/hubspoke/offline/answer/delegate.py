"""A hub that drives delegate tools: search, chase the gaps if asked to, analyse, synthesise, answer."""

import json
from collections import Counter
from dataclasses import dataclass, replace

from hubspoke.offline.answer.content import Answer, Move, Part, ToolCall, brief
from hubspoke.offline.answer.given import given_parts
from hubspoke.offline.answer.plan import first_plan, unlisted
from hubspoke.offline.answer.route import effort_of
from hubspoke.offline.forms.wording import options_in
from hubspoke.offline.scenario import Scenario
from hubspoke.offline.text.meanings import option_meaning, say
from hubspoke.offline.topic import Area
from hubspoke.offline.understand import Reading
from hubspoke.offline.understand.job import job_of_form
from hubspoke.offline.understand.passage import material_of
from hubspoke.offline.understand.request import Exchange
from hubspoke.offline.understand.subtopics import Subtopic
from hubspoke.offline.understand.tools import Tool

TRIES = 2  # for each gap, the first one included


@dataclass(frozen=True)
class Agent:
    tool: Tool
    name: str
    kind: str


def delegate(reading: Reading, scenario: Scenario) -> Move:
    effort = effort_of(reading)
    if effort == "nobody":
        return Move(Answer("recall", remark=say("effort_nobody"), effort=effort))
    agents = agents_of(reading)
    searchers = [agent for agent in agents if agent.kind == "search"] or agents[:1]
    done = [
        (agent, exchange)
        for exchange in reading.turns.recent
        for agent in agents
        if _was_sent(agent, exchange)
    ]
    if effort == "lookup":
        answer = Answer(
            "synthesise", tuple(p for p in given_parts(reading, scenario) if p.claims), effort=effort
        )
        ask = Part(reading.subject, brief=brief("lookup", goal=reading.subject), agent=searchers[0].name)
        if not done:
            return Move(answer, [ToolCall(searchers[0].tool, ask)])
        return Move(answer if answer.parts else replace(answer, remark=done[0][1].result))

    sent = Counter(
        (agent, subtopic.area) for agent, exchange in done for subtopic in _subtopics_in(exchange, reading)
    )
    # Findings that came with the request stand for a first round that someone else ran.
    handed = given_parts(reading, scenario) if any(part.clause.facts for part in reading.user.placed) else []
    sent.update((agent, part.area) for part in handed for agent in searchers)
    planned = handed or first_plan(reading, scenario)
    subtopics = {Subtopic(part.name, part.area): None for part in planned}
    areas = {part.area for part in planned}
    subtopics |= {
        s: None for _, exchange in done for s in _subtopics_in(exchange, reading) if s.area not in areas
    }
    failed = {s.area for _, exchange in done if exchange.is_error for s in _subtopics_in(exchange, reading)}
    parts = (
        [_after(part, failed) for part in given_parts(reading, scenario, subtopics)]
        if done or handed
        else planned
    )
    answer = Answer("synthesise", tuple(parts))

    if not done and not handed and (record := _untried(reading, "plan")):
        return Move(Answer("plan", tuple(planned)), [ToolCall(record, Part(reading.subject))])
    calls = [
        _call(agent, part, "search", reading)
        for part in planned
        for agent in searchers
        if not sent[agent, part.area]
    ]
    if not calls and reading.cues & {"refines", "wants_gaps", "wants_depth", "about_coverage"}:
        gaps = [part for part in parts if part.is_gap and sent[searchers[0], part.area] < TRIES]
        calls = [_call(searchers[0], part, "follow_up", reading) for part in gaps]
        calls += [_call(agent, part, "search", reading) for part in unlisted(reading) for agent in searchers]
    if not calls:
        readers = [
            agent for agent in agents if agent.kind in ("documents", "analysis") and agent not in searchers
        ]
        calls = [
            _call(a, part, a.kind, reading)
            for part in parts
            for a in readers
            if part.claims and not sent[a, part.area]
        ]
    if not calls and (record := _untried(reading, "review")):
        return Move(replace(answer, job="review"), [ToolCall(record, Part(reading.subject))])
    if not calls and answer.claims:
        used = {agent for agent, _ in done}
        writers = [a for kind in ("synthesis", "report") for a in agents if a.kind == kind and a not in used]
        calls = [_call(a, Part(reading.subject, claims=answer.claims), a.kind, reading) for a in writers[:1]]
    return Move(answer, _batched(calls))


def agents_of(reading: Reading) -> list[Agent]:
    """One tool with a choice of agent, or one tool for each agent."""
    agents = []
    tools = reading.tools_for("agent")
    if reading.role == "hub":
        tools += (
            reading.tools_for("search") if any(option_meaning("agent", tool.name) for tool in tools) else []
        )
    for tool in tools:
        choice = next(
            (part for part in tool.shape.parts if part.head in ("agent", "route") and part.options), None
        )
        field = choice or next((part for part in tool.shape.parts if part.head == "agent"), None)
        described = f"{field.hint}\n{tool.description}\n{reading.system.text}" if field else ""
        names = (
            choice.options
            if choice
            else options_in(described, "agent") or (("search", "synthesis") if field else ())
        )
        agents += [Agent(tool, str(name), option_meaning("agent", str(name)) or "") for name in names]
        if not names:
            kind = option_meaning("agent", tool.name) or option_meaning("agent", tool.description) or "search"
            agents.append(Agent(tool, "", kind if len(tools) > 1 else "search"))
    return agents


def _was_sent(agent: Agent, exchange: Exchange) -> bool:
    return exchange.tool == agent.tool.name and (
        not agent.name or f'"{agent.name}"' in json.dumps(exchange.input)
    )


def _subtopics_in(exchange: Exchange, reading: Reading) -> list[Subtopic]:
    placed = material_of(json.dumps(exchange.input), reading.library).placed
    named = {
        mention.named.area for part in placed for mention in part.clause.mentions if part.scope != "elsewhere"
    }
    return [Subtopic(area.name, area) for area in sorted(named, key=lambda area: area.name)]


def _after(part: Part, failed: set[Area | None]) -> Part:
    if part.area in failed and not part.claims:
        return replace(part, status="failed", note=say("failed", name=part.name))
    return replace(part, status=part.status or "well-covered")


def _untried(reading: Reading, job: str) -> Tool | None:
    """A tool for recording the plan or the coverage."""
    tried = {exchange.tool for exchange in reading.turns.recent}
    tools = [
        tool for tool in reading.tools_for("output", "other") if tool.name not in tried | {reading.form.tool}
    ]
    return next((tool for tool in tools if job_of_form(tool.form) == job), None)


def _call(agent: Agent, part: Part, kind: str, reading: Reading) -> ToolCall:
    text = brief(
        kind, goal=reading.subject, name=part.name, gap=part.note or "the first search found too little"
    )
    has_own_field = any(field.head in ("context", "claim") for field in agent.tool.shape.parts)
    if part.claims and not has_own_field:
        text += "\n" + brief("known", claims="\n".join(f"- {claim.cited}" for claim in part.claims))
    return ToolCall(agent.tool, replace(part, brief=text, agent=agent.name))


def _batched(calls: list[ToolCall]) -> list[ToolCall]:
    """A tool that takes a list of subtopics is called once for each agent."""
    batches: dict[object, list[ToolCall]] = {}
    for place, call in enumerate(calls):
        takes_many = any(
            field.kind == "list" and field.head in ("part", "brief") for field in call.tool.shape.fields
        )
        batches.setdefault((call.tool, call.about.agent) if takes_many else place, []).append(call)
    return [_joined(batch) if not isinstance(key, int) else batch[0] for key, batch in batches.items()]


def _joined(batch: list[ToolCall]) -> ToolCall:
    parts = tuple(call.about for call in batch)
    claims = tuple(claim for part in parts for claim in part.claims)
    whole = replace(parts[0], claims=claims, brief="\n\n".join(part.brief for part in parts))
    return ToolCall(batch[0].tool, whole, parts)
