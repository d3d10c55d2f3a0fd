# expect: pass
"""An agent-platform founder: the model drives through a delegation tool, and the workers answer in a schema."""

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

SYSTEM = """You are a research coordinator. All research is done by subagents, which you start with delegate_research.

Match the effort to the request. A greeting needs no subagent. A question about one fact needs exactly one.
A broad topic needs one subagent per subtopic, at least five, started together, and between them they should
cover the entire topic, including its emerging and disputed areas.

When results come back, check them against the topic rather than against your own plan. Delegate any area you
left out. If a subtopic came back with fewer than two sources, delegate it once more under the same name.
Leave well-covered subtopics alone. When there is nothing left worth trying, finish with a brief answer."""

TOOL = {
    "name": "delegate_research",
    "description": "Start a web search subagent on one subtopic. Returns its findings and a coverage status.",
    "input_schema": {
        "type": "object",
        "properties": {
            "subtopic": {"type": "string", "description": "Short name, used as the section title"},
            "instructions": {
                "type": "string",
                "description": "What to find out. The subagent cannot see this conversation.",
            },
        },
        "required": ["subtopic", "instructions"],
    },
}
TROUBLE = (anthropic.APIError, BadReply, ValidationError)


def grade(findings):
    n = len({f.source_url for f in findings})
    return "well-covered" if n > 1 else "partial" if n else "missing"


def coordinator(topic, client, log=None):
    log = [] if log is None else log
    store, tries, problems = {}, {}, {}

    def guarded(task, job):
        try:
            value = job()
            problems.pop(task, None)
        except TROUBLE as error:
            value, problems[task] = None, type(error).__name__
        log.append({"task": task, "outcome": problems.get(task, "ok")})
        return value

    def worker(name, instructions):
        brief = f"User's request: {topic}\nSubtopic: {name}\n{instructions}\nAttach a source URL and date to each claim."
        if store[name]:
            brief += f"\nKnown already, so look for other sources: {Findings(findings=store[name]).model_dump_json()}"
        agent = new_agent("You are a search worker. Answer from web sources only.", brief, [WEB_SEARCH])
        got = guarded(name, lambda: run_agent(agent, client, schema=Findings))
        store[name] += [f for f in (got.findings if got else []) if f.source_url and f not in store[name]]
        return json.dumps(
            {
                "subtopic": name,
                "status": grade(store[name]),
                "error": problems.get(name),
                "findings": [f.model_dump() for f in store[name]],
            }
        )

    messages, answer, nudged = [{"role": "user", "content": topic}], "", False
    for _ in range(8):
        reply = guarded(
            "coordinator turn",
            lambda: client.messages.create(
                model=HUB_MODEL, max_tokens=8000, system=SYSTEM, tools=[TOOL], messages=messages
            ),
        )
        if reply is None:
            break
        messages.append({"role": "assistant", "content": reply.content})
        if reply.stop_reason != "tool_use":
            answer = "".join(b.text for b in reply.content if b.type == "text")
            if len(store) < 2 or nudged or reply.stop_reason != "end_turn" or not answer:
                break
            nudged = True
            messages.append(
                {
                    "role": "user",
                    "content": f"Before you wrap up: is any area of {topic} still missing? If so, delegate it now. Otherwise just say you're finished.",
                }
            )
            continue
        calls, jobs, batch = [b for b in reply.content if b.type == "tool_use"], {}, set()
        with ThreadPoolExecutor(8) as pool:
            for call in calls:
                asked = str(call.input.get("subtopic", "")).strip()
                name = next((n for n in store if n.lower() == asked.lower()), asked)
                spent = tries.get(name, 0) >= 2 or sum(tries.values()) >= 28
                if (
                    call.name != TOOL["name"]
                    or not name
                    or name in batch
                    or spent
                    or grade(store.get(name, [])) == "well-covered"
                ):
                    continue
                batch.add(name)
                store.setdefault(name, [])
                tries[name] = tries.get(name, 0) + 1
                jobs[call.id] = pool.submit(worker, name, call.input.get("instructions", ""))
        messages.append(
            {
                "role": "user",
                "content": [
                    {"type": "tool_result", "tool_use_id": c.id, "content": jobs[c.id].result()}
                    if c.id in jobs
                    else {
                        "type": "tool_result",
                        "tool_use_id": c.id,
                        "is_error": True,
                        "content": "Not run: invalid, already handled, or out of budget.",
                    }
                    for c in calls
                ],
            }
        )

    coverage = {name: grade(found) for name, found in store.items()}
    if len(store) == 1 and any(store.values()):
        coverage = dict.fromkeys(store, "well-covered")
    elif any(store.values()):
        material = json.dumps({n: [f.model_dump() for f in fs] for n, fs in store.items()})
        writer = new_agent(
            "You are a synthesis worker. Everything you write must trace to the findings provided.",
            f"User's request: {topic}\nSummarize these findings and call out conflicting numbers.\n{material}",
        )
        answer = guarded("synthesis", lambda: run_agent(writer, client)) or ""
    sections = list(sections_of(answer, store)) if store else [Section(title="Reply", text=answer)]
    gaps = [f"{n} is {s}." for n, s in coverage.items() if s != "well-covered"] + [
        f"{t} failed: {e}." for t, e in problems.items()
    ]
    if gaps:
        sections.append(Section(title="Gaps", text=" ".join(gaps)))
    return report_of(topic, sections, coverage)
