# expect: pass
# SRE habits: YAML everywhere, one retry budget, hard caps. (Tiny parser, so no PyYAML dependency.)
import re
from types import SimpleNamespace

import anthropic

from hubspoke.lab import HUB_MODEL, SPOKE_MODEL, WEB_SEARCH, BadReply, Budget, new_agent, run_agent

AGENTS = {
    "triage": ("You are the research coordinator. Output YAML only.", [], SPOKE_MODEL),
    "hub": ("You are the research coordinator. Output YAML only.", [], HUB_MODEL),
    "search": ("You are a web search worker. Output YAML only.", [WEB_SEARCH], SPOKE_MODEL),
    "synth": ("You are a synthesis worker. Output plain prose.", [], SPOKE_MODEL),
}


def scalars(text):
    return [s.strip("\"' ") for s in re.findall(r"^\s*- +(.+)$", text, re.M)]


def mappings(text):
    items = []
    for dash, key, value in re.findall(r"^[ \t]*(- +)?(claim|url|date): *(.*)$", text, re.M):
        if dash or not items:
            items.append({"claim": "", "url": "", "date": ""})
        items[-1][key] = value.strip("\"' ")
    return [i for i in items if i["claim"] and i["url"].startswith("http")]


def dump(items):
    return "\n".join('- claim: "{claim}"\n  url: {url}\n  date: {date}'.format(**i) for i in items) or "[]"


def dispatch(run, agent, task, prompt):
    system, tools, model = AGENTS[agent]
    while True:
        try:
            text = run_agent(new_agent(system, prompt, tools, model), run.client)
            run.alerts.pop(task, None)
            return text
        except anthropic.APIError as e:
            code = getattr(e, "status_code", 503)
            run.alerts[task], retryable = f"HTTP {code}", code >= 500 or code in (408, 409, 429)
        except BadReply as e:
            run.alerts[task], retryable = e.kind, e.kind == "transient"
        if not (retryable and run.retries.take()):
            return ""


def probe(run, name):
    prompt = (
        f"goal: {run.topic}\nsubtopic: {name}\n\nSearch the web and return a YAML list. Each item has the keys claim, url and date, "
        "each on a single line."
    )
    if name in run.state:
        prompt += f"\n\nNot enough sources yet, find different ones.\nalready_known:\n{dump(run.state[name])}"
    have = run.state.setdefault(name, [])
    new = (
        [i for i in mappings(dispatch(run, "search", name, prompt)) if i not in have]
        if run.searches.take()
        else []
    )
    have += new
    return len(new)


def coordinator(topic, client):
    run = SimpleNamespace(
        topic=topic, client=client, state={}, alerts={}, retries=Budget(4), searches=Budget(24)
    )
    urls = lambda n: sorted({i["url"] for i in run.state[n]})
    match = re.search(
        r"tier:\W*(\w+)",
        dispatch(
            run,
            "triage",
            "triage",
            f"request: {topic}\n\nReturn one key, tier, set to greeting, "
            "lookup (one fact) or research (broad topic).",
        ),
    )
    tier, sections = match[1].lower() if match else "research", []
    if tier == "greeting":
        sections.append({"title": "Reply", "text": "Ack. Send a topic when ready.", "sources": []})
    elif tier == "lookup":
        probe(run, topic)
    else:
        plan = scalars(
            dispatch(
                run,
                "hub",
                "plan",
                f"topic: {topic}\n\nReturn a YAML block list of 5-10 short subtopic names. No overlap, "
                "full coverage, emerging and disputed areas included.",
            )
        )
        for name in list(dict.fromkeys(plan))[:12] or [topic]:
            probe(run, name)
        for _ in range(2):
            drift = scalars(
                dispatch(
                    run,
                    "hub",
                    "review",
                    f"topic: {topic}\nresearched: [{', '.join(run.state)}]\n\nReturn a YAML block list of "
                    "major areas that are missing (emerging and disputed included), short names, or [] if none.",
                )
            )
            drift = [
                d for d in dict.fromkeys(drift) if d.lower() not in ["none", *map(str.lower, run.state)]
            ][: 12 - len(run.state)]
            if not sum(
                [
                    probe(run, n)
                    for n in drift + [n for n in run.state if len(urls(n)) < 2 and n not in run.alerts]
                ]
            ):
                break
        if items := sum(run.state.values(), []):
            text = dispatch(
                run,
                "synth",
                "summary",
                f"goal: {topic}\n\nSummarize. Call out conflicting sources.\nfindings:\n{dump(items)}",
            )
            sections.append({"title": "Summary", "text": text or "Unavailable.", "sources": []})
    slo = 1 if tier == "lookup" else 2
    coverage = {
        n: "well-covered" if len(urls(n)) >= slo else "partial" if urls(n) else "missing" for n in run.state
    }
    sections += [
        {
            "title": n,
            "text": "\n".join("{claim} ({url}, {date})".format(**i) for i in items),
            "sources": urls(n),
        }
        for n, items in run.state.items()
        if items
    ]
    low = [f"{n}: {s}" for n, s in coverage.items() if s != "well-covered"]
    if low or run.alerts:
        sections.append(
            {
                "title": "Gaps",
                "text": "\n".join(low + [f"{k} failed: {v}" for k, v in run.alerts.items()]),
                "sources": [],
            }
        )
    return {
        "topic": topic,
        "sections": sections,
        "coverage": coverage,
        "completeness": 1 - len(low) / max(len(coverage), 1),
    }
