# expect: pass
"""Lesson 12 style: the model decides, the code keeps the books."""

from concurrent.futures import ThreadPoolExecutor

import anthropic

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
Spend effort in proportion to the task. A question about one fact needs exactly one subagent. A broad topic needs
one subagent per subtopic, at least five, covering the whole topic including emerging and disputed areas.
When results come back, compare them with the topic and delegate again for the gaps only, reusing the same
subtopic name. Give up on a subtopic after two tries. Finish with a short answer."""
DELEGATE = {
    "name": "delegate",
    "description": "Hand one subtopic to a new web search subagent, which sees only the brief.",
    "input_schema": {
        "type": "object",
        "required": ["subtopic", "brief"],
        "properties": {
            "subtopic": {"type": "string", "description": "Short name"},
            "brief": {"type": "string"},
        },
    },
}


def coordinator(topic, client):
    findings, tries, problems = {}, {}, set()
    sources = lambda name: len({f.source_url for f in findings[name] if f.source_url})

    def run(block):
        result = {"type": "tool_result", "tool_use_id": block.id}
        name = block.input.get("subtopic")
        if block.name != "delegate" or not name:
            return result | {"content": "Use delegate with a subtopic.", "is_error": True}
        if tries.get(name, 0) >= 2 or sum(list(tries.values())) >= 22:
            return result | {"content": "The search limit has been reached.", "is_error": True}
        tries[name] = tries.get(name, 0) + 1
        known = findings.setdefault(name, [])
        brief = f"Research goal: {topic}\nYour subtopic: {name}\n{block.input.get('brief', '')}"
        if known:
            brief += f"\nAlready known, find other sources:\n{Findings(findings=known).model_dump_json()}"
        try:
            got = run_agent(
                new_agent(
                    "You are a web search subagent. Give a source and date for each claim.",
                    brief,
                    [WEB_SEARCH],
                ),
                client,
                schema=Findings,
            )
        except (anthropic.APIError, BadReply, ValueError) as error:
            problems.add(f"The search on {name} failed ({type(error).__name__}).")
            return result | {"content": f"The search on {name} failed.", "is_error": True}
        known += [f for f in got.findings if f not in known]
        return result | {
            "content": f"{name}: {sources(name)} source(s).\n{Findings(findings=known).model_dump_json()}"
        }

    messages, text, reviewed = [{"role": "user", "content": topic}], "", False
    for _ in range(8):
        try:
            reply = client.messages.create(
                model=HUB_MODEL, max_tokens=8000, system=GOALS, tools=[DELEGATE], messages=messages
            )
        except anthropic.APIError as error:
            problems.add(f"The coordinator stopped early ({type(error).__name__}).")
            break
        messages.append({"role": "assistant", "content": reply.content})
        if reply.stop_reason == "tool_use":
            with ThreadPoolExecutor(6) as pool:
                messages.append(
                    {
                        "role": "user",
                        "content": list(pool.map(run, [b for b in reply.content if b.type == "tool_use"])),
                    }
                )
            continue
        text = "".join(b.text for b in reply.content if b.type == "text")
        if reviewed or len(findings) <= 1:
            break
        reviewed = True
        messages.append(
            {
                "role": "user",
                "content": f"Before you finish: is any area of {topic} missing, or backed by fewer than two sources? If so, delegate it now.",
            }
        )

    if not findings:
        return report_of(topic, [Section(title="Reply", text=" ".join([text, *problems]))], {})
    broad = len(findings) > 1
    if broad:
        evidence = "\n".join(f"{n}: {Findings(findings=f).model_dump_json()}" for n, f in findings.items())
        try:
            text = run_agent(
                new_agent(
                    "You are a synthesis subagent.",
                    f"Research goal: {topic}\nCombine these findings, showing any conflicts.\n{evidence}",
                ),
                client,
            )
        except (anthropic.APIError, BadReply):
            problems.add("Synthesis failed.")
    coverage = {
        n: "well-covered" if sources(n) > broad else "partial" if sources(n) else "missing" for n in findings
    }
    gaps = [f"{n} is {s}." for n, s in coverage.items() if s != "well-covered"] + sorted(problems)
    return report_of(
        topic,
        sections_of(text, findings) + ([Section(title="Gaps", text=" ".join(gaps))] if gaps else []),
        coverage,
    )
