# expect: pass
"""A site reliability engineer: a reconcile loop, prompts and replies in simple YAML, read by a tiny hand parser."""

import json
import re
import time
from concurrent.futures import ThreadPoolExecutor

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

MANIFEST = {
    "controller": (
        "You're the coordinator of a fleet of research agents. Desired state: every part of the topic covered and sourced.",
        [],
        HUB_MODEL,
    ),
    "router": (
        "You're the coordinator's front door. Decide how much work a request needs; don't do the work.",
        [],
        SPOKE_MODEL,
    ),
    "searcher": (
        "You're a stateless web search agent. Facts come from search results or not at all.",
        [WEB_SEARCH],
        SPOKE_MODEL,
    ),
    "summarizer": ("You're a summarizer agent. Your input is your only source of truth.", [], SPOKE_MODEL),
}


def scalar(raw):
    raw = raw.strip()
    return raw[1:-1].replace('\\"', '"') if len(raw) > 1 and raw[0] == raw[-1] and raw[0] in "'\"" else raw


def yaml_strings(doc):
    return [scalar(item) for item in re.findall(r"(?m)^\s*- +(.+)$", doc or "")]


def yaml_findings(doc):
    entries = []
    for dash, key, value in re.findall(r"(?m)^ *(- +)?(claim|url|date): *(.*)$", doc):
        if dash or not entries:
            entries.append({})
        entries[-1][key] = scalar(value)
    return [
        Finding(claim=e["claim"], source_url=e["url"], date=e.get("date", ""))
        for e in entries
        if e.get("claim") and "://" in e.get("url", "")
    ]


def to_yaml(findings):
    return "".join(
        f"  - claim: {json.dumps(f.claim, ensure_ascii=False)}\n    url: {f.source_url}\n    date: {f.date}\n"
        for f in findings
    )


def health(findings):
    replicas = len({f.source_url for f in findings})
    return "missing" if replicas == 0 else "partial" if replicas == 1 else "well-covered"


def coordinator(topic, client, log=None):
    events, error_budget = [] if log is None else log, Budget(4)
    state, crashloop = {}, {}

    def job(name, spec, retry=True):
        system, tools, model = MANIFEST[name]
        started = time.monotonic()
        try:
            out, problem = run_agent(new_agent(system, spec, tools, model), client), None
        except (anthropic.APIError, BadReply) as exc:
            out, problem = None, exc
        events.append(
            {"agent": name, "error": str(problem or ""), "seconds": round(time.monotonic() - started, 2)}
        )
        flaky = (
            isinstance(problem, anthropic.APIConnectionError) or getattr(problem, "kind", "") == "transient"
        )
        flaky = flaky or getattr(problem, "status_code", 0) >= 429
        return job(name, spec, False) if flaky and retry and error_budget.take() else out

    def sync(target):
        spec = f"goal: {topic}\ntarget: {target}\n"
        if state[target]:
            spec += f"already_have:\n{to_yaml(state[target])}problem: single point of failure, need a different source\n"
        spec += "\nResearch the target. Answer in YAML, single-line values, `findings: []` if there's nothing:\nfindings:\n  - claim: ...\n    url: ...\n    date: ..."
        out = job("searcher", spec)
        crashloop[target] = out is None
        diff = [f for f in yaml_findings(out or "") if f not in state[target]]
        state[target] += diff
        return bool(diff)

    def declare(spec):
        for target in yaml_strings(job("controller", f"goal: {topic}\n{spec}")):
            if len(state) < 12 and target.lower() not in {t.lower() for t in state}:
                state[target] = []

    tier = job(
        "router",
        f"request: {topic}\n\nAnswer with exactly one line: `tier: none` (chatter), `tier: single` (one fact) or `tier: fleet` (broad topic).",
    )
    tier = re.search(r"\b(none|single|fleet)\b", (tier or "").lower())
    tier = tier[1] if tier else "fleet"
    if tier == "none":
        return report_of(topic, [Section(title="Reply", text=job("controller", topic) or "ack")], {})
    if tier == "single":
        state[topic] = []
        if sync(topic):
            return report_of(topic, sections_of("", state), {topic: "well-covered"})
        return report_of(
            topic,
            [Section(title="Gaps", text="search is down" if crashloop[topic] else "no hits")],
            {topic: "missing"},
        )

    declare(
        "\nOutput only a flat YAML block list of 6-9 short subtopic names. No overlap, no blind spots; count experimental and disputed areas."
    )
    if not state:
        state[topic] = []
    for generation in range(3):
        with ThreadPoolExecutor(8) as pool:
            changed = list(pool.map(sync, [t for t in state if health(state[t]) != "well-covered"]))
        if generation == 0:
            current = "".join(f"  - {t}\n" for t in state)
            declare(
                f"researched:\n{current}\nDiff that against the goal. Output only the major subtopics it lacks (experimental/disputed count) as a YAML block list of short names, or []."
            )
        elif not any(changed):
            break

    live = {t: f for t, f in state.items() if f}
    summary = ""
    if live:
        dump = "".join(f"{t}:\n{to_yaml(f)}" for t, f in live.items())
        summary = (
            job(
                "summarizer",
                f"goal: {topic}\n\nSummarize in plain prose and flag any sources that disagree.\n\n{dump}",
            )
            or ""
        )
    coverage = {t: health(f) for t, f in state.items()}
    degraded = [
        f"{t}: {h}, {'search failed' if crashloop[t] else 'ran out of sources'}"
        for t, h in coverage.items()
        if h != "well-covered"
    ]
    return report_of(
        topic,
        sections_of(summary, live) + [Section(title="Gaps", text="\n".join(degraded))] * bool(degraded),
        coverage,
    )
