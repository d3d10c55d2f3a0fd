# expect: pass
"""A model-driven hub with a delegate tool; code keeps the limits and the records."""

import anthropic

from hubspoke.lab import (
    HUB_MODEL,
    WEB_SEARCH,
    BadReply,
    Findings,
    new_agent,
    report_of,
    run_agent,
    sections_of,
)

SYSTEM = """You are the coordinator of a research team. You do no research yourself: use the delegate tool.
For a question with a single fact as its answer, delegate once and stop.
For a broad topic, delegate at least six distinct subtopics that cover all of it, including emerging and disputed areas.
Then compare the results with the topic itself, and delegate any area that you left out.
Delegate a subtopic again, under the same name, only if it has fewer than two sources. Then finish with a short note."""
DELEGATE = {
    "name": "delegate",
    "description": "Send one subtopic to a fresh web search subagent and get its findings.",
    "input_schema": {
        "type": "object",
        "properties": {"subtopic": {"type": "string", "description": "Short name"}},
        "required": ["subtopic"],
        "additionalProperties": False,
    },
}


def coordinator(topic, client):
    found, tries = {}, {}

    def count(name):
        return len({f.source_url for f in found[name]})

    def delegate(name):
        known = found.setdefault(name, [])
        tries[name] = tries.get(name, 0) + 1
        if count(name) >= 2 or tries[name] > 2:
            return "This subtopic is closed. Do not delegate it again."
        brief = f"Research goal: {topic}\nYour subtopic: {name}"
        if known:
            brief += f"\nAlready known: {Findings(findings=known).model_dump_json()}\nGap: only one source."
        try:
            new = run_agent(
                new_agent("You are a web search subagent.", brief, [WEB_SEARCH]), client, schema=Findings
            ).findings
        except (anthropic.APIError, BadReply, ValueError) as error:
            return f"The research on {name} failed: {error}"
        known += [f for f in new if f.source_url and f not in known]
        return f"{name}: {count(name)} sources\n{Findings(findings=known).model_dump_json()}"

    messages, reviewed = [{"role": "user", "content": topic}], False
    for _ in range(8):
        reply = client.messages.create(
            model=HUB_MODEL, max_tokens=6000, system=SYSTEM, tools=[DELEGATE], messages=messages
        )
        messages.append({"role": "assistant", "content": reply.content})
        calls = [b for b in reply.content if b.type == "tool_use"]
        if calls:
            messages.append(
                {
                    "role": "user",
                    "content": [
                        {"type": "tool_result", "tool_use_id": c.id, "content": delegate(c.input["subtopic"])}
                        for c in calls
                    ],
                }
            )
        elif len(found) > 1 and not reviewed:
            reviewed = True
            messages.append(
                {
                    "role": "user",
                    "content": f"Check against the whole of {topic}: is any area missing or thin? If so, delegate it now.",
                }
            )
        else:
            break
    summary = ""
    if len(found) > 1:
        summary = run_agent(
            new_agent(
                "You are a synthesis subagent.", f"Research goal: {topic}\nCombine these findings:\n{found}"
            ),
            client,
        )
    return report_of(
        topic,
        sections_of(summary, found),
        {n: ["missing", "partial", "well-covered"][min(count(n), 2)] for n in found},
    )
