# expect: pass
"""Sysadmin: terse prompts, pipe-delimited lines, return codes, no classes."""

import re
from concurrent.futures import ThreadPoolExecutor

import anthropic

from hubspoke.lab import HUB_MODEL, SPOKE_MODEL, WEB_SEARCH

CTL = "You are the coordinator. You hand research jobs to workers. A script reads your output, so no chatter."
WRK = "You are a search worker. Search the web, print results, exit. Never make up a URL."
FMT = "Output, one record per line, no header:\nclaim | url | date\nNo hits: print NONE."


def names(out):
    return [m.strip(" *`") for m in re.findall(r"^\s*\+\s*(.+)$", out, re.M)]


def records(out):
    rows = []
    for ln in out.splitlines():
        f = [x.strip() for x in ln.strip().strip("|").split("|")]
        for i, x in enumerate(f):
            if i and x.startswith("http"):
                rows.append((" ".join(f[:i]).lstrip("-* "), x, f[i + 1] if i + 1 < len(f) else "n/a"))
                break
    return rows


def dump(rows):
    return "\n".join(" | ".join(r) for r in rows)


def coordinator(topic, client, log=None):
    log = [] if log is None else log
    db, rcs = {}, {}
    client = client.with_options(max_retries=2, timeout=300)  # sdk does the backoff

    def run(job, system, prompt, model=SPOKE_MODEL, **kw):
        msgs, out, rc = [{"role": "user", "content": prompt}], "", ""
        try:
            for _ in range(3):
                r = client.messages.create(model=model, max_tokens=8000, system=system, messages=msgs, **kw)
                for b in r.content:
                    out += b.text if b.type == "text" else "\n"
                    code = getattr(getattr(b, "content", None), "error_code", None)
                    if code and code != "max_uses_exceeded":
                        rc = code
                if r.stop_reason != "pause_turn":
                    break
                msgs = msgs + [{"role": "assistant", "content": r.content}]
            if r.stop_reason != "end_turn":
                rc, out = r.stop_reason, out.rpartition("\n")[0]
        except anthropic.APIError as e:
            rc = type(e).__name__
        rcs[job] = rc
        log.append({"job": job, "rc": rc or "ok"})
        return out

    def nsrc(k):
        return len({r[1] for r in db[k]})

    def add(ks):
        for k in ks:
            if k.lower() not in [x.lower() for x in db] and len(db) < 16:
                db[k] = []

    def search(k):
        p = f"GOAL: {topic}\nSUBTOPIC: {k}\n"
        if db[k]:
            p += f"HAVE ALREADY:\n{dump(db[k])}\nNEED: other sources, one is not enough.\n"
        elif k in rcs:
            p += "NEED: any source. Previous job came up empty, use different keywords.\n"
        new = [r for r in records(run(k, WRK, p + FMT, tools=[WEB_SEARCH])) if r not in db[k]]
        db[k] += new
        return len(new)

    def sweep():
        with ThreadPoolExecutor(4) as ex:
            return sum(ex.map(search, [k for k in db if nsrc(k) < 2]))

    mode = (
        run(
            "triage",
            CTL,
            f"QUERY: {topic}\nClassify. Print one word: CHAT (greeting, thanks), FACT (one lookup answers it) or SURVEY (broad research).",
        )
        .strip(" *`.\n")
        .upper()
    )
    if mode.startswith("CHAT"):
        return {
            "topic": topic,
            "sections": [{"title": "Reply", "text": run("reply", CTL, topic), "sources": []}],
            "coverage": {},
            "completeness": 1.0,
        }
    secs = []
    if mode.startswith("FACT"):
        add([topic])
        search(topic)
        cov = {topic: "well-covered" if db[topic] else "missing"}
    else:
        add(
            names(
                run(
                    "plan",
                    CTL,
                    f"TOPIC: {topic}\nSplit into 6-8 subtopics, no overlap, whole field incl. emerging and disputed bits. Short names, one per line, each line starts with '+ '.",
                    HUB_MODEL,
                )
            )
            or [topic]
        )
        sweep()
        add(
            names(
                run(
                    "diff",
                    CTL,
                    f"TOPIC: {topic}\nDONE: {', '.join(db)}\nWhich major areas of the topic are missing from DONE? Emerging/disputed count. Short names, one per line, prefix '+ '. Nothing missing: print NONE.",
                    HUB_MODEL,
                )
            )
        )
        for _ in range(2):
            if not sweep():
                break
        cov = {k: "well-covered" if nsrc(k) > 1 else "partial" if nsrc(k) else "missing" for k in db}
        if any(db.values()):
            data = "\n".join(f"[{k}]\n{dump(v)}" for k, v in db.items() if v)
            s = run(
                "summary",
                "You are the summary worker. Use the supplied data and nothing else.",
                f"GOAL: {topic}\nSummarize the findings below in 10 lines max. Flag numbers that conflict.\n\n{data}",
            )
            secs.append({"title": "Summary", "text": s.strip() or "n/a", "sources": []})
    for k, v in db.items():
        if v:
            secs.append(
                {
                    "title": k,
                    "text": "\n".join(f"{c} ({u}, {d})" for c, u, d in v),
                    "sources": sorted({r[1] for r in v}),
                }
            )
    warn = [f"{k}: {s}" for k, s in cov.items() if s != "well-covered"] + [
        f"job '{j}' failed: {rc}" for j, rc in rcs.items() if rc
    ]
    if warn:
        secs.append({"title": "Gaps", "text": "\n".join(warn), "sources": []})
    return {
        "topic": topic,
        "sections": secs,
        "coverage": cov,
        "completeness": list(cov.values()).count("well-covered") / len(cov),
    }
