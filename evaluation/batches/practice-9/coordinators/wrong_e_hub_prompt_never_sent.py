# expect: hub
"""Mistake: the coordinator's system prompt is defined but never sent, so its calls have no system prompt (text)."""

import re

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

COORDINATOR_PROMPT = (
    "You are the coordinator. Farm the research out to agents and make sure the topic is fully handled."
)


def listed(out):
    return [m.strip(" *") for m in re.findall(r"^\s*\d+[.)] +(.+)", out, re.M)][:9]


def scrape(out):
    pattern = r"Fact:\s*(.+?)\s*Link:\s*(https?://\S+)\s*Date:[ \t]*([^\n]*)"
    return [
        Finding(claim=a, source_url=b, date=c) for a, b, c in re.findall(pattern, out.replace("**", ""), re.S)
    ]


def cat(found):
    return "\n".join(f"Fact: {f.claim}\nLink: {f.source_url}\nDate: {f.date}" for f in found)


def coordinator(topic, client, log=None):
    log = [] if log is None else log
    spool, stderr = {}, []

    def trap(name, fn):
        log.append({"cmd": name})
        try:
            return fn()
        except (anthropic.APIError, BadReply) as e:
            stderr.append(f"{name} failed: {type(e).__name__}")
            return ""

    def hub(name, text):
        def send():
            r = client.messages.create(
                model=HUB_MODEL, max_tokens=4000, messages=[{"role": "user", "content": text}]
            )
            return "".join(b.text for b in r.content if b.type == "text")

        return trap(name, send)

    def poll(sub):
        text = f"Research goal is {topic}.\nSubtopic: {sub}\nPrint three lines per result, starting Fact:, Link: and Date:."
        if sub in spool:
            text += f"\nNot enough sources yet, get others. Cached results:\n{cat(spool[sub]) or '(empty)'}"
        cached = spool.setdefault(sub, [])
        out = trap(
            sub,
            lambda: run_agent(new_agent("Web search agent. Sourced facts only.", text, [WEB_SEARCH]), client),
        )
        cached += [f for f in scrape(out) if f not in cached]

    def poll_new(subs):
        for sub in subs:
            if sub.lower() not in (s.lower() for s in spool):
                poll(sub)

    def status(sub):
        return {0: "missing", 1: "partial"}.get(len({f.source_url for f in spool[sub]}), "well-covered")

    kind, summary = (
        hub(
            "classify",
            f"Query: {topic}\nSingle-word answer: HELLO if it is a greeting, SIMPLE if it wants one fact, BROAD otherwise.",
        ).upper(),
        "",
    )
    if "HELLO" in kind:
        return report_of(topic, [Section(title="Reply", text=hub("reply", topic))], {})
    if "SIMPLE" in kind:
        poll(topic)
        coverage = {topic: "well-covered" if spool[topic] else "missing"}
    else:
        poll_new(
            listed(
                hub(
                    "plan",
                    f"Topic: {topic}\nNumbered list of 6-8 distinct subtopics covering the lot, emerging and disputed included. Bare names.",
                )
            )
            or [topic]
        )
        poll_new(
            listed(
                hub(
                    "review",
                    f"Topic: {topic}\nResearched: {', '.join(spool)}\nNumbered list of major areas still missing, emerging and disputed included. Bare names. No list if none.",
                )
            )
        )
        for sub in [s for s in spool if status(s) != "well-covered"]:
            poll(sub)
        coverage = {s: status(s) for s in spool}
        if everything := "\n\n".join(f"{s}\n{cat(f)}" for s, f in spool.items() if f):
            summary = trap(
                "synthesis",
                lambda: run_agent(
                    new_agent(
                        "Synthesis agent. Supplied findings only.",
                        f"Research goal is {topic}.\nMerge into a summary, note conflicts.\n{everything}",
                    ),
                    client,
                ),
            )
    sections = list(sections_of(summary, {s: f for s, f in spool.items() if f}))
    stderr += [f"{s}: {c}" for s, c in coverage.items() if c != "well-covered"]
    if stderr:
        sections.append(Section(title="Gaps", text="\n".join(stderr)))
    return report_of(topic, sections, coverage)
