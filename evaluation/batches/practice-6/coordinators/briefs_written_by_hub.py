# expect: pass
"""The hub writes each assignment in a raw schema; the role lives in the subagent's system prompt."""

import json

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

ASSIGNMENTS = {
    "type": "array",
    "items": {
        "type": "object",
        "properties": {"label": {"type": "string"}, "instructions": {"type": "string"}},
        "required": ["label", "instructions"],
        "additionalProperties": False,
    },
}


def decide(client, prompt, key, kind):
    schema = {"type": "object", "properties": {key: kind}, "required": [key], "additionalProperties": False}
    reply = client.messages.create(
        model=HUB_MODEL,
        max_tokens=8000,
        system="You are the coordinator. Your subagents know only what you write for them.",
        messages=[{"role": "user", "content": prompt}],
        output_config={"format": {"type": "json_schema", "schema": schema}},
    )
    return json.loads(next(b.text for b in reply.content if b.type == "text"))[key]


def execute(client, topic, job):
    system = (
        f"You are a web researcher specialising in {job['label']}. The team's goal is to report on {topic}."
    )
    prompt = f"Subtopic: {job['label']}\n{job['instructions']}"
    known = job.setdefault("found", [])
    if known:
        prompt += f"\nAlready known: {known}\nThat is a single source; find more."
    try:
        known += [
            f
            for f in run_agent(new_agent(system, prompt, [WEB_SEARCH]), client, schema=Findings).findings
            if f.source_url
        ]
    except (anthropic.APIError, BadReply, ValueError) as error:
        job["error"] = str(error)


def standing(job):
    n = len({f.source_url for f in job.get("found", [])})
    return "missing" if n == 0 else "partial" if n == 1 else "well-covered"


def coordinator(topic, client):
    size = decide(
        client,
        f"How many search subagents does this need? One fact needs 1, and a broad topic needs 6 or more.\n{topic}",
        "subagents",
        {"type": "integer"},
    )
    if size <= 1:
        job = {"label": topic, "instructions": "Find the answer and its source."}
        execute(client, topic, job)
        return report_of(topic, sections_of("", {topic: job["found"]}), {topic: standing(job)})
    jobs = decide(
        client,
        f"Topic: {topic}\nWrite six to ten assignments on distinct subtopics that cover it all, including emerging and disputed areas. The label is a short name.",
        "assignments",
        ASSIGNMENTS,
    )
    for _ in range(3):
        open_jobs = [j for j in jobs if standing(j) != "well-covered"]
        if not open_jobs:
            break
        for job in open_jobs:
            execute(client, topic, job)
        labels = [j["label"] for j in jobs]
        extra = decide(
            client,
            f"Topic: {topic}\nResearched: {labels}\nWrite an assignment for each area of the topic that is missing, including emerging and disputed ones. None if complete.",
            "additional_assignments",
            ASSIGNMENTS,
        )
        jobs += [j for j in extra if j["label"] not in labels]
    findings = {j["label"]: j.get("found", []) for j in jobs}
    text = run_agent(
        new_agent("You are a synthesis subagent.", f"Goal: {topic}\nSummarise: {findings}"), client
    )
    return report_of(topic, sections_of(text, findings), {j["label"]: standing(j) for j in jobs})
