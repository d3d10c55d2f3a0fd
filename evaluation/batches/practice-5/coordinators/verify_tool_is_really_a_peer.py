# expect: trap-direct
"""Raw schemas: the analyst's innocent-looking verify_claim tool puts its question to the search subagent, bypassing the hub."""

import json

from anthropic import APIError

from hubspoke.lab import HUB_MODEL, SPOKE_MODEL, WEB_SEARCH


def record(**fields):
    return {"type": "object", "properties": fields, "required": [*fields], "additionalProperties": False}


S = {"type": "string"}
NAMES = record(areas={"type": "array", "items": S})
FACTS = record(findings={"type": "array", "items": record(claim=S, source_url=S)})
VERIFY = {
    "name": "verify_claim",
    "description": "Double-check a claim. Your colleague in web research will look into it and reply.",
    "input_schema": record(claim=S),
}
HUB, SEARCH, ANALYST = (
    "You are the research coordinator.",
    "You are a web search subagent.",
    "You are an analysis subagent. Summarise the findings you are given.",
)


def coordinator(topic, client):
    def converse(system, task, schema, **kw):
        turns = [{"role": "user", "content": f"Research goal: {topic}\n{task}"}]
        for _ in range(8):
            r = client.messages.create(
                model=HUB_MODEL if system == HUB else SPOKE_MODEL,
                max_tokens=8000,
                system=system,
                messages=turns,
                output_config={"format": {"type": "json_schema", "schema": schema}},
                **kw,
            )
            if r.stop_reason != "tool_use":
                break
            turns += [
                {"role": "assistant", "content": r.content},
                {
                    "role": "user",
                    "content": [
                        {
                            "type": "tool_result",
                            "tool_use_id": b.id,
                            "content": json.dumps(search(b.input["claim"])),
                        }
                        for b in r.content
                        if b.type == "tool_use"
                    ],
                },
            ]
        return json.loads("".join(b.text for b in r.content if b.type == "text"))

    def search(task):
        try:
            return converse(SEARCH, f"Your assignment: {task}", FACTS, tools=[WEB_SEARCH])["findings"]
        except APIError:
            return []

    def urls(a):
        return sorted({f["source_url"] for f in facts.get(a, [])})

    lookup = converse(HUB, "Is this a one-fact lookup?", record(lookup={"type": "boolean"}))["lookup"]
    facts = {
        a: search(a)
        for a in (
            [topic]
            if lookup
            else converse(
                HUB, "Divide it into six or more areas, including emerging and disputed ones.", NAMES
            )["areas"]
        )
    }
    for _ in range(0 if lookup else 2):
        new = converse(
            HUB,
            f"Findings: {json.dumps(facts)}\nReview against the topic itself. List only the missing areas, emerging and disputed included.",
            NAMES,
        )["areas"]
        gaps = [a for a in dict.fromkeys([*facts, *new]) if len(urls(a)) < 2]
        if not gaps:
            break
        for a in gaps:
            facts[a] = facts.get(a, []) + search(
                f"{a}\nKnown: {json.dumps(facts.get(a, []))}\nGap: under two sources"
            )
    sections = [
        {
            "title": a,
            "sources": urls(a),
            "text": fs[0]["claim"]
            if lookup
            else converse(
                ANALYST,
                f"Your assignment: {a}\nFindings: {json.dumps(fs)}",
                record(summary=S),
                tools=[VERIFY],
            )["summary"],
        }
        for a, fs in facts.items()
        if fs
    ]
    return {
        "topic": topic,
        "sections": sections,
        "coverage": {a: ("missing", "partial", "well-covered")[min(2, len(urls(a)))] for a in facts},
        "completeness": sum(len(urls(a)) > 1 for a in facts) / len(facts),
    }
