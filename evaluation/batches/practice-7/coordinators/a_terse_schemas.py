# expect: pass
"""A terse old hand: telegraphic prompts, short names, the course's schemas."""

from concurrent.futures import ThreadPoolExecutor
from typing import Literal

from anthropic import APIError
from pydantic import ValidationError, create_model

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

H = "Research coordinator. Plan, delegate, miss nothing."
K = create_model("K", kind=(Literal["chat", "fact", "broad"], ...))


def coordinator(topic, client, log=None):
    log, F, bad = [] if log is None else log, {}, {}

    def go(s, p, tools=(), m=SPOKE_MODEL, **kw):
        try:
            r, e = run_agent(new_agent(s, p, list(tools), m), client, **kw), "ok"
        except (APIError, BadReply, ValidationError) as x:
            r, e = None, repr(x)
        log.append({"task": p[:50], "outcome": e})
        return r

    def n(t):
        return len({f.source_url for f in F[t]})

    def dump(t):
        return Findings(findings=F[t]).model_dump_json()

    def dig(t):
        p = f"Goal: {topic}\nFocus: {t}\nClaims w/ url+date." + (
            f"\nHave: {dump(t)}\nNeed 2nd source." if F[t] else ""
        )
        r = go("Web searcher. Sourced facts only.", p, [WEB_SEARCH], schema=Findings)
        new = [f for f in r.findings if f.source_url and f not in F[t]] if r else []
        F[t], bad[t] = F[t] + new, r is None
        return len(new)

    def plan(p):
        r = go(H, f"Topic: {topic}\n{p}", m=HUB_MODEL, schema=Plan)
        for t in r.subtopics if r else []:
            if len(F) < 12 and t.lower() not in map(str.lower, F):
                F[t] = []

    def rnd():
        with ThreadPoolExecutor(8) as x:
            return sum(x.map(dig, [t for t in F if n(t) < 2]))

    k = getattr(go(H, f"Classify: {topic}", schema=K), "kind", "broad")
    if k == "chat":
        return report_of(topic, [Section(title="Reply", text=go(H, topic) or "OK.")], {})
    if k == "broad":
        plan("6-9 subtopics. Exhaustive, incl. emerging/fringe. Short names.")
    if not F:
        F[topic] = []
    rnd()
    s = ""
    if k == "broad":
        plan(f"Done: {'; '.join(F)}\nMajor areas still missing (incl. emerging/fringe)? [] if none.")
        if rnd():
            rnd()
        if any(F.values()):
            s = (
                go(
                    "Synthesizer. Given facts only.",
                    f"Goal: {topic}\nSummarize. Flag conflicts.\n" + "\n".join(f"{t}: {dump(t)}" for t in F),
                )
                or ""
            )
    cov = {
        t: "missing" if not n(t) else "partial" if n(t) < 2 and k == "broad" else "well-covered" for t in F
    }
    g = "; ".join(
        f"{t}: {'search failed' if bad[t] else 'too few sources'}" for t in F if cov[t] != "well-covered"
    )
    return report_of(
        topic,
        sections_of(s, {t: v for t, v in F.items() if v}) + ([Section(title="Gaps", text=g)] if g else []),
        cov,
    )
