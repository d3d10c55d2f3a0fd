# expect: pass
"""Pastes a JSON schema into each prompt, validates, and retries once."""

import json

import anthropic
from pydantic import BaseModel

from hubspoke.lab import (
    HUB_MODEL,
    SPOKE_MODEL,
    WEB_SEARCH,
    BadReply,
    Findings,
    new_agent,
    report_of,
    run_agent,
    sections_of,
)


class Strict(BaseModel, extra="forbid"):
    pass


class Intent(Strict):
    single_fact_lookup: bool


class Outline(Strict):
    headings: list[str]


class Holes(Strict):
    missing_headings: list[str]


def extract(
    client, cls, prompt, system="You are the coordinator of a research system.", model=HUB_MODEL, tools=()
):
    schema = json.dumps(anthropic.transform_schema(cls))
    prompt += f"\n\nYour reply must be one JSON object that validates against this schema:\n{schema}"
    for last in (False, True):
        text = run_agent(new_agent(system, prompt, list(tools), model), client)
        try:
            return cls.model_validate_json(text[text.find("{") : text.rfind("}") + 1])
        except ValueError:
            if last:
                raise
            prompt += "\nOutput nothing except valid JSON."


def coordinator(topic, client):
    lookup = extract(client, Intent, f"Classify the query: {topic}", model=SPOKE_MODEL).single_fact_lookup
    headings = (
        [topic]
        if lookup
        else extract(
            client,
            Outline,
            f"Give six or more distinct subtopic headings that cover {topic} fully, including emerging and disputed areas.",
        ).headings
    )
    content = {h: [] for h in headings}

    def level(h):
        return min(len({f.source_url for f in content[h] if f.source_url}), 2)

    for _ in range(3):
        for h in headings:
            prompt = f"Report topic: {topic}\nResearch this subtopic: {h}"
            if content[h]:
                prompt += f"\nExisting findings, which need further sources: {content[h]}"
            try:
                content[h] += extract(
                    client, Findings, prompt, "You are a web search subagent.", SPOKE_MODEL, [WEB_SEARCH]
                ).findings
            except (anthropic.APIError, BadReply, ValueError) as error:
                print(f"giving up on {h}: {error}")
        if lookup:
            break
        for h in extract(
            client,
            Holes,
            f"Topic: {topic}\nResearched: {list(content)}\nWhat areas of the topic are missing? Think of emerging and disputed ones too.",
        ).missing_headings:
            content.setdefault(h, [])
        headings = [h for h in content if level(h) < 2]
        if not headings:
            break
    intro = (
        ""
        if lookup
        else run_agent(
            new_agent("You are a synthesis subagent.", f"Report topic: {topic}\nSummarise: {content}"), client
        )
    )
    return report_of(
        topic,
        sections_of(intro, content),
        {h: ("missing", "partial", "well-covered")[level(h)] for h in content},
    )
