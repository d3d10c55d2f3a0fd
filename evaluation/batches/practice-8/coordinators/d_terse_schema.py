# expect: pass
"""A minimalist with schemas: one closure, prompts of a few words."""

from typing import Literal

from anthropic import APIError
from pydantic import ValidationError, create_model

from hubspoke.lab import (
    HUB_MODEL,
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

Kind = create_model("Kind", kind=(Literal["smalltalk", "fact", "topic"], ...))
Text = create_model("Text", text=(str, ...))


def coordinator(topic, client, log=None):
    log, errs, got = [] if log is None else log, [], {}

    def go(task, agent, schema):
        log.append({"task": task, "ok": True})
        try:
            return run_agent(agent, client, schema=schema)
        except (APIError, BadReply, ValidationError) as e:
            log[-1]["ok"] = False
            errs.append(f"{task} failed: {type(e).__name__}")

    def hub(task, q, schema):
        return go(task, new_agent("You coordinate researchers.", q, model=HUB_MODEL), schema)

    def n(s):
        return len({f.source_url for f in got[s]})

    def dig(s):
        more = f"\nNeed more sources than: {Findings(findings=got[s]).model_dump_json()}" if s in got else ""
        r = go(s, new_agent("Search. Cite.", f"Goal: {topic}\nSubtopic: {s}{more}", [WEB_SEARCH]), Findings)
        old = got.setdefault(s, [])
        old += [f for f in (r.findings if r else []) if f.source_url and f not in old]

    def widen(plan):
        for s in plan.subtopics[:12] if plan else []:
            if s.lower() not in map(str.lower, got):
                dig(s)

    kind, top = getattr(hub("route", f"Classify: {topic}", Kind), "kind", "topic"), None
    if kind == "smalltalk":
        return report_of(
            topic, [Section(title="Reply", text=getattr(hub("reply", topic, Text), "text", "Failed."))], {}
        )
    if kind == "topic":
        widen(
            hub(
                "plan",
                f"6+ distinct short subtopics covering all of it, incl. emerging/disputed: {topic}",
                Plan,
            )
        )
        widen(
            hub(
                "review",
                f"Topic: {topic}\nDone: {list(got)}\nList only missing areas, if any (incl. emerging/disputed).",
                Plan,
            )
        )
        for s in [s for s in got if n(s) < 2]:
            dig(s)
    if not got:
        dig(topic)
    if kind == "topic" and any(got.values()):
        facts = "\n".join(f"{s}: {f.claim} {f.source_url} {f.date}" for s in got for f in got[s])
        top = go(
            "summary", new_agent("Synthesize. Flag conflicts.", f"Goal: {topic}\nSummarize:\n{facts}"), Text
        )
    cov = {
        s: "missing" if not n(s) else "partial" if n(s) == 1 and kind == "topic" else "well-covered"
        for s in got
    }
    gaps = [f"{s}: {c}" for s, c in cov.items() if c != "well-covered"] + errs
    tail = [Section(title="Gaps", text="\n".join(gaps))] if gaps else []
    return report_of(topic, [*sections_of(top.text if top else "", got), *tail], cov)
