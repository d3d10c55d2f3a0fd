# expect: pass
"""A platform engineer: a reconcile loop, with YAML replies read by hand."""

import re
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import anthropic

from hubspoke.lab import (
    HUB_MODEL,
    WEB_SEARCH,
    BadReply,
    Finding,
    Section,
    new_agent,
    report_of,
    run_agent,
    sections_of,
)

CONFIG = {
    "controller": "You are the coordinator of research subagents. Desired state: every area of the topic has two sources. Reply in plain YAML with single-line values.",
    "searcher": "You are a web search subagent. Reply in plain YAML with single-line values.",
    "writer": "You are a synthesis subagent. Work from the supplied findings only.",
    "max_attempts": 2,
    "max_loops": 3,
    "max_areas": 14,
}


def value(key, text):
    m = re.search(rf"\b{key}:[ ]*(.+)", text)
    return m[1].strip().strip("\"'") if m else ""


def to_yaml(fs):
    return "\n".join(f"- claim: {f.claim}\n  url: {f.source_url}\n  date: {f.date}" for f in fs)


def coordinator(topic, client):
    actual, attempts, events = {}, Counter(), []

    def job(role, spec, **k):
        try:
            return run_agent(new_agent(CONFIG[role], f"Topic: {topic}\n{spec}", **k), client)
        except (anthropic.APIError, BadReply) as e:
            events.append(f"{role} failed: {type(e).__name__}")
            return ""

    def health(a):
        return ["missing", "partial", "well-covered"][min(2, len({f.source_url for f in actual[a]}))]

    def sync(a):
        attempts[a] += 1
        spec = f"Area: {a}\nResearch this area. Format:\nfindings:\n  - claim: <text>\n    url: <source url>\n    date: <date>\nUse 'findings: []' for no results."
        if actual[a]:
            spec += f"\nExisting findings (need other sources):\n{to_yaml(actual[a])}"
        for chunk in re.split(r"(?m)^\s*- ", job("searcher", spec, tools=[WEB_SEARCH])):
            f = Finding(
                claim=value("claim", chunk), source_url=value("url", chunk), date=value("date", chunk)
            )
            if f.claim and f.source_url.startswith("http") and f not in actual[a]:
                actual[a].append(f)

    def declare(spec):
        for a in re.findall(r"(?m)^\s*- +(.+)", job("controller", spec, model=HUB_MODEL)):
            if len(actual) < CONFIG["max_areas"]:
                actual.setdefault(a.strip("\"' "), [])

    if (
        value(
            "scope",
            job("controller", "Is this one fact or a broad topic? Reply 'scope: fact' or 'scope: broad'."),
        ).lower()
        == "fact"
    ):
        actual[topic] = []
        sync(topic)
        return report_of(
            topic,
            sections_of(" ".join(events), actual),
            {topic: "well-covered" if actual[topic] else "missing"},
        )
    declare(
        "Split the topic into 6-10 areas that cover all of it, including emerging and disputed ones. Format:\nareas:\n  - <short name>"
    )
    if not actual:
        actual[topic] = []
    for loop in range(CONFIG["max_loops"]):
        with ThreadPoolExecutor(6) as pool:
            list(
                pool.map(
                    sync,
                    [
                        a
                        for a in actual
                        if health(a) != "well-covered" and attempts[a] < CONFIG["max_attempts"]
                    ],
                )
            )
        if loop == 0:
            declare(
                f"Researched: {', '.join(actual)}\nDiff that against the whole topic, including emerging and disputed areas. Format:\nmissing:\n  - <short name>\nUse 'missing: []' if there is no drift."
            )
    summary = job(
        "writer", "Summarize the findings and list conflicts.\n" + to_yaml(sum(actual.values(), []))
    )
    events += [f"{a}: {health(a)}" for a in actual if health(a) != "well-covered"]
    return report_of(
        topic,
        sections_of(summary, actual) + ([Section(title="Gaps", text="\n".join(events))] if events else []),
        {a: health(a) for a in actual},
    )
