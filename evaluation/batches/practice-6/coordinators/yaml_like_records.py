# expect: pass
"""YAML-like replies, read with regular expressions."""

import re

import anthropic

from hubspoke.lab import (
    HUB_MODEL,
    WEB_SEARCH,
    BadReply,
    Finding,
    new_agent,
    report_of,
    run_agent,
    sections_of,
)

CONTROLLER = "role: research coordinator\nYou reply in plain YAML, with no comments."
RECORD = re.compile(r"claim:\s*(.+)\n\s*url:\s*(\S+)\n\s*date:\s*(.+)")


def items(yaml):
    return [x.strip("\"' ") for x in re.findall(r"^\s*- (.+)$", yaml, re.M)]


def probe(goal, scope, seen, client):
    spec = f"goal: {goal}\nscope: {scope}\n"
    if seen:
        spec += (
            "already_known:\n"
            + "".join(f"  - {f.claim} ({f.source_url})\n" for f in seen)
            + "gap: needs a second source\n"
        )
    spec += "\nResearch the scope. Reply in YAML, each value on one line:\nfindings:\n  - claim: <text>\n    url: <url>\n    date: <date>"
    try:
        out = run_agent(new_agent("You are a web search agent.", spec, [WEB_SEARCH]), client)
    except (anthropic.APIError, BadReply):
        return []
    return [
        Finding(claim=c.strip('"'), source_url=u.strip("\"'"), date=d.strip("\"'"))
        for c, u, d in RECORD.findall(out)
    ]


def health(seen):
    return ("missing", "partial", "well-covered")[min(len({f.source_url for f in seen}), 2)]


def coordinator(topic, client):
    def control(text):
        return run_agent(new_agent(CONTROLLER, f"topic: {topic}\n{text}", model=HUB_MODEL), client)

    if re.search(
        r"lookup:\s*true",
        control("Is this a lookup of a single fact? Reply `lookup: true` or `lookup: false`."),
        re.I,
    ):
        seen = probe(topic, topic, [], client)
        return report_of(topic, sections_of("", {topic: seen}), {topic: health(seen)})
    desired = items(
        control(
            "Split the topic into 6 or more distinct scopes that cover it fully, emerging and disputed included:\nscopes:\n  - <short name>"
        )
    )
    actual = {s: [] for s in desired}
    for _reconcile in range(3):
        drift = [s for s in actual if health(actual[s]) != "well-covered"]
        if not drift:
            break
        for scope in drift:
            actual[scope] += probe(topic, scope, actual[scope], client)
        for scope in items(
            control(
                f"researched: [{', '.join(actual)}]\nList areas of the topic not researched, emerging and disputed included. Use `missing: []` if none, else:\nmissing:\n  - <short name>"
            )
        ):
            actual.setdefault(scope, [])
    text = run_agent(
        new_agent("You are a synthesis agent.", f"goal: {topic}\nfindings: {actual}\nWrite a prose summary."),
        client,
    )
    return report_of(topic, sections_of(text, actual), {s: health(v) for s, v in actual.items()})
