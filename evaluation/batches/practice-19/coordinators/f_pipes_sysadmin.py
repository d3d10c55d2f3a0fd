# expect: pass
"""Sysadmin: one record per line, pipe-delimited."""

import sys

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

HUB = "You coordinate research subagents. Your output is read by a script, so print only what is asked."


def coordinator(topic, client):
    db, errs = {}, []

    def sh(tag, *a, **k):
        try:
            return run_agent(new_agent(*a, **k), client)
        except (anthropic.APIError, BadReply) as e:
            errs.append(f"{tag}: {type(e).__name__}")
            print(errs[-1], file=sys.stderr)
            return ""

    def dump(k):
        return "\n".join(f"{f.claim} | {f.source_url} | {f.date}" for f in db[k])

    def wc(k):
        return len({f.source_url for f in db[k]})

    def fetch(k):
        db.setdefault(k, [])
        p = f"topic: {topic}\nsubtopic: {k}\nSearch the web. Print one finding per line as\nclaim | url | date\nNo header. Print NONE if you get nothing."
        if db[k]:
            p += f"\nAlready have these, need other sources:\n{dump(k)}"
        for line in sh(k, "You are a web search subagent.", p, [WEB_SEARCH]).splitlines():
            c = [x.strip() for x in line.strip("|-* ").rsplit("|", 2)]
            if (
                len(c) == 3
                and c[1].startswith("http")
                and (f := Finding(claim=c[0], source_url=c[1], date=c[2])) not in db[k]
            ):
                db[k].append(f)

    def ls(p):
        lines = [
            l.strip("-*# \t") for l in sh("plan", HUB, f"topic: {topic}\n{p}", model=HUB_MODEL).splitlines()
        ]
        return [
            l
            for l in dict.fromkeys(lines)
            if l and not l.endswith(":") and l.upper().rstrip(".") != "NONE" and l not in db
        ][:10]

    if (
        sh(
            "route",
            HUB,
            f"query: {topic}\nPrint FACT if one fact answers this, BROAD if it needs research. One word.",
        )
        .strip("* \n")
        .upper()
        .startswith("FACT")
    ):
        fetch(topic)
        return report_of(
            topic, sections_of(" ".join(errs), db), {topic: "well-covered" if db[topic] else "missing"}
        )
    for k in ls(
        "List 6-10 subtopics covering all of it, new and disputed stuff too. One short name per line, no numbering."
    ) or [topic]:
        fetch(k)
    for k in ls(
        f"done: {', '.join(db)}\nList areas of the topic that are still missing, new and disputed stuff too. One short name per line, or NONE."
    ):
        fetch(k)
    for k in db:
        if wc(k) < 2:
            fetch(k)
    summary = sh(
        "summary",
        "You are a synthesis subagent.",
        f"topic: {topic}\nSummarise these findings. Note conflicts.\n" + "\n".join(map(dump, db)),
    )
    cov = {k: ("missing", "partial", "well-covered")[min(wc(k), 2)] for k in db}
    errs += [f"{k}: {v}" for k, v in cov.items() if v != "well-covered"]
    return report_of(
        topic, sections_of(summary, db) + ([Section(title="Gaps", text="\n".join(errs))] if errs else []), cov
    )
