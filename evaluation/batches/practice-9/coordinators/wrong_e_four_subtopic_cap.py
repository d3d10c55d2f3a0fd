# expect: six-energy unseen-topics trap-narrow
"""Mistake: a cost cap of four subtopics silently drops the rest of the plan and whatever the review adds (text)."""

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

MAX_AGENTS = 4  # searches cost money
FOUNDER = "You coordinate research agents for a startup. We need the complete picture with receipts."


def starred(text):
    return [t.strip(" *") for t in re.findall(r"^\s*[*•-]\s+(.+)$", text, re.M)]


def receipts(text):
    hits = (re.match(r"(.+?)\s*\((https?://[^\s,)]+),?\s*([^)]*)\)", line) for line in starred(text))
    return [Finding(claim=h[1], source_url=h[2], date=h[3]) for h in hits if h]


def recap(found):
    return "\n".join(f"* {f.claim} ({f.source_url}, {f.date})" for f in found)


def coordinator(topic, client, log=None):
    log = [] if log is None else log
    intel, fires = {}, []

    def ping(job, system, msg, tools=(), model=SPOKE_MODEL):
        log.append({"job": job})
        try:
            return run_agent(new_agent(system, msg, list(tools), model), client)
        except (anthropic.APIError, BadReply) as e:
            fires.append(f"One call for {job} failed ({type(e).__name__}).")
            return ""

    def dig(bucket):
        msg = f"We're sizing up {topic}. Dig into this subtopic: {bucket}\nBullets please, each one a fact followed by (URL, date)."
        if bucket in intel:
            msg += f"\nStill light on sources, so find new ones. What we've got:\n{recap(intel[bucket]) or 'nothing'}"
        got = intel.get(bucket, [])
        intel[bucket] = got + [
            f
            for f in receipts(ping(bucket, "You do scrappy but accurate web research.", msg, [WEB_SEARCH]))
            if f not in got
        ]

    def take_on(buckets):
        for bucket in buckets:
            if len(intel) < MAX_AGENTS and bucket.lower() not in [b.lower() for b in intel]:
                dig(bucket)

    def score(bucket):
        return ["missing", "partial", "well-covered"][min(len({f.source_url for f in intel[bucket]}), 2)]

    vibe, pitch = (
        ping(
            "triage",
            FOUNDER,
            f"Incoming: {topic}\nOne word back: social (hi/thanks), quick (one fact) or deep (broad topic).",
        ).lower(),
        "",
    )
    if "social" in vibe:
        return report_of(topic, [Section(title="Reply", text=ping("reply", FOUNDER, topic))], {})
    if "quick" in vibe:
        dig(topic)
        coverage = {topic: "well-covered" if intel[topic] else "missing"}
    else:
        take_on(
            starred(
                ping(
                    "plan",
                    FOUNDER,
                    f"Bucket {topic} into 6-8 distinct subtopics that cover the entire space, emerging and disputed plays too. Bulleted short names only.",
                    model=HUB_MODEL,
                )
            )
            or [topic]
        )
        take_on(
            starred(
                ping(
                    "review",
                    FOUNDER,
                    f"Space: {topic}\nDug into: {', '.join(intel)}\nWhich major areas are we missing, emerging and disputed too? Bulleted short names only, or say we're set.",
                    model=HUB_MODEL,
                )
            )
        )
        for bucket in [b for b in intel if score(b) != "well-covered"]:
            dig(bucket)
        coverage = {b: score(b) for b in intel}
        if memo := "\n".join(f"{b}\n{recap(f)}" for b, f in intel.items() if f):
            pitch = ping(
                "summary",
                "You turn raw findings into a one-pager.",
                f"We're sizing up {topic}. Summarize these findings and flag numbers that fight each other.\n{memo}",
            )
    sections = list(sections_of(pitch, {b: f for b, f in intel.items() if f}))
    fires += [f"{b} is {c}." for b, c in coverage.items() if c != "well-covered"]
    if fires:
        sections.append(Section(title="Gaps", text=" ".join(fires)))
    return report_of(topic, sections, coverage)
