# expect: pass
"""Reconcile loop, k8s style: desired state = two sources per subtopic. Tiny YAML reader to avoid a dependency."""

import re

import anthropic

from hubspoke.lab import (
    HUB_MODEL,
    SPOKE_MODEL,
    WEB_SEARCH,
    BadReply,
    Budget,
    Finding,
    Section,
    new_agent,
    report_of,
    run_agent,
    sections_of,
)

SPEC = {
    "classify": (
        "You are the coordinator of a research cluster.",
        SPOKE_MODEL,
        [],
        "request: {topic}\n\nClassify the request. Reply in YAML with one key, `mode`, whose value is `lookup` (one fact) or `survey` (broad topic).",
    ),
    "plan": (
        "You are the coordinator of a research cluster.",
        HUB_MODEL,
        [],
        "topic: {topic}\n\nDecompose the topic completely, emerging and disputed areas included; 5 to 10 entries. Reply in block YAML only:\nsubtopics:\n  - short name",
    ),
    "diff": (
        "You are the coordinator of a research cluster.",
        HUB_MODEL,
        [],
        "topic: {topic}\nresearched: {done}\n\nWhich major areas of the topic have not been researched? Include emerging and disputed areas. Reply in block YAML only (`missing: []` if none):\nmissing:\n  - short name",
    ),
    "search": (
        "You are a stateless web search worker.",
        SPOKE_MODEL,
        [WEB_SEARCH],
        "goal: {topic}\nsubtopic: {sub}\n{known}\nSearch the subtopic. Reply in YAML, each value on one line (`findings: []` if none):\nfindings:\n  - claim: ...\n    source: <url>\n    date: ...",
    ),
    "merge": (
        "You are a stateless synthesis worker.",
        SPOKE_MODEL,
        [],
        "goal: {topic}\n{known}\nMerge these findings into a plain-text summary. Report conflicting values side by side.",
    ),
}


def scalar(s):
    return s.strip().strip("\"'")


def items(text):
    return [scalar(x) for x in re.findall(r"^\s*- (.+)$", text, re.M)]


def dump(findings):
    return "".join(
        f"  - claim: {f.claim}\n    source: {f.source_url}\n    date: {f.date}\n" for f in findings
    )


def coordinator(topic, client):
    events, retries, state = [], Budget(3), {}

    def job(kind, **values):
        system, model, tools, template = SPEC[kind]
        while True:
            prompt = template.format(topic=topic, **values)
            agent = (
                new_agent(system, prompt, tools, model) if tools else new_agent(system, prompt, model=model)
            )
            try:
                return run_agent(agent, client)
            except BadReply as e:
                transient, why = e.kind == "transient", e.kind
            except anthropic.APIError as e:
                code = getattr(e, "status_code", 500)
                transient, why = code >= 500 or code in (408, 409, 429), type(e).__name__
            if not (transient and retries.take()):
                events.append(f"{values.get('sub', kind)} failed: {why}")
                return ""

    def sync(sub):
        have = state.setdefault(sub, [])
        text = job(
            "search",
            sub=sub,
            known=f"already_known:\n{dump(have)}needed: additional independent sources\n" if have else "",
        )
        changed = False
        for chunk in re.split(r"^\s*- (?=\w+:)", text, flags=re.M):
            kv = {k: scalar(v) for k, v in re.findall(r"^\s*(claim|source|date):(.*)$", chunk, re.M)}
            if kv.get("claim") and kv.get("source", "").startswith("http"):
                f = Finding(claim=kv["claim"], source_url=kv["source"], date=kv.get("date", ""))
                if f not in have:
                    have.append(f)
                    changed = True
        return changed

    desired = 1 if re.search(r"mode:\s*\W?lookup", job("classify")) else 2
    replicas = lambda sub: len({f.source_url for f in state[sub]})
    for sub in dict.fromkeys((items(job("plan"))[:12] if desired == 2 else []) or [topic]):
        sync(sub)
    summary = ""
    if desired == 2:
        for _generation in range(2):
            for sub in items(job("diff", done=", ".join(state)))[:6]:
                if sub.lower() not in {s.lower() for s in state}:
                    state[sub] = []
            if not any([sync(s) for s in state if replicas(s) < desired]):
                break
        if any(state.values()):
            summary = job("merge", known="".join(f"{s}:\n{dump(f)}" for s, f in state.items() if f))
    coverage = {
        s: "well-covered" if replicas(s) >= desired else "partial" if replicas(s) else "missing"
        for s in state
    }
    events = [f"{s}: {c}" for s, c in coverage.items() if c != "well-covered"] + events
    sections = sections_of(summary, state)
    return report_of(
        topic, [*sections, Section(title="Gaps", text="\n".join(events))] if events else sections, coverage
    )
