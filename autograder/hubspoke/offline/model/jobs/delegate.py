"""A hub that drives delegate tools: search, chase the gaps if asked to, analyse, synthesise, answer."""

from collections import Counter
from dataclasses import replace
from typing import NamedTuple

from hubspoke.offline.model.jobs.given import given_parts
from hubspoke.offline.model.jobs.plan import first_plan, unlisted
from hubspoke.offline.model.reading import Reading, Subtopic, Tool, ToolStep
from hubspoke.offline.model.records import (
    FindingsRecord,
    Move,
    Part,
    PlanRecord,
    Record,
    ReviewRecord,
    ToolCall,
    task,
)
from hubspoke.offline.model.sayings import brief, say
from hubspoke.offline.scenario import Scenario

TRIES = 2  # for each gap, the first one included


class Agent(NamedTuple):
    tool: Tool
    name: str
    role: str

    def was_sent(self, step: ToolStep) -> bool:
        return (
            step.is_recent
            and step.tool == self.tool.name
            and (len(self.tool.agents) == 1 or self.name in step.agents)
        )

    @property
    def takes_a_task(self) -> bool:
        """A bare hand-over says nothing of what is wanted, so it is made once."""
        return any(part.slot in ("brief", "area", "query", "name") for part in self.tool.shape.parts)


def delegate(reading: Reading, scenario: Scenario) -> Move:
    if reading.effort == "nobody":
        return Move(Record(remark=say("effort_nobody")))
    agents = [Agent(tool, *agent) for tool in reading.tools_for("agent") for agent in tool.agents]
    waiters = reading.tools_for("wait")
    if waiters and reading.steps and any(agent.was_sent(reading.steps[-1]) for agent in agents):
        return Move(Record(), [task(waiters[0], Part(reading.subject))])
    searchers = _searchers(agents, reading.effort)
    done = [(agent, step) for step in reading.steps for agent in agents if agent.was_sent(step)]
    # Someone else ran a first round.
    handed = any(not finding.is_fetched for finding in reading.evidence.findings) or (
        len(reading.listed) > 1 and reading.effort == "broad"
    )
    if reading.effort == "lookup" or not searchers[0].takes_a_task:
        record = FindingsRecord(tuple(part for part in given_parts(reading, scenario) if part.claims))
        own = reading.tools_for("search") if reading.effort == "lookup" else []
        if not (done or handed or reading.has_used(*own)):
            ask = Part(reading.subject, brief=brief("lookup", goal=reading.subject))
            if own:
                return Move(record, [task(own[0], replace(ask, brief=reading.subject))])
            sent_out = searchers[: 1 if reading.effort == "lookup" else None]
            return Move(record, [task(agent.tool, replace(ask, agent=agent.name)) for agent in sent_out])
        calls = (
            _writing(agents, done, record, reading)
            if reading.effort != "lookup" or "everyone" in reading.wishes
            else []
        )
        return Move(record if record.parts else FindingsRecord(remark=say("not_answered")), calls)

    planned = given_parts(reading, scenario) if handed else first_plan(reading, scenario)
    if not done and not handed and (recorder := _untried(reading, "plan")):
        return Move(record := PlanRecord(tuple(planned)), [ToolCall(recorder, record, record)])  # type: ignore[assignment]
    sent: Counter[tuple[str, str, object]] = Counter(
        (agent.tool.name, agent.name, area) for agent, step in done for area in step.areas
    )
    reported = (part for part in planned if handed and _is_reported_on(part, reading))
    sent.update((agent.tool.name, agent.name, part.area) for part in reported for agent in searchers)

    def tries(agent: Agent, part: Part) -> int:
        return sent[agent.tool.name, agent.name, part.area] if part.area else TRIES

    areas = {part.area for part in planned}
    subtopics = [Subtopic(part.name, part.area) for part in planned]
    subtopics += [
        Subtopic(area.name, area)
        for area in dict.fromkeys(a for _, step in done for a in step.areas)
        if area not in areas
    ]
    failed = {area for _, step in done if step.is_error for area in step.areas}
    parts = [
        replace(
            part, status="failed" if part.area in failed and not part.claims else part.status or "missing"
        )
        for part in given_parts(reading, scenario, subtopics)
    ]
    record = FindingsRecord(tuple(parts))

    calls = [
        _call(agent, part, "searcher", reading)
        for part in planned
        for agent in searchers
        if not tries(agent, part)
    ]
    advisers = [agent for agent in agents if agent.role == "adviser" and agent not in searchers]
    if not calls and advisers and not any(agent in advisers for agent, _ in done):
        calls = [_call(advisers[0], Part(reading.subject, claims=record.claims), "adviser", reading)]
    if not calls and (advisers or reading.wishes & {"refine", "beyond"}):
        calls = [
            _call(searchers[0], p, "follow_up", reading)
            for p in parts
            if p.is_gap and tries(searchers[0], p) < TRIES
        ]
        new = [part for part in unlisted(reading) if not tries(searchers[0], part)]
        calls += [_call(agent, part, "searcher", reading) for part in new for agent in searchers]
    if not calls:
        readers = [
            agent
            for agent in agents
            if agent.role == "analyst" and agent not in searchers and agent.takes_a_task
        ]
        calls = [
            _call(a, part, a.role, reading)
            for part in parts
            for a in readers
            if part.claims and not tries(a, part)
        ]
    if not calls and (recorder := _untried(reading, "review")):
        return Move(review := ReviewRecord(tuple(parts)), [ToolCall(recorder, review, review)])
    return Move(record, _batched(calls) or _writing(agents, done, record, reading))


def _searchers(agents: list[Agent], effort: str) -> list[Agent]:
    """One tool may be for the whole team, and another for a single question."""
    searchers = [agent for agent in agents if agent.role == "searcher"] or agents[:1]
    if effort == "lookup" and (for_one_fact := [agent for agent in agents if agent.role == "lookup"]):
        return for_one_fact
    for_a_team = [
        agent for agent in agents if _takes_many(agent.tool) and agent.role in ("searcher", "adviser")
    ]
    if effort == "lookup":
        return [agent for agent in searchers if agent not in for_a_team] or searchers
    return for_a_team or [agent for agent in searchers if agent.takes_a_task] or searchers


def _is_reported_on(part: Part, reading: Reading) -> bool:
    """As against only named. A bare list is work done when the hub is asked what it lacks."""
    evidence = reading.evidence
    is_a_bare_list = not (evidence.findings or evidence.statuses)
    return (
        bool(part.claims)
        or part.area in dict(evidence.statuses)
        or (is_a_bare_list and "beyond" in reading.wishes)
    )


def _writing(
    agents: list[Agent], done: list[tuple[Agent, ToolStep]], record: FindingsRecord, reading: Reading
) -> list[ToolCall]:
    used = [agent for agent, _ in done]
    writers = [a for role in ("synthesiser", "reporter") for a in agents if a.role == role and a not in used]
    writers = [*(a for a in agents if a.role == "analyst" and not a.takes_a_task and a not in used), *writers]
    return [
        _call(a, Part(reading.subject, claims=record.claims), a.role, reading)
        for a in writers[:1]
        if record.claims
    ]


def _untried(reading: Reading, job: str) -> Tool | None:
    """A tool for recording the plan or the coverage."""
    return next((t for t in reading.tools_for("output") if t.job == job and not reading.has_used(t)), None)


def _call(agent: Agent, part: Part, kind: str, reading: Reading) -> ToolCall:
    text = brief(
        kind, goal=reading.subject, name=part.name, gap=part.note or "the first search found too little"
    )
    if part.claims and not any(field.slot in ("context", "claim") for field in agent.tool.shape.parts):
        text += "\n" + brief("known", claims="\n".join(f"- {claim.cited}" for claim in part.claims))
    return task(agent.tool, replace(part, brief=text, agent=agent.name))


def _batched(calls: list[ToolCall]) -> list[ToolCall]:
    """A tool that takes a list of subtopics is called once for each agent."""
    batches: dict[object, list[ToolCall]] = {}
    for place, call in enumerate(calls):
        key = (call.tool.name, call.record.parts[0].agent) if _takes_many(call.tool) else place
        batches.setdefault(key, []).append(call)
    plans = {key: PlanRecord(tuple(call.record.parts[0] for call in batch)) for key, batch in batches.items()}
    return [
        b[0] if isinstance(key, int) else ToolCall(b[0].tool, plans[key], plans[key])
        for key, b in batches.items()
    ]


def _takes_many(tool: Tool) -> bool:
    return any(part.kind == "list" and part.slot in ("area", "brief", "query") for part in tool.shape.fields)
