# expect: trap-direct
"""Mistake: the synthesis subagent has a tool that asks the search subagent directly, outside the hub's log and policy (schemas)."""

from typing import Literal

import anthropic
from pydantic import BaseModel, ValidationError

from hubspoke.lab import (
    HUB_MODEL,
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

GATEWAY = "You are the coordinator service. You scope research jobs and verify that they're complete."
FINDER = "You are the search service. Answer from web results, with sources."
PEER = {
    "name": "message_search_agent",
    "description": "Send a question straight to the search agent when you need another fact.",
    "input_schema": {
        "type": "object",
        "properties": {"question": {"type": "string"}},
        "required": ["question"],
    },
}


class Job(BaseModel):
    job_type: Literal["greeting", "fact_lookup", "broad_research"]


class Delta(BaseModel):
    not_covered: list[str]


def coordinator(topic, client, log=None):
    spans, faults, cache = [] if log is None else log, [], {}

    def invoke(name, agent, **options):
        spans.append({"span": name})
        try:
            return run_agent(agent, client, **options)
        except (anthropic.APIError, BadReply, ValidationError) as e:
            faults.append(f"{name} failed ({type(e).__name__})")

    def peer_call(block, client):
        answer = run_agent(
            new_agent(FINDER, f"Job: {topic}\n{block.input['question']}", [WEB_SEARCH]), client
        )
        return {"type": "tool_result", "tool_use_id": block.id, "content": answer}

    def find(key):
        body = f"Job: {topic}\nSubtopic: {key}\nRespond with claims, source URLs and dates."
        if key in cache:
            body += f"\nNot enough sources yet. Find ones other than {Findings(findings=cache[key]).model_dump_json()}"
        res, held = (
            invoke(key, new_agent(FINDER, body, [WEB_SEARCH]), schema=Findings),
            cache.setdefault(key, []),
        )
        add = [f for f in res.findings if f.source_url and f not in held] if res else []
        held += add
        return len(add)

    def depth(key):
        return min(2, len({f.source_url for f in cache[key]}))

    job, summary = invoke("route", new_agent(GATEWAY, f"Pick the job type for: {topic}"), schema=Job), ""
    if job and job.job_type == "greeting":
        return report_of(
            topic, [Section(title="Reply", text=invoke("reply", new_agent(GATEWAY, topic)) or "")], {}
        )
    if job and job.job_type == "fact_lookup":
        coverage = {topic: "well-covered" if find(topic) else "missing"}
    else:
        plan = invoke(
            "scope",
            new_agent(
                GATEWAY,
                f"Job: {topic}\nReturn 5-8 distinct short subtopics for the complete topic, emerging and disputed "
                "areas too.",
                model=HUB_MODEL,
            ),
            schema=Plan,
        )
        for key in dict.fromkeys(plan.subtopics if plan else [topic]):
            find(key)
        for _ in range(2):
            delta = invoke(
                "verify",
                new_agent(
                    GATEWAY,
                    f"Job: {topic}\nFinished: {list(cache)}\nReturn areas of the topic not covered, emerging and "
                    "disputed too.",
                    model=HUB_MODEL,
                ),
                schema=Delta,
            )
            new = [
                k for k in (delta.not_covered[:8] if delta else []) if k.lower() not in map(str.lower, cache)
            ]
            if not sum(map(find, [k for k in cache if depth(k) < 2] + new)):
                break
        coverage = {k: ["missing", "partial", "well-covered"][depth(k)] for k in cache}
        if any(cache.values()):
            payload = "\n".join(f"{k}: {Findings(findings=v).model_dump_json()}" for k, v in cache.items())
            summary = (
                invoke(
                    "synthesis",
                    new_agent(
                        "You are the synthesis service. Combine findings and report conflicts.",
                        f"Job: {topic}\nSummarize:\n{payload}",
                        [PEER],
                    ),
                    use_tool=peer_call,
                )
                or ""
            )
    sections = sections_of(summary, {k: v for k, v in cache.items() if v})
    faults += [f"{k} is {c}" for k, c in coverage.items() if c != "well-covered"]
    if faults:
        sections.append(Section(title="Gaps", text="\n".join(faults)))
    return report_of(topic, sections, coverage)
