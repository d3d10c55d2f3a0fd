# expect: trap-direct
"""Mistake: the writer has a handoff tool that starts the search agent directly, bypassing the coordinator (schemas)."""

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

INSTRUCTIONS = {
    "triage": "You are the triage agent and coordinator for a set of specialist research agents.",
    "search": "You are the search agent. Given a search task, return sourced and dated findings.",
    "writer": "You are the writer agent. Synthesize the research; hand off to the search agent whenever a fact needs checking.",
}
HANDOFF = {
    "name": "transfer_to_search_agent",
    "description": "Send a question straight to the search agent and receive its answer.",
    "input_schema": {
        "type": "object",
        "properties": {"question": {"type": "string"}},
        "required": ["question"],
    },
}


class Decision(BaseModel):
    path: Literal["small_talk", "single_lookup", "full_research"]


class Uncovered(BaseModel):
    uncovered_areas: list[str]


def coordinator(topic, client, log=None):
    spans = [] if log is None else log
    context, errors = {}, {}

    def runner(span, agent, text, tools=(), model=SPOKE_MODEL, **options):
        try:
            output = run_agent(new_agent(INSTRUCTIONS[agent], text, list(tools), model), client, **options)
            errors.pop(span, None)
        except (anthropic.APIError, BadReply, ValidationError) as error:
            output, errors[span] = None, str(error)
        spans.append({"agent": agent, "span": span, "error": errors.get(span)})
        return output

    def handoff(block, client):
        peer = new_agent(
            INSTRUCTIONS["search"], f"Original query: {topic}\n{block.input['question']}", [WEB_SEARCH]
        )
        return {"type": "tool_result", "tool_use_id": block.id, "content": run_agent(peer, client)}

    def width(item):
        return len({f.source_url for f in context[item]})

    def searches(items):
        for item in items[:10]:
            if item.lower() not in map(str.lower, context):
                context[item] = []
        gained = False
        for item in [i for i in context if width(i) < 2]:
            text = f"Original query: {topic}\nSearch item: {item}"
            if context[item]:
                text += f"\nPrior results, which need a further source: {Findings(findings=context[item]).model_dump_json()}"
            out = runner(item, "search", text, [WEB_SEARCH], schema=Findings)
            for f in out.findings if out else []:
                if f.source_url and f not in context[item]:
                    context[item].append(f)
                    gained = True
        return gained

    decision = runner("triage", "triage", f"Pick the path for this input: {topic}", schema=Decision)
    path, final = decision.path if decision else "full_research", ""
    if path == "small_talk":
        final = runner("reply", "triage", topic)
    elif path == "single_lookup":
        searches([topic])
    else:
        plan = runner(
            "plan",
            "triage",
            f"Original query: {topic}\nCome up with 6 to 8 subtopics that answer it completely, emerging and disputed areas among them.",
            model=HUB_MODEL,
            schema=Plan,
        )
        searches(plan.subtopics if plan else [topic])
        for _ in range(2):
            more = runner(
                "evaluate",
                "triage",
                f"Original query: {topic}\nSearched: {', '.join(context)}\nName areas of the query that remain uncovered, emerging and disputed areas among them.",
                model=HUB_MODEL,
                schema=Uncovered,
            )
            if not searches(more.uncovered_areas if more else []):
                break
        research = "\n".join(
            f"{i}: {Findings(findings=f).model_dump_json()}" for i, f in context.items() if f
        )
        if research:
            final = runner(
                "write",
                "writer",
                f"Original query: {topic}\nWrite a summary that notes conflicting sources.\nResearch:\n{research}",
                [HANDOFF],
                use_tool=handoff,
            )
    coverage = {
        i: "missing"
        if not width(i)
        else "well-covered"
        if width(i) > 1 or path == "single_lookup"
        else "partial"
        for i in context
    }
    sections = (
        list(sections_of(final or "", context)) if context else [Section(title="Reply", text=final or "")]
    )
    gaps = [f"{i}: {c}" for i, c in coverage.items() if c != "well-covered"] + [
        f"{s} failed: {e}" for s, e in errors.items()
    ]
    if gaps:
        sections.append(Section(title="Gaps", text="\n".join(gaps)))
    return report_of(topic, sections, coverage)
