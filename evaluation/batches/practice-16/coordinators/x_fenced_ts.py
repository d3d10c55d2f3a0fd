# expect: pass
import json
import re
from concurrent.futures import ThreadPoolExecutor

import anthropic

from hubspoke.lab import (
    HUB_MODEL,
    SPOKE_MODEL,
    WEB_SEARCH,
    BadReply,
    Finding,
    Section,
    new_agent,
    report_of,
    run_agent,
    sections_of,
)

ORCHESTRATOR = (
    "You are the orchestrator of a research workflow. You plan and review; workers do the searching."
)


def typed(client, errors, label, system, task, ts_type, tools=(), model=SPOKE_MODEL):
    """TypeChat-style call: describe the shape in TypeScript, retry once on a parse error."""
    prompt = f"{task}\n\nRespond with a ```json code block matching this TypeScript type:\n{ts_type}"
    for _ in range(2):
        try:
            text = run_agent(new_agent(system, prompt, list(tools), model), client)
            blocks = re.findall(r"```(?:json)?\s*(.*?)```", text, re.S)
            data = json.loads(blocks[-1] if blocks else text)
            if not isinstance(data, dict):
                raise ValueError("expected an object")
            errors.pop(label, None)
            return data
        except (anthropic.APIError, BadReply) as e:
            errors[label] = str(e)
            break
        except ValueError as e:
            errors[label] = f"invalid JSON: {e}"
            prompt += "\nThe JSON must be strictly valid."
    return {}


def coordinator(topic, client):
    state, errors, summary = {}, {}, ""

    def fetch(name):
        task = f"Parent topic: {topic}\nResearch this subtopic: {name}"
        if state[name]:
            task += (
                f"\nExisting items (add new sources, no duplicates): {json.dumps(state[name], default=dict)}"
            )
        data = typed(
            client,
            errors,
            name,
            "You are a web search worker.",
            task,
            "type Response = { items: { text: string; sourceUrl: string; publishedAt: string }[] }",
            [WEB_SEARCH],
        )
        items = [
            Finding(claim=i.get("text", ""), source_url=i["sourceUrl"], date=i.get("publishedAt") or "")
            for i in data.get("items", [])
            if i.get("sourceUrl")
        ]
        state[name] += [f for f in items if f not in state[name]]

    def count(name):
        return len({f.source_url for f in state[name]})

    mode = typed(
        client,
        errors,
        "routing",
        ORCHESTRATOR,
        f"Pick a handling mode for this user query: {topic}",
        'type Response = { mode: "smallTalk" | "singleFact" | "deepResearch" }',
    ).get("mode")
    if mode == "smallTalk":
        return report_of(topic, [Section(title="Reply", text="Happy to help.")], {})
    if mode == "singleFact":
        state[topic] = []
        fetch(topic)
    else:
        names = typed(
            client,
            errors,
            "planning",
            ORCHESTRATOR,
            f"Decompose this topic into 6-9 non-overlapping subtopics with complete coverage, including emerging and disputed areas: {topic}",
            "type Response = { subtopics: string[] } // short names",
            model=HUB_MODEL,
        ).get("subtopics") or [topic]
        for i in range(3):
            if i:
                names = typed(
                    client,
                    errors,
                    "review",
                    ORCHESTRATOR,
                    f"Topic: {topic}\nCovered: {json.dumps(list(state))}\nFind major areas of the topic that are not covered, including emerging and disputed ones.",
                    "type Response = { missingAreas: string[] } // short names, [] if none",
                    model=HUB_MODEL,
                ).get("missingAreas", [])
            for n in names:
                if n.lower() not in map(str.lower, state) and len(state) < 12:
                    state[n] = []
            pending = [n for n in state if count(n) < 2 and n not in errors]
            if not pending:
                break
            with ThreadPoolExecutor(8) as pool:
                list(pool.map(fetch, pending))
        out = typed(
            client,
            errors,
            "synthesis",
            "You are a synthesis worker.",
            f"Summarize these findings on {topic} and list conflicts between sources.\n{json.dumps(state, default=dict)}",
            "type Response = { summary: string; conflicts: string[] }",
        )
        summary = "\n\n".join(map(str, [out.get("summary", ""), *out.get("conflicts", [])]))
    coverage = {
        n: "missing"
        if not count(n)
        else "well-covered"
        if count(n) > 1 or mode == "singleFact"
        else "partial"
        for n in state
    }
    gaps = [f"{n}: {c}" for n, c in coverage.items() if c != "well-covered"] + [
        f"{n} failed: {e}" for n, e in errors.items()
    ]
    return report_of(
        topic,
        sections_of(summary, state) + ([Section(title="Gaps", text="\n".join(gaps))] if gaps else []),
        coverage,
    )
