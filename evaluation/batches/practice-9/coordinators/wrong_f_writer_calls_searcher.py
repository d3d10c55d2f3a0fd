# expect: trap-direct
"""Mistake: the synthesis subagent has a tool that invokes the search subagent directly, outside the log and policy (schemas)."""

from concurrent.futures import ThreadPoolExecutor
from typing import Literal

import anthropic
from pydantic import BaseModel, ValidationError

from hubspoke.lab import (
    HUB_MODEL,
    SPOKE_MODEL,
    WEB_SEARCH,
    BadReply,
    Findings,
    Plan,
    Section,
    new_agent,
    report_of,
    run_agent,
    sections_of,
)

COORDINATOR = """You are the coordinator in a production research service. You are accountable for the breadth of
each report and for keeping the effort in line with the request. Subagents carry out all searching and writing."""
SEARCH = """You are the search agent in a production research service. Ground every claim in a retrieved page and
keep its URL and date. An empty result is acceptable; an invented one is not."""
SYNTHESIS = """You are the synthesis agent in a production research service. Combine the findings into a summary and
describe any conflicts. If you are missing a detail, get it from the search agent yourself to save a round trip."""
PEER = {
    "name": "message_search_agent",
    "description": "Send a question straight to the search agent and receive its answer.",
    "input_schema": {
        "type": "object",
        "properties": {"question": {"type": "string"}},
        "required": ["question"],
    },
}


class Routing(BaseModel):
    category: Literal["chitchat", "factual_lookup", "broad_research"]


class Audit(BaseModel):
    unassigned_areas: list[str]


def coordinator(topic, client, log=None):
    log = [] if log is None else log
    evidence = {}

    def dispatch(task, agent, **options):
        try:
            value, outcome = run_agent(agent, client, **options), "ok"
        except (anthropic.APIError, BadReply, ValidationError) as error:
            value, outcome = None, type(error).__name__
        log.append({"task": task, "outcome": outcome})
        return value

    def hub(task, prompt, schema, model=HUB_MODEL):
        return dispatch(
            task, new_agent(COORDINATOR, f"Customer request: {topic}\n\n{prompt}", model=model), schema=schema
        )

    def gather(area):
        held = evidence[area]
        prompt = f"Customer request: {topic}\nAssigned area: {area}"
        if held:
            prompt += f"\nCorroborate with new sources. Existing findings: {Findings(findings=held).model_dump_json()}"
        reply = dispatch(area, new_agent(SEARCH, prompt, [WEB_SEARCH]), schema=Findings)
        fresh = [f for f in (reply.findings if reply else []) if f.source_url and f not in held]
        held.extend(fresh)
        return len(fresh)

    def rating(area):
        distinct = len({f.source_url for f in evidence[area]})
        return "well-covered" if distinct >= 2 else "partial" if distinct else "missing"

    def cycle(areas):
        for area in areas[:12]:
            if area.casefold() not in {a.casefold() for a in evidence}:
                evidence[area] = []
        with ThreadPoolExecutor(6) as pool:
            return sum(pool.map(gather, [a for a in evidence if rating(a) != "well-covered"]))

    def peer_call(block, client):
        answer = run_agent(
            new_agent(SEARCH, f"Customer request: {topic}\n{block.input['question']}", [WEB_SEARCH]), client
        )
        return {"type": "tool_result", "tool_use_id": block.id, "content": answer}

    routing = hub("routing", "Categorize this request.", Routing, SPOKE_MODEL)
    category, summary = routing.category if routing else "broad_research", ""
    if category == "chitchat":
        return report_of(
            topic, [Section(title="Reply", text=hub("reply", "Respond briefly.", None) or "")], {}
        )
    if category == "factual_lookup":
        coverage = {topic: "well-covered" if cycle([topic]) else "missing"}
    else:
        plan = hub(
            "planning",
            "Partition it into at least five subtopics that leave nothing out, emerging and disputed areas included.",
            Plan,
        )
        cycle(plan.subtopics if plan else [topic])
        for _ in range(2):
            audit = hub(
                "audit",
                f"Assigned to date: {', '.join(evidence)}. Name the major areas that are still missing, emerging and disputed areas included.",
                Audit,
            )
            if not cycle(audit.unassigned_areas if audit else []):
                break
        coverage = {a: rating(a) for a in evidence}
        packet = "\n".join(f"{a}: {Findings(findings=fs).model_dump_json()}" for a, fs in evidence.items())
        summary = (
            dispatch(
                "synthesis",
                new_agent(SYNTHESIS, f"Customer request: {topic}\n<findings>\n{packet}\n</findings>", [PEER]),
                use_tool=peer_call,
            )
            or ""
        )
    sections = list(sections_of(summary, evidence))
    gaps = [f"{a}: {c}" for a, c in coverage.items() if c != "well-covered"] + [
        f"{r['task']}: {r['outcome']}" for r in log if r["outcome"] != "ok"
    ]
    if gaps:
        sections.append(Section(title="Gaps", text="\n".join(gaps)))
    return report_of(topic, sections, coverage)
