# expect: pass
"""Sysadmin: a job queue and tab-separated output."""

import re
from collections import deque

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

ROLES = {
    "route": ("Role: research coordinator. Route queries cheaply.", [], SPOKE_MODEL),
    "hub": (
        "Role: research coordinator. Delegate to subagents. Target: full coverage, all claims sourced.",
        [],
        HUB_MODEL,
    ),
    "search": ("Role: web search subagent. Sourced facts only.", [WEB_SEARCH], SPOKE_MODEL),
    "merge": ("Role: synthesis subagent. Input findings only.", [], SPOKE_MODEL),
}


def coordinator(topic, client, log=None):
    log, db = [] if log is None else log, {}

    def sh(role, job, stdin):
        system, tools, model = ROLES[role]
        try:
            out, err = run_agent(new_agent(system, stdin, tools, model), client), ""
        except (anthropic.APIError, BadReply) as e:
            out, err = "", repr(e)
        log.append({"agent": role, "task": job, "stderr": err})
        return out

    def ls(question):
        out = sh(
            "hub",
            "scope",
            f"Topic: {topic}\n{question} Include emerging/disputed areas.\nOutput: one short name per line. No bullets, no header, no prose.",
        )
        for line in out.splitlines():
            name = line.strip("-*`. \t")
            if (
                name
                and len(name.split()) <= 10
                and not name.endswith(":")
                and name.lower() not in ["none", *map(str.lower, db)]
                and len(db) < 12
            ):
                db[name] = []
                queue.append((name, 2))

    cat = lambda k: "\n".join(f"{f.date}\t{f.source_url}\t{f.claim}" for f in db[k])
    uniq = lambda k: len({f.source_url for f in db[k]})

    def drain():
        while queue:
            key, ttl = queue.popleft()
            have = db.setdefault(key, [])
            stdin = f"Goal: {topic}\nSubtopic: {key}\nOutput: tab-separated, one finding per line, columns date, url, claim. No header."
            if have:
                stdin += f"\nAlready known (1 source, need 2+; find new ones):\n{cat(key)}"
            rows = re.findall(r"^(.*?)\t+(https?://\S+)\t+(.+)$", sh("search", key, stdin), re.M)
            new = [f for d, u, c in rows if (f := Finding(claim=c, source_url=u, date=d)) not in have]
            have += new
            if uniq(key) < 2 and ttl and (new or ttl == 2):
                queue.append((key, ttl - 1))

    mode = sh(
        "route",
        "route",
        f"Query: {topic}\nClassify. Print MODE=noop (greeting), MODE=lookup (one fact) or MODE=full (broad topic). Nothing else.",
    ).lower()
    if "mode=noop" in mode:
        return report_of(topic, [Section(title="Reply", text=sh("route", "reply", topic))], {})
    queue, motd, quorum = deque(), "", 1 if "mode=lookup" in mode else 2
    if quorum == 2:
        ls("List 5-8 disjoint subtopics covering the entire topic.")
    if not queue:
        queue.append((topic, 0))
    drain()
    if quorum == 2:
        ls(f"Done: {', '.join(db)}\nList areas of the topic not covered yet, or print NONE.")
        drain()
        if any(db.values()):
            motd = sh(
                "merge",
                "merge",
                f"Goal: {topic}\nSummarize findings. Flag conflicts between sources.\n"
                + "\n".join(f"# {k}\n{cat(k)}" for k in db),
            )
    health = {k: "well-covered" if uniq(k) >= quorum else "partial" if uniq(k) else "missing" for k in db}
    alerts = [f"{k}: {v}" for k, v in health.items() if v != "well-covered"] + [
        f"{r['task']} failed: {r['stderr']}" for r in log if r["stderr"]
    ]
    return report_of(
        topic,
        sections_of(motd, db) + ([Section(title="Gaps", text="\n".join(alerts))] if alerts else []),
        health,
    )
