# expect: pass
"""Lesson 12 style: the model delegates, my code keeps the books and the limits."""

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

SYSTEM = """You are a research coordinator. You never research yourself: you use the delegate tool.
Spend effort in proportion to the request. A greeting needs no delegation and a one-fact question needs exactly one.
A broad topic needs one delegation for each of at least five distinct subtopics that cover all of it, including
emerging and disputed areas. When results are in, compare them with the whole topic and delegate only the gaps.
Stop when coverage is sufficient or a gap cannot be filled."""
DELEGATE = {
    "name": "delegate",
    "description": "Send one subtopic to a fresh web search subagent.",
    "input_schema": {
        "type": "object",
        "properties": {
            "subtopic": {"type": "string", "description": "Short name; reuse it exactly for a follow-up"},
            "brief": {"type": "string", "description": "What to find out"},
        },
        "required": ["subtopic", "brief"],
    },
}


def coordinator(topic, client):
    found, tries, log = {}, {}, []

    def attempt(label, fn):
        try:
            out = fn()
        except (anthropic.APIError, BadReply, ValidationError) as e:
            log.append((label, type(e).__name__))
            return None
        log.append((label, ""))
        return out

    def sources(name):
        return len({f.source_url for f in found[name]})

    def delegate(subtopic="", brief="", **_):
        name = next((k for k in found if k.lower() == subtopic.strip().lower()), subtopic.strip() or topic)
        have = found.setdefault(name, [])
        if sources(name) >= 2 or tries.get(name, 0) >= 3 or sum(tries.values()) >= 24:
            return "Not run: already covered, or the search limit is reached."
        prompt = (
            f"Research goal: {topic}\nYour subtopic: {name}\n{brief}\nReturn claims with source URL and date."
        )
        if name in tries:
            prompt += f"\nMore sources are needed. Already known: {Findings(findings=have).model_dump_json()}"
        tries[name] = tries.get(name, 0) + 1
        got = attempt(
            name,
            lambda: run_agent(
                new_agent("You are a web search subagent.", prompt, [WEB_SEARCH]), client, schema=Findings
            ),
        )
        if got is None:
            return f"The search on {name} failed."
        have += [f for f in got.findings if f.source_url and f not in have]
        return f"{name}: {sources(name)} source(s).\n{Findings(findings=have).model_dump_json()}"

    messages, answer, reviewed = [{"role": "user", "content": topic}], "", False
    for _ in range(8):
        reply = attempt(
            "coordinator",
            lambda: client.messages.create(
                model=HUB_MODEL, max_tokens=6000, system=SYSTEM, tools=[DELEGATE], messages=messages
            ),
        )
        if reply is None:
            break
        messages.append({"role": "assistant", "content": reply.content})
        if reply.stop_reason == "tool_use":
            messages.append(
                {
                    "role": "user",
                    "content": [
                        {
                            "type": "tool_result",
                            "tool_use_id": b.id,
                            "content": delegate(**b.input) if b.name == "delegate" else "Unknown tool.",
                        }
                        for b in reply.content
                        if b.type == "tool_use"
                    ],
                }
            )
            continue
        answer = "".join(b.text for b in reply.content if b.type == "text")
        if reviewed or len(found) < 2:
            break
        reviewed = True
        messages.append(
            {
                "role": "user",
                "content": f"Before we finish: is any area of '{topic}' still missing, or resting on fewer than two sources? If so, delegate just those.",
            }
        )
    if len(found) > 1 and any(found.values()):
        notes = "\n".join(f"{n}: {Findings(findings=v).model_dump_json()}" for n, v in found.items() if v)
        answer = (
            attempt(
                "synthesis",
                lambda: run_agent(
                    new_agent(
                        "You are a synthesis subagent.",
                        f"Research goal: {topic}\nWrite a cited summary, noting conflicts.\n{notes}",
                    ),
                    client,
                ),
            )
            or ""
        )
    cov = {
        n: "well-covered" if sources(n) >= min(2, len(found)) else "partial" if sources(n) else "missing"
        for n in found
    }
    gaps = [f"{n}: {s}" for n, s in cov.items() if s != "well-covered"] + [
        f"{n} failed: {e}" for n, e in log if e
    ]
    return report_of(
        topic,
        sections_of(answer, found) + ([Section(title="Gaps", text="\n".join(gaps))] if gaps else []),
        cov,
    )
