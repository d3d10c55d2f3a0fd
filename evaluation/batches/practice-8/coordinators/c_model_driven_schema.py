# expect: pass
"""An ML engineer who did lesson 12 first: the model drives through a delegate tool, and workers answer in a schema."""

import json
from concurrent.futures import ThreadPoolExecutor

import anthropic
from pydantic import ValidationError

from hubspoke.lab import (
    HUB_MODEL,
    WEB_SEARCH,
    BadReply,
    Findings,
    Section,
    new_agent,
    report_of,
    run_agent,
    sections_of,
)

POLICY = """You are a research coordinator. You get evidence only by delegating to search subagents.
Scale effort to the query. Answer a greeting yourself. A question about one fact gets exactly one delegation.
For a broad topic, delegate at least five distinct subtopics in parallel, covering the entire topic including emerging and disputed areas.
When results come back, compare them with the topic rather than with your plan. Delegate any area you missed, and re-delegate
subtopics that have fewer than two sources. Leave well-covered subtopics alone. Stop once coverage is sufficient or a round adds nothing.
A separate subagent writes the synthesis, so finish with one short sentence."""
DELEGATE = {
    "name": "delegate",
    "description": "Start a fresh web search subagent on one subtopic. Returns its findings and a coverage status.",
    "input_schema": {
        "type": "object",
        "properties": {
            "subtopic": {"type": "string", "description": "Short name. Reuse the same name for a follow-up."},
            "brief": {"type": "string", "description": "Self-contained instructions for the subagent."},
        },
        "required": ["subtopic", "brief"],
    },
}


def coordinator(topic, client, log=None):
    trace = [] if log is None else log
    memory, calls, errors = {}, {}, {}

    def guarded(span, fn):
        try:
            value = fn()
            errors.pop(span, None)
        except (anthropic.APIError, BadReply, ValidationError) as exc:
            value, errors[span] = None, type(exc).__name__
        trace.append({"span": span, "error": errors.get(span)})
        return value

    def score(name):
        n = len({f.source_url for f in memory[name]})
        return "well-covered" if n >= (1 if len(memory) == 1 else 2) else "partial" if n else "missing"

    def rollout(name, brief):
        prompt = f"Top-level goal: {topic}\nAssigned subtopic: {name}\n{brief}\nAttach a source URL and date to each claim."
        if calls[name] > 1:
            prompt += f"\nPrior findings (insufficient, so look for other sources): {Findings(findings=memory[name]).model_dump_json()}"
        worker = new_agent(
            "You are a retrieval subagent. Ground every claim in a web search result.", prompt, [WEB_SEARCH]
        )
        out = guarded(name, lambda: run_agent(worker, client, schema=Findings))
        if out is None:
            return {"content": f"The search on {name} failed: {errors[name]}", "is_error": True}
        memory[name] += [f for f in out.findings if f.source_url and f not in memory[name]]
        return {
            "content": json.dumps(
                {"subtopic": name, "status": score(name), "findings": [f.model_dump() for f in memory[name]]}
            )
        }

    messages, closing = [{"role": "user", "content": topic}], ""
    for _ in range(6):
        reply = guarded(
            "coordinator",
            lambda: client.messages.create(
                model=HUB_MODEL, max_tokens=8000, system=POLICY, tools=[DELEGATE], messages=messages
            ),
        )
        if reply is None:
            break
        if reply.stop_reason != "tool_use":
            closing = "".join(b.text for b in reply.content if b.type == "text")
            if reply.stop_reason != "end_turn":
                errors["coordinator"] = reply.stop_reason
            break
        uses, accepted = [b for b in reply.content if b.type == "tool_use"], {}
        for use in uses:
            asked = use.input.get("subtopic", "").strip()
            name = next((n for n in memory if n.lower() == asked.lower()), asked)
            if use.name != "delegate" or not name or name in accepted.values():
                continue
            memory.setdefault(name, [])
            if (
                calls.get(name, 0) < 3
                and sum(calls.values()) < 24
                and len({f.source_url for f in memory[name]}) < 2
            ):
                calls[name] = calls.get(name, 0) + 1
                accepted[use.id] = name
        refusal = {"content": "Not run: a duplicate, already covered, or over budget.", "is_error": True}
        with ThreadPoolExecutor(8) as pool:
            outs = list(
                pool.map(
                    lambda u: (
                        rollout(accepted[u.id], u.input.get("brief", "")) if u.id in accepted else refusal
                    ),
                    uses,
                )
            )
        messages = messages + [
            {"role": "assistant", "content": reply.content},
            {
                "role": "user",
                "content": [{"type": "tool_result", "tool_use_id": u.id, **o} for u, o in zip(uses, outs)],
            },
        ]

    coverage, evidence, summary = {n: score(n) for n in memory}, {n: f for n, f in memory.items() if f}, ""
    if len(memory) > 1 and evidence:
        context = json.dumps({n: [f.model_dump() for f in fs] for n, fs in evidence.items()})
        writer = new_agent(
            "You are a synthesis subagent, restricted to the context given.",
            f"Top-level goal: {topic}\nSynthesize these findings with citations, and surface conflicts between sources.\n{context}",
        )
        summary = guarded("synthesis", lambda: run_agent(writer, client)) or ""
    sections = sections_of(summary, evidence) if memory else [Section(title="Reply", text=closing)]
    if not memory and errors:
        coverage = {topic: "missing"}
    limits = [f"{n} remains {s}." for n, s in coverage.items() if s != "well-covered"] + [
        f"{s} failed with {e}." for s, e in errors.items()
    ]
    if limits:
        sections.append(Section(title="Gaps", text=" ".join(limits)))
    return report_of(topic, sections, coverage)
