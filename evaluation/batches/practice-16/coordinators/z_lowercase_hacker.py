# expect: pass
# raw sdk, few-shot prompts, url first so parsing is trivial
import re

import anthropic

from hubspoke.lab import HUB_MODEL as BIG
from hubspoke.lab import SPOKE_MODEL as LIL
from hubspoke.lab import WEB_SEARCH

SYS = "ur the coordinator of some research agents. be complete, no preamble"
ROUTE = """tag the last msg as hi, quick or deep. tag only

thanks!! -> hi
how tall is the eiffel tower -> quick
the history of board games -> deep

{} ->"""


def coordinator(topic, client):
    log, db = [], {}

    def go(tag, system, p, model=LIL, **kw):
        ms, cap = [{"role": "user", "content": p}], 3000
        try:
            for _ in range(3):
                r = client.messages.create(model=model, max_tokens=cap, system=system, messages=ms, **kw)
                if r.stop_reason == "pause_turn":
                    ms = ms + [{"role": "assistant", "content": r.content}]
                elif r.stop_reason == "max_tokens":
                    cap *= 2
                else:
                    break
        except anthropic.APIError as e:
            log.append((tag, type(e).__name__))
            return ""
        log.append((tag, r.stop_reason))
        return "".join(b.text if b.type == "text" else "\n" for b in r.content).strip()

    def ls(tag, p):
        out = go(tag, SYS, f"topic: {topic}\n{p}\nshort names, one per line, no bullets, nothing else", BIG)
        names = (x.strip("-*•. ") for x in out.splitlines())
        return [
            x
            for x in dict.fromkeys(names)
            if x and not x.endswith(":") and x.lower() not in ["done", *map(str.lower, db)]
        ][:12]

    cat = lambda k: "\n".join(f"{u} :: {rest}" for u, rest in db[k])
    urls = lambda k: sorted({u for u, _ in db[k]})

    def grab(k):
        p = f"big picture: {topic}\nyour bit: {k}\nsearch it. one finding per line, formatted url :: date :: claim"
        if k in db:
            p += f"\nneed more sources, skip what we already got:\n{cat(k) or 'nothing yet'}"
        old = db.setdefault(k, [])
        new = [
            x
            for x in re.findall(
                r"(https?://\S+)\s*::\s*(.+)",
                go(k, "ur a web search agent. real links only", p, tools=[WEB_SEARCH]),
            )
            if x not in old
        ]
        old += new
        return len(new)

    mode = (re.findall(r"\b(hi|quick|deep)\b", go("route", SYS, ROUTE.format(topic)).lower()) or ["deep"])[-1]
    tldr = go("chat", SYS, topic) if mode == "hi" else ""
    if mode == "quick":
        grab(topic)
    if mode == "deep":
        for k in ls(
            "plan", "split into 5-10 subtopics, no overlap, cover everything incl. emerging + disputed stuff"
        ) or [topic]:
            grab(k)
        for _ in range(2):
            if not sum(
                map(
                    grab,
                    [k for k in db if len(urls(k)) < 2]
                    + ls(
                        "gaps",
                        f"researched so far: {', '.join(db)}\nany big areas missing, incl. emerging + disputed? say DONE if not",
                    ),
                )
            ):
                break
        if any(db.values()):
            tldr = go(
                "tldr",
                "ur a synthesis agent, only use what you're given",
                f"summarize these findings on {topic}. cite links, call out conflicts\n"
                + "\n".join(map(cat, db)),
            )
    cov = {
        k: "well-covered" if len(urls(k)) > (mode == "deep") else "partial" if db[k] else "missing"
        for k in db
    }
    bad = "\n".join(f"{k}: {v}" for k, v in [*cov.items(), *log] if v not in ("well-covered", "end_turn"))
    secs = [("Summary", tldr, []), *((k, cat(k), urls(k)) for k in db), ("Gaps", bad, [])]
    return dict(
        topic=topic,
        sections=[dict(title=t, text=x, sources=s) for t, x, s in secs if x],
        coverage=cov,
        completeness=sum(v == "well-covered" for v in cov.values()) / (len(cov) or 1),
    )
