# expect: pass
import logging
import re

import anthropic

from hubspoke.lab import HUB_MODEL, SPOKE_MODEL, WEB_SEARCH, Finding, Section, report_of, sections_of

log = logging.getLogger("hub")
UNITS = {
    "hub": dict(
        model=HUB_MODEL,
        system="You are the coordinator of research subagents. Output is parsed by a script, keep to the format.",
    ),
    "router": dict(model=SPOKE_MODEL, system="You are the coordinator. You route incoming queries."),
    "search": dict(
        model=SPOKE_MODEL,
        system="You are a web search subagent. Output is parsed by a script.",
        tools=[WEB_SEARCH],
    ),
    "merge": dict(model=SPOKE_MODEL, system="You are a synthesis subagent."),
}


def run(client, unit, stdin):
    msgs = [{"role": "user", "content": stdin}]
    for _ in range(3):
        try:
            r = client.messages.create(max_tokens=8000, messages=msgs, **UNITS[unit])
        except anthropic.APIError as e:
            log.warning("%s: %s", unit, e)
            return ""
        if r.stop_reason != "pause_turn":
            return "".join(b.text for b in r.content if b.type == "text")
        msgs = [*msgs, {"role": "assistant", "content": r.content}]
    return ""


def grep(key, out):
    return [v.strip(' "') for v in re.findall(rf"^\s*{key}\s*=[ ]*(.+)$", out, re.M)]


def probe(client, topic, sub, db):
    seen = db.setdefault(sub, [])
    req = f"goal: {topic}\nsubtopic: {sub}\nFor each finding print key=value lines, and separate findings with a line of ---\nclaim=...\nurl=...\ndate=..."
    if seen:
        req += "\nAlready known, find other sources:\n" + "\n".join(f"{f.claim} {f.source_url}" for f in seen)
    for rec in run(client, "search", req).replace("claim=", "\nclaim=").split("---"):
        c, u, d = grep("claim", rec), grep("url", rec), grep("date", rec)
        if c and u and u[0].startswith("http") and all((f.claim, f.source_url) != (c[0], u[0]) for f in seen):
            seen.append(Finding(claim=c[0], source_url=u[0], date="".join(d[:1])))


def health(db):
    return {
        k: ("missing", "partial", "well-covered")[min(2, len({f.source_url for f in v}))]
        for k, v in db.items()
    }


def coordinator(topic, client):
    db = {}
    if grep(
        "mode",
        run(
            client,
            "router",
            f"query: {topic}\nPrint mode=lookup if it asks for a single fact, else mode=research.",
        ),
    ) == ["lookup"]:
        probe(client, topic, topic, db)
        return report_of(topic, sections_of("", db), {topic: "well-covered" if db[topic] else "missing"})
    for s in dict.fromkeys(
        grep(
            "subtopic",
            run(
                client,
                "hub",
                f"topic: {topic}\nSplit into 5-8 subtopics, full coverage incl. emerging and disputed areas. Print one per line as subtopic=<short name>",
            ),
        )[:8]
        or [topic]
    ):
        probe(client, topic, s, db)
    for s in grep(
        "missing",
        run(
            client,
            "hub",
            f"topic: {topic}\nresearched: {', '.join(db)}\nWhich areas of the topic are not covered, incl. emerging and disputed? Print one per line as missing=<short name>, or OK if none.",
        ),
    )[:6]:
        db.setdefault(s, [])
    for _ in range(2):
        for s, state in health(db).items():
            if state != "well-covered":
                probe(client, topic, s, db)
    dump = "\n".join(f"{f.claim} ({f.source_url}, {f.date})" for v in db.values() for f in v)
    out = sections_of(
        run(client, "merge", f"goal: {topic}\nSummarize the findings, list conflicts.\n{dump}"), db
    )
    down = [f"{k}: {v}" for k, v in health(db).items() if v != "well-covered"]
    if down:
        out.append(Section(title="Gaps", text="\n".join(down)))
    return report_of(topic, out, health(db))
