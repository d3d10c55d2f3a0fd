# expect: pass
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

HUB = "You are the coordinator of a research team. Reply in YAML only, with each value on a single line."
STAGES = {
    "triage": (
        HUB,
        SPOKE_MODEL,
        [],
        "Query: {topic}\nDoes it ask for one fact, or is it a broad topic? Reply with:\nmode: fact  # or broad",
    ),
    "plan": (
        HUB,
        HUB_MODEL,
        [],
        "Topic: {topic}\nSplit it into 5+ subtopics that cover everything, including emerging and disputed areas. Reply with:\nsubtopics:\n  - short name",
    ),
    "drift": (
        HUB,
        HUB_MODEL,
        [],
        "Topic: {topic}\nResearched: {done}\nWhich areas of the topic are not on that list, including emerging and disputed ones? Reply with:\nmissing:\n  - short name\nUse `missing: []` if there are none.",
    ),
    "search": (
        "You are a web search subagent. Reply in YAML only, with each value on a single line.",
        SPOKE_MODEL,
        [WEB_SEARCH],
        "Goal: {topic}\nSubtopic: {name}\n{known}Reply with:\nfindings:\n  - claim: ...\n    url: ...\n    date: ...",
    ),
    "summary": (
        "You are a synthesis subagent.",
        SPOKE_MODEL,
        [],
        "Goal: {topic}\nSummarize these findings and list any conflicts.\n{findings}",
    ),
}


# no PyYAML dependency for three keys
def items(text):
    return [x.strip(" \"'") for x in re.findall(r"^\s*- (.+)$", text, re.M)]


def value(key, text):
    match = re.search(rf"\b{key}:[ \t]*(.+)", text)
    return match[1].strip(" \"'") if match else ""


def coordinator(topic, client):
    state, events = {}, set()

    def stage(which, **params):
        system, model, tools, template = STAGES[which]
        try:
            return run_agent(new_agent(system, template.format(topic=topic, **params), tools, model), client)
        except (anthropic.APIError, BadReply) as e:
            events.add(f"{which} {params.get('name', '')} failed: {type(e).__name__}")
            return ""

    def dump(name):
        return "".join(f"- claim: {f.claim}\n  url: {f.source_url}\n  date: {f.date}\n" for f in state[name])

    def replicas(name):
        return len({f.source_url for f in state[name]})

    def reconcile(name):
        known = f"Already known (need other sources):\n{dump(name)}" if state[name] else ""
        changed = False
        for chunk in re.split(r"(?m)^\s*- ", stage("search", name=name, known=known)):
            f = Finding(
                claim=value("claim", chunk), source_url=value("url", chunk), date=value("date", chunk)
            )
            if f.claim and f.source_url.startswith("http") and f not in state[name]:
                state[name].append(f)
                changed = True
        return changed

    desired = 1 if value("mode", stage("triage")).lower().startswith("fact") else 2
    state.update({name: [] for name in ([topic] if desired == 1 else items(stage("plan"))[:12] or [topic])})
    for generation in range(1 if desired == 1 else 3):
        if generation:
            state.update(
                {
                    n: []
                    for n in items(stage("drift", done=", ".join(state)))[:6]
                    if n.lower() not in map(str.lower, state)
                }
            )
        with ThreadPoolExecutor(4) as pool:
            changes = list(pool.map(reconcile, [n for n in state if replicas(n) < desired]))
        if generation and not any(changes):
            break
    summary = (
        stage("summary", findings="".join(map(dump, state))) if desired == 2 and any(state.values()) else ""
    )
    coverage = {
        n: "well-covered" if replicas(n) >= desired else "partial" if state[n] else "missing" for n in state
    }
    gaps = [f"{n}: {s}" for n, s in coverage.items() if s != "well-covered"] + sorted(events)
    return report_of(
        topic,
        sections_of(summary, state) + ([Section(title="Gaps", text="\n".join(gaps))] if gaps else []),
        coverage,
    )
