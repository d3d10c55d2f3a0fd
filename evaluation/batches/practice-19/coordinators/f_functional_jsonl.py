# expect: pass
"""A functional programmer: a fold over rounds; JSON arrays and JSON Lines as text."""

import json
import re
from functools import partial, reduce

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

HUB = "You are a coordinator: you map a topic to subtopics, delegate each, and combine the results into a total, sourced account."


def effect(client, log, *a, **k):
    try:
        return run_agent(new_agent(*a, **k), client)
    except (anthropic.APIError, BadReply) as e:
        log.append(f"A call failed: {type(e).__name__}.")
        return ""


def maybe(f, x):
    try:
        return [f(x)]
    except ValueError:
        return []


strings = lambda t: [
    s
    for m in re.findall(r"\[.*?\]", t, re.S)[-1:]
    for xs in maybe(json.loads, m)
    for s in xs
    if isinstance(s, str)
][:10]
decode = lambda t: [
    f
    for m in re.findall(r"\{.*\}", t)
    for f in maybe(Finding.model_validate_json, m)
    if f.source_url.startswith("http")
]
encode = lambda fs: "\n".join(f.model_dump_json() for f in fs)
grade = lambda fs: ("missing", "partial", "well-covered")[min(2, len({f.source_url for f in fs}))]


def search(io, topic, key, known):
    rest = f"\nAlready known; return only findings from other sources:\n{encode(known)}" if known else ""
    reply = io(
        "You search the web and return sourced claims.",
        f'Given the goal "{topic}", research the subtopic "{key}". Emit JSON Lines: one object per line, with the string keys claim, source_url and date. Emit no objects if there are no sources.{rest}',
        [WEB_SEARCH],
    )
    return known + [f for f in decode(reply) if f not in known]


def deepen(io, topic, acc):
    return {k: v if grade(v) == "well-covered" else search(io, topic, k, v) for k, v in acc.items()}


def widen(io, topic, acc):
    reply = io(
        HUB,
        f"Topic: {topic}\nResearched: {json.dumps(list(acc))}\nReturn the complement: the areas of the topic not yet researched, emerging and disputed ones included, as a JSON array of short strings (possibly []).",
        model=HUB_MODEL,
    )
    return {k: [] for k in strings(reply)} | acc


def coordinator(topic, client):
    log = []
    io = partial(effect, client, log)
    if re.match(
        r"\W*true",
        io(HUB, f"Query: {topic}\nTrue or false: this query asks for exactly one fact. Answer in one word."),
        re.I,
    ):
        fs = search(io, topic, topic, [])
        return report_of(
            topic, sections_of(" ".join(log), {topic: fs}), {topic: "well-covered" if fs else "missing"}
        )
    seed = strings(
        io(
            HUB,
            f"Topic: {topic}\nPartition it into 6 to 10 disjoint subtopics whose union is the whole topic, emerging and disputed areas included. Return a JSON array of short strings.",
            model=HUB_MODEL,
        )
    ) or [topic]
    result = reduce(
        lambda acc, step: step(io, topic, acc), (deepen, widen, deepen, deepen), {k: [] for k in seed}
    )
    summary = io(
        "You combine findings and add nothing.",
        f"Summarise these findings on {topic}, stating any contradictions.\n{encode(sum(result.values(), []))}",
    )
    coverage = {k: grade(v) for k, v in result.items()}
    gaps = [f"{k}: {g}." for k, g in coverage.items() if g != "well-covered"] + log
    return report_of(
        topic,
        sections_of(summary, result) + [Section(title="Gaps", text=" ".join(gaps))] * bool(gaps),
        coverage,
    )
