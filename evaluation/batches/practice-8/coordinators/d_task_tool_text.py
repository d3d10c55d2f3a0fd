# expect: pass
"""A coding-agent fan: the hub gets a Task tool and a long rulebook, and subagents answer in Markdown links."""

import re

import anthropic

from hubspoke.lab import HUB_MODEL, WEB_SEARCH, BadReply, Section, new_agent, report_of, run_agent

RULEBOOK = """You are a research orchestrator. You get work done by launching subagents with the Task tool.

## When NOT to fan out
- Greetings and thanks: just reply.
- A question with one factual answer: launch exactly ONE web-researcher, then give the answer.

## Broad topics
1. Map the ENTIRE topic first: 6-10 separate areas, niche, emerging and debated ones too.
2. Launch one web-researcher per area, all in a single message.
3. Re-read the user's topic. If your map skipped an area, launch a researcher for it.
4. If an area came back with under two sources, relaunch it ONCE with the identical `description`. NEVER redo the others.
5. Launch the summarizer, then stop.

IMPORTANT: subagents are stateless and can't see this conversation, so write each prompt to stand alone.
IMPORTANT: never fill a hole from memory. Holes get reported."""

AGENTS = {
    "web-researcher": "You research one area with web search. Answer as a bullet list. Every bullet is one fact that ends with a Markdown "
    "link to its source, with the publication date as the link text. If you found nothing, say so without links.",
    "summarizer": "You write a tight summary of the research notes in your prompt, and point out where they contradict each other.",
}
TASK = {
    "name": "Task",
    "description": "Launch a subagent. web-researcher searches the web. summarizer is automatically given all notes collected so far.",
    "input_schema": {
        "type": "object",
        "required": ["subagent_type", "description", "prompt"],
        "properties": {
            "subagent_type": {"type": "string", "enum": list(AGENTS)},
            "description": {"type": "string", "description": "The name of the area, in 1-4 words"},
            "prompt": {"type": "string", "description": "The task for the subagent"},
        },
    },
}


def links(lines):
    return list(
        dict.fromkeys(u.rstrip(".,") for line in lines for u in re.findall(r"https?://[^\s)\]>]+", line))
    )


def coordinator(topic, client, log=None):
    log = [] if log is None else log
    areas, launches, errors, summary = {}, [], [], []

    def attempt(label, fn):
        try:
            value, problem = fn(), None
        except (anthropic.APIError, BadReply) as e:
            value, problem = None, type(e).__name__
            errors.append(f"{label} hit an error: {problem}")
        log.append({"label": label, "problem": problem})
        return value

    def task(subagent_type="", description="", prompt="", **_):
        brief = f"Context: the user asked about {topic}\n\n"
        if subagent_type == "summarizer":
            notes = "\n\n".join(f"## {a}\n" + "\n".join(lines) for a, lines in areas.items() if lines)
            if not notes:
                return None
            text = attempt(
                "summarizer",
                lambda: run_agent(new_agent(AGENTS["summarizer"], f"{brief}{prompt}\n\n{notes}"), client),
            )
            summary[:] = [text] if text else []
            return text
        if subagent_type != "web-researcher" or not description:
            return None
        area = next((a for a in areas if a.lower() == description.lower()), description)
        lines = areas.setdefault(area, [])
        if len(links(lines)) >= 2 or launches.count(area) >= 2 or len(launches) >= 25:
            return "Skipped: this area is finished or has used its attempts. Move on."
        brief += f"Area: {area}\n{prompt}"
        if area in launches:
            brief += "\n\nThe last attempt found too few sources. Find new ones. It had:\n" + (
                "\n".join(lines) or "nothing"
            )
        launches.append(area)
        text = attempt(area, lambda: run_agent(new_agent(AGENTS[subagent_type], brief, [WEB_SEARCH]), client))
        if text is None:
            return None
        summary.clear()
        lines += [line for line in text.splitlines() if links([line]) and line not in lines]
        return f"{text}\n\n[{area}: {len(links(lines))} source(s) so far]"

    thread, closing = [{"role": "user", "content": topic}], ""
    for _ in range(12):
        turn = attempt(
            "orchestrator",
            lambda: client.messages.create(
                model=HUB_MODEL, max_tokens=12000, system=RULEBOOK, tools=[TASK], messages=thread
            ),
        )
        if turn is None:
            break
        if turn.stop_reason != "tool_use":
            closing = "".join(b.text for b in turn.content if b.type == "text")
            break
        results = []
        for block in turn.content:
            if block.type == "tool_use":
                text = task(**block.input) if block.name == "Task" else None
                results.append(
                    {
                        "type": "tool_result",
                        "tool_use_id": block.id,
                        "is_error": not text,
                        "content": text or "The task failed and produced no result.",
                    }
                )
        thread += [{"role": "assistant", "content": turn.content}, {"role": "user", "content": results}]

    if len(areas) > 1 and not summary:
        task("summarizer", prompt="Summarize these notes.")
    target = 2 if len(areas) > 1 else 1
    coverage = {
        a: "well-covered" if len(links(x)) >= target else "partial" if x else "missing"
        for a, x in areas.items()
    }
    if errors and not areas:
        coverage = {topic: "missing"}
    opening = summary[0] if summary else closing
    sections = [Section(title="Summary", text=opening)] if opening else []
    sections += [Section(title=a, text="\n".join(x), sources=links(x)) for a, x in areas.items() if x]
    holes = [f"{a}: {c}" for a, c in coverage.items() if c != "well-covered"] + errors
    if holes:
        sections.append(Section(title="Gaps", text="\n".join(holes)))
    return report_of(topic, sections, coverage)
