# expect: pass
# Reconcile loop: desired state vs. observed state. Replies are a small YAML subset.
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

CTL = "You are the coordinator for a fleet of research workers. Reply in plain YAML, one line per value."
MANIFEST = {
    "route": (
        CTL,
        SPOKE_MODEL,
        [],
        "request: {topic}\nPick the mode: chat (greeting), lookup (one fact) or survey (broad topic). Reply as\nmode: <value>",
    ),
    "plan": (
        CTL,
        HUB_MODEL,
        [],
        "topic: {topic}\nSplit it into 5-10 non-overlapping subtopics that cover all of it, emerging and disputed areas included. Reply as\nsubtopics:\n  - <short name>",
    ),
    "drift": (
        CTL,
        HUB_MODEL,
        [],
        "topic: {topic}\nresearched: {done}\nWhich major areas of the topic are missing, emerging and disputed included? Use [] for none. Reply as\nmissing:\n  - <short name>",
    ),
    "search": (
        "You are a web search worker.",
        SPOKE_MODEL,
        [WEB_SEARCH],
        "goal: {topic}\nsubtopic: {name}\n{known}Search, then reply in YAML, one line per value:\n- claim: <text>\n  url: <source>\n  date: <date>",
    ),
    "rollup": (
        "You are a synthesis worker.",
        SPOKE_MODEL,
        [],
        "goal: {topic}\nWrite a prose summary of these findings with citations and any conflicts.\n{known}",
    ),
}


def items(text):
    return [m.strip("\"' ") for m in re.findall(r"^\s*- (.+)$", text, re.M)][:12]


def load(text):
    for doc in re.split(r"^\s*- (?=claim:)", text, flags=re.M)[1:]:
        d = {k: v.strip("\"' ") for k, v in re.findall(r"^\s*(claim|url|date): *(.*)$", doc, re.M)}
        if d.get("url", "").startswith("http"):
            yield Finding(claim=d["claim"], source_url=d["url"], date=d.get("date", ""))


def dump(fs):
    return "".join(f"- claim: {f.claim}\n  url: {f.source_url}\n  date: {f.date}\n" for f in fs)


def coordinator(topic, client):
    events, observed = [], {}

    def apply(kind, **values):
        system, model, tools, template = MANIFEST[kind]
        try:
            out, err = (
                run_agent(
                    new_agent(system, template.format(topic=topic, **values), list(tools), model), client
                ),
                None,
            )
        except (anthropic.APIError, BadReply) as e:
            out, err = "", type(e).__name__
        events.append((values.get("name", kind), err))
        return out

    def sync(name):
        known = (
            f"We need more sources than what is already known:\n{dump(observed[name]) or '[]'}\n"
            if name in observed
            else ""
        )
        return name, list(load(apply("search", name=name, known=known)))

    mode = (re.findall(r"\b(chat|lookup|survey)\b", apply("route").lower()) or ["survey"])[0]
    replicas = 2 if mode == "survey" else 1

    def ready():
        return {
            n: "well-covered" if len({f.source_url for f in v}) >= replicas else "partial" if v else "missing"
            for n, v in observed.items()
        }

    pending = [] if mode == "chat" else [topic] if mode == "lookup" else items(apply("plan")) or [topic]
    generation = 0
    while pending:
        with ThreadPoolExecutor(6) as pool:
            results = list(pool.map(sync, dict.fromkeys(pending)))
        changed = False
        for name, got in results:
            new = [f for f in got if f not in observed.get(name, [])]
            observed.setdefault(name, []).extend(new)
            changed |= bool(new)
        generation += 1
        if mode != "survey" or generation == 3 or (generation > 1 and not changed):
            break
        pending = [n for n, s in ready().items() if s != "well-covered"] + [
            n
            for n in items(apply("drift", done=", ".join(observed)))
            if n.lower() not in map(str.lower, observed)
        ]
    summary = "Hello! Nothing to research." if mode == "chat" else ""
    if mode == "survey" and any(observed.values()):
        summary = apply("rollup", known=dump(sum(observed.values(), [])))
    alerts = [f"{n}: {s}" for n, s in ready().items() if s != "well-covered"] + [
        f"{n} failed: {e}" for n, e in events if e
    ]
    return report_of(
        topic,
        sections_of(summary, observed) + ([Section(title="Gaps", text="\n".join(alerts))] if alerts else []),
        ready(),
    )
