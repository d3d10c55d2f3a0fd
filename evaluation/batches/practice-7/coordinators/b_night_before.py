# expect: pass
"""A student the night before the deadline: one function, lower-case prompts, the course's schemas reused."""

import anthropic
from pydantic import BaseModel, ValidationError

from hubspoke.lab import (
    HUB_MODEL,
    SPOKE_MODEL,
    WEB_SEARCH,
    BadReply,
    Findings,
    Plan,
    Section,
    new_agent,
    report_of,
    run_agent,
    sections_of,
)

BOSS = "you're the coordinator, you hand out research to subagents and want a report with no holes in it"


class N(BaseModel):
    searchers_needed: int


def coordinator(topic, client, log=None):
    if log is None:
        log = []
    bad = {}
    res = {}

    def go(tag, sys, msg, schema=None, tools=(), model=SPOKE_MODEL):
        out = None
        try:
            out = run_agent(new_agent(sys, msg, list(tools), model), client, schema=schema)
            bad.pop(tag, None)
        except (anthropic.APIError, BadReply, ValidationError) as e:
            bad[tag] = str(e)
        log.append({"task": tag, "ok": out is not None})
        return out

    def nsrc(s):
        return len({f.source_url for f in res[s]})

    def search(s):
        old = res.setdefault(s, [])
        msg = f"big picture: {topic}\nyour bit: {s}\nneed facts w/ url + date"
        if old:
            msg += f"\nalready got these, need a different source: {Findings(findings=old).model_dump_json()}"
        r = go(s, "you search the web and report what you find", msg, Findings, [WEB_SEARCH])
        new = [f for f in r.findings if f.source_url and f not in old] if r else []
        old.extend(new)
        return len(new)

    def add(p):
        got = 0
        for s in p.subtopics[:10] if p else []:
            if s.lower().strip() not in [k.lower().strip() for k in res]:
                got += search(s)
        return got

    n = go(
        "size",
        BOSS,
        f"how many searchers does this need? 0 if its just hi/thanks, 1 if its one fact, 6 if its a big topic\n\n{topic}",
        N,
    )
    n = n.searchers_needed if n else 6
    text = ""
    if n == 0:
        secs = [Section(title="Reply", text=go("reply", BOSS, topic) or "")]
    elif n == 1:
        search(topic)
        secs = sections_of("", res)
    else:
        add(
            go(
                "plan",
                BOSS,
                f"split into 6+ subtopics, cover everything incl new/disputed stuff, short names: {topic}",
                Plan,
                model=HUB_MODEL,
            )
        )
        if not res:
            search(topic)
        for _ in range(2):
            got = sum(search(s) for s in list(res) if nsrc(s) < 2)
            got += add(
                go(
                    "check",
                    BOSS,
                    f"topic: {topic}\ndone: {', '.join(res)}\nwhat parts of the topic did we miss (incl new/disputed)? only list the missed ones, empty is fine",
                    Plan,
                    model=HUB_MODEL,
                )
            )
            if not got:
                break
        notes = "\n".join(f"{s}: {f.claim} ({f.source_url} {f.date})" for s in res for f in res[s])
        if notes:
            text = (
                go(
                    "summary",
                    "you combine other people's findings, no making stuff up",
                    f"sum up these findings on {topic}, say if any sources clash\n{notes}",
                )
                or ""
            )
        secs = sections_of(text, res)
    cov = {
        s: "well-covered" if nsrc(s) >= min(n, 2) and res[s] else "partial" if res[s] else "missing"
        for s in res
    }
    gaps = [f"{s} - {c}" for s, c in cov.items() if c != "well-covered"] + [
        f"{t} failed: {e}" for t, e in bad.items()
    ]
    if gaps:
        secs = [*secs, Section(title="Gaps", text="\n".join(gaps))]
    return report_of(topic, secs, cov)
