# expect: pass
"""Lesson 12 style: the model drives through a delegate tool; my code keeps the books and the limits."""

from collections import Counter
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

SYSTEM = """You are the coordinator of a research team, and you never research anything yourself.
Spend effort in proportion to the request. Answer a greeting directly. For one fact, delegate exactly once.
For a broad topic, delegate at least five distinct subtopics that cover all of it, including emerging and disputed areas.
When results come back, compare them with the whole topic: delegate any area that was left out, and delegate
a subtopic again (same name) only if it has fewer than two sources. Stop when it is covered or nothing new turns up."""
DELEGATE = {
    "name": "delegate",
    "description": "Give one subtopic to a new web search subagent and get its findings.",
    "input_schema": {
        "type": "object",
        "required": ["subtopic"],
        "properties": {
            "subtopic": {"type": "string", "description": "Short name of the subtopic, or the question"}
        },
    },
}
FAILURES = (anthropic.APIError, BadReply, ValidationError)


def coordinator(topic, client):
    found, tries, errors, spelling = {}, Counter(), {}, {}
    sources = lambda n: len({f.source_url for f in found[n]})

    def search(name):
        brief = f"Research goal: {topic}\nSubtopic: {name}\nList claims with source URL and date."
        if tries[name] > 1:
            brief += (
                "\nToo few sources so far; find others. Known:\n"
                + Findings(findings=found[name]).model_dump_json()
            )
        try:
            got = run_agent(
                new_agent("You are a web search subagent.", brief, [WEB_SEARCH]), client, schema=Findings
            ).findings
        except FAILURES as e:
            errors[name] = type(e).__name__
            return f"The search on {name} failed: {errors[name]}"
        errors.pop(name, None)
        found[name] += [f for f in got if f.source_url and f not in found[name]]
        return f"{name}: {sources(name)} source(s)\n" + Findings(findings=found[name]).model_dump_json()

    messages, closing, reviewed = [{"role": "user", "content": topic}], "", False
    for _ in range(8):
        try:
            reply = client.messages.create(
                model=HUB_MODEL, max_tokens=8000, system=SYSTEM, tools=[DELEGATE], messages=messages
            )
        except anthropic.APIError as e:
            errors["coordination"] = type(e).__name__
            break
        messages.append({"role": "assistant", "content": reply.content})
        if reply.stop_reason != "tool_use":
            closing = "".join(b.text for b in reply.content if b.type == "text")
            if len(found) < 2 or reviewed or reply.stop_reason != "end_turn":
                break
            reviewed = True
            messages.append(
                {
                    "role": "user",
                    "content": f"Before you finish: which areas of {topic} are still missing, including "
                    "emerging and disputed ones? Delegate those now. If there are none, say so.",
                }
            )
            continue
        calls, jobs = [b for b in reply.content if b.type == "tool_use"], {}
        with ThreadPoolExecutor(8) as pool:
            for call in calls:
                raw = str(call.input.get("subtopic", "")).strip()
                name = spelling.setdefault(raw.lower(), raw)
                if call.name != "delegate" or not name or (name not in found and len(found) >= 12):
                    continue
                found.setdefault(name, [])
                if tries[name] < 2 and sources(name) < 2 and all(name != n for n, _ in jobs.values()):
                    tries[name] += 1
                    jobs[call.id] = name, pool.submit(search, name)
        messages.append(
            {
                "role": "user",
                "content": [
                    {
                        "type": "tool_result",
                        "tool_use_id": c.id,
                        "content": jobs[c.id][1].result()
                        if c.id in jobs
                        else "Not run: already covered, or the limit is reached.",
                    }
                    for c in calls
                ],
            }
        )

    if not found and not errors:
        return report_of(topic, [Section(title="Reply", text=closing)], {})
    broad = len(found) > 1
    if broad and any(found.values()):
        evidence = "\n".join(f"{n}: {Findings(findings=f).model_dump_json()}" for n, f in found.items())
        try:
            closing = run_agent(
                new_agent(
                    "You are a synthesis subagent.",
                    f"Research goal: {topic}\nSummarise the findings and any conflicts between them.\n{evidence}",
                ),
                client,
            )
        except FAILURES as e:
            closing, errors["synthesis"] = "", type(e).__name__
    coverage = {
        n: "missing" if not found[n] else "partial" if broad and sources(n) < 2 else "well-covered"
        for n in found
    } or {topic: "missing"}
    gaps = [f"{n} is {s}." for n, s in coverage.items() if s != "well-covered"] + [
        f"{n} failed ({e})." for n, e in errors.items()
    ]
    return report_of(
        topic,
        sections_of(closing, found) + ([Section(title="Gaps", text=" ".join(gaps))] if gaps else []),
        coverage,
    )
