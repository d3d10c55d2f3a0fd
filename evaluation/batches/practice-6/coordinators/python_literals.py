# expect: pass
"""Replies in Python notation, read with ast.literal_eval."""

import ast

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

ROLE = "You are a research coordinator. Reply with a Python literal and nothing else."


def as_list(text):
    return ast.literal_eval(text[text.index("[") : text.rindex("]") + 1])


def n_sources(rows):
    return len({url for _, url, _ in rows})


def search(goal, item, rows, client):
    brief = f"goal = {goal!r}\nsubtopic = {item!r}\n"
    if rows:
        brief += f"already_known = {rows!r}  # too few sources, find others\n"
    brief += "Research the subtopic. Return a Python list[tuple[str, str, str]] of (claim, url, date), or [] if there are no sources."
    try:
        reply = run_agent(new_agent("You are a web search subagent.", brief, [WEB_SEARCH]), client)
        return rows + [(c, u, d) for c, u, d in as_list(reply) if u and (c, u, d) not in rows]
    except (anthropic.APIError, BadReply, ValueError, SyntaxError):
        return rows


def finish(topic, summary, data):
    findings = {k: [Finding(claim=c, source_url=u, date=str(d)) for c, u, d in v] for k, v in data.items()}
    coverage = {k: {0: "missing", 1: "partial"}.get(n_sources(v), "well-covered") for k, v in data.items()}
    return report_of(topic, sections_of(summary, findings), coverage)


def coordinator(topic, client):
    def think(q):
        return run_agent(new_agent(ROLE, q, model=HUB_MODEL), client)

    if "True" in think(f"query = {topic!r}\nIs this a lookup of one fact? True or False."):
        return finish(topic, "", {topic: search(topic, topic, [], client)})
    plan = as_list(
        think(
            f"topic = {topic!r}\nReturn a list[str] of 6 to 10 disjoint subtopic names that cover the topic, emerging and disputed areas included."
        )
    )
    data = {k: search(topic, k, [], client) for k in plan}
    for _ in range(2):
        absent = as_list(
            think(
                f"topic = {topic!r}\nresearched = {list(data)!r}\nReturn a list[str] of areas of the topic that were not researched (emerging and disputed too), or []."
            )
        )
        gaps = [k for k in dict.fromkeys([*data, *absent]) if n_sources(data.get(k, [])) < 2]
        if not gaps:
            break
        data.update({k: search(topic, k, data.get(k, []), client) for k in gaps})
    summary = run_agent(
        new_agent(
            "You are a synthesis subagent.",
            f"goal = {topic!r}\nfindings = {data!r}\nSummarise the findings in plain prose.",
        ),
        client,
    )
    return finish(topic, summary, data)
