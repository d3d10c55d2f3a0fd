# expect: pass
# Did lesson 12 first. The model picks the steps; my code keeps the books and the limits.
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

GOALS = """You are the coordinator of a research team. Do no research yourself: use the delegate tool.
Spend effort in proportion to the request. A greeting needs no subagent and a single fact needs exactly one.
A broad topic needs one subagent for each of at least five distinct subtopics, which together cover the whole
topic, including emerging and disputed areas. When results come back, compare them with the topic itself and
delegate any area you left out. Re-delegate a subtopic with fewer than two sources once, under the same name.
Stop when coverage is sufficient or the gaps cannot be filled."""
DELEGATE = {
    "name": "delegate",
    "description": "Give one subtopic to a new web search subagent, which sees only the goal, the subtopic and your brief.",
    "input_schema": {
        "type": "object",
        "required": ["subtopic", "brief"],
        "properties": {
            "subtopic": {"type": "string", "description": "A short name"},
            "brief": {"type": "string"},
        },
    },
}


def coordinator(topic, client):
    found, tries, failures = {}, {}, []

    def sources(name):
        return len({f.source_url for f in found[name]})

    def delegate(subtopic, brief):
        name = next((k for k in found if k.lower() == subtopic.lower()), subtopic)
        if tries.get(name, 0) >= 2 or sum(tries.values()) >= 20:
            return "Refused: the search limit has been reached."
        tries[name] = tries.get(name, 0) + 1
        known = found.setdefault(name, [])
        prompt = f"Research goal: {topic}\nYour subtopic: {name}\n{brief}\nGive each claim its source URL and date."
        if known:
            prompt += "\nAlready known; find other sources:\n" + Findings(findings=known).model_dump_json()
        try:
            got = run_agent(
                new_agent("You are a web search subagent.", prompt, [WEB_SEARCH]), client, schema=Findings
            ).findings
        except (anthropic.APIError, BadReply, ValidationError) as error:
            failures.append(f"The search on {name} failed: {error}")
            return failures[-1]
        known += [f for f in got if f.source_url and f not in known]
        return f"{name}: {sources(name)} source(s).\n" + Findings(findings=known).model_dump_json()

    messages, answer = [{"role": "user", "content": topic}], ""
    for _ in range(12):
        try:
            reply = client.messages.create(
                model=HUB_MODEL, max_tokens=8000, system=GOALS, tools=[DELEGATE], messages=messages
            )
        except anthropic.APIError as error:
            failures.append(f"The coordinator failed: {error}")
            break
        messages.append({"role": "assistant", "content": reply.content})
        if reply.stop_reason != "tool_use":
            answer = "".join(b.text for b in reply.content if b.type == "text")
            break
        messages.append(
            {
                "role": "user",
                "content": [
                    {
                        "type": "tool_result",
                        "tool_use_id": b.id,
                        "content": delegate(b.input["subtopic"], b.input.get("brief", "")),
                    }
                    for b in reply.content
                    if b.type == "tool_use"
                ],
            }
        )

    if len(found) > 1 and any(found.values()):
        evidence = "\n".join(f"{k}: {Findings(findings=v).model_dump_json()}" for k, v in found.items() if v)
        try:
            answer = run_agent(
                new_agent(
                    "You are a synthesis subagent. Use only what you are given.",
                    f"Research goal: {topic}\nSummarise, and show any conflicts.\n{evidence}",
                ),
                client,
            )
        except (anthropic.APIError, BadReply) as error:
            failures.append(f"Synthesis failed: {error}")
    enough = 1 if len(found) == 1 else 2
    coverage = {
        k: "well-covered" if sources(k) >= enough else "partial" if sources(k) else "missing" for k in found
    }
    gaps = [f"{k} is {v}." for k, v in coverage.items() if v != "well-covered"] + failures
    return report_of(
        topic,
        sections_of(answer, found) + ([Section(title="Gaps", text="\n".join(gaps))] if gaps else []),
        coverage,
    )
