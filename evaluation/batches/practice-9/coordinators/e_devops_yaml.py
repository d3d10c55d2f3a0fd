# expect: pass
"""DevOps engineer: a reconcile loop, YAML-style prompts and replies, read with a small hand-made parser."""

import re
from concurrent.futures import ThreadPoolExecutor

import anthropic

from hubspoke.lab import HUB_MODEL, SPOKE_MODEL, WEB_SEARCH, BadReply, new_agent, run_agent

CONFIG = {"max_reconciles": 3, "max_subtopics": 15, "replicas": 5}
AGENTS = {
    "controller": {
        "model": HUB_MODEL,
        "tools": [],
        "system": "You are the coordinator (control plane) for research agents. Desired state: every area of the topic has sourced findings.",
    },
    "ingress": {
        "model": SPOKE_MODEL,
        "tools": [],
        "system": "You are the coordinator's router. You decide how much machinery a request needs.",
    },
    "searcher": {
        "model": SPOKE_MODEL,
        "tools": [WEB_SEARCH],
        "system": "You are a stateless web search agent. Report what the sources say, verbatim where possible.",
    },
    "renderer": {
        "model": SPOKE_MODEL,
        "tools": [],
        "system": "You are a summarizer agent. Input is findings, output is prose, no side knowledge.",
    },
}


def unquote(s):
    s = s.strip()
    return s[1:-1] if len(s) > 1 and s[0] == s[-1] and s[0] in "\"'" else s


def yaml_list(text, key):
    if inline := re.search(rf"^\s*{key}:\s*\[(.*)\]", text, re.M):
        return [unquote(x) for x in inline[1].split(",") if x.strip()]
    return [unquote(x) for x in re.findall(r"^\s*- +(.+)$", text.split(key + ":", 1)[-1], re.M)]


def yaml_maps(text):
    items = []
    for dash, key, value in re.findall(r"^[ \t]*(- +)?(claim|url|date):[ \t]*(.*)$", text, re.M):
        if dash or not items:
            items.append({})
        items[-1][key] = unquote(value)
    return [{"date": "", **i} for i in items if i.get("claim") and i.get("url", "").startswith("http")]


def to_yaml(items):
    return "\n".join(f"  - claim: {i['claim']}\n    url: {i['url']}\n    date: {i['date']}" for i in items)


def coordinator(topic, client, log=None):
    events = [] if log is None else log
    state, health = {}, {}

    def apply(kind, name, prompt):
        spec = AGENTS[kind]
        try:
            out, health[name] = (
                run_agent(new_agent(spec["system"], prompt, spec["tools"], spec["model"]), client),
                "Succeeded",
            )
        except (anthropic.APIError, BadReply) as e:
            out, health[name] = "", f"Failed: {type(e).__name__}"
        events.append({"kind": kind, "name": name, "phase": health[name]})
        return out

    def ready(name):
        return len({i["url"] for i in state[name]})

    def create(names):
        for name in names:
            if len(state) < CONFIG["max_subtopics"] and not any(name.lower() == n.lower() for n in state):
                state[name] = []

    def sync(name):
        manifest = f"goal: {topic}\nsubtopic: {name}\ntask: search the web for facts about the subtopic\n"
        if name in health:
            manifest += f"gap: {ready(name)} of 2 sources found, get different ones\n"
        if state[name]:
            manifest += f"already_known:\n{to_yaml(state[name])}\n"
        manifest += "\nReply in YAML, single-line values, `findings: []` if empty:\nfindings:\n  - claim: ...\n    url: ...\n    date: ..."
        diff = [i for i in yaml_maps(apply("searcher", name, manifest)) if i not in state[name]]
        state[name].extend(diff)
        return len(diff)

    routed = apply(
        "ingress",
        "route",
        f"request: {topic}\n\nReply with one line of YAML, `route: X`, where X is static (greeting/thanks), single (one fact) or cluster (broad topic).",
    )
    route = (re.findall(r"\b(static|single|cluster)\b", routed.lower()) or ["cluster"])[0]
    sections = []
    if route == "static":
        sections.append({"title": "Reply", "text": apply("controller", "reply", topic), "sources": []})
    elif route == "single":
        create([topic])
        sync(topic)
    else:
        create(
            yaml_list(
                apply(
                    "controller",
                    "plan",
                    f"topic: {topic}\n\nShard the topic into 6 to 8 distinct subtopics covering all of it, experimental and disputed areas as well. Reply with only a YAML list of short names under `subtopics:`.",
                ),
                "subtopics",
            )
            or [topic]
        )
        for generation in range(CONFIG["max_reconciles"]):
            with ThreadPoolExecutor(CONFIG["replicas"]) as pool:
                changed = sum(pool.map(sync, [n for n in state if ready(n) < 2]))
            if generation == 0:
                create(
                    yaml_list(
                        apply(
                            "controller",
                            "drift",
                            f"topic: {topic}\nresearched: [{', '.join(state)}]\n\nCheck for drift: which major areas of the topic are not in the researched list, experimental and disputed areas as well? Reply with only a YAML list of short names under `missing:` (`missing: []` if in sync).",
                        ),
                        "missing",
                    )
                )
            elif not changed:
                break
        if values := "\n".join(f"{n}:\n{to_yaml(i)}" for n, i in state.items() if i):
            text = apply(
                "renderer",
                "render",
                f"goal: {topic}\ntask: write a prose summary of the findings below and mention conflicting figures\n---\n{values}",
            )
            sections.append({"title": "Summary", "text": text, "sources": []})

    quorum = 1 if route == "single" else 2
    coverage = {
        n: "well-covered" if ready(n) >= quorum else "partial" if ready(n) else "missing" for n in state
    }
    for n, items in state.items():
        if items:
            sections.append(
                {
                    "title": n,
                    "text": "\n".join(f"{i['claim']} <{i['url']}> {i['date']}" for i in items),
                    "sources": sorted({i["url"] for i in items}),
                }
            )
    degraded = [f"{n}: {c}" for n, c in coverage.items() if c != "well-covered"] + [
        f"{n}: {h}" for n, h in health.items() if h != "Succeeded"
    ]
    if degraded:
        sections.append({"title": "Gaps", "text": "\n".join(degraded), "sources": []})
    return {
        "topic": topic,
        "sections": sections,
        "coverage": coverage,
        "completeness": sum(ready(n) >= quorum for n in state) / len(state) if state else 1.0,
    }
