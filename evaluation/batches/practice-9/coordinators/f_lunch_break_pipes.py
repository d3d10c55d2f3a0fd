# expect: pass
"""Someone in a hurry: lower-case one-line prompts, pipe-separated replies, no threads."""

import re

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

HUB = "you're the coordinator, you plan research and subagents do it. stick to the output format asked for"


def lines(t):
    xs = [re.sub(r"^\s*([-*•]|\d+[.)])\s*", "", x).strip(" *.") for x in t.splitlines()]
    xs = [x for x in xs if x and len(x) < 80 and not x.endswith(":") and not x.lower().startswith("none")]
    return list({x.lower(): x for x in xs}.values())[:12]


def facts(t):
    hits = re.findall(r"([^|\n]+)\|\s*<?(https?://[^\s|>]+)>?[ \t]*\|?([^|\n]*)", t)
    return [Finding(claim=c.strip(" -*"), source_url=u, date=d.strip()) for c, u, d in hits]


def coordinator(topic, client, log=None):
    log = [] if log is None else log
    got, errs = {}, []

    def go(tag, system, p, tools=(), model=SPOKE_MODEL):
        try:
            out = run_agent(new_agent(system, p, list(tools), model), client)
        except (anthropic.APIError, BadReply) as e:
            out = ""
            errs.append(f"{tag} failed ({type(e).__name__})")
        log.append({"task": tag, "ok": bool(out)})
        return out

    def search(s):
        old = got.setdefault(s, [])
        p = f"goal: {topic}\nlook up: {s}\none finding per line as claim | url | date, nothing else. if you find nothing say NONE"
        if old:
            p += "\nneed more sources, already have:\n" + "\n".join(
                f"{f.claim} | {f.source_url} | {f.date}" for f in old
            )
        new = [
            f for f in facts(go(s, "web search agent. real sources only", p, [WEB_SEARCH])) if f not in old
        ]
        old += new
        return len(new)

    def n(s):
        return len({f.source_url for f in got[s]})

    kind = (
        go("route", HUB, f"is this a single FACT question, a BROAD topic, or just CHAT? one word\n\n{topic}")
        .strip(" *\n")
        .upper()
    )
    if kind.startswith("CHAT"):
        return report_of(topic, [Section(title="Reply", text=go("reply", HUB, topic))], {})
    summary = ""
    if kind.startswith("FACT"):
        cov = {topic: "well-covered" if search(topic) else "missing"}
    else:
        for s in lines(
            go(
                "plan",
                HUB,
                f"list 6-10 subtopics covering all of: {topic}\ninclude new/disputed ones. short names, one per line, no other text",
                model=HUB_MODEL,
            )
        ) or [topic]:
            search(s)
        for _ in range(2):
            more = lines(
                go(
                    "gaps",
                    HUB,
                    f"topic: {topic}\ndone: {', '.join(got)}\nany major areas missing (incl new/disputed)? names only, one per line, or NONE",
                    model=HUB_MODEL,
                )
            )
            todo = [s for s in got if n(s) < 2] + [m for m in more if m.lower() not in map(str.lower, got)]
            if not sum(search(s) for s in todo):
                break
        cov = {s: ("missing", "partial", "well-covered")[min(n(s), 2)] for s in got}
        blob = "\n".join(f"{s}: {f.claim} ({f.source_url}, {f.date})" for s in got for f in got[s])
        if blob:
            summary = go(
                "summary",
                "synthesis agent. use only what you're given",
                f"goal: {topic}\nsummarise these, point out any conflicting numbers\n{blob}",
            )
    bad = [f"{s}: {v}" for s, v in cov.items() if v != "well-covered"] + errs
    return report_of(
        topic, sections_of(summary, got) + ([Section(title="Gaps", text="\n".join(bad))] if bad else []), cov
    )
